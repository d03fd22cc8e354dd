package elasticache

import "slices"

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

// justReleased tells whether the last cache that used an object has only just gone.
func (s *Service) justReleased(o *object) bool { return s.now().Before(o.released.Add(s.lag())) }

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
