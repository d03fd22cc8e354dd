package sweep

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"
)

func caches(session client.ConfigProvider) []kind {
	c := elasticache.New(session)
	return []kind{
		{"global replication groups", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeGlobalReplicationGroupsInput{ShowMemberInfo: aws.Bool(true)}
			return c.DescribeGlobalReplicationGroupsPagesWithContext(ctx, in, func(page *elasticache.DescribeGlobalReplicationGroupsOutput, _ bool) bool {
				for _, o := range page.GlobalReplicationGroups {
					_, suffix, _ := strings.Cut(aws.StringValue(o.GlobalReplicationGroupId), "-")
					found(object{&suffix, func() error {
						return dissolve(ctx, c, o)
					}})
				}
				return true
			})
		}},
		{"serverless caches", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeServerlessCachesInput{}
			return c.DescribeServerlessCachesPagesWithContext(ctx, in, func(page *elasticache.DescribeServerlessCachesOutput, _ bool) bool {
				for _, o := range page.ServerlessCaches {
					found(object{o.ServerlessCacheName, func() error {
						in := &elasticache.DeleteServerlessCacheInput{ServerlessCacheName: o.ServerlessCacheName}
						return errorOf(c.DeleteServerlessCacheWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"replication groups", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeReplicationGroupsInput{}
			return c.DescribeReplicationGroupsPagesWithContext(ctx, in, func(page *elasticache.DescribeReplicationGroupsOutput, _ bool) bool {
				for _, o := range page.ReplicationGroups {
					found(object{o.ReplicationGroupId, func() error {
						in := &elasticache.DeleteReplicationGroupInput{ReplicationGroupId: o.ReplicationGroupId}
						return errorOf(c.DeleteReplicationGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"clusters", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeCacheClustersInput{}
			return c.DescribeCacheClustersPagesWithContext(ctx, in, func(page *elasticache.DescribeCacheClustersOutput, _ bool) bool {
				for _, o := range page.CacheClusters {
					found(object{o.CacheClusterId, func() error {
						in := &elasticache.DeleteCacheClusterInput{CacheClusterId: o.CacheClusterId}
						return errorOf(c.DeleteCacheClusterWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"snapshots", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeSnapshotsInput{}
			return c.DescribeSnapshotsPagesWithContext(ctx, in, func(page *elasticache.DescribeSnapshotsOutput, _ bool) bool {
				for _, o := range page.Snapshots {
					found(object{o.SnapshotName, func() error {
						in := &elasticache.DeleteSnapshotInput{SnapshotName: o.SnapshotName}
						return errorOf(c.DeleteSnapshotWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"serverless snapshots", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeServerlessCacheSnapshotsInput{}
			return c.DescribeServerlessCacheSnapshotsPagesWithContext(ctx, in, func(page *elasticache.DescribeServerlessCacheSnapshotsOutput, _ bool) bool {
				for _, o := range page.ServerlessCacheSnapshots {
					found(object{o.ServerlessCacheSnapshotName, func() error {
						in := &elasticache.DeleteServerlessCacheSnapshotInput{ServerlessCacheSnapshotName: o.ServerlessCacheSnapshotName}
						return errorOf(c.DeleteServerlessCacheSnapshotWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
	}
}

// dissolve detaches a secondary or, when none is left, deletes the global group.
func dissolve(ctx context.Context, c *elasticache.ElastiCache, group *elasticache.GlobalReplicationGroup) error {
	for _, member := range group.Members {
		if strings.EqualFold(aws.StringValue(member.Role), "secondary") {
			return errorOf(c.DisassociateGlobalReplicationGroupWithContext(ctx, &elasticache.DisassociateGlobalReplicationGroupInput{
				GlobalReplicationGroupId: group.GlobalReplicationGroupId,
				ReplicationGroupId:       member.ReplicationGroupId,
				ReplicationGroupRegion:   member.ReplicationGroupRegion,
			}))
		}
	}
	return errorOf(c.DeleteGlobalReplicationGroupWithContext(ctx, &elasticache.DeleteGlobalReplicationGroupInput{
		GlobalReplicationGroupId:      group.GlobalReplicationGroupId,
		RetainPrimaryReplicationGroup: aws.Bool(true),
	}))
}

func cacheSettings(session client.ConfigProvider) []kind {
	c := elasticache.New(session)
	return []kind{
		{"user groups", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeUserGroupsInput{}
			return c.DescribeUserGroupsPagesWithContext(ctx, in, func(page *elasticache.DescribeUserGroupsOutput, _ bool) bool {
				for _, o := range page.UserGroups {
					found(object{o.UserGroupId, func() error {
						in := &elasticache.DeleteUserGroupInput{UserGroupId: o.UserGroupId}
						return errorOf(c.DeleteUserGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"users", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeUsersInput{}
			return c.DescribeUsersPagesWithContext(ctx, in, func(page *elasticache.DescribeUsersOutput, _ bool) bool {
				for _, o := range page.Users {
					found(object{o.UserId, func() error {
						in := &elasticache.DeleteUserInput{UserId: o.UserId}
						return errorOf(c.DeleteUserWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"parameter groups", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeCacheParameterGroupsInput{}
			return c.DescribeCacheParameterGroupsPagesWithContext(ctx, in, func(page *elasticache.DescribeCacheParameterGroupsOutput, _ bool) bool {
				for _, o := range page.CacheParameterGroups {
					found(object{o.CacheParameterGroupName, func() error {
						in := &elasticache.DeleteCacheParameterGroupInput{CacheParameterGroupName: o.CacheParameterGroupName}
						return errorOf(c.DeleteCacheParameterGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"subnet groups", func(ctx context.Context, found func(object)) error {
			in := &elasticache.DescribeCacheSubnetGroupsInput{}
			return c.DescribeCacheSubnetGroupsPagesWithContext(ctx, in, func(page *elasticache.DescribeCacheSubnetGroupsOutput, _ bool) bool {
				for _, o := range page.CacheSubnetGroups {
					found(object{o.CacheSubnetGroupName, func() error {
						in := &elasticache.DeleteCacheSubnetGroupInput{CacheSubnetGroupName: o.CacheSubnetGroupName}
						return errorOf(c.DeleteCacheSubnetGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
	}
}

func companions(session client.ConfigProvider, prefix string) []kind {
	logs, network := cloudwatchlogs.New(session), ec2.New(session)
	return []kind{
		{"log groups", func(ctx context.Context, found func(object)) error {
			in := &cloudwatchlogs.DescribeLogGroupsInput{}
			return logs.DescribeLogGroupsPagesWithContext(ctx, in, func(page *cloudwatchlogs.DescribeLogGroupsOutput, _ bool) bool {
				for _, o := range page.LogGroups {
					name := strings.TrimPrefix(aws.StringValue(o.LogGroupName), "/elasticache/")
					found(object{&name, func() error {
						in := &cloudwatchlogs.DeleteLogGroupInput{LogGroupName: o.LogGroupName}
						return errorOf(logs.DeleteLogGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"security groups", func(ctx context.Context, found func(object)) error {
			owners, err := namesOfVPCs(ctx, network)
			if err != nil {
				return err
			}
			in := &ec2.DescribeSecurityGroupsInput{}
			return network.DescribeSecurityGroupsPagesWithContext(ctx, in, func(page *ec2.DescribeSecurityGroupsOutput, _ bool) bool {
				for _, o := range page.SecurityGroups {
					if aws.StringValue(o.GroupName) == "default" { // it goes with its VPC
						continue
					}
					found(object{either(prefix, o.GroupName, owners[aws.StringValue(o.VpcId)]), func() error {
						in := &ec2.DeleteSecurityGroupInput{GroupId: o.GroupId}
						return errorOf(network.DeleteSecurityGroupWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"subnets", func(ctx context.Context, found func(object)) error {
			owners, err := namesOfVPCs(ctx, network)
			if err != nil {
				return err
			}
			in := &ec2.DescribeSubnetsInput{}
			return network.DescribeSubnetsPagesWithContext(ctx, in, func(page *ec2.DescribeSubnetsOutput, _ bool) bool {
				for _, o := range page.Subnets {
					found(object{either(prefix, nameTag(o.Tags), owners[aws.StringValue(o.VpcId)]), func() error {
						in := &ec2.DeleteSubnetInput{SubnetId: o.SubnetId}
						return errorOf(network.DeleteSubnetWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
		{"VPCs", func(ctx context.Context, found func(object)) error {
			in := &ec2.DescribeVpcsInput{}
			return network.DescribeVpcsPagesWithContext(ctx, in, func(page *ec2.DescribeVpcsOutput, _ bool) bool {
				for _, o := range page.Vpcs {
					found(object{nameTag(o.Tags), func() error {
						in := &ec2.DeleteVpcInput{VpcId: o.VpcId}
						return errorOf(network.DeleteVpcWithContext(ctx, in))
					}})
				}
				return true
			})
		}},
	}
}

// namesOfVPCs returns their Name tags, by id. What is in a test's VPC is the test's, whatever its own name.
func namesOfVPCs(ctx context.Context, network *ec2.EC2) (map[string]*string, error) {
	names := map[string]*string{}
	err := network.DescribeVpcsPagesWithContext(ctx, &ec2.DescribeVpcsInput{}, func(page *ec2.DescribeVpcsOutput, _ bool) bool {
		for _, vpc := range page.Vpcs {
			names[aws.StringValue(vpc.VpcId)] = nameTag(vpc.Tags)
		}
		return true
	})
	return names, err
}

// either returns an object's own name if that has the prefix, or else its VPC's.
func either(prefix string, own, ofVPC *string) *string {
	if strings.HasPrefix(aws.StringValue(own), prefix) {
		return own
	}
	return ofVPC
}

func nameTag(tags []*ec2.Tag) *string {
	for _, tag := range tags {
		if aws.StringValue(tag.Key) == "Name" {
			return tag.Value
		}
	}
	return nil
}
