package interop

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var (
	anyValue   = rapid.StringMatching(`[a-b "=\\]{0,4}`)
	anyRequest = rapid.Custom(func(t *rapid.T) request {
		action := rapid.SampledFrom([]string{"Create", "Modify"}).Draw(t, "action")
		return request{action, rapid.MapOfN(rapid.StringMatching(`[A-C]`), anyValue, 1, 3).Draw(t, "fields")}
	})
	anyRequests = rapid.SliceOfN(anyRequest, 0, 3)
)

func TestComparisonFindsExactlyTheUnequal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		theirs := anyRequests.Draw(t, "theirs")
		ours := rapid.OneOf(anyRequests, rapid.Permutation(theirs)).Draw(t, "ours")
		equal := slices.EqualFunc(theirs, ours, func(a, b request) bool { return a.String() == b.String() })
		found := compare(behaviour{requests: theirs}, behaviour{requests: ours}).differences
		if equal != (len(found) == 0) {
			t.Fatalf("the differences are %v", found)
		}
	})
}

func TestRecordingReadsBackWhole(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		written := behaviour{fails, anyRequests.Draw(r, "requests")}
		read := parseRecording(t, recording{"case edit": written}.String())["case edit"]
		sameFields := func(a, b request) bool { return maps.Equal(a.fields, b.fields) }
		if read.outcome != fails || !slices.EqualFunc(read.requests, written.requests, sameFields) {
			r.Fatalf("read %v", read)
		}
	})
}

func TestOnlySetsLoseTheirOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(anyValue, 1, 12).Draw(t, "items")
		shuffled := rapid.Permutation(items).Draw(t, "shuffled")
		alike := func(list string) bool {
			return maps.Equal(sortLists(listFields(list, items)), sortLists(listFields(list, shuffled)))
		}
		if !alike("IpPermissions.1.Groups") {
			t.Fatal("the order of a set counts")
		}
		if alike("Shards.1.ReplicaAvailabilityZones") != slices.Equal(items, shuffled) {
			t.Fatal("the order of zones does not count")
		}
	})
}

func listFields(list string, items []string) map[string]string {
	fields := map[string]string{}
	for i, item := range items {
		fields[fmt.Sprint(list, ".", i+1)] = item
	}
	return fields
}
