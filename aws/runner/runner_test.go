package runner_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

func TestOnlyLoopbackEndpointsAreTaken(t *testing.T) {
	home, err := runner.NewHome(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	// Open runs nothing, so no endpoint here is called.
	for endpoint, taken := range map[string]bool{
		runner.Nowhere:             true,
		"http://[::1]:0":           true,
		"":                         false,
		"127.0.0.1:0":              false,
		"http://127.0.0.1.invalid": false,
	} {
		_, err := home.Open(runner.Options{Program: "unused", Dir: t.TempDir(), Endpoint: endpoint})
		if (err == nil) != taken {
			t.Errorf("%q: %v", endpoint, err)
		}
	}
}

func TestCLISeesNothingOfTheUser(t *testing.T) {
	t.Setenv("AWS_PROFILE", "of-the-user")
	t.Setenv("AWS_ACCESS_KEY_ID", "of-the-user")
	t.Setenv("TF_CLI_CONFIG_FILE", "of-the-user")
	w := acctest.NewWorkdir(t, "terraform", simulator.New(simulator.Options{}))
	w.Write("main.tf", `resource "terraform_data" "this" {
		provisioner "local-exec" { command = "env >env.txt" }
	}`)
	wantSealed := func(way string) {
		seen := w.Read("env.txt")
		if strings.Contains(seen, "of-the-user") || !strings.Contains(seen, "AWS_ENDPOINT_URL="+w.Endpoint) {
			t.Errorf("through %s the CLI sees:\n%s", way, seen)
		}
	}
	w.Apply()
	wantSealed("terraform-exec")
	w.Write("env.txt", "")
	w.Run("apply", "-auto-approve", "-replace=terraform_data.this")
	wantSealed("Command")
}

func TestCLIStoresItsStateWhenTheContextEnds(t *testing.T) {
	acctest.NeedCLI(t)
	sim := simulator.New(simulator.Options{Transition: time.Hour})
	w := acctest.NewWorkdir(t, "tofu", sim, acctest.BuiltProvider(t))
	w.Write("main.tf", `terraform {
		required_providers {
			aws = { source = "`+runner.Source+`" }
		}
	}
	resource "aws_elasticache_cluster" "slow" {
		cluster_id = "slow"
		engine     = "memcached"
		node_type  = "cache.t4g.small"
	}`)
	w.Init()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		if proceed().Write {
			interrupt()
		}
	})
	if err := w.CLI.Apply(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("the apply ended with %v", err)
	}
	if state := w.Read("terraform.tfstate"); !strings.Contains(state, `"id":"slow"`) {
		t.Errorf("the cluster is not in state:\n%s", state)
	}
}
