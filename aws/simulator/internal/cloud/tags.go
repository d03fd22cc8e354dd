package cloud

import (
	"maps"
	"slices"
	"time"
)

// TagIndex remembers the tags that each resource of a region has had, so that a reader can trail the writes.
type TagIndex struct {
	clock   *Clock
	history map[string][]tagVersion
}

// tagVersion has nil tags once its resource has gone.
type tagVersion struct {
	since time.Time
	tags  map[string]string
}

// NewTagIndex returns an empty index.
func NewTagIndex(clock *Clock) *TagIndex {
	return &TagIndex{clock: clock, history: map[string][]tagVersion{}}
}

// Put notes the tags of a resource. One that has never had a tag stays out of the index.
func (x *TagIndex) Put(arn string, tags map[string]string) {
	if len(tags) > 0 || x.holds(arn) {
		x.history[arn] = append(x.history[arn], tagVersion{x.clock.Now(), maps.Clone(tags)})
	}
}

// Remove notes that a resource has gone.
func (x *TagIndex) Remove(arn string) {
	if x.holds(arn) {
		x.history[arn] = append(x.history[arn], tagVersion{since: x.clock.Now()})
	}
}

func (x *TagIndex) holds(arn string) bool {
	versions := x.history[arn]
	return len(versions) > 0 && versions[len(versions)-1].tags != nil
}

// AsOf returns the tags that each resource had at a time, by its ARN.
func (x *TagIndex) AsOf(moment time.Time) map[string]map[string]string {
	resources := map[string]map[string]string{}
	for arn, versions := range x.history {
		for _, v := range slices.Backward(versions) {
			if v.since.After(moment) {
				continue
			}
			if v.tags != nil {
				resources[arn] = v.tags
			}
			break
		}
	}
	return resources
}
