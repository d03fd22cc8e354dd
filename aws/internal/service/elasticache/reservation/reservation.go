// Package reservation holds reserved cache nodes, and the offerings that they are bought from.
// A purchase cannot be undone, so nothing here may ever lead to a second one unasked.
package reservation

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

const (
	paymentPending = "payment-pending"
	paymentFailed  = "payment-failed"
	// unconfirmed is our own state, for a purchase that AWS never answered.
	unconfirmed = "unconfirmed"

	// visibleWithin is how long reads may miss a new reservation.
	visibleWithin = 10 * time.Minute
)

var arguments resource.Arguments

func declare[A resource.Argument](argument A) A { return resource.Declare(argument, &arguments) }

func readOnly[T resource.Value](name, doc string) *resource.Arg[T] {
	return &resource.Arg[T]{Name: name, Doc: doc, Use: resource.ReadOnly}
}

const onlyWithNewID = "it is refused unless `id` changes too"

var (
	reservationID = declare(&resource.String{
		Name:     resource.ID.Name,
		Doc:      "The reservation's id. Generated when left out. A new id buys another reservation.",
		Use:      resource.Filled,
		Check:    checkOneWord,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Because:  "names a new reservation, which the apply buys. The old one cannot be cancelled, and is billed until its term ends",
	})
	offeringID = declare(&resource.String{
		Name:     "reserved_cache_nodes_offering_id",
		Doc:      "The offering to buy, as `aws_elasticache_reserved_cache_node_offering` finds it.",
		Use:      resource.Required,
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Except:   onlyWithNewID,
	})
	nodeCount = declare(&resource.Int{
		Name:        "cache_node_count",
		Doc:         "How many nodes to reserve. Defaults to 1.",
		Use:         resource.Filled,
		CheckNumber: resource.AtLeast(1),
		Changes:     resource.Replacement,
		Except:      onlyWithNewID,
	})

	// terms are what a purchase settles for good.
	terms = resource.Arguments{offeringID, nodeCount}
)

var (
	_ = declare(resource.ReadOnlyTagsAll)

	reservationARN = declare(resource.ARN("The reservation's ARN."))
	nodeType       = declare(readOnly[string]("cache_node_type", "The node type that it covers."))
	duration       = declare(readOnly[string]("duration", "Its term, such as `P1Y`."))
	fixedPrice     = declare(readOnly[float64]("fixed_price", "The price paid up front."))
	usagePrice     = declare(readOnly[float64]("usage_price", "The price of an hour."))
	offeringType   = declare(readOnly[string]("offering_type", "How it is paid, such as `No Upfront`."))
	product        = declare(readOnly[string]("product_description", "The engine that it covers."))
	startTime      = declare(readOnly[string]("start_time", "When its term began."))
	state          = declare(readOnly[string]("state",
		"AWS's state, such as `active` or `retired`; or `unconfirmed` while it is not known whether the purchase went through."))

	charges = declare(&resource.Blocks{
		Name:    "recurring_charges",
		Doc:     "What it costs as it runs.",
		Use:     resource.ReadOnly,
		Ordered: true,
		Fields:  resource.Arguments{chargeAmount, chargeFrequency},
	})
	chargeAmount    = readOnly[float64]("recurring_charge_amount", "The amount.")
	chargeFrequency = readOnly[string]("recurring_charge_frequency", "How often it is charged.")
)

var reservations = &find.Kind[*sdk.ReservedCacheNode]{
	Noun:          "reservation",
	NotFound:      []string{sdk.ErrCodeReservedCacheNodeNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(r *sdk.ReservedCacheNode) *string { return r.ReservedCacheNodeId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.ReservedCacheNode, *string, error) {
		in := &sdk.DescribeReservedCacheNodesInput{ReservedCacheNodeId: id, Marker: marker}
		out, err := c.ElastiCache().DescribeReservedCacheNodesWithContext(ctx, in)
		return out.ReservedCacheNodes, out.Marker, err
	},
}

// Node is aws_elasticache_reserved_cache_node.
func Node() *resource.Type {
	return &resource.Type{
		Noun:      reservations.Noun,
		Arguments: arguments,
		Identity:  resource.Arguments{reservationID},
		SDK: &schema.Resource{
			Description: "Buys reserved nodes. A purchase cannot be cancelled, refunded or changed, so destroy only forgets it, " +
				"and an edit of the offering or the count is refused unless `id` changes too.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(30 * time.Minute),
				Update: schema.DefaultTimeout(10 * time.Minute),
				Delete: schema.DefaultTimeout(time.Minute),
			},
		},

		Normalize: leaveUnknownTerms,
		Plan:      refuseOtherTerms,

		Create: buy,
		Read:   read,
		Delete: func(context.Context, *resource.Data) error { return resource.ErrKept },

		Tags:         api.Tagging(nil),
		Outlives:     "A reservation cannot be cancelled. It only leaves state, and is billed until its term ends.",
		Irreversible: true,
	}
}

func checkOneWord(id string) error {
	if strings.ContainsFunc(id, unicode.IsSpace) {
		return fmt.Errorf("%q must be one word, with no space or line end", id)
	}
	return nil
}

// leaveUnknownTerms takes the place of the usual warning, which promises a replacement.
func leaveUnknownTerms(p *resource.Plan) {
	for _, term := range terms {
		if !p.Creating() && p.Unknown(term) {
			p.Leave(term, "The configured one is not known yet, so this plan leaves it. If it differs, it is refused then.")
		}
	}
}

// refuseOtherTerms is a rule of its own. A Replacement would pay twice, and Never would let an apply
// succeed without the nodes that were asked for. It gives errors, since a Rule does not count in a plan that replaces.
func refuseOtherTerms(_ context.Context, p *resource.Plan) error {
	isBilled := stateOf(state.In(p.Old)) != paymentFailed
	if p.Creating() || p.Changes(reservationID) || !isBilled {
		return nil
	}
	var errs []error
	for _, name := range terms.Where(func(s resource.Spec) bool { return p.Changes(s) }).Names() {
		errs = append(errs, fmt.Errorf("%s cannot be changed: reservation %q is billed until its term ends, "+
			"and a replacement would be a second purchase. To buy another, add a resource or set a new id. "+
			"To keep this one when AWS reissues its offerings, put %[1]s in ignore_changes", name, reservationID.AsWritten(p.Old)))
	}
	return resource.Join(errs...)
}

// stateOf allows for AWS writing a state with spaces or capitals.
func stateOf(text string) string { return strings.ReplaceAll(resource.AnyCase(text), " ", "-") }

func read(ctx context.Context, d *resource.Data) error {
	reservation, err := reservations.Get(ctx, d.Client, d.ID())
	if find.IsNotFound(err) && isNew(d.State()) {
		return nil // leaving state would plan a second purchase
	}
	if err != nil {
		return err
	}
	store(d, reservation)
	return nil
}

func isNew(stored resource.Values) bool {
	began, err := time.Parse(time.RFC3339, startTime.In(stored))
	return err == nil && time.Since(began) < visibleWithin
}

func store(d *resource.Data, r *sdk.ReservedCacheNode) {
	var blocks []resource.Values
	for _, charge := range r.RecurringCharges {
		blocks = append(blocks, resource.Block(
			chargeAmount.Is(aws.Float64Value(charge.RecurringChargeAmount)),
			chargeFrequency.Is(aws.StringValue(charge.RecurringChargeFrequency)),
		))
	}
	d.Store(
		charges.Is(blocks),
		duration.Is(formatTerm(aws.Int64Value(r.Duration))),
		fixedPrice.IfShown(r.FixedPrice),
		nodeCount.IfShown(resource.OrNil(api.Int(r.CacheNodeCount))),
		nodeType.IfShown(r.CacheNodeType),
		offeringID.IfShown(r.ReservedCacheNodesOfferingId),
		offeringType.IfShown(r.OfferingType),
		product.IfShown(r.ProductDescription),
		reservationARN.IfShown(r.ReservationARN),
		startTime.IfShown(resource.OrNil(api.Timestamp(r.StartTime))),
		state.IfShown(r.State),
		usagePrice.IfShown(r.UsagePrice),
	)
}
