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

const (
	// propagation is how long EC2 may deny that an object it has just made exists.
	propagation = 2 * time.Minute
	// lostObjectSearch is how long to look for an object whose reply was lost.
	lostObjectSearch = 15 * time.Second
)

// onceVisible repeats a call while EC2 does not yet know an object that it names.
func onceVisible(ctx context.Context, call func(context.Context) error) error {
	return wait.RetryFor(ctx, propagation, "EC2 to know a new object", func(err error) bool {
		return conn.IsCode(err, vpcNotFound, subnetNotFound, groupNotFound)
	}, call)
}

// idFunc makes or looks for an object, and returns its id or "".
type idFunc func(context.Context) (string, error)

// create makes an object and stores its id. These calls take no idempotency
// token, so a lost reply needs care. Where EC2 refuses a second such object,
// search finds the first, which is ours if it was not there before. Where it
// would make a second, search is nil and the call is not repeated.
func create(ctx context.Context, d *lifecycle.Data, search, call idFunc) error {
	var earlier, id string
	var err error
	if search == nil {
		ctx = conn.AtMostOnce(ctx)
	} else if earlier, err = search(ctx); err != nil {
		return err
	}
	watched, outcome := conn.Watch(ctx)
	err = onceVisible(watched, func(ctx context.Context) (err error) {
		id, err = call(ctx)
		return err
	})
	if err != nil && outcome.Uncertain() {
		if id = searchAfterLoss(ctx, search); id == "" || id == earlier {
			return fmt.Errorf("%w\n\nAWS may have made it all the same. If it is there, import or delete it before the next apply", err)
		}
		err = nil
	}
	if err == nil {
		d.SetId(id)
	}
	return err
}

func searchAfterLoss(ctx context.Context, search idFunc) (id string) {
	if search == nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lostObjectSearch)
	defer cancel()
	// The create's own error is the one to report.
	_ = wait.Until(ctx, "an object whose reply was lost", func(ctx context.Context) (status string, done bool, err error) {
		id, err = search(ctx)
		return "not seen", id != "", err
	})
	return id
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
	return wait.Until(ctx, goal, func(ctx context.Context) (string, bool, error) {
		item, err := k.Get(ctx, d.Client, d.Id())
		if find.IsNotFound(err) {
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
