package ec2

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

const (
	groupIDKey     = "security_group_id"
	ruleIDKey      = "security_group_rule_id"
	sourceGroupKey = "source_security_group_id"
)

// SecurityGroupRuleResource is aws_security_group_rule, a bundle of rules that share
// their traffic. EC2 has no id for a bundle, so its arguments identify it.
func SecurityGroupRuleResource() *lifecycle.Resource {
	fields := ruleFields()
	fields["type"] = forceNew(attr.Keyword(attr.Required(schema.TypeString, "`ingress` or `egress`."), string(ingress), string(egress)))
	fields[groupIDKey] = ownerGroupSchema()
	fields[sourceGroupKey] = attr.Filled(schema.TypeString, "The security group at the other end, as `GROUP` or `ACCOUNT/GROUP`.")
	fields[ruleIDKey] = attr.Computed(schema.TypeString, "EC2's id for the rule, if it has exactly one peer.")
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "security group rule"},
		SDK: &schema.Resource{
			Description: "A rule of a security group, for one or more peers. Any change but to `description` replaces it. " +
				"Do not combine it with inline rules of the same direction.",
			SchemaVersion: 2,
			Schema:        fields,
			Timeouts:      &schema.ResourceTimeout{Create: new(5 * time.Minute)},
			CustomizeDiff: planBundle,
		},
		Create: createBundle, Read: readBundle, Update: updateBundle, Delete: deleteBundle, Import: importBundle,
		Lags: true,
	}
}

func ownerGroupSchema() *schema.Schema {
	return forceNew(attr.AnyCase(attr.Required(schema.TypeString, "The security group that holds the rule.")))
}

func expandBundle(o attr.Object) ruleSet { return expandBlock(o, o.Folded(groupIDKey)) }

func sideOfBundle(d *lifecycle.Data) side {
	return side{d.Client, d.New.Folded(groupIDKey), direction(d.New.Folded("type"))}
}

func planBundle(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	config := change.Config
	peerKeys := []string{"cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "self", sourceGroupKey}
	keys := append([]string{"protocol", "from_port", "to_port"}, peerKeys...)
	if keepsRules(ctx, change, expandBundle, keys) {
		return nil
	}
	if !slices.ContainsFunc(peerKeys, func(key string) bool { return !attr.IsZero(config.Value(key)) }) {
		return errors.New("the rule has no peer: set one of " + strings.Join(peerKeys, ", "))
	}
	if config.Known("protocol", "from_port", "to_port") {
		if err := trafficOfBlock(config).check(); err != nil {
			return err
		}
	}
	if change.Creating() {
		return nil
	}
	for _, key := range keys {
		if !attr.Equivalent(change.Old.Value(key), config.Value(key)) {
			protocol.Replace(ctx, key, "is part of what identifies the rule")
		}
	}
	if !config.Has(sourceGroupKey) {
		protocol.Pin(ctx, sourceGroupKey, cty.UnknownVal(cty.String))
	}
	return nil
}

// keepsRules reports whether the keys still describe the rules in state, and if
// so plans no change to them.
func keepsRules(ctx context.Context, change attr.Change, expand func(attr.Object) ruleSet, keys []string) bool {
	if change.Creating() || !change.Config.Known(keys...) || !slices.Equal(expand(change.Old).sorted(), expand(change.Config).sorted()) {
		return false
	}
	keepStored(ctx, change, keys...)
	return true
}

func keepStored(ctx context.Context, change attr.Change, keys ...string) {
	for _, key := range keys {
		protocol.Pin(ctx, key, change.Old.Value(key))
	}
}

func createBundle(ctx context.Context, d *lifecycle.Data) error {
	s, rules := sideOfBundle(d), expandBundle(d.New)
	return explainDuplicate(creation{
		send: func(ctx context.Context) (string, error) {
			_, err := s.authorize(ctx, rules, nil)
			return bundleID(s, rules), err
		},
		matching: func(ctx context.Context) ([]string, error) {
			live, err := s.live(ctx)
			switch {
			case find.IsNotFound(err):
				return nil, nil
			case err == nil && rules.within(live):
				return []string{bundleID(s, rules)}, nil
			}
			return nil, err
		},
		unique: true,
	}.store(ctx, d))
}

func explainDuplicate(err error) error {
	if conn.IsCode(err, duplicateRule) {
		return fmt.Errorf("%w\n\nAn inline rule or another resource may manage the same rule. If none does, import it", err)
	}
	return err
}

// bundleID is a checksum of the rules, formed as hashicorp/aws forms it.
func bundleID(s side, rules ruleSet) string {
	parts := []string{s.groupID}
	for i, r := range rules.sorted() {
		if i == 0 {
			for _, port := range []int64{r.from, r.to} {
				if port > 0 {
					parts = append(parts, strconv.FormatInt(port, 10))
				}
			}
			parts = append(parts, r.protocol, string(s.direction))
		}
		if parts = append(parts, r.peer); r.kind == groupPeer {
			parts = append(parts, "")
		}
	}
	return fmt.Sprintf("sgrule-%d", crc32.ChecksumIEEE([]byte(strings.Join(parts, "-")+"-")))
}

func readBundle(ctx context.Context, d *lifecycle.Data) error {
	s, wanted := sideOfBundle(d), expandBundle(d.New)
	all, err := s.live(ctx)
	if err != nil {
		return err
	}
	live := all.where(func(r rule, _ detail) bool { return wanted.has(r) })
	if len(live) == 0 || len(live) < len(wanted) && d.IsNewResource() {
		return fmt.Errorf("the rule is %w in %s", find.ErrNotFound, s.groupID)
	}
	values := attr.Values{"description": d.New.String("description"), "self": d.New.Bool("self"), ruleIDKey: ""}
	if len(live) < len(wanted) { // the next plan then restores the peers that went
		values = flattenBundle(live, s.groupID)
	}
	if edited := live.redescribed(wanted); len(edited) > 0 {
		values["description"] = edited[edited.sorted()[0]].description
	}
	if len(live) == 1 {
		id, err := s.idOf(ctx, live)
		if unlessDenied(err) != nil {
			return err
		}
		if id == "" && err == nil && d.IsNewResource() {
			return fmt.Errorf("the rule's id is %w in %s", find.ErrNotFound, s.groupID)
		}
		values[ruleIDKey] = id
	}
	return d.Store(values)
}

func flattenBundle(rules ruleSet, groupID string) attr.Values {
	values, otherGroups := flattenBlock(rules, groupID)
	values[sourceGroupKey] = attr.OrNil(strings.Join(otherGroups, ""))
	return values
}

func updateBundle(ctx context.Context, d *lifecycle.Data) error {
	return sideOfBundle(d).describe(ctx, expandBundle(d.New).redescribed(expandBundle(d.Old)))
}

func deleteBundle(ctx context.Context, d *lifecycle.Data) error {
	if err := sideOfBundle(d).revoke(ctx, expandBundle(d.Old)); !conn.IsCode(err, groupNotFound) {
		return err
	}
	return nil
}

func importBundle(_ context.Context, d *lifecycle.Data) error {
	s, rules, err := parseBundleID(d.Id())
	if err != nil {
		return fmt.Errorf("%w. The id is GROUP_TYPE_PROTOCOL_FROM_TO_PEER[_PEER...], as in sg-0123abcd_ingress_tcp_6379_6379_10.0.0.0/16", err)
	}
	d.SetId(bundleID(s, rules))
	values := flattenBundle(rules, s.groupID)
	delete(values, "description") // not part of the id
	maps.Copy(values, attr.Values{groupIDKey: s.groupID, "type": string(s.direction)})
	return d.Store(values)
}

func parseBundleID(id string) (side, ruleSet, error) {
	parts := strings.Split(attr.Fold(id), "_")
	if len(parts) < 6 || !strings.HasPrefix(parts[0], "sg-") {
		return side{}, nil, errors.New("it does not hold a security group and five more parts")
	}
	s := side{groupID: parts[0], direction: direction(parts[1])}
	from, fromErr := strconv.ParseInt(parts[3], 10, 32)
	to, toErr := strconv.ParseInt(parts[4], 10, 32)
	if fromErr != nil || toErr != nil {
		return s, nil, fmt.Errorf("the ports %q and %q are not both numbers", parts[3], parts[4])
	}
	if err := errors.Join(attr.OneOf(string(ingress), string(egress))(parts[1]), checkProtocol(parts[2])); err != nil {
		return s, nil, err
	}
	rules, t := ruleSet{}, newTraffic(parts[2], from, to)
	for _, peer := range parts[5:] {
		switch {
		case peer == "self":
			rules.add(t, "", groupPeer, s.groupID)
		case strings.Contains(peer, "sg-"):
			rules.add(t, "", groupPeer, peer)
		case strings.HasPrefix(peer, "pl-"):
			rules.add(t, "", prefixListPeer, peer)
		case anyIPv4.check(peer) == nil:
			rules.add(t, "", ipv4Peer, peer)
		case anyIPv6.check(peer) == nil:
			rules.add(t, "", ipv6Peer, peer)
		default:
			return s, nil, fmt.Errorf("%q is not a CIDR block, a prefix list, a security group or self", peer)
		}
	}
	if _, otherGroups := flattenBlock(rules, s.groupID); len(otherGroups) > 1 {
		return s, nil, errors.New("it names more than one source security group")
	}
	return s, rules, nil
}
