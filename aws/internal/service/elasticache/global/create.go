package global

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// create makes a datastore that is like its primary, and then changes what is configured otherwise.
func create(ctx context.Context, d *resource.Data) error {
	home, err := primaryClient(d)
	if err != nil {
		return err
	}
	primary, err := api.SettledGroup(ctx, home, primaryID.In(d.New))
	if err != nil {
		return fmt.Errorf("%s: %w", primaryID.Name, err)
	}
	from := shapeOfPrimary(primary)
	if err := checkStart(d.Change, from); err != nil {
		return err
	}
	if err := sendCreation(ctx, d, home); err != nil {
		return err
	}
	return reach(ctx, d, stepsFor(d, from))
}

// checkStart refuses what a new datastore cannot reach from the shape of its primary.
func checkStart(c resource.Change, from shape) error {
	to := wantedShape(c, from)
	if refusal := resource.Join(checkShards(to), checkFailover(c, to), checkUpgrade(from, to, parameterGroup.In(c.New))); refusal != nil {
		return fmt.Errorf("the datastore starts with the settings of %q: %w", primaryID.In(c.New), refusal)
	}
	return nil
}

// sendCreation sets the id. AWS picks its prefix, so the datastore is looked for through its primary.
func sendCreation(ctx context.Context, d *resource.Data, home *conn.Client) error {
	primary, suffix := primaryID.In(d.New), idSuffix.In(d.New)
	in := &sdk.CreateGlobalReplicationGroupInput{
		GlobalReplicationGroupDescription: resource.OrNil(description.In(d.New)),
		GlobalReplicationGroupIdSuffix:    &suffix,
		PrimaryReplicationGroupId:         &primary,
	}
	var id string // as the latest reply gave it
	creation := converge.Creation[string]{
		Find: func(ctx context.Context) (_ string, err error) {
			id, err = datastoreOf(ctx, home, primary)
			return id, err
		},
		Send: func(ctx context.Context) error {
			out, err := home.ElastiCache().CreateGlobalReplicationGroupWithContext(ctx, in)
			id = aws.StringValue(api.OrZero(out.GlobalReplicationGroup).GlobalReplicationGroupId)
			return err
		},
		Matches: func(found string) bool { return suffixOf(found) == suffix },
		IsBusy:  api.IsBusy,
	}
	mayExist, err := creation.Run(ctx)
	if err == nil && id == "" {
		id, err = datastoreOf(ctx, home, primary)
	}
	if mayExist {
		d.SetID(id)
	}
	if errors.Is(err, converge.ErrTaken) {
		return fmt.Errorf("replication group %q is in the global replication group %q, which %w. Take that over with:\n\n"+
			"  terraform import aws_elasticache_global_replication_group.NAME %[2]s@%[4]s", primary, id, err, d.Client.Region)
	}
	return err
}

// datastoreOf returns the id of the datastore that a group is in, or find.ErrNotFound.
func datastoreOf(ctx context.Context, c *conn.Client, groupID string) (string, error) {
	group, err := api.Groups.Get(ctx, c, groupID)
	switch {
	case err != nil:
		return "", err
	case group.DatastoreID() == "":
		return "", fmt.Errorf("the %s of %q %w", datastores.Noun, groupID, find.ErrNotFound)
	}
	return group.DatastoreID(), nil
}

func suffixOf(id string) string {
	_, suffix, _ := strings.Cut(id, "-")
	return suffix
}
