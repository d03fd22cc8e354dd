package elasticache

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const (
	available    = "available"
	active       = "active"
	creating     = "creating"
	modifying    = "modifying"
	deleting     = "deleting"
	snapshotting = "snapshotting"
	createFailed = "create-failed"
)

// kind is a type of object, with its naming rule and its error codes.
type kind struct {
	name, title, atRest          string
	idPattern                    *regexp.Regexp
	longestID                    int
	notFound, exists, wrongState string
}

var (
	standardID  = regexp.MustCompile(`^[a-zA-Z](-?[a-zA-Z0-9])*$`)
	userGroupID = regexp.MustCompile(`^[a-zA-Z](-?[a-zA-Z0-9])*-?$`)
	userID      = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9-]*$`)
	looseID     = regexp.MustCompile(`^[a-zA-Z0-9-]+$`)

	groupKind              = &kind{"replicationgroup", "Replication group", available, standardID, 40, "ReplicationGroupNotFoundFault", "ReplicationGroupAlreadyExists", "InvalidReplicationGroupState"}
	clusterKind            = &kind{"cluster", "Cache cluster", available, standardID, 50, "CacheClusterNotFound", "CacheClusterAlreadyExists", "InvalidCacheClusterState"}
	subnetGroupKind        = &kind{"subnetgroup", "Cache subnet group", available, looseID, 255, "CacheSubnetGroupNotFoundFault", "CacheSubnetGroupAlreadyExists", "CacheSubnetGroupInUse"}
	parameterGroupKind     = &kind{"parametergroup", "Cache parameter group", available, standardID, 255, "CacheParameterGroupNotFound", "CacheParameterGroupAlreadyExists", "InvalidCacheParameterGroupState"}
	userKind               = &kind{"user", "User", active, userID, 40, "UserNotFound", "UserAlreadyExists", "InvalidUserState"}
	userGroupKind          = &kind{"usergroup", "User group", active, userGroupID, 40, "UserGroupNotFound", "UserGroupAlreadyExists", "InvalidUserGroupState"}
	globalKind             = &kind{"globalreplicationgroup", "Global replication group", available, standardID, 255, "GlobalReplicationGroupNotFoundFault", "GlobalReplicationGroupAlreadyExistsFault", "InvalidGlobalReplicationGroupState"}
	serverlessKind         = &kind{"serverlesscache", "Serverless cache", available, standardID, 40, "ServerlessCacheNotFoundFault", "ServerlessCacheAlreadyExistsFault", "InvalidServerlessCacheStateFault"}
	serverlessSnapshotKind = &kind{"serverlesscachesnapshot", "Serverless cache snapshot", available, standardID, 255, "ServerlessCacheSnapshotNotFoundFault", "ServerlessCacheSnapshotAlreadyExistsFault", "InvalidServerlessCacheSnapshotStateFault"}
	snapshotKind           = &kind{"snapshot", "Snapshot", available, standardID, 40, "SnapshotNotFoundFault", "SnapshotAlreadyExistsFault", "InvalidSnapshotState"}
	reservationKind        = &kind{"reserved-instance", "Reserved cache node", active, standardID, 255, "ReservedCacheNodeNotFound", "ReservedCacheNodeAlreadyExists", ""}
)

func (k *kind) missing(id string) error {
	if k == subnetGroupKind {
		return api.Refuse(k.notFound, "%s %s not found.", k.title, id)
	}
	return api.NotFound(k.notFound, "%s %s not found.", k.title, id)
}

func (k *kind) isMissing(err error) bool {
	var refusal *api.Error
	return errors.As(err, &refusal) && refusal.Code == k.notFound
}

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
}

func newTable[T entry](k *kind) *table[T] { return &table[T]{kind: k} }

func (t *table[T]) search(id string) (int, bool) {
	return slices.BinarySearchFunc(t.rows, strings.ToLower(id), func(row T, id string) int { return strings.Compare(row.base().id, id) })
}

func (t *table[T]) has(id string) bool {
	_, found := t.search(id)
	return found
}

func (t *table[T]) find(id string) (T, error) {
	if i, found := t.search(id); found {
		return t.rows[i], nil
	}
	var none T
	return none, t.kind.missing(id)
}

// findReady also refuses a busy object.
func (t *table[T]) findReady(id string) (T, error) {
	row, err := t.find(id)
	if err != nil {
		return row, err
	}
	return row, row.base().ready()
}

func (t *table[T]) add(row T) {
	i, _ := t.search(row.base().id)
	t.rows = slices.Insert(t.rows, i, row)
	if row.base().builtIn {
		t.builtIns++
	}
}

func (t *table[T]) remove(row T) {
	if i, found := t.search(row.base().id); found && t.rows[i].base() == row.base() {
		t.rows = slices.Delete(t.rows, i, i+1)
		if row.base().builtIn {
			t.builtIns--
		}
	}
}

// admit checks the id and tags of a new object.
func (t *table[T]) admit(id string, tags []tag) error {
	k := t.kind
	switch {
	case !k.idPattern.MatchString(id) || len(id) > k.longestID:
		return badValue("%s id %q is not a valid identifier. It may have up to %d letters, digits and single hyphens.", k.title, id, k.longestID)
	case t.has(id) && k == reservationKind:
		return api.NotFound(k.exists, "%s %s already exists.", k.title, id)
	case t.has(id):
		return api.Refuse(k.exists, "%s %s already exists.", k.title, id)
	}
	return checkTags(nil, tags)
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
	return p.page(list, len(t.rows), func(i int) string { return t.rows[i].base().id }, func(i int) any {
		if t.rows[i].base().tooNew() {
			return nil
		}
		return view(t.rows[i])
	})
}

// usage indexes which objects use which, so that "is it in use?" scans nothing.
// What is used is named by its key, or by its id when it belongs to the network.
type usage struct {
	users map[string]map[*object]bool
	used  map[*object][]string
}

// set replaces what an object uses.
func (u usage) set(user *object, used ...string) {
	for _, name := range u.used[user] {
		delete(u.users[name], user)
	}
	delete(u.used, user)
	for _, name := range used {
		if u.users[name] == nil {
			u.users[name] = map[*object]bool{}
		}
		u.users[name][user] = true
		u.used[user] = append(u.used[user], name)
	}
}

func (u usage) inUse(name string) bool { return len(u.users[name]) > 0 }

// of returns the sorted ids of the users of something.
func (u usage) of(name string) []string { return u.ofKind(name, nil) }

func (u usage) ofKind(name string, k *kind) []string {
	var ids []string
	for user := range u.users[name] {
		if k == nil || user.kind == k {
			ids = append(ids, user.id)
		}
	}
	slices.Sort(ids)
	return ids
}

// usersIn returns the rows of a table that use an object.
func usersIn[T entry](t *table[T], u usage, used *object) []T {
	var rows []T
	for _, id := range u.ofKind(used.key(), t.kind) {
		if row, err := t.find(id); err == nil {
			rows = append(rows, row)
		}
	}
	return rows
}
