package proof_test

import (
	"maps"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// excuses holds the readings under which AWS has no way to do as asked, and what the error must then say.
var excuses = map[*doubt.Reading]string{
	doubt.RevertRefused:       "is still queued",
	doubt.RevertIgnored:       "is still queued",
	doubt.ZonesIgnored:        "does not keep the nodes in the zones",
	doubt.TagsRefusedAlways:   "leave out tags",
	doubt.AttachedEngineFixed: "may not change the engine",

	// Under these AWS refuses what was configured, and the error quotes it.
	doubt.TLSNeedsSubnetGroup:        "CreateReplicationGroup: Invalid",
	doubt.PreferredTokenRefused:      "CreateReplicationGroup: Invalid",
	doubt.OlderRestoreRefused:        "CreateReplicationGroup: Invalid",
	doubt.LimitsEnforced:             "CreateReplicationGroup: Invalid",
	doubt.DecryptingRestoreRefused:   "CreateReplicationGroup: Invalid",
	doubt.ServerlessNeedsClusterMode: "CreateReplicationGroup: Invalid",
	doubt.OlderRestoreFails:          "has the status create-failed",
	doubt.ValkeyUserRefused:          "UserGroup: Invalid",
	doubt.NamesAsAssumed:             "CreateServerlessCache: Invalid",
	doubt.NamesStricter:              ": InvalidParameterValue",
	doubt.MultiAZKeepsReplica:        "DecreaseReplicaCount: Invalid",
	doubt.RotateRefused:              "ModifyReplicationGroup: InvalidParameterValue",
	doubt.TagsInASCII:                "changing tags",
}

// wantExcused checks an apply that failed with no fault injected: a reading must be the cause, the
// message must say so within a minute of AWS's last work, and state must hold what AWS has.
// It returns the readings that explain the failure.
func wantExcused(t acctest.TB, tf *acctest.Terraform, result *acctest.Result) doubt.Readings {
	t.Helper()
	causes := wantExcusedError(t, tf, result)
	var lastWork time.Time
	for _, call := range result.Calls {
		if call.TookEffect || lastWork.IsZero() {
			lastWork = call.Time
		}
	}
	if waited := result.Calls[len(result.Calls)-1].Time.Sub(lastWork); waited > time.Minute {
		t.Fatalf("it took %s to fail with:\n%s", waited, result.Errors)
	}
	for address, drift := range tf.Refresh(acctest.MayWarnOfEdits()).Drift {
		t.Fatalf("after the failure, state was wrong about %s: %s", address, drift)
	}
	return causes
}

func wantExcusedError(t acctest.TB, tf *acctest.Terraform, result *acctest.Result) doubt.Readings {
	t.Helper()
	causes := slices.DeleteFunc(tf.Sim.Consulted(), func(r *doubt.Reading) bool {
		return excuses[r] == "" || !result.Errors.Contain(excuses[r])
	})
	if len(causes) == 0 {
		t.Fatalf("the apply failed:\n%s\nwrites: %v\nreadings met: %s", result.Errors, result.Writes(), tf.Sim.Consulted())
	}
	return causes
}

// avoided holds the doubts that the provider never brings up, and how it keeps clear of each.
var avoided = map[*doubt.Doubt]string{
	doubt.BareApplyStarts.Doubt:        "it sends the queued values again",
	doubt.DefaultGroupSwapped.Doubt:    "it names the new group",
	doubt.SwapWaits.Doubt:              "it changes the group at once",
	doubt.SwitchesWait.Doubt:           "it makes these changes at once",
	doubt.EarlyDurabilityRefused.Doubt: "it leaves the field out there",
	doubt.DescriptionKept.Doubt:        "it sends an empty description",
	doubt.PeriodsAccepted.Doubt:        "it sends the duration as a number",
	doubt.CaseIgnored.Doubt:            "it sends lower case",
	doubt.MemberSettingsSpread.Doubt:   "it changes the group, not a member",
	doubt.OtherLimitKept.Doubt:         "it sends every limit that is set",
	doubt.PrimaryStays.Doubt:           "it promotes another node first",
	doubt.SameCountInvalid.Doubt:       "it reads the count before each call",
	doubt.SurplusRefused.Doubt:         "it sends no such argument",
}

// metElsewhere holds the doubts that no story brings up, and what a test of their own shows.
var metElsewhere = map[*doubt.Doubt]string{
	doubt.DeletedAnyway.Doubt: "Fails with a message under each, which says whether the cache is still there.",
}

// wantAvoided checks that none of those doubts has come up.
func wantAvoided(t acctest.TB, sim *simulator.Simulator) {
	t.Helper()
	for _, r := range sim.Consulted() {
		if avoided[r.Doubt] != "" {
			t.Errorf("the doubt %s came up, although the guide says that %s", r.Doubt.Name, avoided[r.Doubt])
		}
	}
}

// wantNoIdleWrites checks that no call was sent that asks for nothing.
func wantNoIdleWrites(t acctest.TB, result *acctest.Result) {
	t.Helper()
	for _, call := range result.Calls {
		fields := maps.Clone(call.Params)
		fields.Del("ApplyImmediately")
		if strings.HasPrefix(call.Action, "Modify") && len(fields) <= 1 {
			t.Fatalf("%s names only its object: %s", call.Action, call.Params.Encode())
		}
	}
}
