package elasticache

import "fmt"

// Data identifies the keys and values of a cache at one moment.
type Data int

// NoData is what an object holds that has none.
const NoData Data = 0

func (a *Account) newData() Data {
	a.lastData++
	return a.lastData
}

// replaceData gives a cache, and all that replicate it, data that nothing else holds.
func (s *Service) replaceData(c cache) {
	c.data = s.account.newData()
	if c.group == nil || c.group.global == nil {
		return
	}
	for _, m := range c.group.global.members {
		if m.data != NoData { // a secondary that is being created, or has failed
			m.data = c.data
		}
	}
}

// dataOf leaves out what is sure to go: nothing can be saved from it any more.
func dataOf(found entry) Data {
	o := found.base()
	goesWithOwner := o.owner != nil && o.owner.status == deleting
	if o.status == deleting || o.status == snapshotFailed || goesWithOwner {
		return NoData
	}
	switch holder := found.(type) {
	case *group:
		return holder.data
	case *cluster:
		return holder.data
	case *serverlessCache:
		return holder.data
	case interface{ contents() *contents }:
		return holder.contents().data
	}
	return NoData
}

// Data returns what a cache or snapshot holds, given its type as in an ARN.
func (s *Service) Data(kind, id string) Data {
	found, err := s.lookUp(kind, id)
	if err != nil {
		return NoData
	}
	return dataOf(found)
}

// Write changes a key in a cache, as a client would, and returns what the cache then holds.
func (s *Service) Write(kind, id string) (Data, error) {
	found, err := s.lookUp(kind, id)
	if err != nil {
		return NoData, err
	}
	if dataOf(found) == NoData {
		return NoData, fmt.Errorf("%s is not a cache that is in service", found.base().key())
	}
	var c cache
	switch holder := found.(type) {
	case *serverlessCache:
		holder.data = s.account.newData()
		return holder.data, nil
	case *group:
		c = holder.asCache()
	case *cluster:
		c = holder.whole()
	default:
		return NoData, fmt.Errorf("%s is not a cache", found.base().key())
	}
	if c.group != nil && c.group.isSecondary() {
		return NoData, fmt.Errorf("%s is a secondary, which takes no writes", c.key())
	}
	s.replaceData(c)
	return c.data, nil
}

// Holder is a cache or a snapshot.
type Holder struct{ Region, Kind, ID string }

// Holders lists what holds some data, in no order. A group stands for its members.
func (s *Service) Holders(data Data) []Holder {
	var holders []Holder
	for kind, t := range s.tables() {
		for _, found := range t.all() {
			if data != NoData && dataOf(found) == data && !isMember(found) {
				holders = append(holders, Holder{s.region.Name, kind, found.base().id})
			}
		}
	}
	return holders
}

func isMember(found entry) bool {
	c, isCluster := found.(*cluster)
	return isCluster && c.group != nil
}
