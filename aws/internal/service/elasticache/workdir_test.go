package elasticache_test

import (
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

// newWorkdir gives the provider the local name elasticache, which both CLIs write into the blocks that they generate.
func newWorkdir(t *testing.T, program string, sim *simulator.Simulator) *acctest.Workdir {
	t.Helper()
	w := acctest.NewWorkdir(t, program, sim, acctest.BuiltProvider(t))
	w.Write("provider.tf", `terraform {
		required_providers {
			elasticache = { source = "`+runner.Source+`" }
		}
	}
	provider "elasticache" {}`)
	w.Init()
	return w
}
