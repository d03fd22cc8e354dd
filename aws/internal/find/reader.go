package find

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	// gatherFor is how long a batch stays open for the other polls of its tick.
	gatherFor = 5 * time.Millisecond
	// snapshotLife bounds how old an answer a refresh can get.
	snapshotLife = time.Minute
	// headStart is how many objects a refresh reads by id before it tries a
	// listing, so that a small stack in a large region never lists.
	headStart = 2
	// readsPerPage is how many reads by id each page of a batch must replace. Pages
	// come one after another, and are far more work to decode.
	readsPerPage = 2
	// crowd is how many polls by id make a tick costly.
	crowd = 5
)

// reader shares the listings of one kind in one region.
type reader[T any] struct {
	kind   *Kind[T]
	client *conn.Client

	mu       sync.Mutex
	denied   bool // IAM allows named objects only
	pages    int  // how many pages a listing is known to take at least
	batch    *batch[T]
	snapshot *snapshot[T]
}

func newReader[T any](kind *Kind[T], client *conn.Client) *reader[T] {
	return &reader[T]{kind: kind, client: client, pages: 1}
}

// listing is the pages fetched so far.
type listing[T any] struct {
	items  map[string]T
	marker *string
	pages  int
	ended  bool
}

func (l *listing[T]) pick(ids []string) (found map[string]T, all bool) {
	found, all = make(map[string]T, len(ids)), true
	for _, id := range ids {
		id = strings.ToLower(id)
		if item, ok := l.items[id]; ok {
			found[id] = item
		} else {
			all = false
		}
	}
	return found, all
}

// nextPage extends a listing. A failure only ends it: reads by id follow, and
// report their own errors.
func (r *reader[T]) nextPage(ctx context.Context, l *listing[T]) {
	items, marker, err := r.kind.Describe(ctx, r.client, nil, l.marker)
	if err != nil && ctx.Err() != nil {
		return // the next reader may still have time
	}
	if l.items == nil {
		l.items = make(map[string]T, len(items))
	}
	for _, item := range items {
		if id := r.kind.ID(item); id != nil {
			l.items[strings.ToLower(*id)] = item
		}
	}
	l.marker, l.pages, l.ended = marker, l.pages+1, err != nil || lastPage(marker)

	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case conn.IsDenied(err):
		r.denied = true
	case !l.ended:
		r.pages = max(r.pages, l.pages+1)
	case err == nil:
		r.pages = l.pages
	}
}

// batch is the reads that arrived together.
type batch[T any] struct {
	ids     []string
	callers int
	done    chan struct{}
	listing[T]
}

func (r *reader[T]) fromBatch(ctx context.Context, ids []string) map[string]T {
	r.mu.Lock()
	if r.denied {
		r.mu.Unlock()
		return nil
	}
	leads := r.batch == nil
	if leads {
		r.batch = &batch[T]{done: make(chan struct{})}
	}
	b := r.batch
	b.ids, b.callers = append(b.ids, ids...), b.callers+1
	r.mu.Unlock()

	if leads {
		r.runBatch(ctx, b)
	}
	select {
	case <-b.done:
		found, all := b.pick(ids)
		if !all && !b.ended && b.callers >= crowd {
			wait.Costly(ctx)
		}
		return found
	case <-ctx.Done():
		return nil
	}
}

func (r *reader[T]) runBatch(ctx context.Context, b *batch[T]) {
	defer close(b.done)
	interrupted := wait.Pause(ctx, gatherFor) != nil
	r.mu.Lock()
	r.batch = nil
	worthwhile := !interrupted && len(b.ids) >= readsPerPage*r.pages
	r.mu.Unlock()
	for worthwhile {
		r.nextPage(ctx, &b.listing)
		_, all := b.pick(b.ids)
		worthwhile = ctx.Err() == nil && !all && !b.ended && len(b.ids) >= readsPerPage*(b.pages+1)
	}
}

// snapshot is the listing that a refresh shares. Each object asked for pays for
// one page, so a refresh never takes more than twice the calls of reading by id.
type snapshot[T any] struct {
	began time.Time
	asked atomic.Int64
	// paid holds the ids that were counted in advance. The reader's lock guards it.
	paid map[string]bool
	turn chan struct{} // held while the listing is read or extended
	listing[T]
}

// ask counts some ids towards the present snapshot, and returns that.
func (r *reader[T]) ask(ids []string, inAdvance bool) *snapshot[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.snapshot == nil || time.Since(r.snapshot.began) > snapshotLife {
		r.snapshot = &snapshot[T]{began: time.Now(), turn: make(chan struct{}, 1), paid: map[string]bool{}}
		r.snapshot.ended = r.denied
	}
	s := r.snapshot
	for _, id := range ids {
		if !s.paid[id] {
			s.asked.Add(1)
		}
		s.paid[id] = inAdvance
	}
	return s
}

func (r *reader[T]) fromSnapshot(ctx context.Context, s *snapshot[T], ids []string) map[string]T {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil
	}
	for {
		found, all := s.pick(ids)
		isPaidFor := int(s.asked.Load()) > s.pages+headStart
		if all || s.ended || !isPaidFor || ctx.Err() != nil {
			return found
		}
		r.nextPage(ctx, &s.listing)
	}
}

func (r *reader[T]) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.snapshot = nil
}
