package acctest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
)

// forEachExample runs a subtest for each type of the provider, with the example that its docs page shows.
func forEachExample(t *testing.T, test func(t *testing.T, config string)) {
	provider := aws.Provider(aws.Options{})
	run := func(folder, typeName, file string) {
		t.Run(folder+"/"+typeName, func(t *testing.T) {
			config, err := os.ReadFile(filepath.Join(acctest.Root(), "examples", folder, typeName, file))
			if err != nil {
				t.Fatal(err)
			}
			test(t, string(config))
		})
	}
	for typeName := range provider.ResourcesMap {
		run("resources", typeName, "resource.tf")
	}
	for typeName := range provider.DataSourcesMap {
		run("data-sources", typeName, "data-source.tf")
	}
}

func TestExamplesKeepThePromises(t *testing.T) {
	forEachExample(t, func(t *testing.T, config string) {
		t.Parallel()
		acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(config, acctest.MayWarnOfEdits())
			tf.Destroy(acctest.MayWarn("A reservation cannot be cancelled"))
		})
	})
}

func TestCLIExamples(t *testing.T) {
	// The examples' names are fixed, and one of them buys a reservation.
	forEachExample(t, func(t *testing.T, config string) {
		acctest.RunCLIOnSimulator(t, resource.TestStep{Config: config})
	})
}
