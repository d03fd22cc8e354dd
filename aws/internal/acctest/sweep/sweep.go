// Package sweep removes what acceptance tests left in an account: every object whose name (for a network object, its
// Name tag or its VPC's) starts with a prefix.
//
//	TEST_REAL_AWS=1 go test ./aws/internal/acctest/sweep -sweep=us-east-1,us-west-2 -timeout=2h
//
// It calls AWS directly, so that it works when the provider does not.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/hashicorp/go-multierror"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

const timeoutPerKind = 45 * time.Minute

// object is something to remove, if its name has the prefix.
type object struct {
	name   *string
	remove func() error
}

type kind struct {
	noun string
	list func(ctx context.Context, found func(object)) error
}

// Region removes the objects of one region, users before what they use, and waits until they are gone.
func Region(ctx context.Context, session client.ConfigProvider, prefix string) error {
	var errs *multierror.Error
	for _, k := range slices.Concat(caches(session), cacheSettings(session), companions(session, prefix)) {
		if err := k.sweep(ctx, prefix); err != nil {
			errs = multierror.Append(errs, fmt.Errorf("sweeping %s: %w", k.noun, err))
		}
	}
	return errs.ErrorOrNil()
}

// sweep asks again until the listing is clean, since a busy object refuses to be deleted.
func (k kind) sweep(ctx context.Context, prefix string) error {
	ctx, cancel := context.WithTimeout(ctx, timeoutPerKind)
	defer cancel()
	return wait.Until(ctx, "the "+k.noun+" to go", func(ctx context.Context) (string, bool, error) {
		var left []object
		err := k.list(ctx, func(o object) {
			if o.name != nil && strings.HasPrefix(*o.name, prefix) {
				left = append(left, o)
			}
		})
		if err != nil {
			return "", false, err
		}
		var refusals error
		for _, o := range left {
			err := o.remove()
			if conn.IsDenied(err) {
				return "", false, err
			}
			refusals = errors.Join(refusals, err)
		}
		return fmt.Sprintf("%d left, refusals: %v", len(left), refusals), len(left) == 0, nil
	})
}

func errorOf[Output any](_ Output, err error) error { return err }
