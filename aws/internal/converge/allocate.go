package converge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

// Allocation makes an object whose id AWS chooses, with a call that takes no idempotency token. After
// a lost reply the object is known only by being new, and by being what the call asked for.
type Allocation struct {
	// Client says among which objects the id is unique.
	Client *conn.Client
	Send   func(ctx context.Context) (id string, err error)
	// Matching returns the ids of the objects that are as Send asks.
	Matching func(ctx context.Context) ([]string, error)
	// Unique says that AWS refuses a second such object. Any other call is never repeated after a lost reply.
	Unique bool
	// IsBusy reports a refusal that passes with time.
	IsBusy func(error) bool
}

// Run makes the object and returns its id.
func (a Allocation) Run(ctx context.Context) (id string, err error) {
	earlier, err := a.Matching(ctx)
	if err != nil {
		return "", err
	}
	watched, outcome := conn.Watch(ctx)
	if !a.Unique {
		watched = conn.AtMostOnce(watched)
	}
	err = wait.Retry(watched, "AWS to accept the create", a.IsBusy, func(ctx context.Context) (err error) {
		id, err = a.Send(ctx)
		return err
	})
	if err == nil {
		a.claim(id)
		return id, nil
	}
	if !outcome.Uncertain() {
		return "", err
	}

	found := slices.DeleteFunc(a.search(ctx, earlier), a.isClaimed)
	if len(found) == 1 && a.claim(found[0]) {
		return found[0], nil
	}
	if len(found) > 0 {
		return "", fmt.Errorf("%w\n\nAWS may have made it all the same, as one of %s. If so, import or delete it before the next apply",
			err, strings.Join(found, ", "))
	}
	return "", fmt.Errorf("%w\n\nAWS may have made it all the same. If it is there, import or delete it before the next apply", err)
}

// search returns the matching objects that are new. Where there can be several it takes its full time,
// for a twin to show and for the create that made the twin to claim it.
func (a Allocation) search(ctx context.Context, earlier []string) (found []string) {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	start := time.Now()
	err := wait.Until(ctx, "an object whose reply was lost", func(ctx context.Context) (string, bool, error) {
		ids, err := a.Matching(ctx)
		found = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(earlier, id) })
		certain := a.Unique && len(found) > 0
		return "not certain", certain || time.Since(start) >= appearsWithin, err
	})
	if err != nil {
		return nil // the create's own error is the one to report
	}
	return found
}

// claimed holds the objects that this process has made and that may have twins, as with count.
var claimed sync.Map

type claimKey struct {
	client *conn.Client
	id     string
}

// claim reports false if another create has the object.
func (a Allocation) claim(id string) bool {
	if a.Unique {
		return true
	}
	_, taken := claimed.LoadOrStore(claimKey{a.Client, id}, true)
	return !taken
}

func (a Allocation) isClaimed(id string) bool {
	_, taken := claimed.Load(claimKey{a.Client, id})
	return taken
}
