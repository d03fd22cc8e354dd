package arguments

import (
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// TestSetOnAMember sets every argument on a member of a datastore and on a replica, both new and existing. It takes
// effect, or is refused, or the plan says that it has no effect.
func TestSetOnAMember(t *testing.T) {
	t.Parallel()
	all := subjects(t)
	for _, member := range samples(t) {
		if !member.isMember() {
			continue
		}
		var tried []string
		for _, donor := range all {
			isArgument := donor.top().Declaration == donor.spec.Declaration
			if donor.typeName() != member.typeName() || !isArgument || !moves(donor) || slices.Contains(tried, donor.path) {
				continue
			}
			tried = append(tried, donor.path)
			if !member.canTake(donor) {
				continue
			}
			try(t, member.name+"/"+donor.path, subject{member, donor.node, ""}, func(tr *trial) { tr.setOnMember(donor) })
		}
	}
}

// canTake is false for what makes the object the member that it is: its id, its region and the id of its owner.
func (s *sample) canTake(donor subject) bool {
	isIdentity := slices.Contains(s.resourceType().Identity.Names(), donor.path) || donor.path == resource.Region.Name
	return !isIdentity && !slices.Contains(ownerKeys, donor.path)
}

var ownerKeys = []string{"global_replication_group_id", "replication_group_id"}

func (tr *trial) setOnMember(donor subject) {
	plain := tr.first
	if donor.refersToOthers() {
		plain.beside = donor.resources[:slices.Index(donor.resources, donor.tested)]
	}
	set := plain.adding(slices.DeleteFunc(slices.Clone(donor.tested.children), func(n *node) bool { return n.path != donor.path })...)
	tr.create(plain)
	tr.tf.Refresh() // a primary learns of its datastore

	var expect []acctest.Expectation
	if mayReplace(donor.spec) && !acctest.IsInherited(donor.spec, tr.tf.State(tr.address()).At("")) {
		for _, r := range tr.resources[slices.Index(tr.resources, tr.tested):] {
			expect = append(expect, acctest.MayReplace(r.path))
		}
	}
	tr.attempt(set, expect...)
	tr.attempt(set.switched(donor.mover), expect...)

	if tr.tested == tr.resources[len(tr.resources)-1] { // else it is made before its owner, like any other
		tr.startAnew()
		// What it inherits is not known in the plan, so it may be AWS that refuses it.
		result := tr.apply(set, acctest.MayFail())
		if result.Failed() && tr.tf.Has(tr.address()) {
			tr.t.Fatalf("it was refused only after it was made:\n%s", result.Errors)
		}
	}
}
