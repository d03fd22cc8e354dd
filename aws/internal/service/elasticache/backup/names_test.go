package backup

import (
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func TestEveryNameIsOneThatAWSTakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		subject := rapid.StringMatching(`[a-z0-9.-]{1,60}`).Draw(t, "subject")
		name := nameFor(subject, rapid.SampledFrom([]string{"final", "handover", "spare", "kept", "copy"}).Draw(t, "purpose"))
		if err := api.StandardName(longestName)(name); err != nil {
			t.Fatal(err)
		}
		if name == nameFor(subject+"x", "final") {
			t.Fatalf("%q and a longer id share the name %s", subject, name)
		}
	})
}

// A create must find the hand-over that an earlier release has left.
func TestTheNameOfAHandOverStays(t *testing.T) {
	if got := (&Keeper{Noun: api.Groups.Noun}).handOverName("sessions"); got != "sessions-handover-c0aad94f" {
		t.Errorf("got %s", got)
	}
}
