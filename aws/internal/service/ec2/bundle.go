package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

var (
	// holderGroup is no Link: a rule that is replaced for nothing cuts its clients off meanwhile.
	holderGroup = &resource.String{
		Name:     "security_group_id",
		Doc:      "The security group that holds the rule.",
		Use:      resource.Required,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Refers:   groupType,
	}
	bundleDirection = &resource.String{
		Name:    "type",
		Doc:     "`ingress` or `egress`.",
		Use:     resource.Required,
		OneOf:   []string{string(ingress), string(egress)},
		Changes: resource.Replacement,
	}
	bundleRuleID = readOnly("security_group_rule_id", "EC2's id for the rule, if it has exactly one peer.")

	bundlePeers = slices.Concat(peerArguments, resource.Arguments{sourceGroup})
)

// SecurityGroupRule is aws_security_group_rule, a bundle of rules that share their traffic. EC2 has
// no id for a bundle, so its arguments identify it.
func SecurityGroupRule() *resource.Type {
	return &resource.Type{
		Noun:      groupRules.noun,
		Arguments: slices.Concat(blockArguments, resource.Arguments{holderGroup, bundleDirection, sourceGroup, bundleRuleID}),
		SDK: &schema.Resource{
			Description: "A rule of a security group, for one or more peers. Any change but to `description` replaces it. " +
				"Do not combine it with inline rules of the same direction.",
			SchemaVersion: 2,
			Timeouts:      &schema.ResourceTimeout{Create: schema.DefaultTimeout(5 * time.Minute)},
			Importer:      resource.Importer(importBundle),
		},

		Normalize: keepSameBundle,
		Plan:      planBundle,

		Create: createBundle,
		Read:   readBundle,
		Update: updateBundle,
		Delete: deleteBundle,

		Lags: true,
	}
}

func expandBundle(bundle resource.Values) ruleSet { return expandBlock(bundle, holderGroup.In(bundle)) }

func sideOfBundle(d *resource.Data) side {
	return side{d.Client, holderGroup.In(d.New), direction(bundleDirection.In(d.New))}
}

// keepSameBundle plans no change for other words for the same traffic or the same peers. Ports that
// seem to narrow a rule, and do not, are left to be refused.
func keepSameBundle(p *resource.Plan) {
	if p.Creating() || !p.Config.Known(trafficArguments...) {
		return
	}
	if trafficOfBlock(p.Config) == trafficOfBlock(p.Old) && checkBlockPorts(p.Config) == nil {
		p.Keep(trafficArguments...)
	}
	if p.Config.Known(bundlePeers...) && configuredBundle(p).allowsSameAs(expandBundle(p.Old)) {
		p.Keep(bundlePeers...)
	}
}

// configuredBundle takes self to mean the group in state, as the configured one may not be known yet.
func configuredBundle(p *resource.Plan) ruleSet { return expandBlock(p.Config, holderGroup.In(p.Old)) }

func planBundle(_ context.Context, p *resource.Plan) error {
	p.About(bundlePeers...).Refuse(!p.Config.NonZero(bundlePeers...),
		"the rule has no peer: set one of %s", strings.Join(bundlePeers.Names(), ", "))
	p.About(bundlePeers...).Refuse(p.Config.NonZero(bundlePeers...) && !selfPeer.In(p.Config) && len(configuredBundle(p)) == 0,
		"%s holds only blank ids", prefixListPeers.Name)
	err := checkBlockPorts(p.Config)
	p.About(trafficArguments...).Refuse(err != nil, "%v", err)

	// The source group is Filled only because it is in hashicorp/aws: left out, it means none.
	isNowSelf := sourceGroup.In(p.Old) == holderGroup.In(p.Old) && p.Config.NonZero(selfPeer)
	if p.Old.Has(sourceGroup) && !p.Configured(sourceGroup) && !isNowSelf {
		p.Set(sourceGroup.IsNull())
		p.Replace(sourceGroup, identifiesRule)
	}
	return nil
}

func createBundle(ctx context.Context, d *resource.Data) error {
	s, rules := sideOfBundle(d), expandBundle(d.New)
	return explainDuplicate(allocate(ctx, d, converge.Allocation{
		Send: func(ctx context.Context) (string, error) {
			_, err := s.authorize(ctx, rules, nil)
			return bundleID(s, rules), err
		},
		Matching: func(ctx context.Context) ([]string, error) {
			group, err := groups.get(ctx, d.Client, s.groupID)
			switch {
			case find.IsNotFound(err):
				return nil, nil
			case err == nil && rules.within(rulesOfGroup(group, s.direction)):
				return []string{bundleID(s, rules)}, nil
			}
			return nil, err
		},
		Unique: true,
	}))
}

func readBundle(ctx context.Context, d *resource.Data) error {
	s, wanted := sideOfBundle(d), expandBundle(d.New)
	if live, isAsStored := findByRuleID(ctx, d, s, wanted); isAsStored {
		d.Store(selfPeer.Is(selfPeer.In(d.New)))
		storeBundleDescription(d, live)
		return nil
	}
	group, err := groups.get(ctx, d.Client, s.groupID)
	if err != nil {
		return err
	}
	live := rulesOfGroup(group, s.direction).among(wanted)
	isPartial := len(live) < len(wanted)
	isStillArriving := isPartial && d.Creating()
	if len(live) == 0 || isStillArriving {
		return fmt.Errorf("the rule is %w in %s", find.ErrNotFound, s.groupID)
	}

	d.Store(selfPeer.Is(selfPeer.In(d.New))) // older state gets the default
	if isPartial {
		storeBundlePeers(d, live, s.groupID) // the next plan then restores those that went
	}
	storeBundleDescription(d, live)
	return storeBundleRuleID(ctx, d, s, live)
}

// findByRuleID spares a bundle of one rule the reading of all the others in its group.
func findByRuleID(ctx context.Context, d *resource.Data, s side, wanted ruleSet) (ruleSet, bool) {
	id := bundleRuleID.In(d.New)
	if id == "" {
		return nil, false
	}
	live, err := groupRules.get(ctx, d.Client, id)
	if err != nil { // the group will tell
		return nil, false
	}
	isInPlace := aws.StringValue(live.GroupId) == s.groupID && directionOf(live) == s.direction
	return ruleOf(live), isInPlace && ruleOf(live).allowsSameAs(wanted)
}

// storeBundleDescription picks, where the rules differ, one that was not configured, so that the next plan restores
// them all. State is no guide to that, since an earlier refresh may have put such a one there.
func storeBundleDescription(d *resource.Data, live ruleSet) {
	configured := ruleDescription.In(d.New)
	if !d.Config.Exists() && d.Remembers(ruleDescription) {
		configured = ruleDescription.LastApplied(d.Change)
	}
	shown := configured
	if edited := live.where(func(_ rule, its detail) bool { return its.description != configured }); len(edited) > 0 {
		shown = edited[edited.sorted()[0]].description
	}
	if shown != ruleDescription.In(d.New) {
		d.Store(ruleDescription.Is(shown))
	}
}

func storeBundlePeers(d *resource.Data, rules ruleSet, groupID string) {
	fields, otherGroups := flattenPeers(rules, groupID)
	d.Store(fields...)
	d.Store(sourceGroup.IsOrNull(strings.Join(otherGroups, ""))) // there is at most one
}

func storeBundleRuleID(ctx context.Context, d *resource.Data, s side, rules ruleSet) error {
	if len(rules) > 1 {
		d.Store(bundleRuleID.Is(""))
		return nil
	}
	isIt := func(live *ec2.SecurityGroupRule) bool {
		return directionOf(live) == s.direction && ruleOf(live).allowsSameAs(rules)
	}
	ids, err := groupRules.idsWhere(ctx, d.Client, isIt, filter("group-id", s.groupID))
	if err == nil && len(ids) == 0 && d.Creating() {
		return fmt.Errorf("the rule's id is %w in %s", find.ErrNotFound, s.groupID)
	}
	d.Store(bundleRuleID.Is(strings.Join(ids, ""))) // there is at most one
	return unlessDenied(err)
}

func updateBundle(ctx context.Context, d *resource.Data) error {
	s, wanted := sideOfBundle(d), expandBundle(d.New)
	watched := s.rulesIn(s.watch())
	lookAtGroup := watched.Look
	watched.Look = func(ctx context.Context) (ruleSet, string, error) {
		if live, isAsStored := findByRuleID(ctx, d, s, wanted); isAsStored {
			return live, "", nil
		}
		return lookAtGroup(ctx)
	}
	return s.redescribeIn(ctx, watched, wanted.redescribed(expandBundle(d.Old)))
}

func deleteBundle(ctx context.Context, d *resource.Data) error {
	return sideOfBundle(d).remove(ctx, expandBundle(d.Old))
}
