package reservation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	uniqueid "github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/wait"
)

// purchase is one purchase in progress.
type purchase struct {
	d *resource.Data
	// id is always ours, so that AWS refuses the repeat of a call whose reply was lost.
	id string

	// bought is AWS's reply, if there was one.
	bought *sdk.ReservedCacheNode
	// unanswered is the error of a call that may or may not have taken effect.
	unanswered error
}

// buy fails only when nothing was bought, since Terraform answers a failed create with a replacement.
func buy(ctx context.Context, d *resource.Data) error {
	p := &purchase{d: d, id: cmp.Or(reservationID.AsWritten(d.New), uniqueid.UniqueId())}
	err := api.CreateNamed(ctx, d, reservations, p.id, converge.Creation[*sdk.ReservedCacheNode]{
		Send:       p.send,
		Matches:    p.matches,
		SlowToShow: true,
	})
	if d.ID() == "" {
		return err
	}
	if !conn.IsCode(err, sdk.ErrCodeReservedCacheNodeAlreadyExistsFault) { // which is AWS's word that it is there
		p.unanswered = err
	}
	if p.bought != nil {
		store(d, p.bought)
	} else {
		d.Store(state.Is(unconfirmed), startTime.Is(api.Timestamp(aws.Time(time.Now()))))
	}
	return p.confirm(ctx)
}

func (p *purchase) send(ctx context.Context) error {
	out, err := p.d.Client.ElastiCache().PurchaseReservedCacheNodesOfferingWithContext(ctx, &sdk.PurchaseReservedCacheNodesOfferingInput{
		ReservedCacheNodeId:          &p.id,
		ReservedCacheNodesOfferingId: aws.String(resource.Trimmed(offeringID.AsWritten(p.d.New))),
		CacheNodeCount:               resource.OrNil(int64(nodeCount.In(p.d.New))),
		Tags:                         api.ExpandTags(p.d.TagsToCreate()),
	})
	p.bought = out.ReservedCacheNode
	return err
}

func (p *purchase) matches(found *sdk.ReservedCacheNode) bool {
	sameCount := api.Int(found.CacheNodeCount) == cmp.Or(nodeCount.In(p.d.New), 1)
	return sameCount && api.Agrees(aws.String(offeringID.In(p.d.New)), found.ReservedCacheNodesOfferingId)
}

// confirm finds out what became of the purchase. Whatever it cannot find out is only a warning.
func (p *purchase) confirm(ctx context.Context) error {
	switch outcome, err := p.awaitPayment(ctx); {
	case errors.Is(err, converge.ErrTaken):
		p.d.SetID("")
		return fmt.Errorf("a reservation %q with other terms %w, so nothing was bought. Choose another id", p.id, err)
	case outcome == paymentFailed:
		return fmt.Errorf("the payment failed, so nothing was bought. AWS keeps the id %q; the next attempt needs another", p.id)
	case find.IsNotFound(err) && p.unanswered != nil:
		p.d.SetID("")
		return p.unanswered
	case err != nil && p.unanswered != nil:
		p.d.Warn("It is not known whether the purchase went through: %v. The id stays in state, and a refresh will find out.", p.unanswered)
	case err != nil:
		p.d.Warn("The reservation was bought, but is not known to be active yet: %v.", err)
	}
	return nil
}

// awaitPayment returns the last state that it saw, or find.ErrNotFound once reads have missed the reservation for too long.
func (p *purchase) awaitPayment(ctx context.Context) (seen string, err error) {
	start := time.Now()
	err = wait.Until(ctx, "the payment", func(ctx context.Context) (string, bool, error) {
		reservation, err := reservations.Get(ctx, p.d.Client, p.id)
		switch {
		case find.IsNotFound(err) && time.Since(start) < visibleWithin:
			return "not visible", false, nil
		case err != nil:
			return "", false, err
		case p.bought == nil && !p.matches(reservation):
			return "", false, converge.ErrTaken
		}
		store(p.d, reservation)
		seen = stateOf(aws.StringValue(reservation.State))
		return seen, seen != paymentPending, nil
	})
	return seen, err
}
