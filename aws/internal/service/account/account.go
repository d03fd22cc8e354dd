// Package account holds the data sources that say who and where the provider is.
package account

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/sts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// CallerIdentityDataSource is the aws_caller_identity data source.
func CallerIdentityDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{Noun: "caller identity", Global: true, Read: readCallerIdentity, SDK: &schema.Resource{
		Description: "The identity that the provider is signed in as.",
		Schema: map[string]*schema.Schema{
			"account_id": attr.Computed(schema.TypeString, "The account's id."),
			"arn":        attr.Computed(schema.TypeString, "The ARN of the user or role session."),
			"user_id":    attr.Computed(schema.TypeString, "The unique id of the user or role session."),
		},
	}}
}

func readCallerIdentity(ctx context.Context, d *lifecycle.Data) error {
	out, err := d.Client.STS().GetCallerIdentityWithContext(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return err
	}
	d.SetId(aws.StringValue(out.Account))
	return d.Store(attr.Values{"account_id": out.Account, "arn": out.Arn, "user_id": out.UserId})
}

// PartitionDataSource is the aws_partition data source.
func PartitionDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{Noun: "partition", Global: true, Read: readPartition, SDK: &schema.Resource{
		Description: "The partition that the provider works in, for writing ARNs and host names.",
		Schema: map[string]*schema.Schema{
			"partition":          attr.Computed(schema.TypeString, "The partition, such as `aws` or `aws-cn`."),
			"dns_suffix":         attr.Computed(schema.TypeString, "Its domain, such as `amazonaws.com`."),
			"reverse_dns_prefix": attr.Computed(schema.TypeString, "Its domain backwards, such as `com.amazonaws`."),
		},
	}}
}

func readPartition(_ context.Context, d *lifecycle.Data) error {
	labels := strings.Split(d.Client.DNSSuffix, ".")
	slices.Reverse(labels)
	d.SetId(d.Client.Partition)
	return d.Store(attr.Values{"partition": d.Client.Partition, "dns_suffix": d.Client.DNSSuffix, "reverse_dns_prefix": strings.Join(labels, ".")})
}

// RegionDataSource is the aws_region data source.
func RegionDataSource() *lifecycle.DataSource {
	name := attr.Filled(schema.TypeString, "The older name of `region`.")
	name.Deprecated = "Use region instead."
	return &lifecycle.DataSource{Noun: "region", Global: true, Read: readRegion, SDK: &schema.Resource{
		Description: "A region: the provider's, unless an argument names another. It makes no call to AWS.",
		Schema: map[string]*schema.Schema{
			"region":      attr.Filled(schema.TypeString, "The region's name, such as `eu-west-1`."),
			"name":        name,
			"endpoint":    attr.Filled(schema.TypeString, "The host name of EC2 in the region."),
			"description": attr.Computed(schema.TypeString, "The region's title, such as `Europe (Ireland)`."),
		},
	}}
}

func readRegion(_ context.Context, d *lifecycle.Data) error {
	endpoint := d.Config.Folded("endpoint")
	ofEndpoint, _, _ := strings.Cut(strings.TrimPrefix(endpoint, "ec2."), ".")
	region := cmp.Or(d.Config.Folded("region"), d.Config.Folded("name"), ofEndpoint, d.Client.Region)
	partition := conn.PartitionOf(region)
	known, ok := partition.Regions()[region]
	host := "ec2." + region + "." + partition.DNSSuffix()
	switch name := d.Config.Folded("name"); {
	case name != "" && name != region:
		return fmt.Errorf("name %q and region %q disagree", name, region)
	case endpoint != "" && endpoint != host:
		return fmt.Errorf("endpoint %q is not that of EC2 in region %q", endpoint, region)
	case !ok && region != d.Client.Region:
		return fmt.Errorf("%q is not a known AWS region", region)
	}
	d.SetId(region)
	return d.Store(attr.Values{"region": region, "name": region, "endpoint": host, "description": known.Description()})
}
