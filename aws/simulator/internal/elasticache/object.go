package elasticache

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

const (
	available      = "available"
	active         = "active"
	creating       = "creating"
	modifying      = "modifying"
	deleting       = "deleting"
	snapshotting   = "snapshotting"
	restoring      = "restoring"
	createFailed   = "create-failed"
	snapshotFailed = "failed"
)

// object is what every kind has.
type object struct {
	kind            *kind
	id, arn, status string
	serial          int
	created         time.Time
	tags            map[string]string
	// builtIn marks what the service made by itself.
	builtIn      bool
	restoredFrom string
	occupations  int
	birth        readLag
	oldTags      before[[]tag]
	// released is when a cache that used the object last went.
	released time.Time
	// recentSnapshots counts the manual snapshots of the last 24 hours.
	recentSnapshots int
	// owner is the cache with which an automatic snapshot is deleted.
	owner *object
	// willFail marks a snapshot that is being taken in vain.
	willFail bool
	// discarded marks a snapshot that has gone, or is on its way.
	discarded bool
	testimony *testimony
}

func (o *object) base() *object { return o }
func (o *object) key() string   { return o.kind.name + ":" + o.id }
func (o *object) atRest() bool  { return o.status == o.kind.atRest }

func (o *object) refuse(format string, args ...any) error {
	return api.Refuse(o.kind.wrongState, "%s %s %s", o.kind.title, o.id, fmt.Sprintf(format, args...))
}

// ready refuses a busy object.
func (o *object) ready() error {
	if !o.atRest() {
		return o.refuse("must be in %s state, but is %s.", o.kind.atRest, o.status)
	}
	return nil
}

func (s *Service) newObject(k *kind, id string, tags []tag) object {
	s.account.serial++
	id = strings.ToLower(id)
	o := object{
		kind:    k,
		id:      id,
		arn:     s.region.ARN("elasticache", k.name+":"+id),
		status:  k.atRest,
		serial:  s.account.serial,
		created: s.now(),
		tags:    map[string]string{},
		birth:   s.newReadLag(),
	}
	o.setTags(tags)
	return o
}

func (s *Service) builtIn(k *kind, id string) object {
	o := s.newObject(k, id, nil)
	o.builtIn, o.birth = true, readLag{}
	return o
}

type entry interface{ base() *object }

// table holds the objects of one kind, sorted by id.
type table[T entry] struct {
	kind     *kind
	rows     []T
	builtIns int
	judge    *doubt.Judge
	tags     *cloud.TagIndex
}

func newTable[T entry](k *kind, region *cloud.Region) *table[T] {
	return &table[T]{kind: k, judge: region.Judge, tags: region.Tags}
}

func (t *table[T]) search(id string) (int, bool) {
	return slices.BinarySearchFunc(t.rows, strings.ToLower(id), func(row T, id string) int { return strings.Compare(row.base().id, id) })
}

func (t *table[T]) has(id string) bool {
	_, found := t.search(id)
	return found
}

func (t *table[T]) find(id string) (T, error) {
	if i, found := t.search(id); found && !t.mindsCapitals(id) {
		return t.rows[i], nil
	}
	var none T
	return none, t.kind.missing(id)
}

func (t *table[T]) mindsCapitals(id string) bool {
	knownToIgnore := t.kind == groupKind || t.kind == clusterKind
	return !knownToIgnore && id != strings.ToLower(id) && t.judge.Holds(doubt.CaseMattersInIDs)
}

// findReady also refuses a busy object.
func (t *table[T]) findReady(id string) (T, error) {
	row, err := t.find(id)
	if err != nil {
		return row, err
	}
	return row, row.base().ready()
}

// findDeletable is findReady, but lets an object pass that has the status of a failed create.
func (t *table[T]) findDeletable(id, failed string) (T, error) {
	row, err := t.find(id)
	if err != nil || row.base().status == failed {
		return row, err
	}
	return row, row.base().ready()
}

func (t *table[T]) add(row T) {
	i, _ := t.search(row.base().id)
	t.rows = slices.Insert(t.rows, i, row)
	row.base().publishTags(t.tags)
	if row.base().builtIn {
		t.builtIns++
	}
}

func (t *table[T]) remove(row T) {
	if i, found := t.search(row.base().id); found && t.rows[i].base() == row.base() {
		t.rows = slices.Delete(t.rows, i, i+1)
		t.tags.Remove(row.base().arn)
		if row.base().builtIn {
			t.builtIns--
		}
	}
}

// admit checks the id and tags of a new object.
func (t *table[T]) admit(id string, tags []tag) error {
	k := t.kind
	switch i, taken := t.search(id); {
	case !k.allows(id, t.judge):
		return badValue("%s id %q is not a valid identifier. It may have up to %d letters, digits and single hyphens.",
			k.title, id, k.longestID)
	case !taken:
		return checkTags(nil, tags, t.judge)
	case k == reservationKind:
		return api.NotFound(k.exists, "%s %s already exists.", k.title, id)
	case t.rows[i].base().status == creating && t.judge.Holds(doubt.RepeatWrongState):
		return t.rows[i].base().ready()
	}
	return api.Refuse(k.exists, "%s %s already exists.", k.title, id)
}

func (t *table[T]) withinQuota(quota int, code string) error {
	if len(t.rows)-t.builtIns >= quota {
		return api.Refuse(code, "The quota of %d has been reached.", quota)
	}
	return nil
}

// read finds an object for a call that only reads, and so may trail the create.
func (t *table[T]) read(id string) (T, error) {
	row, err := t.find(id)
	if err == nil && row.base().tooNew() {
		return row, t.kind.missing(id)
	}
	return row, err
}

// describe pages through the object that id names, or through all when it is "". view returns nil to skip one.
func (t *table[T]) describe(id string, p pager, list string, view func(T) any) (any, error) {
	if id != "" {
		row, err := t.read(id)
		if err != nil {
			return nil, err
		}
		return p.page(list, 1, func(int) string { return row.base().id }, func(int) any { return view(row) })
	}
	p.short = p.marker == "" && len(t.rows) > 1 && t.judge.Holds(doubt.PagesShort)
	return p.page(list, len(t.rows), func(i int) string { return t.rows[i].base().id }, func(i int) any {
		if t.rows[i].base().tooNew() {
			return nil
		}
		return view(t.rows[i])
	})
}
