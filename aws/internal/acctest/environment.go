package acctest

import (
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"terraform-provider-elasticache/aws/runner"
)

// Region is the provider's region, unless a configuration names another.
const Region = runner.Region

// NamePrefix starts the name of everything that a test makes in a real account.
const NamePrefix = "tf-acc-"

// RealAWS tells whether the user has asked for the tests to run in their own account.
func RealAWS() bool { return os.Getenv("TEST_REAL_AWS") == "1" }

// The environment is sealed before any test starts, since parallel tests cannot change it safely.
func init() {
	settings := map[string]string{
		"CHECKPOINT_DISABLE": "1",
		"TF_CLI_CONFIG_FILE": filepath.Join(Root(), "aws", "internal", "acctest", "cli.tfrc"),
		// OpenTofu refuses the legacy namespace that terraform-plugin-testing offers by default.
		"TF_ACC_PROVIDER_NAMESPACE": "hashicorp",
	}
	if !RealAWS() {
		for _, entry := range os.Environ() {
			if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
				os.Unsetenv(name)
			}
		}
		// The harnesses' transports ignore this address. A call that bypassed them would fail on it.
		maps.Copy(settings, runner.FakeAccount(runner.Nowhere))
	}
	for name, value := range settings {
		os.Setenv(name, value)
	}
	// The SDK writes debug lines to the standard logger, which would bury a test's own output.
	if os.Getenv("TF_LOG") == "" {
		log.SetOutput(io.Discard)
	}
}
