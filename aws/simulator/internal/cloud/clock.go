package cloud

import (
	"container/heap"
	"time"
)

// Clock is the simulator's time and its agenda of state changes. Nothing runs by itself: CatchUp runs what is due.
type Clock struct {
	now       time.Time
	offset    time.Duration
	scheduled int
	agenda    agenda
	cause     *Cause
}

// Cause is why something changes. A change that is scheduled under a cause also runs under it.
type Cause struct {
	// Watch runs around all that the cause changes in one instant.
	Watch func(change func())
}

// Under makes a change under a cause, which may be nil.
func (c *Clock) Under(cause *Cause, change func()) {
	if cause == nil {
		change()
		return
	}
	outer := c.cause
	c.cause = cause
	cause.Watch(change)
	c.cause = outer
}

// Now is the time of the current call or, inside a scheduled change, the time at which that was due.
func (c *Clock) Now() time.Time { return c.now }

// After schedules a change. Changes that are due together run in the order they were scheduled.
func (c *Clock) After(delay time.Duration, change func()) {
	c.scheduled++
	heap.Push(&c.agenda, appointment{c.now.Add(delay), c.scheduled, c.cause, change})
}

// Skip moves the clock ahead of real time.
func (c *Clock) Skip(d time.Duration) {
	c.offset += d
	c.CatchUp()
}

// CatchUp runs every change that has come due.
func (c *Clock) CatchUp() {
	target := time.Now().Add(c.offset)
	for len(c.agenda) > 0 && !c.agenda[0].due.After(target) {
		first := c.agenda[0]
		c.now = first.due
		c.Under(first.cause, func() {
			for len(c.agenda) > 0 && c.agenda[0].goesWith(first) {
				heap.Pop(&c.agenda).(appointment).change() //nolint:forcetypeassert // Push takes nothing else
			}
		})
	}
	c.now = target
}

type appointment struct {
	due    time.Time
	order  int
	cause  *Cause
	change func()
}

func (a appointment) goesWith(other appointment) bool {
	return a.due.Equal(other.due) && a.cause == other.cause
}

type agenda []appointment

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	if a[i].due.Equal(a[j].due) {
		return a[i].order < a[j].order
	}
	return a[i].due.Before(a[j].due)
}
func (a *agenda) Push(x any) { *a = append(*a, x.(appointment)) } //nolint:forcetypeassert // only After pushes
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
