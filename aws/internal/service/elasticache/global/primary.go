package global

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

var errNoMember = errors.New("is no member of the datastore")

// chosenPrimary finds the member that the arguments name. The region may be "".
func chosenPrimary(live *datastore, id, region string) (member, error) {
	named := slices.DeleteFunc(membersOf(live), func(m member) bool { return m.id != id })
	switch {
	case len(named) == 0:
		return member{}, fmt.Errorf("%s %q %w", primaryID.Name, id, errNoMember)
	case slices.Contains(named, member{id, region}):
		return member{id, region}, nil
	case region != "":
		return member{}, fmt.Errorf("primary_region is %s, but the datastore has no member %q there; its members of that id are %s",
			region, id, named)
	case slices.Contains(named, primaryOf(live)):
		return primaryOf(live), nil
	case len(named) > 1:
		return member{}, fmt.Errorf("%s fits the secondaries %s; choose one with primary_region", primaryID.Name, named)
	}
	return named[0], nil
}

// planPrimary asks AWS for the members when the primary changes. State cannot hold them: secondaries
// join after the datastore is applied.
func planPrimary(ctx context.Context, p *resource.Plan) error {
	if p.Unknown(primaryID) {
		p.Fix(primaryID) // a replacement if this plan replaces the primary, and else left for the next plan
		p.Keep(primaryRegion)
		return nil
	}
	if !p.Changes(primaryID, primaryRegion) {
		return nil
	}
	c, err := p.Client()
	if err != nil {
		return err
	}
	live, err := Find(ctx, c, resource.ID.In(p.Old))
	switch {
	case find.IsNotFound(err): // only without a refresh
		return nil
	case err != nil:
		return err
	}
	planFailover(p, live)
	// Outside cluster mode, the new primary may have a setting of its own.
	p.Expect(failoverMoves, p.Changes(primaryID, primaryRegion) && !clusterEnabled.In(p.Old))
	return nil
}

func planFailover(p *resource.Plan, live *datastore) {
	id := primaryID.In(p.New)
	chosen, err := chosenPrimary(live, id, primaryRegion.In(p.Config))
	switch {
	case errors.Is(err, errNoMember):
		left := fmt.Sprintf("%v, so %s stays the primary. Name that one, or use -replace.", err, primaryOf(live))
		if !p.KeepUnlessEdited(left, primaryID) {
			p.Replace(primaryID, "names a group that is no member. "+secondariesLeave)
		}
		p.Keep(primaryRegion)
	case p.Unknown(primaryRegion):
		p.Warn("primary_region is not known yet. If the datastore fails over, clients must write to the endpoint of %q there.", id)
	case err != nil:
		refuseFor(p.About(primaryID, primaryRegion), err)
	case !p.Configured(primaryRegion):
		p.Set(primaryRegion.Is(chosen.region))
	}
}

// changePrimary fails over, and waits for the members.
func changePrimary(ctx context.Context, d *resource.Data) error {
	live, err := Settled(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if err := guard(d)(live); err != nil {
		return err
	}
	chosen, err := chosenPrimary(live, primaryID.In(d.New), primaryRegion.In(d.New))
	if err != nil {
		return err
	}
	if err := failOver(ctx, d.Client, d.ID(), chosen); err != nil {
		return err
	}
	_, err = watchWithMembers(d.Client, d.ID()).Settled(ctx)
	return err
}
