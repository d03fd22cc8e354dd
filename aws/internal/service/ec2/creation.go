package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/wait"
)

// lostObjectSearch is how long to look for an object whose reply was lost.
const lostObjectSearch = 15 * time.Second

// idFunc makes an object and returns its id.
type idFunc func(context.Context) (string, error)

// creation makes an object whose id EC2 chooses. These calls take no idempotency token, so after a
// lost reply the object is known only by being new, and by being what the call asked for.
type creation struct {
	send idFunc
	// matching returns the ids of the objects that are as send asks.
	matching func(context.Context) ([]string, error)
	// unique says that EC2 refuses a second such object. Any other call is never repeated.
	unique bool
}

// store makes the resource's own object.
func (c creation) store(ctx context.Context, d *lifecycle.Data) error {
	id, err := c.run(ctx, d.Client)
	d.SetId(id)
	return err
}

func (c creation) run(ctx context.Context, client *conn.Client) (string, error) {
	earlier, err := c.matching(ctx)
	if err != nil {
		return "", err
	}
	watched, outcome := conn.Watch(ctx)
	if !c.unique {
		watched = conn.AtMostOnce(watched)
	}
	var id string
	err = onceVisible(watched, func(ctx context.Context) (err error) {
		id, err = c.send(ctx)
		return err
	})
	if err == nil {
		c.claim(client, id)
		return id, nil
	}
	if !outcome.Uncertain() {
		return "", err
	}

	found := slices.DeleteFunc(c.search(ctx, earlier), func(id string) bool { return isClaimed(client, id) })
	if len(found) == 1 && c.claim(client, found[0]) {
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
func (c creation) search(ctx context.Context, earlier []string) (found []string) {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	start := time.Now()
	err := wait.Until(ctx, "an object whose reply was lost", func(ctx context.Context) (string, bool, error) {
		ids, err := c.matching(ctx)
		found = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(earlier, id) })
		certain := c.unique && len(found) > 0
		return "not certain", certain || time.Since(start) >= lostObjectSearch, err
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
func (c creation) claim(client *conn.Client, id string) bool {
	if c.unique {
		return true
	}
	_, taken := claimed.LoadOrStore(claimKey{client, id}, true)
	return !taken
}

func isClaimed(client *conn.Client, id string) bool {
	_, taken := claimed.Load(claimKey{client, id})
	return taken
}

// asAsked compares a field of a request with the object's. One that was left out matches anything.
func asAsked[T comparable](sent, live *T) bool {
	if sent == nil {
		return true
	}
	return live != nil && *sent == *live
}
