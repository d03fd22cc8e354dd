package ec2

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

func inlineArguments() []*resource.Blocks { return []*resource.Blocks{inlineIngress, inlineEgress} }

func expandInline(blocks []resource.Values, groupID string) ruleSet {
	rules := ruleSet{}
	for _, block := range blocks {
		maps.Copy(rules, expandBlock(block, groupID))
	}
	return rules
}

// keepSameInlineRules plans no change when blocks only spell or group the same rules differently.
func keepSameInlineRules(p *resource.Plan) {
	id := resource.ID.In(p.Old)
	for _, inline := range inlineArguments() {
		if p.Creating() || !p.Configured(inline) {
			continue
		}
		stored, blocks := inline.In(p.Old), inline.In(p.Config)
		old, wanted := expandInline(stored, id), expandInline(blocks, id)
		isSame := wanted.within(old) && old.within(wanted)
		switch {
		case p.Unknown(inline) && !slices.ContainsFunc(blocks, isKnownToAddTo(old, id)):
			p.MayKeep(inline)
		case p.Config.Known(inline) && isSame && checkInlineBlocks(blocks, id) == nil:
			p.Keep(inline)
		}
	}
}

// isKnownToAddTo gives the test for a block that allows something new, whatever its unknown parts turn out to be.
func isKnownToAddTo(old ruleSet, groupID string) func(resource.Values) bool {
	return func(block resource.Values) bool {
		return block.Known(trafficArguments...) && len(expandBlock(block, groupID).without(old)) > 0
	}
}

// checkInlineRules gives an error, and no Rule, so that it does not wait for peers that are not known yet.
func checkInlineRules(p *resource.Plan) error {
	var errs []error
	for _, inline := range inlineArguments() {
		if !p.Changes(inline) {
			continue
		}
		if err := checkInlineBlocks(inline.In(p.Config), resource.ID.In(p.Old)); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", inline.Name, err))
		}
	}
	return resource.Join(errs...)
}

func checkInlineBlocks(blocks []resource.Values, groupID string) error {
	earlier := ruleSet{}
	for _, block := range blocks {
		if err := checkBlockPorts(block); err != nil {
			return err
		}
		if !block.Known(trafficArguments...) || !block.Known(ruleDescription) {
			continue
		}
		own := expandBlock(block, groupID)
		if clash := own.redescribed(earlier).sorted(); len(clash) > 0 {
			return fmt.Errorf("two blocks allow the same traffic for %s under different descriptions, and EC2 keeps only one", clash[0].peer)
		}
		maps.Copy(earlier, own)
	}
	return nil
}

// updateInlineRules adds all that comes before it removes anything, so that a rule which EC2 refuses
// leaves the old ones standing. Rules that stay are not touched.
func updateInlineRules(ctx context.Context, d *resource.Data) error {
	type change struct {
		side
		coming, going, redescribed ruleSet
	}
	var changes []*change
	for _, inline := range inlineArguments() {
		if blocks, isNew := inline.Wanted(d.Change); isNew {
			old, wanted := expandInline(inline.In(d.Old), d.ID()), expandInline(blocks, d.ID())
			changes = append(changes, &change{
				side:        side{d.Client, d.ID(), direction(inline.Name)},
				coming:      wanted.without(old),
				going:       old.without(wanted),
				redescribed: wanted.redescribed(old),
			})
		}
	}
	for _, c := range changes {
		err := c.add(ctx, c.coming)
		if conn.IsCode(err, tooManyRules) && len(c.going) > 0 {
			err = c.swap(ctx, c.going, c.coming)
			c.going = nil
		}
		if err != nil {
			return err
		}
	}
	for _, c := range changes {
		if err := c.remove(ctx, c.going); err != nil {
			return err
		}
		if err := c.redescribe(ctx, c.redescribed); err != nil {
			return err
		}
	}
	return nil
}

func storeInlineRules(d *resource.Data, group *ec2.SecurityGroup) {
	isUpdating := d.Config.Exists() && !d.Creating()
	for _, inline := range inlineArguments() {
		if isUpdating && !d.Configured(inline) {
			continue // the plan said that they stay, and rule resources may be at work in this same apply
		}
		live := rulesOfGroup(group, direction(inline.Name))
		d.Store(inline.Is(flattenInline(live, inline.In(d.New), d.ID())))
	}
}

// flattenInline writes live rules as blocks. Each earlier block that still holds is kept as it was
// written. The other rules are grouped by traffic and description.
func flattenInline(live ruleSet, earlier []resource.Values, groupID string) (blocks []resource.Values) {
	rest := live
	for _, block := range earlier {
		if rules := expandBlock(block, groupID); rules.within(live) {
			blocks = append(blocks, block)
			rest = rest.without(rules)
		}
	}
	for len(rest) > 0 {
		first := rest.sorted()[0]
		description := rest[first].description
		alike := rest.where(func(r rule, d detail) bool { return r.traffic == first.traffic && d.description == description })
		fields, otherGroups := flattenPeers(alike, groupID)
		fields = append(fields, flattenTraffic(first.traffic)...)
		fields = append(fields, groupPeers.Is(otherGroups), ruleDescription.Is(description))
		blocks = append(blocks, resource.Block(fields...))
		rest = rest.without(alike)
	}
	return blocks
}
