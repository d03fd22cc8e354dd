package elasticache

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// The impacts that a change can have.
const (
	dataLoss        = "data-loss"
	clientLockout   = "client-lockout"
	endpointsChange = "endpoints-change"
	interruption    = "interruption"
	lessCapacity    = "less-capacity"
	lessResilience  = "less-resilience"
	lessSecurity    = "less-security"
	irreversible    = "irreversible"
	releasesQueue   = "releases-queue"
	deferred        = "deferred"
	needsReboot     = "needs-reboot"
)

// Happening is one impact that a write had, and what was seen of it.
type Happening struct{ Impact, Reason string }

// testimony is what the writes to one object have done since a mark.
type testimony struct {
	mark int
	// first holds the facts before the first write. A datastore has those of each member too.
	first map[*object]*facts
	seen  map[Happening]bool
	// queued names the parts of the queue that were put there since the mark, and still wait.
	queued map[string]bool
}

// Mark makes the witness start afresh.
func (a *Account) Mark() { a.marks++ }

func (s *Service) testimonyOf(o *object) *testimony {
	if o.testimony == nil || o.testimony.mark != s.account.marks {
		o.testimony = &testimony{
			mark:   s.account.marks,
			first:  map[*object]*facts{},
			seen:   map[Happening]bool{},
			queued: map[string]bool{},
		}
	}
	return o.testimony
}

// Happened returns what writes have done to an object since the mark, given its type as in an ARN.
func (s *Service) Happened(kind, id string) ([]Happening, error) {
	found, err := s.lookUp(kind, id)
	if err != nil {
		return nil, err
	}
	t := s.testimonyOf(found.base())
	happened := slices.Collect(maps.Keys(t.seen))
	for name := range t.queued {
		happened = append(happened, waited(name))
	}
	slices.SortFunc(happened, func(a, b Happening) int {
		return cmp.Or(cmp.Compare(a.Impact, b.Impact), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(happened), nil
}

func waited(part string) Happening {
	return Happening{deferred, "a change of " + part + " was left for the maintenance window"}
}

// subjectFields name the object that a request is about. The first that it has counts.
var subjectFields = []struct {
	name string
	kind *kind
}{
	{"ReplicationGroupId", groupKind},
	{"GlobalReplicationGroupId", globalKind},
	{"CacheClusterId", clusterKind},
	{"ServerlessCacheName", serverlessKind},
	{"UserGroupId", userGroupKind},
	{"UserId", userKind},
	{"CacheParameterGroupName", parameterGroupKind},
}

// causeOf returns nil for a read, and for a write to an object that does not exist yet.
func (s *Service) causeOf(request *api.Request) *cloud.Cause {
	if strings.HasPrefix(request.Action, "Describe") || strings.HasPrefix(request.Action, "List") {
		return nil
	}
	subject, err := s.subjectOf(request)
	if err != nil || subject == nil {
		return nil
	}
	if c, isCluster := subject.(*cluster); isCluster {
		subject = c.whole().entry()
	}
	return s.causeFor(subject)
}

func (s *Service) subjectOf(request *api.Request) (entry, error) {
	field := func(name string) string { return strings.ToLower(request.Params.Get(name)) }
	if region := field("ReplicationGroupRegion"); region != "" { // a secondary that leaves its datastore
		g, err := s.account.globals.find(field("GlobalReplicationGroupId"))
		if err != nil {
			return nil, err
		}
		return g.member(field("ReplicationGroupId"), region)
	}
	for _, f := range subjectFields {
		if id := field(f.name); id != "" {
			return s.lookUp(f.kind.name, id)
		}
	}
	return nil, nil
}

// causeFor holds whatever changes under it against an object, unless a mark has come in between.
func (s *Service) causeFor(subject entry) *cloud.Cause {
	t := s.testimonyOf(subject.base())
	return &cloud.Cause{Watch: func(change func()) {
		before := s.observe(subject)
		change()
		for o, after := range s.observe(subject) {
			if before[o] != nil && after != nil {
				t.first[o] = cmp.Or(t.first[o], before[o])
				t.compare(t.first[o], before[o], after)
			}
		}
	}}
}

// carryOut completes a change. Of what the maintenance window started, the witness sees only the parts that were
// queued since the mark.
func (s *Service) carryOut(c cache, started change, finish func(change)) {
	if !started.inWindow {
		finish(started)
		return
	}
	t := s.testimonyOf(c.object)
	for _, part := range started.parts() {
		var cause *cloud.Cause
		if t.queued[part.name] {
			delete(t.queued, part.name)
			t.seen[waited(part.name)] = true
			cause = s.causeFor(c.entry())
		}
		s.region.Clock.Under(cause, func() { finish(part.change) })
	}
}

func (t *testimony) note(impact, reason string) { t.seen[Happening{impact, reason}] = true }

// compare notes what one step did. A loss counts only if it goes below the first facts, so that to add a replica and
// then remove one costs nothing, while the other order does.
func (t *testimony) compare(first, before, after *facts) {
	for measure, level := range after.levels {
		if level < min(before.levels[measure], first.levels[measure]) {
			t.seen[measure] = true
		}
	}
	for trait, value := range before.traits {
		if now, remains := after.traits[trait]; remains && now != value {
			t.seen[trait] = true
		}
	}
	for _, address := range before.addresses {
		if slices.Contains(first.addresses, address) && !slices.Contains(after.addresses, address) {
			t.note(endpointsChange, address.Address+" is no longer an endpoint")
		}
	}
	if !after.release.sameAs(before.release) {
		t.noteUpgrade(before.release, after.release)
	}
	if after.awaitsReboot && !maps.Equal(before.bootValues, after.bootValues) {
		t.note(needsReboot, "a parameter changed that the nodes read only when they start")
	}
	t.compareLogins(first.logins, before.logins, after.logins)
	t.compareQueues(before, after)
}

func (t *testimony) noteUpgrade(from, to release) {
	reason := from.engine + " " + from.name + " became " + to.engine + " " + to.name
	t.note(interruption, reason)
	if to.checkMoveTo(from) != nil {
		t.note(irreversible, reason)
	}
}

func (t *testimony) compareQueues(before, after *facts) {
	holds := func(parts []changePart, part changePart) bool {
		return slices.ContainsFunc(parts, func(other changePart) bool { return reflect.DeepEqual(other, part) })
	}
	for _, part := range before.queued {
		if holds(after.queued, part) {
			continue
		}
		if !t.queued[part.name] && after.running.includes(part.change) {
			t.note(releasesQueue, "the queued change of "+part.name+" started before its window")
		}
		delete(t.queued, part.name)
	}
	for _, part := range after.queued {
		if !holds(before.queued, part) {
			t.queued[part.name] = true
		}
	}
}

// includes tells whether a change does what one part of a queue asks for, with whatever parameter group.
func (c change) includes(part change) bool {
	if part.isPlainSwap() {
		return c.parameterGroup == part.parameterGroup
	}
	part.parameterGroup, c.parameterGroup = nil, nil
	return slices.ContainsFunc(c.parts(), func(own changePart) bool { return reflect.DeepEqual(own.change, part) })
}
