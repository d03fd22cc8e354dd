package arguments

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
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
	refers := func(s subject) bool {
		followsIt := s.spec.Changes == resource.Replacement || s.spec.MayBeElsewhere
		return exists(s) && s.spec.Refers != "" && followsIt && !s.spec.Link && s.refersToOthers()
	}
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
		byID := tr.first.writing(tr.node, strings.Replace(tr.first.resolve(tr.node), "].name", "].id", 1))
		if tr.spec.Refers == subnetGroupType {
			// -replace would leave it its id, and so its caches.
			tr.apply(byID.renaming(subnetGroupType), expect...)
			return
		}
		tr.tf.ForceReplacing(referred...)
		tr.apply(byID, expect...)
	})
}

const subnetGroupType = "aws_elasticache_subnet_group"

// renaming gives another name to each resource of a type.
func (d draft) renaming(typeName string) draft {
	for _, r := range d.resources {
		if strings.HasPrefix(r.path, typeName+".") {
			name := r.child("name")
			d = d.writing(name, `"new-${`+d.resolve(name)+`}"`)
		}
	}
	return d
}
