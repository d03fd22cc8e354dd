package arguments

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// TestCompactedIDs gives each list of ids as modules do, which makes all of it unknown if one id is.
func TestCompactedIDs(t *testing.T) {
	listsIDs := func(s subject) bool { return moves(s) && s.partForm() == lastElement && s.refersToOthers() }
	sweep(t, listsIDs, func(tr *trial) {
		compacted := concealment{tr.subject, "compacted", `compact(concat([""], ` + lastElement + "))", []*node{tr.node}}
		tr.create(compacted.of(tr.first))
		tr.turnOutSame(compacted)
		tr.turnOutDifferent(compacted)
	})
}

// TestReferredObjectReplaced replaces the object whose id an argument holds. The new id is unknown in that plan, but
// must not be left for the next: the old object could not be deleted, or would take this one with it.
func TestReferredObjectReplaced(t *testing.T) {
	// -replace leaves a subnet group its id, so its caches stay. Package cache tests one that is renamed.
	getsNewID := func(s subject) bool { return s.spec.Refers != "" && s.spec.Refers != "aws_elasticache_subnet_group" }
	refers := func(s subject) bool { return exists(s) && getsNewID(s) && s.refersToOthers() }
	sweep(t, refers, func(tr *trial) {
		tr.create(tr.first)
		expect := []acctest.Expectation{acctest.Replaces(tr.address())}
		var referred []string
		for _, address := range tr.tf.Addresses() {
			if strings.HasPrefix(address, tr.spec.Refers+".") && address != tr.address() {
				referred = append(referred, address)
			}
			expect = append(expect, acctest.MayReplace(address))
		}
		tr.tf.ForceReplacing(referred...)
		byID := strings.Replace(tr.first.resolve(tr.node), "].name", "].id", 1)
		tr.apply(tr.first.writing(tr.node, byID), expect...)
	})
}
