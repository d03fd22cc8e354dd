package elasticache

import (
	"cmp"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// Hidden is what the API does not tell about an object.
type Hidden struct {
	// Serial differs between two objects that had the same id one after the other.
	Serial int
	// Secrets are the auth tokens that a cache accepts, oldest first, or a user's passwords.
	Secrets []string
	// Passwordless tells whether a client gets in with no secret.
	Passwordless bool
	// RestoredFrom names the snapshot that a cache was seeded from.
	RestoredFrom string
}

// anyTable is a table of any kind.
type anyTable interface {
	entry(id string) (entry, error)
	all() []entry
}

func (t *table[T]) entry(id string) (entry, error) { return t.find(id) }

func (t *table[T]) all() []entry {
	entries := make([]entry, len(t.rows))
	for i, row := range t.rows {
		entries[i] = row
	}
	return entries
}

func (s *Service) tables() map[string]anyTable {
	return map[string]anyTable{
		groupKind.name: s.groups, clusterKind.name: s.clusters, subnetGroupKind.name: s.subnetGroups, parameterGroupKind.name: s.parameterGroups,
		userKind.name: s.users, userGroupKind.name: s.userGroups, snapshotKind.name: s.snapshots, serverlessKind.name: s.serverlessCaches,
		serverlessSnapshotKind.name: s.serverlessSnapshots, reservationKind.name: s.reservations, globalKind.name: s.account.globals,
	}
}

func (s *Service) lookUp(kind, id string) (entry, error) {
	t := s.tables()[kind]
	if t == nil {
		return nil, api.Refuse("InvalidARN", "%q is not a type of ElastiCache resource.", kind)
	}
	return t.entry(id)
}

// Inspect looks behind the API at an object, given its type as in an ARN.
func (s *Service) Inspect(kind, id string) (Hidden, bool) {
	found, err := s.lookUp(kind, id)
	if err != nil {
		return Hidden{}, false
	}
	h := Hidden{Serial: found.base().serial, RestoredFrom: found.base().restoredFrom}
	switch o := found.(type) {
	case *group:
		h.Secrets, h.Passwordless = o.auth.tokens, o.userGroup == "" && o.auth.admitsAnyone()
	case *cluster:
		hasUsers := o.group != nil && o.group.userGroup != ""
		h.Secrets, h.Passwordless = o.auth.tokens, !hasUsers && o.auth.admitsAnyone()
	case *serverlessCache:
		h.Passwordless = o.userGroup == ""
	case *user:
		h.Secrets, h.Passwordless = o.passwords, o.authentication == noPassword
	}
	h.Secrets = slices.Clone(h.Secrets)
	return h, true
}

// Objects lists what has been created and not yet deleted, as sorted KIND:ID, without the members of groups.
func (s *Service) Objects() []string {
	keys := []string{}
	for _, t := range s.tables() {
		for _, found := range t.all() {
			if !found.base().builtIn && !isMember(found) {
				keys = append(keys, found.base().key())
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// controlled finds a group, or else a cluster. A member stands for its group.
func (s *Service) controlled(id string) (cache, error) {
	if s.groups.has(id) {
		return s.namedCache(id, "")
	}
	c, err := s.clusters.find(id)
	if err != nil {
		return cache{}, fmt.Errorf("%s has no cache with the id %q", s.region.Name, id)
	}
	return c.whole(), nil
}

func (s *Service) controlledAtRest(id string) (cache, error) {
	c, err := s.controlled(id)
	if err != nil {
		return c, err
	}
	return c, c.settled()
}

// Failover promotes a replica in each shard that has one.
func (s *Service) Failover(id string) error {
	g, err := s.groups.find(id)
	if err != nil {
		return err
	}
	err = fmt.Errorf("replication group %s has no replica to fail over to", g.id)
	for _, sh := range g.shards {
		if s.failOver(g, sh) {
			err = nil
		}
	}
	return err
}

// Backup starts an automatic snapshot.
func (s *Service) Backup(id string) error {
	nameFor := func(o *object) string { return "automatic." + o.id + s.now().UTC().Format("-2006-01-02-15-04") }
	if c, err := s.serverlessCaches.find(id); err == nil {
		name := nameFor(&c.object)
		if !s.serverlessSnapshots.has(name) {
			s.addServerlessSnapshot(c, s.builtIn(serverlessSnapshotKind, name)).owner = &c.object
		}
		return nil
	}
	c, err := s.controlledAtRest(id)
	if err != nil {
		return err
	}
	if c.checkSnapshots() != nil {
		return fmt.Errorf("%s on %s has no backups", c.release.engine, c.nodeType)
	}
	source := c
	if c.isUnshardedGroup() {
		source = c.group.backupSource().asCache()
	}
	if name := nameFor(source.object); !s.snapshots.has(name) {
		s.addSnapshot(source, s.builtIn(snapshotKind, name)).owner = c.object
	}
	s.occupyCache(c, snapshotting, nil)
	return nil
}

// MaintenanceWindow starts what is queued on a cache.
func (s *Service) MaintenanceWindow(id string) error {
	c, err := s.controlledAtRest(id)
	if err != nil || c.queued.empty() {
		return err
	}
	started := take(&c.queued)
	started.inWindow = true
	if c.group != nil {
		s.startGroupChange(c.group, started)
	} else {
		s.startClusterChange(c.cluster, started)
	}
	return nil
}

// PatchEngine moves a cache to a full version of its family, or to the next patch.
func (s *Service) PatchEngine(id, version string) error {
	if serverless, err := s.serverlessCaches.find(id); err == nil {
		if version == "" { // replies show no patch
			serverless.release = serverless.release.nextMinor()
			return nil
		}
		serverless.release, err = serverless.release.patched(version)
		return err
	}
	c, err := s.controlled(id)
	if err == nil {
		c.release, err = c.release.patched(version)
	}
	return err
}

// FailNextCreate makes the next create of a cache end in failure.
func (s *Service) FailNextCreate(reason string) {
	s.nextCreateFailure = cmp.Or(reason, "Insufficient capacity in the requested availability zone.")
}

// FailNextRestore makes the next create of a cache from a snapshot end in failure.
func (s *Service) FailNextRestore(reason string) {
	s.nextRestoreFailure = cmp.Or(reason, "The nodes have insufficient memory for the snapshot.")
}

// RollBackNextResize makes the next change of node type or shard count come to nothing.
func (s *Service) RollBackNextResize(reason string) {
	s.nextResizeFailure = cmp.Or(reason, "The nodes have insufficient memory for the data.")
}

// FailNextLogDelivery makes the next log delivery that is set up or changed end in the status error.
func (s *Service) FailNextLogDelivery(reason string) {
	s.nextLogFailure = cmp.Or(reason, "The destination does not exist, or cannot be written to.")
}

// FailNextSnapshot makes the next manual snapshot end in the status failed.
func (s *Service) FailNextSnapshot() { s.nextSnapshotFails = true }

// WithholdNodeType keeps every cache from moving to a node type.
func (s *Service) WithholdNodeType(nodeType string) { s.withheldNodeTypes[nodeType] = true }
