package access

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// UserDataSource is the data source aws_elasticache_user. hashicorp/aws lets a configuration set
// most of its attributes, to no effect.
func UserDataSource() *resource.DataSource {
	id := api.IDToLookUp(userID, "The user's id.")
	memberOf := &resource.Strings{Name: "user_group_ids", Doc: "The user groups that hold it.", Use: resource.ReadOnly}
	return &resource.DataSource{
		Noun: users.Noun,
		SDK:  &schema.Resource{Description: "Looks up a user by id."},
		Arguments: resource.Arguments{
			id,
			memberOf,
			resource.ARN("Its ARN."),
			&resource.String{Name: accessString.Name, Doc: "What it may do, as AWS has rewritten it.", Use: resource.Filled},
			&resource.String{Name: engineName.Name, Doc: "`redis` or `valkey`.", Use: resource.Filled},
			&resource.String{Name: userName.Name, Doc: "The name that clients sign in with.", Use: resource.Filled},
			&resource.Bool{Name: noPassword.Name, Doc: "Never filled in; read `authentication_mode`."},
			&resource.Strings{Name: passwords.Name, Doc: "Never filled in, since AWS does not return passwords.", Secret: true},
			&resource.Blocks{
				Name:    mode.Name,
				Doc:     "How it signs in.",
				Use:     resource.Filled,
				Ordered: true,
				Fields: resource.Arguments{
					&resource.String{Name: modeKind.Name, Doc: "`password`, `iam` or `no-password`.", Use: resource.Filled},
					&resource.Int{Name: modeCount.Name, Doc: "How many passwords it has.", Use: resource.Filled},
				},
			},
		},
		Read: func(ctx context.Context, d *resource.Data) error {
			d.SetID(id.In(d.Config))
			user, err := users.Get(ctx, d.Client, d.ID())
			if err != nil {
				return err
			}
			live := liveSignIn(user)
			d.Store(
				accessString.IfShown(user.AccessString),
				engineName.IfShown(user.Engine),
				memberOf.Is(aws.StringValueSlice(user.UserGroupIds)),
				modeOf(modeKind.Is(live.kind), modeCount.Is(live.count)),
				userARN.IfShown(user.ARN),
				userName.IfShown(user.UserName),
			)
			return nil
		},
	}
}

// GroupDataSource is the data source aws_elasticache_user_group.
func GroupDataSource() *resource.DataSource {
	id := api.IDToLookUp(groupID, "The user group's id.")
	replicationGroups := &resource.Strings{Name: "replication_group_ids", Doc: "The replication groups that use it.", Use: resource.ReadOnly}
	serverlessCaches := &resource.Strings{Name: "serverless_cache_names", Doc: "The serverless caches that use it.", Use: resource.ReadOnly}
	return &resource.DataSource{
		Noun: groups.Noun,
		SDK:  &schema.Resource{Description: "Looks up a user group by id."},
		Arguments: resource.Arguments{
			id,
			replicationGroups,
			serverlessCaches,
			resource.ARN("Its ARN."),
			&resource.String{Name: engineName.Name, Doc: "`redis` or `valkey`.", Use: resource.ReadOnly},
			&resource.Strings{Name: userIDs.Name, Doc: "All of its users.", Use: resource.ReadOnly},
			&resource.Map{Name: resource.Tags.Name, Doc: "Its tags.", Use: resource.ReadOnly},
		},
		Tags: api.Tagging(nil),
		Read: func(ctx context.Context, d *resource.Data) error {
			d.SetID(id.In(d.Config))
			group, err := groups.Get(ctx, d.Client, d.ID())
			if err != nil {
				return err
			}
			d.Store(
				engineName.IfShown(group.Engine),
				groupARN.IfShown(group.ARN),
				replicationGroups.Is(aws.StringValueSlice(group.ReplicationGroups)),
				serverlessCaches.Is(aws.StringValueSlice(group.ServerlessCaches)),
				userIDs.Is(usersOf(group)),
			)
			return nil
		},
	}
}
