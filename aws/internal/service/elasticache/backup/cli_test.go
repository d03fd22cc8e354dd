package backup_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

func onBothCLIs(t *testing.T, test func(s scene, w *acctest.Workdir)) {
	acctest.NeedCLI(t)
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			sim := simulator.New(simulator.Options{})
			w := acctest.NewWorkdir(t, program, sim, acctest.BuiltProvider(t))
			w.Write("provider.tf", "terraform {\nrequired_providers {\naws = { source = \""+runner.Source+"\" }\n}\n}\nprovider \"aws\" {}")
			w.Init()
			test(scene{kind: group, t: t, sim: sim}, w)
		})
	}
}

func wantOutput(t *testing.T, output, fragment string) {
	t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(output), " "), fragment) {
		t.Fatalf("want %q in:\n%s", fragment, output)
	}
}

func TestCLINothingIsDeletedTooSoon(t *testing.T) {
	onBothCLIs(t, func(s scene, w *acctest.Workdir) {
		apply := func(config string, options ...tfexec.ApplyOption) string {
			w.Write("main.tf", config)
			return w.Apply(options...)
		}
		apply(s.config(backups, s.final("earlier")))
		data := s.write()

		// A wrong name.
		for _, wrong := range []string{`subnet_group_name = "typo"`, `snapshot_name = "typo"`} {
			w.Write("main.tf", s.config(backups, wrong))
			output, _ := w.TryRun("apply", "-auto-approve", "-no-color", "-replace="+s.address)
			wantOutput(s.t, output, `"typo", which does not exist`)
			s.wantInCache(data)
		}

		// A final snapshot that is renamed.
		apply(s.config(backups, s.final("later"), s.replaced))
		s.wantSaved(data, "later")

		// Its own automatic backup, and the snapshot that is left by default.
		lastNight := s.write()
		w.Check(s.region().Backup("app"))
		restores := s.restoring(s.snapshotsOf(lastNight)[0])
		today := s.write()
		output := apply(s.config(backups, restores, s.replaced), tfexec.Replace(s.address))
		s.wantInCache(lastNight)
		s.wantSaved(today, "app-final-")
		wantOutput(s.t, output, s.snapshotsOf(today)[0])

		// A taint.
		data = s.write()
		w.Run("taint", s.address)
		wantOutput(s.t, apply(s.config(backups, s.final("tainted"))), `saved as the snapshot "tainted"`)
		s.wantSaved(data, "tainted")

		// The delete that follows its create.
		data = s.write()
		apply(strings.Replace(s.config(backups, s.final("deposed"), "lifecycle {\ncreate_before_destroy = true\n}"), `= "app"`, `= "next"`, 1))
		s.wantSaved(data, "deposed")
	})
}

func TestCLIADestroyBesideACreateIsNoReplacement(t *testing.T) {
	onBothCLIs(t, func(s scene, w *acctest.Workdir) {
		w.Write("main.tf", s.config(backups))
		w.Apply()
		data := s.write()
		w.Write("main.tf", strings.ReplaceAll(s.config(backups, s.final("other")), `"app"`, `"other"`))
		wantOutput(s.t, w.Apply(), "Its automatic backups are deleted with it")
		s.wantSaved(data)
	})
}

func TestCLIOneApplyEachKeepsTheData(t *testing.T) {
	onBothCLIs(t, func(s scene, w *acctest.Workdir) {
		other := scene{kind: serverless, t: s.t, sim: s.sim}
		w.Write("group.tf", s.config(`engine_version = "7.1"`))
		w.Write("serverless.tf", other.config())
		w.Apply()

		const encrypted, key = "at_rest_encryption_enabled = true\n", `kms_key_id = "1234abcd-12ab-34cd-56ef-1234567890ab"` + "\n"
		const moved = "subnet_group_name = aws_elasticache_subnet_group.next.name\n"
		ofServerless := other.write()
		w.Write("serverless.tf", other.config(keepsData, other.replaced))
		for _, edits := range []string{encrypted, encrypted + key, encrypted + key + moved, encrypted + key + moved + s.replaced} {
			data := s.write()
			config := s.config(`engine_version = "7.1"`, keepsData, edits)
			if strings.Contains(edits, moved) {
				config += subnetGroup("next", "subnet-0000000b")
			}
			w.Write("group.tf", config)
			wantOutput(s.t, w.Apply(), s.address+" must be replaced")
			s.wantInCache(data)
			s.wantSaved(data)
		}
		other.wantInCache(ofServerless)
		w.PlanNothing()
	})
}
