VERSION ?= 0.2.0

PROVIDER := terraform-provider-elasticache
GO_BUILD := CGO_ENABLED=0 go build -ldflags '-s -w -X main.version=$(VERSION)'

# A lock file holds the binary's checksum, so the binary may depend on nothing but the source. Go fetches
# RELEASE_GO if it is another release; with RELEASE_GO=local it does not, and the checksum differs.
RELEASE_GO ?= go1.26.8
REPRODUCIBLE := GOTOOLCHAIN=$(RELEASE_GO) GOFLAGS='-trimpath -buildvcs=false' GOWORK=off GOAMD64=v1 GOARM64=v8.0 GOFIPS140=off

# Runs the command that follows with the CLIs that the two variables name, else the pinned ones, else those on PATH.
WITH_CLIS := terraform=$${TEST_TERRAFORM:-$$(scripts/tool terraform || command -v terraform)} && \
	tofu=$${TEST_TOFU:-$$(scripts/tool tofu || command -v tofu)} && \
	TEST_TERRAFORM=$$terraform TEST_TOFU=$$tofu
SIMULATED := TEST_REAL_AWS= RAPID_SEED=$${RAPID_SEED:-1} TEST_SEED=$${TEST_SEED:-1} GOGC=400
CONCURRENT := /(conn|find|wait|access|simulator)$$

.PHONY: build demo test testacc interop bench lint docs docs-check install dist dist-check sweep

build:
	$(GO_BUILD) -o bin/$(PROVIDER) .
	$(GO_BUILD) -o bin/awssim ./scripts/awssim

demo: build
	@scripts/demo

# Always on the simulator, whatever the caller's environment says. RAPID_SEED picks other property cases,
# and TEST_SEED other readings for the acceptance tests.
# The race detector makes tests several times slower, so it runs where operations share something: calls,
# listings, waits, a user group's edits, the simulator, and fifty groups at once. TESTARGS=-race adds the rest.
test:
	@$(WITH_CLIS) $(SIMULATED) go test -race -timeout 20m $(TESTARGS) $$(go list ./... | grep -E '$(CONCURRENT)')
	@$(SIMULATED) go test -race -run Throttled ./aws/proof
	@$(WITH_CLIS) $(SIMULATED) go test -timeout 60m -skip Throttled $(TESTARGS) $$(go list ./... | grep -Ev '$(CONCURRENT)')

# On AWS the tests mostly wait, so they all run at once.
AT_ONCE := $(if $(filter 1,$(TEST_REAL_AWS)),-p 8 -parallel 16)

# On a simulator that is drawn at random, unless TEST_REAL_AWS=1.
testacc:
	@$(WITH_CLIS) go test -count 1 -timeout 12h $(AT_ONCE) -run '^TestAcc[A-Z]' $(TESTARGS) ./aws/...

# hashicorp/aws spends most of its time asleep, so many tests run at once. RAPID_CHECKS tries more access strings.
interop:
	@$(WITH_CLIS) RAPID_SEED=$${RAPID_SEED:-1} RAPID_CHECKS=$${RAPID_CHECKS:-200} \
		go test -tags interop -count 1 -timeout 60m -parallel 16 -run '^TestInterop' $(TESTARGS) \
		./aws/interop/... ./aws/adopt/... ./aws/internal/service/elasticache/access/acl

# The shell only splits the arguments into words, so that a pattern may hold ( | * and $.
bench: export BENCH_WORDS := $(value BENCHARGS)
bench: build
	@set -f; go run ./scripts/bench $$BENCH_WORDS

lint:
	@linter=$$(scripts/tool golangci-lint) && "$$linter" run ./...
	@linter=$$(scripts/tool actionlint) && "$$linter"

docs:
	@scripts/docs generate
	@go test ./aws/proof -run TestTheGuidesTables -record

docs-check:
	@scripts/docs check

install:
	@$(REPRODUCIBLE) $(MAKE) --no-print-directory build
	@scripts/install $(VERSION)

# PLATFORMS, MIRROR and SIGNING_KEY are explained in scripts/dist.
dist:
	@$(REPRODUCIBLE) scripts/dist $(VERSION) $(DISTARGS)

# Runs make dist and make install in two copies of the checkout. The first run recompiles everything.
dist-check:
	@$(WITH_CLIS) go test -tags dist -count 1 -timeout 60m -run '^TestDist' $(TESTARGS) ./aws/adopt

sweep:
	go test -count 1 -timeout 2h -v ./aws/internal/acctest/sweep -sweep=$(SWEEP)
