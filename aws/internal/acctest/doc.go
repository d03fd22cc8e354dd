// Package acctest holds the two test harnesses. Both serve the provider in strict mode against the simulator.
// Importing the package seals the process's environment, so that no test sees the user's AWS account.
//
// # In process
//
// Run drives the provider through a stand-in for Terraform, on a virtual clock. A step takes milliseconds, so
// breadth belongs here. Every Apply checks the provider's promises (see Terraform.Apply), and a command fails the
// test on any error, sentence of a warning or replacement that the test did not say it expects, or on a call
// that the IAM guide does not allow. What the checks exempt follows from the declarations; the rest is in meanings.go
// and neighbours.go. No check can be turned off: Drifts, StillPlans and ImportDiffers each name the attributes of one
// instance, and fail if those do not differ.
//
//	func TestGroupGrows(t *testing.T) {
//		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
//			const group = "aws_elasticache_replication_group.test"
//			tf.Apply(config(2))
//
//			grown := tf.Apply(config(3))
//			grown.WantAction(group, acctest.Update)
//			grown.Planned(group).Want("member_clusters", acctest.Unknown)
//			grown.WantWrites("IncreaseReplicaCount")
//			tf.State(group).Want("member_clusters", []string{"test-001", "test-002", "test-003"})
//
//			tf.Plan(config(9), acctest.Fails("num_cache_clusters"))
//			tf.Apply(withAnotherPort, acctest.Replaces(group))
//			tf.Apply(withTLS, acctest.Warns("Encryption in transit changes"))
//			tf.Destroy()
//		})
//	}
//
// A configuration is HCL text; package core says what it may hold. It needs no provider block: the region is
// us-east-1. Write unknown(3) for a value that is unknown in the plan and 3 in the apply. tf.Sim is the simulator,
// tf.ElastiCache() makes changes outside Terraform, and time.Sleep moves the clock.
//
// # Through the real CLI
//
// RunCLI runs terraform-plugin-testing steps on Terraform and on OpenTofu. A step takes about a second, so each type
// has one or two such tests, named TestAcc....
//
//	func TestAccSubnetGroup(t *testing.T) {
//		acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
//			return []resource.TestStep{
//				{Config: config(cli.Name), Check: resource.TestCheckResourceAttr(address, "name", cli.Name)},
//				{ResourceName: address, ImportState: true, ImportStateVerify: true},
//			}
//		})
//	}
//
// A TestAcc test must pass in any account, so it learns zones and ids from cli, and names what it makes after
// cli.Name. It runs on a simulator with another account id, region and network, no controls, and readings drawn from
// TEST_SEED. With TEST_REAL_AWS=1 it uses the account in the environment, which costs money; package sweep removes what
// such a run left. With TEST_SERVER=HOST:PORT it uses that server, such as moto, over plain HTTP. A test of the CLIs
// that needs the simulator is named TestCLI..., and skips in both cases.
//
// NewWorkdir is for commands that terraform-plugin-testing has no step for. It runs the CLI through package runner.
//
// TEST_TERRAFORM and TEST_TOFU name the programs; without them scripts/tool installs the pinned ones. go test -short
// skips these tests.
package acctest
