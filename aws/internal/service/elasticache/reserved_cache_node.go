package elasticache

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	offeringKey = "reserved_cache_nodes_offering_id"

	paymentPending, paymentFailed = "payment-pending", "payment-failed"
	// purchaseUnconfirmed is our own state, for a purchase that AWS never answered.
	purchaseUnconfirmed = "unconfirmed"
	// purchaseLag is how long reads may miss a new reservation.
	purchaseLag = 10 * time.Minute
)

var reservations = &find.Kind[*sdk.ReservedCacheNode]{
	Noun:          "reservation",
	NotFound:      []string{sdk.ErrCodeReservedCacheNodeNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(r *sdk.ReservedCacheNode) *string { return r.ReservedCacheNodeId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.ReservedCacheNode, *string, error) {
		out, err := c.ElastiCache().DescribeReservedCacheNodesWithContext(ctx, &sdk.DescribeReservedCacheNodesInput{ReservedCacheNodeId: id, Marker: marker})
		return out.ReservedCacheNodes, out.Marker, err
	},
}

// ReservedCacheNodeResource is aws_elasticache_reserved_cache_node.
func ReservedCacheNodeResource() *lifecycle.Resource {
	count := attr.Filled(schema.TypeInt, "How many nodes to reserve. Defaults to 1.")
	count.ValidateFunc = validation.IntAtLeast(1)
	return &lifecycle.Resource{
		Traits: protocol.Traits{
			Noun:     reservations.Noun,
			Outlives: "A reservation cannot be cancelled. It only leaves state, and is billed until its term ends.",
		},
		SDK: &schema.Resource{
			Description: "Buys reserved nodes. A purchase cannot be cancelled, refunded or changed, so destroy only forgets it, " +
				"and an edit of the offering or the count is refused unless `id` changes too.",
			Schema: map[string]*schema.Schema{
				"id": attr.AnyCase(attr.Checked(attr.Filled(schema.TypeString,
					"The reservation's id. Generated when left out. A new id buys another reservation."), checkOneWord)),
				offeringKey:           attr.AnyCase(attr.Checked(attr.Required(schema.TypeString, "The offering to buy, as `aws_elasticache_reserved_cache_node_offering` finds it."), checkNotBlank)),
				"cache_node_count":    count,
				"arn":                 attr.Computed(schema.TypeString, "The reservation's ARN."),
				"cache_node_type":     attr.Computed(schema.TypeString, "The node type that it covers."),
				"duration":            attr.Computed(schema.TypeString, "Its term, such as `P1Y`."),
				"fixed_price":         attr.Computed(schema.TypeFloat, "The price paid up front."),
				"offering_type":       attr.Computed(schema.TypeString, "How it is paid, such as `No Upfront`."),
				"product_description": attr.Computed(schema.TypeString, "The engine that it covers."),
				"recurring_charges": attr.ComputedObjects(schema.TypeList, "What it costs as it runs.", map[string]*schema.Schema{
					"recurring_charge_amount":    attr.Computed(schema.TypeFloat, "The amount."),
					"recurring_charge_frequency": attr.Computed(schema.TypeString, "How often it is charged."),
				}),
				"start_time":  attr.Computed(schema.TypeString, "When its term began."),
				"state":       attr.Computed(schema.TypeString, "AWS's state, such as `active` or `retired`; or `unconfirmed` while it is not known whether the purchase went through."),
				"tags_all":    attr.Computed(schema.TypeMap, "All tags, `default_tags` included."),
				"usage_price": attr.Computed(schema.TypeFloat, "The price of an hour."),
			},
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(30 * time.Minute), Update: schema.DefaultTimeout(10 * time.Minute), Delete: schema.DefaultTimeout(time.Minute),
			},
			CustomizeDiff: planReservation,
		},
		Identity:     []string{"id"},
		Irreversible: true,
		Tags:         tagging(nil),
		Create:       buyReservation,
		Read:         readReservation,
		Delete:       func(context.Context, *lifecycle.Data) error { return lifecycle.ErrKept },
	}
}

func planReservation(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	if change.Config.Has("id") {
		protocol.Pin(ctx, "id", change.Config.Value("id")) // the SDK plans id as if it could not be configured
	}
	switch {
	case change.Creating():
		return nil
	case change.Config.Has("id") && change.Config.Known("id") && change.Config.Folded("id") != change.Old.Folded("id"):
		protocol.Replace(ctx, "id", "names a new reservation, which the apply buys. The old one cannot be cancelled, and is billed until its term ends")
		return nil
	}
	// An unknown value buys nothing: it is judged in the apply, once it is known.
	for _, key := range []string{"id", offeringKey, "cache_node_count"} {
		protocol.Pin(ctx, key, change.Old.Value(key))
		same := !change.Changes(key) || key != "cache_node_count" && change.New.Folded(key) == change.Old.Folded(key)
		switch {
		case same || !change.New.Known(key) || !change.New.Has(key):
		case change.Old.String("state") == paymentFailed:
			protocol.Pin(ctx, key, change.New.Value(key))
			protocol.Replace(ctx, key, "cannot be changed in place")
		default:
			return fmt.Errorf("%s cannot be changed: reservation %q is billed until its term ends, and a replacement would be a second purchase. "+
				"To buy another, add a resource or set a new id. To keep this one when AWS reissues its offerings, put %[1]s in ignore_changes", key, d.Id())
		}
	}
	return nil
}

// buyReservation fails only when nothing was bought, since Terraform answers a
// failed create with a replacement. The id is always ours, so that AWS refuses
// the repeat of a call whose reply was lost.
func buyReservation(ctx context.Context, d *lifecycle.Data) error {
	name := d.New.String("id")
	if name == "" {
		name = id.UniqueId()
	}
	var bought *sdk.ReservedCacheNode
	var unanswered error
	purchase := func(ctx context.Context) error {
		ctx, outcome := conn.Watch(ctx)
		out, err := d.Client.ElastiCache().PurchaseReservedCacheNodesOfferingWithContext(ctx, &sdk.PurchaseReservedCacheNodesOfferingInput{
			ReservedCacheNodeId:          &name,
			ReservedCacheNodesOfferingId: aws.String(strings.TrimSpace(d.New.String(offeringKey))),
			CacheNodeCount:               attr.OrNil(d.New.Int64("cache_node_count")),
			Tags:                         expandTags(d.TagsToCreate()),
		})
		if bought = out.ReservedCacheNode; err == nil || !outcome.Uncertain() {
			return err
		}
		if !conn.IsCode(err, sdk.ErrCodeReservedCacheNodeAlreadyExistsFault) {
			unanswered = err
		}
		return nil
	}
	isOurs := func(found *sdk.ReservedCacheNode) bool {
		sameCount := aws.Int64Value(found.CacheNodeCount) == max(d.New.Int64("cache_node_count"), 1)
		return sameCount && agrees(aws.String(d.New.String(offeringKey)), found.ReservedCacheNodesOfferingId)
	}
	if err := createNamed(ctx, d, reservations, name, converge.Creation[*sdk.ReservedCacheNode]{Send: purchase, Matches: isOurs}); err != nil {
		return err
	}
	known := attr.Values{"state": purchaseUnconfirmed, "start_time": timestampOf(aws.Time(time.Now()))}
	if bought != nil {
		known = flattenReservation(bought)
	}
	if err := d.Store(known); err != nil {
		return err
	}
	switch state, err := awaitPayment(ctx, d, func(found *sdk.ReservedCacheNode) bool { return bought != nil || isOurs(found) }); {
	case errors.Is(err, converge.ErrTaken):
		d.SetId("")
		return fmt.Errorf("a reservation %q with other terms %w, so nothing was bought. Choose another id", name, err)
	case state == paymentFailed:
		return fmt.Errorf("the payment failed, so nothing was bought. AWS keeps the id %q; the next attempt needs another", name)
	case find.IsNotFound(err) && unanswered != nil:
		d.SetId("")
		return unanswered
	case err != nil && unanswered != nil:
		protocol.Warn(ctx, "It is not known whether the purchase went through: %v. The id stays in state, and a refresh will find out.", unanswered)
	case err != nil:
		protocol.Warn(ctx, "The reservation was bought, but is not known to be active yet: %v.", err)
	}
	return nil
}

// awaitPayment returns find.ErrNotFound once reads have missed the reservation for purchaseLag.
func awaitPayment(ctx context.Context, d *lifecycle.Data, isOurs func(*sdk.ReservedCacheNode) bool) (state string, err error) {
	start := time.Now()
	err = wait.Until(ctx, "the payment", func(ctx context.Context) (string, bool, error) {
		reservation, err := reservations.Get(ctx, d.Client, d.Id())
		if find.IsNotFound(err) && time.Since(start) < purchaseLag {
			return "not visible", false, nil
		}
		if err != nil {
			return "", false, err
		}
		if !isOurs(reservation) {
			return "", false, converge.ErrTaken
		}
		state = strings.ReplaceAll(attr.Fold(aws.StringValue(reservation.State)), " ", "-")
		return state, state != paymentPending, d.Store(flattenReservation(reservation))
	})
	return state, err
}

func readReservation(ctx context.Context, d *lifecycle.Data) error {
	reservation, err := reservations.Get(ctx, d.Client, d.Id())
	if find.IsNotFound(err) {
		// Leaving state would plan a second purchase.
		if began, unknown := time.Parse(time.RFC3339, d.Get("start_time").(string)); unknown == nil && time.Since(began) < purchaseLag {
			return nil
		}
	}
	if err != nil {
		return err
	}
	return d.Store(flattenReservation(reservation))
}

func flattenReservation(r *sdk.ReservedCacheNode) attr.Values {
	var charges []any
	for _, charge := range r.RecurringCharges {
		charges = append(charges, attr.Values{
			"recurring_charge_amount":    aws.Float64Value(charge.RecurringChargeAmount),
			"recurring_charge_frequency": aws.StringValue(charge.RecurringChargeFrequency),
		})
	}
	return attr.Values{
		"arn":                 r.ReservationARN,
		"cache_node_count":    r.CacheNodeCount,
		"cache_node_type":     r.CacheNodeType,
		"duration":            termOf(aws.Int64Value(r.Duration)),
		"fixed_price":         r.FixedPrice,
		"offering_type":       r.OfferingType,
		"product_description": r.ProductDescription,
		"recurring_charges":   charges,
		offeringKey:           r.ReservedCacheNodesOfferingId,
		"start_time":          timestampOf(r.StartTime),
		"state":               r.State,
		"usage_price":         r.UsagePrice,
	}
}
