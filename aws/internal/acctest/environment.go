package acctest

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
)

// Region is the provider's region, unless a configuration names another.
const Region = "us-east-1"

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
		settings["AWS_ACCESS_KEY_ID"] = "simulated"
		settings["AWS_SECRET_ACCESS_KEY"] = "simulated"
		settings["AWS_REGION"] = Region
		settings["AWS_CONFIG_FILE"] = os.DevNull
		settings["AWS_SHARED_CREDENTIALS_FILE"] = os.DevNull
		settings["AWS_EC2_METADATA_DISABLED"] = "true"
		// The harnesses' transports ignore this address. A call that bypassed them would fail on it.
		settings["AWS_ENDPOINT_URL"] = "http://127.0.0.1:0"
	}
	for name, value := range settings {
		os.Setenv(name, value)
	}
	// The SDK writes debug lines to the standard logger, which would bury a test's own output.
	if os.Getenv("TF_LOG") == "" {
		log.SetOutput(io.Discard)
	}
}
