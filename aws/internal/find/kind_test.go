package find

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/aws/aws-sdk-go/aws/awserr"

	"terraform-provider-elasticache/aws/internal/conn"
)

type thing struct {
	id      string
	version int
}

// region is a service with pages of 100.
type region struct {
	mu             sync.Mutex
	versions       map[string]int
	unlisted       string
	denied         bool
	listings, byID int
}

var client = &conn.Client{Region: "us-east-1"}

func name(i int) string { return fmt.Sprintf("thing-%04d", i) }

func newRegion(size int) (*region, *Kind[thing]) {
	r := &region{versions: map[string]int{}}
	for i := range size {
		r.versions[name(i)] = 1
	}
	return r, &Kind[thing]{Noun: "thing", NotFound: []string{"Gone"}, ID: func(t thing) *string { return &t.id }, Describe: r.describe}
}

func (r *region) describe(_ context.Context, _ *conn.Client, id, marker *string) (page []thing, next *string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id != nil {
		r.byID++
		if version, ok := r.versions[*id]; ok {
			return []thing{{*id, version}}, nil, nil
		}
		return nil, nil, awserr.New("Gone", "", nil)
	}
	if r.listings++; r.denied {
		return nil, nil, awserr.New("AccessDenied", "", nil)
	}
	ids, from, last := slices.Sorted(maps.Keys(r.versions)), 0, ""
	if marker != nil {
		from, _ = strconv.Atoi(*marker)
	}
	for _, id := range ids[from:min(from+100, len(ids))] {
		if id != r.unlisted {
			page = append(page, thing{id, r.versions[id]})
		}
	}
	if from+100 < len(ids) {
		last = strconv.Itoa(from + 100)
	}
	return page, &last, nil
}

func wantVersion(ctx context.Context, t *testing.T, kind *Kind[thing], i, version int) {
	t.Helper()
	if got, err := kind.Get(ctx, client, name(i)); err != nil || got != (thing{name(i), version}) {
		t.Errorf("%s: got %v, %v; want version %d", name(i), got, err, version)
	}
}

func TestARefreshSharesAListing(t *testing.T) {
	r, kind := newRegion(250)
	r.unlisted = name(7)
	ctx := new(Pool).Refresh(t.Context())
	for i := range 250 {
		wantVersion(ctx, t, kind, i, 1)
	}
	if _, err := kind.Get(ctx, client, "absent"); !IsNotFound(err) {
		t.Error(err)
	}
	if r.listings != 3 || r.byID != headStart+2 {
		t.Errorf("%d listings and %d reads by id", r.listings, r.byID)
	}
}

func TestASmallStackInALargeRegionNeverLists(t *testing.T) {
	r, kind := newRegion(1000)
	wantVersion(new(Pool).Refresh(t.Context()), t, kind, 999, 1)
	if r.listings != 0 {
		t.Errorf("%d listings", r.listings)
	}
}

func TestADeniedListingIsTriedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, kind := newRegion(20)
		r.denied = true
		var pool Pool
		for i := range 20 {
			wantVersion(pool.Refresh(t.Context()), t, kind, i, 1)
			pool.Forget()
			found, err := kind.Many(pool.Fresh(t.Context()), client, []string{name(1), "absent", name(0)})
			if err != nil || len(found) != 2 || found[0].id != name(1) {
				t.Fatal(found, err)
			}
		}
		if r.listings != 1 {
			t.Errorf("%d listings", r.listings)
		}
	})
}

func TestConcurrentReadsShareACallAndSeeEarlierWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, kind := newRegion(10)
		ctx := new(Pool).Fresh(t.Context())
		var all sync.WaitGroup
		for i := range 10 {
			all.Go(func() {
				for version := 2; version < 7; version++ {
					r.mu.Lock()
					r.versions[name(i)] = version
					r.mu.Unlock()
					wantVersion(ctx, t, kind, i, version)
				}
			})
		}
		all.Wait()
		if r.listings != 5 || r.byID != 0 {
			t.Errorf("%d listings and %d reads by id", r.listings, r.byID)
		}
	})
}
