// Package subnet holds subnet groups, which say where in a VPC a cache's nodes may run.
package subnet

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// TypeName is that of the resource.
const TypeName = "aws_elasticache_subnet_group"

// vpcMayChange is the effect of dropping every subnet, which is the only way to another VPC.
const vpcMayChange resource.Effect = "no subnet stays"

var arguments resource.Arguments

func declare[A resource.Argument](argument A) A { return resource.Declare(argument, &arguments) }

var (
	naming = resource.DeclareNaming(resource.String{
		Doc:      "The subnet group's name, stored in lower case. Generated when left out.",
		Check:    api.PlainName(api.MaxNameLength),
		Standard: resource.AnyCase,
		Clients:  "The caches in it are replaced too.",
	}, resource.Optional, &arguments)

	description = declare(api.GroupDescription(resource.Now))
	subnetIDs   = declare(&resource.Strings{
		Name:     "subnet_ids",
		Doc:      "The subnets. One that holds a node cannot be dropped.",
		Use:      resource.Required,
		MinItems: 1,
		Standard: resource.AnyCase,
		Changes:  resource.Now,
		Refers:   "aws_subnet",
	})
	vpcID = declare(&resource.String{
		Name:         "vpc_id",
		Doc:          "The VPC of the subnets.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{vpcMayChange},
	})
	groupARN = declare(resource.ARN("The subnet group's ARN."))
)

var groups = &find.Kind[*sdk.CacheSubnetGroup]{
	Noun:     "subnet group",
	NotFound: []string{sdk.ErrCodeCacheSubnetGroupNotFoundFault},
	ID:       func(group *sdk.CacheSubnetGroup) *string { return group.CacheSubnetGroupName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheSubnetGroup, *string, error) {
		in := &sdk.DescribeCacheSubnetGroupsInput{CacheSubnetGroupName: id, Marker: marker}
		out, err := c.ElastiCache().DescribeCacheSubnetGroupsWithContext(ctx, in)
		return out.CacheSubnetGroups, out.Marker, err
	},
}

// Group is aws_elasticache_subnet_group.
func Group() *resource.Type {
	return &resource.Type{
		Noun:      groups.Noun,
		Arguments: arguments,
		Identity:  resource.Arguments{naming.Name},
		SDK: &schema.Resource{
			Description: "The subnets, all of one VPC, in which a cache's nodes may run.",
			Importer:    resource.Importer(api.ImportLowerCase),
		},

		Plan:           planGroup,
		CheckSuccessor: func(ctx context.Context, s *resource.Succession) { PlaceOfSubnets(ctx, s, subnetIDs) },
		ChecksCreates:  true,
		CheckUpdate:    checkUpdate,

		Create: createGroup,
		Read:   readGroup,
		Update: updateGroup,
		Delete: deleteGroup,

		Tags:    api.TaggingExcept(isDefault),
		BuiltIn: &resource.BuiltIn{Is: isDefault, Allows: resource.Arguments{description, subnetIDs, vpcID}},
	}
}

// GroupDataSource is the data source aws_elasticache_subnet_group.
func GroupDataSource() *resource.DataSource {
	name := api.IDToLookUp(naming.Name, "The subnet group's name.")
	tags := &resource.Map{Name: resource.Tags.Name, Doc: "Its tags.", Use: resource.Filled}
	return &resource.DataSource{
		Noun:      groups.Noun,
		SDK:       &schema.Resource{Description: "Looks up a subnet group by name."},
		Arguments: append(resource.Shown(groupARN, description, subnetIDs, vpcID), name, tags),
		Tags:      api.TaggingExcept(isDefault),
		Read: func(ctx context.Context, d *resource.Data) error {
			d.SetID(name.In(d.Config))
			return readGroup(ctx, d)
		},
	}
}

// GroupList is the list resource aws_elasticache_subnet_group.
func GroupList() *resource.List {
	isOwn := func(group *sdk.CacheSubnetGroup) bool { return !isDefault(aws.StringValue(group.CacheSubnetGroupName)) }
	return api.ListOf(groups, "Finds the subnet groups of a region, other than `default`.", isOwn)
}

func isDefault(name string) bool { return name == "default" }

func planGroup(_ context.Context, p *resource.Plan) error {
	naming.Plan(p)
	planDrop(p)
	wasThere := func(subnet string) bool { return slices.Contains(subnetIDs.In(p.Old), subnet) }
	oneStays := slices.ContainsFunc(subnetIDs.In(p.New), wasThere)
	p.Expect(vpcMayChange, p.Changes(subnetIDs) && !oneStays)
	p.Foresee(describe(p.Change, subnetIDs.In(p.Old)))
	return nil
}

// describe tells only what a group that has some subnets loses: no change to it disturbs a client.
func describe(c resource.Change, now []string) impact.Forecast {
	dropped := api.Except(now, subnetIDs.In(c.New))
	step := impact.Step{Does: "drop " + sentence.Few(dropped)}
	step.TakesEach("subnet", dropped)
	return impact.Forecast{step}
}

func createGroup(ctx context.Context, d *resource.Data) error {
	in := &sdk.CreateCacheSubnetGroupInput{
		CacheSubnetGroupName:        aws.String(naming.Choose(d)),
		CacheSubnetGroupDescription: api.DescriptionToSend(d, description),
		SubnetIds:                   aws.StringSlice(subnetIDs.In(d.New)),
		Tags:                        api.ExpandTags(d.TagsToCreate()),
	}
	return api.CreateNamed(ctx, d, groups, *in.CacheSubnetGroupName, converge.Creation[*sdk.CacheSubnetGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheSubnetGroupWithContext(ctx, in)
			return err
		},
		Matches: isAs(d.New),
	})
}

func readGroup(ctx context.Context, d *resource.Data) error {
	group, err := groups.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	naming.Store(d, d.ID())
	reveal(d, group)
	subnetZones.Set(d, zonesBySubnet(group))
	d.Store(
		description.Is(aws.StringValue(group.CacheSubnetGroupDescription)),
		subnetIDs.Is(subnetsOf(group)),
		vpcID.IfShown(group.VpcId),
		groupARN.IfShown(group.ARN),
	)
	return nil
}

// updateGroup sends both arguments whichever changes, as hashicorp/aws does.
func updateGroup(ctx context.Context, d *resource.Data) error {
	if !d.Changes(description, subnetIDs) {
		return nil
	}
	group := api.WatchStatus(d.Client, groups, d.ID())
	group.Guard = func(live *sdk.CacheSubnetGroup) error { return d.Allow(describe(d.Change, subnetsOf(live))) }
	_, err := group.Apply(ctx, converge.Step[*sdk.CacheSubnetGroup]{
		Name: "changing the subnets or the description",
		Send: func(ctx context.Context, live *sdk.CacheSubnetGroup) error {
			_, err := d.Client.ElastiCache().ModifyCacheSubnetGroupWithContext(ctx, &sdk.ModifyCacheSubnetGroupInput{
				CacheSubnetGroupName:        aws.String(d.ID()),
				CacheSubnetGroupDescription: api.DescriptionToSend(d, description),
				SubnetIds:                   aws.StringSlice(subnetIDs.In(d.New)),
			})
			if conn.IsCode(err, sdk.ErrCodeSubnetInUse) {
				return explainDrop(ctx, d, live, err)
			}
			return err
		},
		Shows: isAs(d.New),
	})
	return err
}

func deleteGroup(ctx context.Context, d *resource.Data) error {
	deletion := api.Deletion(d.Client, groups, d.ID(), func(ctx context.Context) error {
		in := &sdk.DeleteCacheSubnetGroupInput{CacheSubnetGroupName: aws.String(d.ID())}
		_, err := d.Client.ElastiCache().DeleteCacheSubnetGroupWithContext(ctx, in)
		return err
	})
	deletion.IsInUse = func(err error) bool { return conn.IsCode(err, sdk.ErrCodeCacheSubnetGroupInUse, "DependencyViolation") }
	deletion.HeldBy = func(ctx context.Context) error { return heldBy(ctx, d) }
	return deletion.Run(ctx)
}

// isAs gives the test of whether a live group is as a plan has it.
func isAs(plan resource.Values) func(*sdk.CacheSubnetGroup) bool {
	return func(group *sdk.CacheSubnetGroup) bool {
		sameDescription := resource.Trimmed(aws.StringValue(group.CacheSubnetGroupDescription)) == description.In(plan)
		return sameDescription && slices.Equal(subnetsOf(group), subnetIDs.In(plan))
	}
}

func subnetsOf(group *sdk.CacheSubnetGroup) []string {
	var subnets []string
	for _, subnet := range group.Subnets {
		subnets = append(subnets, aws.StringValue(subnet.SubnetIdentifier))
	}
	slices.Sort(subnets)
	return subnets
}
