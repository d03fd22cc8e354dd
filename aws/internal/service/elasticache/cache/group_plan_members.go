package cache

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// planMembers keeps known what an update cannot change of the list members. Terraform prints all of a
// list that is unknown, which for a large group buries the rest of the plan.
func planMembers(p *resource.Plan, from, end steps.Cache, change memberChange) {
	if !hasForeseeableOrder(from, end) {
		p.Expect(membersUnforeseen, true)
		return
	}
	stored := map[string][]resource.Values{}
	for _, block := range members.In(p.Old) {
		stored[memberShard.In(block)] = append(stored[memberShard.In(block)], block)
	}
	var planned []resource.Values
	for _, shard := range slices.SortedFunc(slices.Values(end.Shards), func(a, b steps.Shard) int { return compareShardIDs(a.ID, b.ID) }) {
		blocks := make([]resource.Values, len(shard.Nodes)) // each unknown
		if keepsItsPlaces(shard, stored[shard.ID]) {
			for i, block := range stored[shard.ID] {
				blocks[i] = change.of(block)
			}
		}
		planned = append(planned, blocks...)
	}
	p.Set(members.IsInPart(planned))
}

// memberChange says what may change of a member that stays.
type memberChange struct{ role, address bool }

func (change memberChange) of(block resource.Values) resource.Values {
	role, address := memberRole.AsIn(block), memberAddress.AsIn(block)
	if change.role && block.Has(memberRole) { // cluster mode shows none
		role = memberRole.IsUnknown()
	}
	if change.address {
		address = memberAddress.IsUnknown()
	}
	return resource.Block(role, address, memberID.AsIn(block), memberShard.AsIn(block), nodeZone.AsIn(block), nodePort.AsIn(block))
}

// hasForeseeableOrder is false where AWS may give a new shard an id that sorts between the others.
func hasForeseeableOrder(from, end steps.Cache) bool {
	isNew := func(shard steps.Shard) bool {
		return !slices.ContainsFunc(from.Shards, func(old steps.Shard) bool { return old.ID == shard.ID })
	}
	if !slices.ContainsFunc(end.Shards, isNew) {
		return true
	}
	for i, shard := range end.Shards {
		if shard.ID != fmt.Sprintf("%04d", i+1) {
			return false
		}
	}
	return len(end.Shards) > len(from.Shards)
}

// keepsItsPlaces reports a shard whose members all stay, and stay first. Where one goes AWS may pick
// which, and it may give a new one a number that was freed earlier.
func keepsItsPlaces(shard steps.Shard, stored []resource.Values) bool {
	grows := len(shard.Nodes) > len(stored)
	for i, block := range stored {
		id := memberID.In(block)
		stays := slices.ContainsFunc(shard.Nodes, func(node steps.Node) bool { return node.ID == id && !node.OwnResource })
		leavesNoGap := !grows || strings.HasSuffix(id, fmt.Sprintf("-%03d", i+1))
		if !stays || !leavesNoGap {
			return false
		}
	}
	return true
}
