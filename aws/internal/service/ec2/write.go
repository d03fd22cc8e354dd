package ec2

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/wait"
)

// propagation is how long EC2 may answer as if a write had not been made.
const propagation = 2 * time.Minute

func isAbsent(err error) bool {
	return find.IsNotFound(err) || conn.IsCode(err, vpcNotFound, subnetNotFound, groupNotFound, ruleNotFound)
}

// isLagging gives the test for errors that may only mean that EC2 is behind: it does not know an
// object yet, or it refuses with one of the codes what a stale read made us ask for.
func isLagging(codes ...string) func(error) bool {
	return converge.Briefly(propagation, func(err error) bool { return isAbsent(err) || conn.IsCode(err, codes...) })
}

// watchThrough describes to package converge what some call shows of an object.
func watchThrough[T any](name string, get func(context.Context) (T, error)) converge.Object[T] {
	isInvisible := isLagging()
	return converge.Object[T]{
		Name: name,
		Look: func(ctx context.Context) (T, string, error) {
			live, err := get(ctx)
			if isInvisible(err) {
				return live, "not visible", nil
			}
			return live, "", err
		},
		IsBusy: isLagging(),
	}
}

// watch describes an object to package converge.
func (k kind[T]) watch(c *conn.Client, id string) converge.Object[T] {
	return watchThrough(k.noun+" "+id, func(ctx context.Context) (T, error) { return k.get(ctx, c, id) })
}

// busyWhile also counts an object as busy for as long as pending has something to say of it.
func busyWhile[T any](object converge.Object[T], pending func(T) (string, error)) converge.Object[T] {
	look := object.Look
	object.Look = func(ctx context.Context) (T, string, error) {
		live, busy, err := look(ctx)
		if err == nil && busy == "" {
			busy, err = pending(live)
		}
		return live, busy, err
	}
	return object
}

// await waits until pending has nothing more to say of a resource's object.
func (k kind[T]) await(ctx context.Context, d *resource.Data, pending func(T) (string, error)) error {
	_, err := busyWhile(k.watch(d.Client, d.ID()), pending).Settled(ctx)
	return err
}

// apply takes steps, and spares the reads if there are none.
func apply[T any](ctx context.Context, object converge.Object[T], steps ...converge.Step[T]) error {
	if len(steps) == 0 {
		return nil
	}
	_, err := object.Apply(ctx, steps...)
	return err
}

// allocate makes a resource's object, and stores its id.
func allocate(ctx context.Context, d *resource.Data, allocation converge.Allocation) error {
	allocation.Client = d.Client
	allocation.IsBusy = isLagging()
	id, err := allocation.Run(ctx)
	d.SetID(id)
	return err
}

// asAsked compares a field of a request with the object's. One that was left out matches anything.
func asAsked[T comparable](sent, live *T) bool {
	if sent == nil {
		return true
	}
	return live != nil && *sent == *live
}

// deleteWhenFree deletes an object once nothing depends on it: the network interfaces of a cache
// outlive the cache by minutes. If time runs out, the error names those that pass the filter.
func (k kind[T]) deleteWhenFree(ctx context.Context, d *resource.Data, usesIt *ec2.Filter, send func(context.Context) error) error {
	err := converge.Deletion[T]{
		Name:           k.noun + " " + d.ID(),
		Send:           send,
		IsInUse:        isInUse,
		ReleasedWithin: math.MaxInt64, // the timeout bounds it
		HeldBy:         func(ctx context.Context) error { return heldByCaches(ctx, d, usesIt) },
	}.Run(ctx)
	if conn.IsCode(err, k.notFound) {
		return nil
	}
	if err == nil || ctx.Err() == nil {
		return err
	}
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	if users, _ := findInterfaces(ctx, d.Client, usesIt); users != "" { // the delete's own error is the one to report
		return fmt.Errorf("%w\n\nNetwork interfaces still use it: %s", err, users)
	}
	return err
}

// errInUse stands for EC2's refusal, where a delete is not even tried.
var errInUse = errors.New("network interfaces use it")

func isInUse(err error) bool {
	return errors.Is(err, errInUse) || conn.IsCode(err, "DependencyViolation", "InvalidGroup.InUse")
}

// findInterfaces names the first few network interfaces that pass a filter, or gives "".
func findInterfaces(ctx context.Context, c *conn.Client, passes *ec2.Filter) (string, error) {
	interfaces, err := someInterfaces(ctx, c, passes)
	var names []string
	for _, found := range interfaces {
		names = append(names, fmt.Sprintf("%s (%s)", aws.StringValue(found.NetworkInterfaceId), aws.StringValue(found.Description)))
	}
	return strings.Join(names, ", "), err
}

func someInterfaces(ctx context.Context, c *conn.Client, passes *ec2.Filter) (found []*ec2.NetworkInterface, err error) {
	const few = 10
	in := &ec2.DescribeNetworkInterfacesInput{Filters: []*ec2.Filter{passes}, MaxResults: aws.Int64(few)}
	err = conn.EC2(c).DescribeNetworkInterfacesPagesWithContext(ctx, in, func(page *ec2.DescribeNetworkInterfacesOutput, _ bool) bool {
		found = page.NetworkInterfaces
		return len(found) == 0 // a filter can leave a page empty
	})
	return found, err
}

func objectARN(c *conn.Client, owner *string, resourceType, id string) string {
	return arn.ARN{
		Partition: c.Partition,
		Service:   "ec2",
		Region:    c.Region,
		AccountID: cmp.Or(aws.StringValue(owner), c.AccountID),
		Resource:  resourceType + "/" + id,
	}.String()
}

func flag(value bool) *ec2.AttributeBooleanValue { return &ec2.AttributeBooleanValue{Value: &value} }

func isOn(flag *ec2.AttributeBooleanValue) bool { return flag != nil && aws.BoolValue(flag.Value) }
