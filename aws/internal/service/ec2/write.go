package ec2

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/wait"
)

// propagation is how long EC2 may deny that an object it has just made exists.
const propagation = 2 * time.Minute

// onceVisible repeats a call while EC2 does not yet know an object that it names.
func onceVisible(ctx context.Context, call func(context.Context) error) error {
	return wait.RetryFor(ctx, propagation, "EC2 to know a new object", func(err error) bool {
		return conn.IsCode(err, vpcNotFound, subnetNotFound, groupNotFound, ruleNotFound)
	}, call)
}

// deleteWhenFree deletes an object once nothing depends on it: the network
// interfaces of a cache outlive the cache by minutes. The filter named
// interfaceFilter finds them, for the message if time runs out.
func deleteWhenFree[T any](ctx context.Context, d *lifecycle.Data, k *kind[T], interfaceFilter string, call func(context.Context) error) error {
	err := wait.Retry(ctx, "the "+k.Noun+" to be out of use", func(err error) bool {
		return conn.IsCode(err, "DependencyViolation", "InvalidGroup.InUse")
	}, call)
	switch {
	case err == nil || conn.IsCode(err, k.NotFound...):
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%w%s", err, describeInterfaces(ctx, d, interfaceFilter))
	}
	return err
}

func describeInterfaces(ctx context.Context, d *lifecycle.Data, filterName string) string {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	out, err := conn.EC2(d.Client).DescribeNetworkInterfacesWithContext(ctx, &ec2.DescribeNetworkInterfacesInput{
		Filters: []*ec2.Filter{filter(filterName, d.Id())}, MaxResults: aws.Int64(10),
	})
	if err != nil || len(out.NetworkInterfaces) == 0 {
		return ""
	}
	var names []string
	for _, eni := range out.NetworkInterfaces {
		names = append(names, fmt.Sprintf("%s (%s)", aws.StringValue(eni.NetworkInterfaceId), aws.StringValue(eni.Description)))
	}
	return "\n\nNetwork interfaces still use it: " + strings.Join(names, ", ")
}

// waitUntil polls an object, which may not be visible yet, until it is ready.
func waitUntil[T any](ctx context.Context, d *lifecycle.Data, k *kind[T], goal string, ready func(T) (status string, done bool, err error)) error {
	start := time.Now()
	return wait.Until(ctx, goal, func(ctx context.Context) (string, bool, error) {
		item, err := k.Get(ctx, d.Client, d.Id())
		if find.IsNotFound(err) && time.Since(start) < propagation {
			return "not visible", false, nil
		}
		if err != nil {
			return "", false, err
		}
		return ready(item)
	})
}

func objectARN(c *conn.Client, owner *string, resourceType, id string) string {
	return arn.ARN{Partition: c.Partition, Service: "ec2", Region: c.Region, AccountID: cmp.Or(aws.StringValue(owner), c.AccountID), Resource: resourceType + "/" + id}.String()
}

func flag(value bool) *ec2.AttributeBooleanValue { return &ec2.AttributeBooleanValue{Value: &value} }
