package elasticache

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// cachePlan is the plan of a group or cluster while it is being worked out.
type cachePlan struct {
	ctx context.Context //nolint:containedctx // lives for one CustomizeDiff
	attr.Change
	// planned backs New, so that pin can change it.
	planned  map[string]cty.Value
	problems update.Problems
}

// newCachePlan drops the differences that are only in spelling.
func newCachePlan(ctx context.Context, d *schema.ResourceDiff, fields map[string]*schema.Schema) *cachePlan {
	p := &cachePlan{ctx: ctx, Change: attr.ChangeOf(d), planned: d.GetRawPlan().AsValueMap()}
	if p.Creating() {
		return p
	}
	for key, s := range fields {
		if !p.Sets(key) {
			continue
		}
		switch {
		case s.Computed && !p.New.Has(key): // "" or [], which modules pass for unset
			if key == "security_group_ids" {
				protocol.Warn(ctx, "security_group_ids is empty, but AWS keeps a cache's last security group, so %s stays.", strings.Join(p.Old.Strings(key), ", "))
			}
			p.keep(key)
		case s.DiffSuppressOnRefresh && s.DiffSuppressFunc(key, p.Old.String(key), p.New.String(key), &schema.ResourceData{}):
			p.keep(key)
		case key == "log_delivery_configuration" && reflect.DeepEqual(expandLogs(p.Old), expandLogs(p.New)),
			key == "user_group_ids" && slices.Equal(foldedSet(p.Old, key), foldedSet(p.New, key)):
			p.keep(key)
		}
	}
	return p
}

func (p *cachePlan) pin(key string, value cty.Value) {
	protocol.Pin(p.ctx, key, value)
	p.planned[key] = value
	p.New = attr.Of(cty.ObjectVal(p.planned))
}

// keep plans no change for the arguments.
func (p *cachePlan) keep(keys ...string) {
	for _, key := range keys {
		p.pin(key, p.Old.Value(key))
	}
}

// leaveToAWS plans an argument as unknown even though it is configured.
func (p *cachePlan) leaveToAWS(key string) { p.pin(key, cty.UnknownVal(p.planned[key].Type())) }

// leaveUnlisted keeps a list of zones empty while none of its forms is configured
// or imported, since hashicorp/aws would plan to remove it. The list comes first.
func (p *cachePlan) leaveUnlisted(forms ...string) {
	if !p.Old.Has(forms[0]) && !slices.ContainsFunc(forms, p.Config.Has) {
		p.keep(forms[0])
	}
}

// edited tells a change to the configuration from one made in AWS. The
// arguments must be among the type's Traits.Remember.
func edited(ctx context.Context, c attr.Change, keys ...string) bool {
	return c.Creating() || !protocol.Adopted(ctx) && slices.ContainsFunc(keys, func(key string) bool {
		applied, _ := protocol.LastApplied(ctx, key)
		return c.Config.Has(key) && attr.Fold(applied) != attr.Fold(attr.Fingerprint(c.Config.Value(key)))
	})
}

func (p *cachePlan) edited(keys ...string) bool { return edited(p.ctx, p.Change, keys...) }

// anyUnknown reports whether a configured argument is known only at apply time.
func (p *cachePlan) anyUnknown(keys ...string) bool { return !p.Config.Known(keys...) }

// inherit handles arguments that another object decides for this one. Only an
// edit to a value that the cache does not have is an error.
func (p *cachePlan) inherit(owner string, keys ...string) {
	for _, key := range keys {
		switch {
		case p.Creating():
			if p.Config.Has(key) {
				p.leaveToAWS(key)
			}
		case p.Sets(key) && p.edited(key) && !(key == "engine_version" && p.versionIsRunning()):
			p.problems.Refuse(true, key, "%s is decided by %s; change it there", key, owner)
		default:
			// Before the first apply, an edit cannot be told from an inherited change.
			if protocol.Adopted(p.ctx) && p.Sets(key) && (key == "node_type" || key == "num_node_groups") {
				protocol.Warn(p.ctx, "%s is decided by %s, so the configured value has no effect.", key, owner)
			}
			p.keep(key)
		}
	}
}

func (p *cachePlan) versionIsRunning() bool {
	return engine.Lenient(p.New.String("engine_version")).Compare(storedCache(p.Old).Queued.Version) == 0
}

// settleVersion drops a difference in version that needs no upgrade. Where the
// cache moved ahead of an unchanged configuration, going back would cost its data.
func (p *cachePlan) settleVersion(from update.Cache) {
	if p.Creating() || p.anyUnknown("engine", "engine_version") {
		return
	}
	wanted := cacheGoal(p.Change, from).Runtime.Release
	switch {
	case wanted.Same(from.Queued.Release):
		p.keep("engine", "engine_version")
	case !from.Running.CanBecome(wanted) && !p.editsRelease(wanted):
		p.keep("engine", "engine_version")
		otherFamily := wanted.Family() != from.Running.Family()
		if otherFamily && !p.edited("parameter_group_name") {
			p.keep("parameter_group_name")
		}
		if otherFamily || protocol.Adopted(p.ctx) { // where an edit cannot be told from AWS's own upgrade
			protocol.Warn(p.ctx, "The cache runs %s, and cannot go back to the configured %s in place, so it is left as it is. Update engine_version, or use -replace.", from.Running.Release, wanted)
		}
	}
}

// editsRelease is edited for the engine and version, in any spelling.
func (p *cachePlan) editsRelease(wanted engine.Release) bool {
	if applied := engine.Lenient(protocol.LastAppliedString(p.ctx, "engine_version")); !applied.IsZero() {
		return !wanted.Same(engine.Release{Engine: engine.Of(applied), Version: applied})
	}
	return p.edited("engine", "engine_version")
}

// replaceOn plans a replacement for arguments that AWS has no call to change.
func (p *cachePlan) replaceOn(keys ...string) {
	for _, key := range keys {
		switch {
		case !p.New.Has(key) || !p.Old.Has(key) && !p.Old.Has("engine_version_actual"): // unset, or state too old to tell
		case p.anyUnknown(key) && key == "replication_group_id" && p.Old.Has(key):
			// A replica holds no data of its own, and goes with a group that is being replaced.
			protocol.Replace(p.ctx, key, "is not known yet, and cannot be changed in place")
		default:
			lifecycle.Fixed(p.ctx, p.Change, key, false)
		}
	}
}

// replaced plans the planner's replacements, and reports whether there is any at all.
func (p *cachePlan) replaced(idKey string, from update.Cache, to update.Goal) bool {
	if p.Creating() {
		return false
	}
	for _, r := range update.Replacements(from, to) {
		if !p.anyUnknown("engine", "engine_version") {
			protocol.Replace(p.ctx, r.Argument, r.Reason)
		}
	}
	return protocol.Replacing(p.ctx) || p.Changes(idKey)
}

// checkShared adds the rules about arguments that an update.Goal does not hold.
func (p *cachePlan) checkShared(from update.Cache, to update.Goal) {
	p.problems.Refuse(len(expandLogs(p.New)) < len(p.New.Blocks("log_delivery_configuration")), "log_delivery_configuration",
		"log_delivery_configuration has two blocks with one log_type")
	p.problems.Refuse(p.Creating() && p.New.Has("snapshot_name") && p.New.Has("snapshot_arns"), "snapshot_name snapshot_arns",
		"snapshot_name and snapshot_arns both name what to restore; keep one")
	network := p.New.Folded("network_type")
	p.problems.Refuse(to.IPDiscovery != "" && network != "dual_stack" && to.IPDiscovery != cmp.Or(network, "ipv4"), "ip_discovery network_type",
		"ip_discovery %q needs network_type %[1]q or \"dual_stack\"", to.IPDiscovery)
	sinceIPv6 := map[string]string{engine.Redis: "6.2", engine.Memcached: "1.6.6"}[to.Runtime.Engine]
	p.problems.Refuse(network != "" && network != "ipv4" && to.Runtime.Version.Below(sinceIPv6), "network_type engine_version",
		"network_type %q needs engine_version %s or later", network, sinceIPv6)

	_, isDefault := engine.ParseDefaultGroup(from.Queued.ParameterGroup)
	if p.Creating() || isDefault || from.Queued.Family() == to.Runtime.Family() || p.anyUnknown("parameter_group_name") {
		return
	}
	p.problems.Refuse(to.Runtime.ParameterGroup == from.Queued.ParameterGroup, "engine engine_version parameter_group_name",
		"%s needs a parameter group of the family %s; change parameter_group_name in the same apply", to.Runtime.Release, to.Runtime.Family())
	p.problems.Doubt(!p.Config.Has("parameter_group_name") && from.Running.Family() != to.Runtime.Family(), "engine engine_version",
		"The upgrade replaces the parameter group %s by %s, since parameter_group_name is not set.", from.Queued.ParameterGroup, to.Runtime.ParameterGroup)
}

// verdict reports the problems that this plan touches.
func (p *cachePlan) verdict() error {
	errs := &multierror.Error{ErrorFormat: func(errs []error) string { return errors.Join(errs...).Error() }}
	for _, problem := range p.problems {
		switch {
		case !p.Touches(problem.Arguments...):
		case problem.Doubtful:
			protocol.Warn(p.ctx, "%s", problem.Message)
		default:
			errs = multierror.Append(errs, errors.New(problem.Message))
		}
	}
	return errs.ErrorOrNil()
}
