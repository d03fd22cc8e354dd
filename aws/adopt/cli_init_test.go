package adopt_test

import (
	"os"
	"testing"
)

const (
	// firstAdoptInit is for a stack with no lock file, on a machine that may have both CLIs.
	firstAdoptInit = adoptInit + " -cli $CLI"

	plan      = "$CLI plan"
	noChanges = "No changes."
	isClean   = `test -z "$(git status --porcelain)"`
)

func freshClones(_ *testing.T, s *liveStack) {
	s.useTeamStack(s.gitModule())
	s.shell(adoptInit+" && $CLI apply -auto-approve", "Commit elasticache_required.tf", noChanges)
	s.wantProviders(ours, hashicorp)
	s.commit()

	clone := s.clone()
	clone.Init()
	clone.shellFails(plan, stoppedWith(notAdopted))
	clone.shellFails("$CLI destroy -auto-approve -target=module.local", stoppedWith(notAdopted))

	clone = s.clone()
	clone.shell(adoptInit+" && "+plan+" && "+isClean, noChanges, "!Commit elasticache_required.tf")
	clone.shell(adoptInit + " && " + adoptInit + " -check && " + isClean)

	// The module gains an object. A plain init would install it without its generated files.
	module := s.in("../git-module")
	module.Write("more.tf", subnetGroup("more", ""))
	module.commit()
	clone.shell(adoptInit+" -- -upgrade && $CLI apply -auto-approve", "1 added, 0 changed, 0 destroyed")
	s.wantProviders(ours, hashicorp)

	// One checkout turns -all on, and the other learns of it through git.
	s.shell(adoptInit+" -all -- -upgrade && $CLI apply -auto-approve", noChanges)
	s.commit()
	clone.shellFails("git pull -q && "+plan, stoppedWith(notAdopted))
	clone.shell(adoptInit+" && "+plan, "aws_cloudwatch_log_group.slow", "Nothing is left for hashicorp/aws", noChanges)

	clone.shell(adoptInit+" -undo && $CLI apply -auto-approve && test ! -e elasticache_required.tf", noChanges)
	s.wantProviders(hashicorp, hashicorp)
}

func sharedModule(_ *testing.T, s *liveStack) {
	shared := twoRegions + callWithWest("shared", "../shared")
	s.Write("../shared/main.tf", requiresAWS+subnetGroup("shared", ""))
	s.Write("main.tf", shared)
	other := s.in("../other")
	other.Write("main.tf", shared+callWithWest("remote", s.gitModule()))

	s.shell(firstAdoptInit + " -all")
	other.shell("$CLI get || true", "Provider type mismatch") // which OpenTofu only warns of
	other.shell("terraform-provider-elasticache adopt -undo && $CLI get", "Removed: ../shared/")

	s.shell(adoptInit)
	other.shell("rm -r .terraform && "+firstAdoptInit+" && "+plan, "2 to add")
	s.shell(adoptInit+" && "+plan, "Nothing is left for hashicorp/aws", "1 to add")
}

func childWithItsOwnAlias(_ *testing.T, s *liveStack) {
	s.Write(".gitignore", gitignore)
	s.Write("main.tf", s.sharedBackend()+`module "own" { source = "./own" }`)
	s.Write("own/providers.tf", requiresAWS+twoRegions)
	s.Write("own/main.tf", subnetGroup("own", "provider = aws.west"))
	s.shell(firstAdoptInit+" && $CLI apply -auto-approve && $CLI show", "arn:aws:elasticache:us-west-2:", "!Redundant")

	// State still needs the twin to destroy the last object, in a checkout that never saw that object.
	s.Write("own/main.tf", "")
	s.commit()
	s.clone().shell(adoptInit+" && $CLI apply -auto-approve", "1 destroyed")
}

func mockedTests(_ *testing.T, s *liveStack) {
	const mockAWS, passed = "mock_provider \"aws\" {}\n", "1 passed, 0 failed"
	s.Write("main.tf", `provider "aws" {}`+"\n"+subnetGroup("mocked", ""))
	s.Write("tests/a.tftest.hcl", mockAWS+"mock_provider \"elasticache\" {}\n"+`run "r" {
		providers = { aws = aws, elasticache = elasticache }
	}`)
	s.shell(firstAdoptInit+" && $CLI test", passed)
	s.shell(adoptInit+" -all && $CLI test", "tests/a.tftest.hcl:2", passed)
	s.shell(adoptInit+" -undo && $CLI test", "tests/a.tftest.hcl:2", passed)

	s.Write("tests/a.tftest.hcl", mockAWS+`run "r" {}`)
	if s.program() == "tofu" {
		s.shellFails(adoptInit+" -all", "Test would reach the real account")
	} else {
		s.shell(adoptInit+" -all && $CLI test", "Nothing is left for hashicorp/aws", passed)
	}
	for _, call := range s.sim.Calls() {
		s.T.Errorf("a mocked test sent %s", call.Action)
	}
}

const movable = `
resource "aws_elasticache_replication_group" "NAME" {
	replication_group_id = "moving"
	description          = "Moving"
	node_type            = "cache.t4g.small"
}
resource "aws_cloudwatch_log_group" "NAME" { name = "moving" }
`

func pendingMoves(t *testing.T, s *liveStack) {
	s.Write("main.tf", movable)
	s.Init()
	s.Apply()

	s.Check(os.Remove(s.Path("main.tf")))
	s.Write("inner/main.tf", movable)
	s.Write("moved.tf", `module "inner" { source = "./inner" }
		moved {
			from = aws_elasticache_replication_group.NAME
			to   = module.inner.aws_elasticache_replication_group.NAME
		}
		moved {
			from = aws_cloudwatch_log_group.NAME
			to   = module.inner.aws_cloudwatch_log_group.NAME
		}`)
	s.sim.ResetCalls()
	s.shell(adoptInit + " -all")
	s.wantText(s.Apply(), "has moved to", "0 added, 0 changed, 0 destroyed")
	s.wantProviders(ours, ours)
	s.PlanNothing()
	for _, call := range s.sim.Calls() {
		if call.Write {
			t.Errorf("the move led to %s", call.Action)
		}
	}
}
