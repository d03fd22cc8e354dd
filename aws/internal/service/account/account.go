// Package account holds the data sources that say who and where the provider is.
package account

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/sts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
)

func text(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Use: resource.ReadOnly}
}

var (
	accountID = text("account_id", "The account's id.")
	callerARN = resource.ARN("The ARN of the user or role session.")
	callerID  = text("user_id", "The unique id of the user or role session.")
)

// CallerIdentityDataSource is the data source aws_caller_identity.
func CallerIdentityDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "caller identity",
		SDK:       &schema.Resource{Description: "The identity that the provider is signed in as."},
		Arguments: resource.Arguments{accountID, callerARN, callerID},
		Read:      readCallerIdentity,
		Global:    true,
	}
}

func readCallerIdentity(ctx context.Context, d *resource.Data) error {
	out, err := d.Client.STS().GetCallerIdentityWithContext(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return err
	}
	d.SetID(aws.StringValue(out.Account))
	d.Store(accountID.IfShown(out.Account), callerARN.IfShown(out.Arn), callerID.IfShown(out.UserId))
	return nil
}

var (
	partitionName = text("partition", "The partition, such as `aws` or `aws-cn`.")
	domain        = text("dns_suffix", "Its domain, such as `amazonaws.com`.")
	reverseDomain = text("reverse_dns_prefix", "Its domain backwards, such as `com.amazonaws`.")
)

// PartitionDataSource is the data source aws_partition.
func PartitionDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:      "partition",
		SDK:       &schema.Resource{Description: "The partition that the provider works in, for writing ARNs and host names."},
		Arguments: resource.Arguments{partitionName, domain, reverseDomain},
		Read:      readPartition,
		Global:    true,
	}
}

func readPartition(_ context.Context, d *resource.Data) error {
	labels := strings.Split(d.Client.DNSSuffix, ".")
	slices.Reverse(labels)
	d.SetID(d.Client.Partition)
	d.Store(
		partitionName.Is(d.Client.Partition),
		domain.Is(d.Client.DNSSuffix),
		reverseDomain.Is(strings.Join(labels, ".")),
	)
	return nil
}
