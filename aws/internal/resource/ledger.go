package resource

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/wait"
)

// objectKey names an object within one provider configuration.
type objectKey struct{ Type, Region, ID string }

// everyRegion is the region of an object whose type SpansRegions.
const everyRegion = "*"

func (t *Type) keyOf(meta *Meta, region, id string) objectKey {
	if t.SpansRegions {
		region = everyRegion
	}
	return objectKey{t.name, cmp.Or(region, meta.Session.Region()), AnyCase(id)}
}

// ledger is what the requests of one plan, or of one apply, know of each other. Terraform starts the
// provider anew for each of the two, and plans an object after those that it refers to.
type ledger struct {
	// isApplying is set by the first create, update or delete.
	isApplying atomic.Bool

	mu      sync.Mutex
	entries map[objectKey]entry
	// created holds, by type, the safeguards on which all the objects that this apply has made agree.
	created map[string]Values
	// answers holds a function that gives the answer, for each Question and subject.
	answers sync.Map
}

// entry is about one id.
type entry struct {
	// stored is the object in state, once it has been refreshed or planned.
	stored *predecessor
	// planned is the configuration of a new object, or the plan of one that changes.
	planned Values
	// written is the object as this apply has left it. A read may still trail that.
	written Values
	// successor is the configuration of the object that replaces it.
	successor Values
	vacancy   Vacancy
	// isNew says that the plan makes an object of this id, and isDeleted that it deletes one. Both hold for a replacement that keeps it.
	isNew, isDeleted bool
	// takesDependants says that what refers to the object is replaced with it.
	takesDependants bool
	// neededBy names a create that needs the object.
	neededBy string
	// live reads the object, once for all the checks of a plan.
	live         func() (Values, error)
	awaitedSince time.Time
	// bequest is what a delete has left for the create that follows it.
	bequest string
}

func (e entry) isLost() bool { return e.isDeleted && !e.isNew }

// latest does not exist unless this plan or apply makes or changes the object.
func (e entry) latest() Values {
	if e.planned.Exists() {
		return e.planned
	}
	return e.written
}

func (l *ledger) get(key objectKey) entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[key]
}

// edit returns the entry as it leaves it.
func (l *ledger) edit(key objectKey, change func(*entry)) entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries == nil {
		l.entries = map[objectKey]entry{}
	}
	e := l.entries[key]
	change(&e)
	l.entries[key] = e
	return e
}

// othersPlanWithin is how long a check that is about to fail waits for the plan of an object that would save it.
// Objects that do not refer to each other are planned in any order.
const othersPlanWithin = 3 * time.Second

// await returns an entry once it passes a test, or when that time is up. All the checks that wait for one object share the time.
func (l *ledger) await(ctx context.Context, key objectKey, passes func(entry) bool) entry {
	awaited := l.edit(key, func(e *entry) { e.awaitedSince = cmp.Or(e.awaitedSince, time.Now()) })
	ctx, cancel := context.WithDeadline(ctx, awaited.awaitedSince.Add(othersPlanWithin))
	defer cancel()
	// The entry says how it ended.
	_ = wait.Until(ctx, "the plan of "+key.ID, func(context.Context) (string, bool, error) { return "none yet", passes(l.get(key)), nil })
	return l.get(key)
}

// noteCreated makes unknown each value in which the new object differs from those before it.
func (l *ledger) noteCreated(t *Type, config Values) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.created == nil {
		l.created = map[string]Values{}
	}
	shared := config.clone()
	if earlier, hasEarlier := l.created[t.name]; hasEarlier {
		for _, s := range t.safeguards().Specs() {
			if !equivalent(earlier.get(s), config.get(s)) {
				shared.byName[s.Name] = cty.UnknownVal(s.ctyType())
			}
		}
	}
	l.created[t.name] = shared
}

func (l *ledger) createdOf(t *Type) Values {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.created[t.name]
}

// Planned returns an object of another type that this plan makes or changes, as it is to be. The values do not exist
// if Terraform has planned no such thing so far.
func (p *Plan) Planned(typeName, id string) Values {
	return p.meta.ledger.get(p.keyOf(typeName, id)).planned
}

// notePlanCarriedOut has the plans that follow in the same apply ask AWS.
func (d *Data) notePlanCarriedOut() {
	d.meta.ledger.edit(d.keyOf(d.ID()), func(e *entry) {
		e.planned, e.isNew, e.stored, e.live = Values{}, false, nil, nil
		e.vacancy = Vacancy{}
	})
}

// noteWritten follows a create or an update that has succeeded. It leaves out caches, which are large, and which no rule looks up.
func (d *Data) noteWritten() {
	if d.meta.Types[d.typeName].HoldsData {
		return
	}
	d.meta.ledger.edit(d.keyOf(d.ID()), func(e *entry) { e.written = d.state })
}

// Bequeath leaves a word for the create that follows this delete under the same id. A kill loses it.
func (d *Data) Bequeath(word string) {
	d.meta.ledger.edit(d.keyOf(d.ID()), func(e *entry) { e.bequest = word })
}

// Bequest returns that word, or "".
func (d *Data) Bequest(id string) string { return d.meta.ledger.get(d.keyOf(id)).bequest }

func (d *Data) keyOf(id string) objectKey {
	return d.meta.Types[d.typeName].keyOf(d.meta, d.Client.Region, id)
}
