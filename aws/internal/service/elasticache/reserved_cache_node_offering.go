package elasticache

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

const secondsInYear = 365 * 24 * 60 * 60

var offeringTypes = []string{"No Upfront", "Partial Upfront", "All Upfront", "Light Utilization", "Medium Utilization", "Heavy Utilization"}

// ReservedCacheNodeOfferingDataSource is the data source aws_elasticache_reserved_cache_node_offering.
func ReservedCacheNodeOfferingDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: "reserved node offering",
		SDK: &schema.Resource{
			Description: "Finds the one offering of reserved nodes with these terms.",
			Schema: map[string]*schema.Schema{
				"cache_node_type": attr.Checked(attr.Required(schema.TypeString, "The node type, such as `cache.t4g.small`."), checkNotBlank),
				"duration": attr.Checked(attr.Required(schema.TypeString, "The term: `P1Y` or `P3Y`."),
					func(text string) error { _, err := parseTerm(text); return err }),
				"offering_type":       attr.Checked(attr.Required(schema.TypeString, "How it is paid: `"+strings.Join(offeringTypes, "`, `")+"`."), attr.OneOf(offeringTypes...)),
				"product_description": attr.Checked(attr.Required(schema.TypeString, "The engine: `redis`, `valkey` or `memcached`."), checkNotBlank),
				"fixed_price":         attr.Computed(schema.TypeFloat, "The price paid up front, for one node."),
				"offering_id":         attr.Computed(schema.TypeString, "The id to buy it by."),
			},
		},
		Read: readOffering,
	}
}

var termPattern = regexp.MustCompile(`^(?:p([1-9])y|([1-9]))$`)

// parseTerm gives the seconds of a term in ISO 8601, or in the years or seconds that AWS takes.
func parseTerm(text string) (int64, error) {
	term := attr.Fold(text)
	n, err := strconv.ParseInt(termPattern.ReplaceAllString(term, "$1$2"), 10, 64)
	switch {
	case termPattern.MatchString(term):
		return n * secondsInYear, nil
	case err == nil && n > 0 && n%secondsInYear == 0:
		return n, nil
	}
	return 0, fmt.Errorf("%q is not a term in whole years, such as P1Y or P3Y", text)
}

// termOf writes seconds in ISO 8601.
func termOf(seconds int64) string {
	if seconds%secondsInYear == 0 {
		return fmt.Sprintf("P%dY", seconds/secondsInYear)
	}
	return fmt.Sprintf("PT%dS", seconds)
}

func readOffering(ctx context.Context, d *lifecycle.Data) error {
	seconds, err := parseTerm(d.Config.String("duration"))
	if err != nil {
		return err
	}
	nodeType, product := d.Config.Folded("cache_node_type"), d.Config.Folded("product_description")
	payment := at(offeringTypes, slices.IndexFunc(offeringTypes, func(choice string) bool { return attr.Fold(choice) == d.Config.Folded("offering_type") }))
	var found []*sdk.ReservedCacheNodesOffering
	err = d.Client.ElastiCache().DescribeReservedCacheNodesOfferingsPagesWithContext(ctx, &sdk.DescribeReservedCacheNodesOfferingsInput{
		CacheNodeType: &nodeType, Duration: aws.String(strconv.FormatInt(seconds, 10)), OfferingType: &payment, ProductDescription: &product,
	}, func(page *sdk.DescribeReservedCacheNodesOfferingsOutput, _ bool) bool {
		found = append(found, page.ReservedCacheNodesOfferings...)
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		return err
	}
	if len(found) != 1 || found[0].ReservedCacheNodesOfferingId == nil {
		return fmt.Errorf("%s has %d offerings, not one, of %s for %s over %s with %s", d.Client.Region, len(found), nodeType, product, termOf(seconds), payment)
	}
	d.SetId(*found[0].ReservedCacheNodesOfferingId)
	return d.Store(attr.Values{"offering_id": d.Id(), "fixed_price": found[0].FixedPrice})
}
