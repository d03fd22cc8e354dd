package acctest

import (
	"context"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	awssdk "github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

// Transition is how long a state change takes in process, on the virtual clock.
const Transition = 30 * time.Second

// TB is the part of *testing.T and *rapid.T that the harness uses.
type TB interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Terraform is a working directory, with its state, in front of a simulator.
type Terraform struct {
	Sim *simulator.Simulator
	// Transport carries the provider's calls to Sim. A test may wrap it, between commands.
	Transport http.RoundTripper
	// Context is the context of the provider's calls. Give it a logger to see what the provider logs.
	Context context.Context

	t    TB
	core *core.Terraform
	// source is the configuration of the last Apply or Import.
	source string
	// applied holds each instance's configuration at the last apply that succeeded.
	applied  map[string]cty.Value
	idle     map[idleValue]string
	hindered *atomic.Bool
	// requestIDs tells the provider's calls from those of the test.
	requestIDs *sync.Map
}

// Run runs a test on the virtual clock, with a new simulator and an empty state. Inside it, t.Run and t.Parallel
// are not allowed: call Run from each subtest.
func Run(t *testing.T, test func(t *testing.T, tf *Terraform)) {
	t.Helper()
	RunWith(t, simulator.Options{Transition: Transition}, test)
}

// RunWith is Run with other options for the simulator.
func RunWith(t *testing.T, options simulator.Options, test func(t *testing.T, tf *Terraform)) {
	t.Helper()
	NeedSimulator(t)
	synctest.Test(t, func(t *testing.T) { test(t, New(t, simulator.New(options))) })
}

// NeedSimulator skips a test when the run is against real AWS.
func NeedSimulator(t *testing.T) {
	t.Helper()
	if RealAWS() || os.Getenv("TEST_SERVER") != "" {
		t.Skip("this test needs the simulator")
	}
}

// New makes a working directory with an empty state, inside a synctest bubble. New(t, tf.Sim) is a second user of
// the same account.
func New(t TB, sim *simulator.Simulator) *Terraform {
	t.Helper()
	tf := &Terraform{
		Sim:        sim,
		Transport:  sim.Transport(),
		Context:    context.Background(),
		t:          t,
		idle:       map[idleValue]string{},
		hindered:   &atomic.Bool{},
		requestIDs: &sync.Map{},
	}
	tf.core = newCore(t, func() tfprotov5.ProviderServer { return newServer(&watcher{tf.Transport, tf.hindered, tf.requestIDs}) })
	return tf
}

// Fork returns a second working directory with a copy of the state, as a colleague might have.
func (tf *Terraform) Fork() *Terraform {
	forked := *tf
	forked.core, forked.idle = tf.core.Fork(), maps.Clone(tf.idle)
	return &forked
}

// MoveTo points the working directory at another simulator. All that differs there has then been changed outside
// Terraform, even what no call can change.
func (tf *Terraform) MoveTo(sim *simulator.Simulator) { tf.Sim, tf.Transport = sim, sim.Transport() }

func newServer(transport http.RoundTripper) tfprotov5.ProviderServer {
	return aws.NewServer(aws.Options{Version: "test", Transport: transport, Strict: true})
}

var schemas = sync.OnceValues(func() (*core.Schemas, error) { return core.ReadSchemas(context.Background(), newServer(nil)) })

func newCore(t TB, newProvider func() tfprotov5.ProviderServer) *core.Terraform {
	t.Helper()
	s, err := schemas()
	if err != nil {
		t.Fatalf("reading the provider's schemas: %v", err)
	}
	return &core.Terraform{NewProvider: newProvider, Schemas: s, State: core.State{}}
}

// Plan is `terraform plan`. It checks that the plan only reads, never waits, and holds no error, warning or
// replacement other than those expected.
func (tf *Terraform) Plan(config string, expect ...Expectation) *Result {
	tf.t.Helper()
	e := gather(expect)
	result := tf.plan(config, core.Normal)
	tf.checkDiagnostics("plan", result, e)
	tf.checkReplacements(result, e)
	return result
}

// Apply is `terraform apply`. Besides the checks of Plan, it checks that every known planned value came true. After
// a success it checks that `plan` and `plan -refresh-only` are empty, that importing every resource into an empty
// state plans nothing but the arguments that AWS cannot return, and that the import shows each configured value of
// which the plan did not say that it has no effect.
func (tf *Terraform) Apply(config string, expect ...Expectation) *Result {
	tf.t.Helper()
	e := gather(expect)
	tf.source = config
	result := tf.plan(config, core.Normal)
	tf.checkReplacements(result, e)
	tf.apply(result, e)
	if result.Failed() {
		return result
	}
	result.earlier, tf.applied = tf.applied, tf.core.Configs
	tf.check(result, e)
	return result
}

// ApplySaved is `terraform apply` of a plan that Plan made earlier. Objects may have changed since, so a value may
// come out otherwise than planned, and the next plan need not be empty. The checks of impacts hold all the same.
func (tf *Terraform) ApplySaved(saved *Result, expect ...Expectation) *Result {
	tf.t.Helper()
	tf.source, tf.core.AllowsDepartures = saved.config, true
	defer func() { tf.core.AllowsDepartures = false }()
	result := *saved
	result.Calls, result.Elapsed = nil, 0
	if tf.apply(&result, gather(expect)); !result.Failed() {
		tf.applied = tf.core.Configs
	}
	return &result
}

// Refresh is `terraform apply -refresh-only`, with the last configuration. Result.Drift holds what it found.
func (tf *Terraform) Refresh(expect ...Expectation) *Result {
	tf.t.Helper()
	result := tf.plan(tf.source, core.RefreshOnly)
	tf.checkDiagnostics("refresh", result, gather(expect))
	if !result.Failed() {
		tf.core.Apply(tf.Context, result.plan)
	}
	return result
}

// Destroy is `terraform destroy`, with the last configuration. After a success it checks that the objects are gone.
// Fails accepts an error from its plan too.
func (tf *Terraform) Destroy(expect ...Expectation) *Result {
	tf.t.Helper()
	e, before := gather(expect), tf.core.Fork()
	result := tf.plan(tf.source, core.Destroy)
	if result.Failed() {
		tf.checkDiagnostics("destroy", result, e)
		return result
	}
	tf.apply(result, e)
	if !result.Failed() {
		tf.checkGone(before)
	}
	return result
}

// Import is `terraform import`. The configuration must declare the address.
func (tf *Terraform) Import(config, address, id string, expect ...Expectation) *Result {
	tf.t.Helper()
	tf.source = config
	result := &Result{t: tf.t, plan: &core.Plan{}}
	tf.observe(result, func() core.Diagnostics { return tf.core.Import(tf.Context, config, map[string]string{address: id}) })
	tf.checkOnlyReads("import", result)
	tf.checkPermitted(planStatement, config, result)
	tf.checkDiagnostics("import", result, gather(expect))
	return result
}

// Invoke is `terraform apply -invoke`, for an action with these literal arguments. The witness starts afresh before it.
func (tf *Terraform) Invoke(actionType, arguments string, expect ...Expectation) *Result {
	tf.t.Helper()
	result := &Result{t: tf.t, plan: &core.Plan{}}
	tf.Sim.Mark()
	tf.observe(result, func() (diagnostics core.Diagnostics) {
		result.Progress, diagnostics = tf.core.Invoke(tf.Context, tf.source, actionType, arguments)
		return diagnostics
	})
	// The action's policy must do without those of the resources in state.
	withoutState := *tf
	withoutState.core = &core.Terraform{}
	withoutState.checkPermitted(applyStatement, actionType, result)
	tf.checkDiagnostics("invoke", result, gather(expect))
	return result
}

// WithoutRefresh runs commands with -refresh=false.
func (tf *Terraform) WithoutRefresh(commands func()) {
	tf.core.SkipRefresh = true
	defer func() { tf.core.SkipRefresh = false }()
	commands()
}

// InOrder makes commands take one instance at a time, so that a new simulator gives out the same ids each time.
func (tf *Terraform) InOrder() *Terraform {
	tf.core.InOrder = true
	return tf
}

// ForceReplacing gives -replace to the commands up to the next Apply, and to that one.
func (tf *Terraform) ForceReplacing(addresses ...string) { tf.core.Replace = addresses }

// Interrupt is Ctrl-C for the command in progress. Call it from time.AfterFunc or from a wrapped Transport.
func (tf *Terraform) Interrupt() { tf.core.Interrupt() }

// Kill ends the apply in progress, and stores nothing more of it. Call it from a wrapped Transport that then drops every call.
func (tf *Terraform) Kill() { tf.core.Kill() }

// State returns the stored value of a resource instance, a data source or an output ("output.NAME").
func (tf *Terraform) State(address string) Value {
	tf.t.Helper()
	if object, ok := tf.core.State[address]; ok {
		return Value{tf.t, address, object.Value}
	}
	value, ok := tf.core.Outputs[address]
	if !ok {
		tf.t.Fatalf("the state does not hold %s, only %v", address, tf.Addresses())
	}
	return Value{tf.t, address, value}
}

// Configured returns a resource instance's configuration, as the last apply that succeeded had it.
func (tf *Terraform) Configured(address string) Value {
	return Value{tf.t, "configured " + address, tf.applied[address]}
}

// Addresses lists the resource instances in state, in order.
func (tf *Terraform) Addresses() []string { return slices.Sorted(maps.Keys(tf.core.State)) }

// Has tells whether state holds a resource instance.
func (tf *Terraform) Has(address string) bool { return slices.Contains(tf.Addresses(), address) }

// Tainted tells whether an instance is in state after a failed create.
func (tf *Terraform) Tainted(address string) bool { return tf.core.State[address].Tainted }

// Stored returns an instance as the state file holds it, private data and identity included.
func (tf *Terraform) Stored(address string) core.Object { return tf.core.State[address] }

// Store puts an instance in state as another provider or release wrote it: its schema version and its attributes.
func (tf *Terraform) Store(address string, version int64, attributesJSON string) {
	tf.core.State[address] = core.Object{Type: typeOf(address), Version: version, JSON: []byte(attributesJSON)}
}

// Taint is `terraform taint`.
func (tf *Terraform) Taint(address string) {
	object := tf.core.State[address]
	object.Tainted = true
	tf.core.State[address] = object
}

// Forget is `terraform state rm`.
func (tf *Terraform) Forget(address string) { delete(tf.core.State, address) }

// ElastiCache returns a client for looking and making changes outside Terraform.
func (tf *Terraform) ElastiCache() *elasticache.ElastiCache {
	return elasticache.New(tf.Session(Region))
}

// Session is for a client of another service or region, as in ec2.New(tf.Session(acctest.Region)).
func (tf *Terraform) Session(region string) *session.Session {
	return newSession(region, tf.Sim.Transport())
}

func newSession(region string, transport http.RoundTripper) *session.Session {
	return session.Must(session.NewSessionWithOptions(session.Options{
		Config:            awssdk.Config{Region: &region, HTTPClient: &http.Client{Transport: transport}},
		SharedConfigState: session.SharedConfigEnable,
	}))
}

func (tf *Terraform) plan(config string, mode core.Mode) *Result {
	tf.t.Helper()
	result := &Result{t: tf.t, config: config, wasTainted: map[string]bool{}}
	for address, object := range tf.core.State {
		result.wasTainted[address] = object.Tainted
	}
	tf.observe(result, func() core.Diagnostics {
		result.plan = tf.core.Plan(tf.Context, config, mode)
		return result.plan.Diagnostics
	})
	result.Changes, result.Drift = result.plan.Changes, result.plan.Drift
	tf.checkOnlyReads("plan", result)
	tf.checkPermitted(planStatement, config, result)
	return result
}

func (tf *Terraform) apply(result *Result, e expectations) {
	tf.t.Helper()
	if !result.Failed() {
		tf.Sim.Mark()
		tf.observe(result, func() core.Diagnostics { return tf.core.Apply(tf.Context, result.plan) })
		tf.checkPermitted(applyStatement, tf.source, result)
		tf.CheckImpacts(result)
	} else if !e.mayFail {
		tf.t.Fatalf("the plan failed:\n%s", result.Errors)
	}
	tf.checkDiagnostics("apply", result, e)
	for _, run := range e.beforeChecks {
		run()
	}
}

// observe adds a command's calls, time and diagnostics to a result.
func (tf *Terraform) observe(result *Result, command func() core.Diagnostics) {
	tf.t.Helper()
	start, earlier := time.Now(), len(tf.Sim.Calls())
	tf.hindered.Store(false)
	diagnostics := command()
	result.hindered = tf.hindered.Load() || slices.ContainsFunc(tf.Sim.Calls()[earlier:], isSpoiled)
	result.Elapsed += time.Since(start)
	result.Calls = append(result.Calls, tf.Sim.Calls()[earlier:]...)
	result.Errors = append(result.Errors, diagnostics.Of(core.Error)...)
	for _, warning := range diagnostics.Of(core.Warning) {
		if !slices.Contains(result.Warnings, warning) {
			result.Warnings = append(result.Warnings, warning)
		}
	}
	if len(diagnostics.Of(core.Bug)) > 0 {
		tf.t.Fatalf("the plan was not true, or the protocol was broken:\n%s", diagnostics)
	}
}
