package elasticache

import (
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// longestReadLag bounds how long reads can trail a write, however slow the transitions are.
const longestReadLag = 3 * time.Second

// readLag is the moment after a write in which reads may not show it yet. The zero value has passed.
type readLag struct {
	region *cloud.Region
	until  time.Time
	reads  int
}

func (s *Service) newReadLag() readLag {
	return readLag{region: s.region, until: s.now().Add(min(s.transition(), longestReadLag))}
}

// hides counts a read, and tells whether it misses the write under either of two readings.
func (l *readLag) hides(once, briefly *doubt.Reading) bool {
	if l.region == nil || !l.region.Clock.Now().Before(l.until) {
		return false
	}
	l.reads++
	if l.region.Holds(briefly) {
		return true
	}
	return l.reads == 1 && l.region.Holds(once)
}

// tooNew counts a read, and tells whether it comes too soon after the create to find the object.
func (o *object) tooNew() bool { return o.birth.hides(doubt.NewMissingOnce, doubt.NewMissingBriefly) }

// before holds a value as it was until its last change.
type before[T any] struct {
	value T
	lag   readLag
}

// or counts a read, and returns what it sees: the old value or the current one.
func (b *before[T]) or(current T) T {
	if b.lag.hides(doubt.ChangeStaleOnce, doubt.ChangeStaleBriefly) {
		return b.value
	}
	return current
}
