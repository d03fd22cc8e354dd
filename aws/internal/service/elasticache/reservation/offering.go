package reservation

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
)

var offeringTypes = []string{"No Upfront", "Partial Upfront", "All Upfront", "Light Utilization", "Medium Utilization", "Heavy Utilization"}

var (
	wantedNodeType = &resource.String{
		Name:     nodeType.Name,
		Doc:      "The node type, such as `cache.t4g.small`.",
		Use:      resource.Required,
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
	}
	wantedTerm = &resource.String{
		Name:  duration.Name,
		Doc:   "The term: `P1Y` or `P3Y`.",
		Use:   resource.Required,
		Check: checkTerm,
	}
	wantedPayment = &resource.String{
		Name:  offeringType.Name,
		Doc:   "How it is paid: `" + strings.Join(offeringTypes, "`, `") + "`.",
		Use:   resource.Required,
		OneOf: offeringTypes,
	}
	wantedProduct = &resource.String{
		Name:     product.Name,
		Doc:      "The engine: `redis`, `valkey` or `memcached`.",
		Use:      resource.Required,
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
	}
	foundID    = readOnly[string]("offering_id", "The id to buy it by.")
	foundPrice = readOnly[float64](fixedPrice.Name, "The price paid up front, for one node.")
)

// OfferingDataSource is the data source aws_elasticache_reserved_cache_node_offering.
func OfferingDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "reserved node offering",
		SDK:       &schema.Resource{Description: "Finds the one offering of reserved nodes with these terms."},
		Arguments: resource.Arguments{wantedNodeType, wantedTerm, wantedPayment, wantedProduct, foundID, foundPrice},
		Read:      lookUpOffering,
	}
}

func lookUpOffering(ctx context.Context, d *resource.Data) error {
	seconds, err := parseTerm(wantedTerm.In(d.Config))
	if err != nil {
		return err
	}
	in := &sdk.DescribeReservedCacheNodesOfferingsInput{
		CacheNodeType:      aws.String(wantedNodeType.In(d.Config)),
		Duration:           aws.String(strconv.FormatInt(seconds, 10)),
		OfferingType:       aws.String(wantedPayment.In(d.Config)),
		ProductDescription: aws.String(wantedProduct.In(d.Config)),
	}
	var found []*sdk.ReservedCacheNodesOffering
	collect := func(page *sdk.DescribeReservedCacheNodesOfferingsOutput, _ bool) bool {
		found = append(found, page.ReservedCacheNodesOfferings...)
		return aws.StringValue(page.Marker) != ""
	}
	if err := d.Client.ElastiCache().DescribeReservedCacheNodesOfferingsPagesWithContext(ctx, in, collect); err != nil {
		return err
	}
	if len(found) != 1 || found[0].ReservedCacheNodesOfferingId == nil {
		return fmt.Errorf("%s has %d offerings, not one, of %s for %s over %s with %s",
			d.Client.Region, len(found), *in.CacheNodeType, *in.ProductDescription, formatTerm(seconds), *in.OfferingType)
	}
	d.SetID(*found[0].ReservedCacheNodesOfferingId)
	d.Store(foundID.Is(d.ID()), foundPrice.IfShown(found[0].FixedPrice))
	return nil
}
