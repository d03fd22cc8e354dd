package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file builds a group around a single Redis node. AWS gives such a group all that the node has, and takes little
// else in the create, so an update follows at once.

var primaryCluster = inGroup(&resource.String{
	Name: "primary_cluster_id",
	Doc: "A standalone Redis cluster that becomes the new group's primary, with its data. The same apply goes on to the configured " +
		"replicas, TLS and engine, whatever `apply_immediately` says. Give the cluster's resource a `removed` block. Used only at creation.",
	Check:    api.StandardName(maxClusterIDLength),
	Standard: resource.AnyCase,
	Changes:  resource.CreateOnly,
	Except:   "going to another value only gives a warning",
})

const clusterType = "aws_elasticache_cluster"

// keepPrimaryCluster keeps an edit from replacing the group. It may well be meant as a promotion.
func keepPrimaryCluster(p *resource.Plan) {
	if p.Old.Has(primaryCluster) && p.New.Has(primaryCluster) && p.Changes(primaryCluster) {
		p.Leave(primaryCluster, "It is used only at creation, and promotes no node.")
	}
}

func planAroundCluster(ctx context.Context, p *resource.Plan) error {
	var start resource.Values
	if id := primaryCluster.In(p.New); id != "" {
		node, err := p.Rely(ctx, primaryCluster, clusterType, id)
		if err != nil {
			return err
		}
		if start, err = startAround(ctx, p, node); err != nil {
			return fmt.Errorf("%s: %w", primaryCluster.Name, err)
		}
	}
	if err := p.Rehearse(ctx, start, toTheEnd(p.Change)...); err != nil {
		return fmt.Errorf("the group starts as its %s is: %w", primaryCluster.Name, err)
	}
	return nil
}

// toTheEnd spells out what a create implies, so that the update does not stop where an earlier one has left the group.
func toTheEnd(c resource.Change) []resource.Field {
	implied := []resource.Field{applyImmediately.Is(true)}
	if tlsEnabled.In(c.Config) && !c.Configured(tlsMode) {
		implied = append(implied, tlsMode.Is(steps.TLSRequired))
	}
	if hasToken(c) {
		implied = append(implied, tokenStrategy.Is(steps.StrategySet))
	}
	return implied
}

// startAround gives the state of the group that AWS makes of a node.
func startAround(ctx context.Context, p *resource.Plan, node resource.Values) (resource.Values, error) {
	id, itsGroup, zone := resource.ID.In(node), replicaOf.In(node), clusterZone.In(node)
	isAtRest := node.Has(nodeTypeActual) && node.Known(ofCluster...) // and not one that this plan makes or changes
	switch {
	case engineName.In(node) == engine.Memcached:
		return resource.Values{}, fmt.Errorf("%q runs Memcached, which has no groups", id)
	case !p.New.Known(groupID):
		return resource.Values{}, nil
	case itsGroup == groupID.In(p.New): // an earlier apply has begun
		return p.Rely(ctx, primaryCluster, replicaOf.Refers, itsGroup)
	case itsGroup != "":
		return resource.Values{}, fmt.Errorf("%q is a member of the replication group %q", id, itsGroup)
	case !isAtRest:
		return resource.Values{}, nil
	}
	only := resource.Block(memberID.Is(id), memberShard.Is("0001"), memberRole.Is("primary"), nodeZone.Is(zone))
	return node.With(
		resource.ID.Is(groupID.In(p.New)),
		resource.Region.AsIn(p.New),
		groupID.AsIn(p.New),
		description.AsIn(p.New),
		oldDescription.AsIn(p.New),
		atRestEncryption.Is("false"),
		dataTiering.Is(false),
		clusterMode.Is(steps.ModeDisabled),
		members.Is([]resource.Values{only}),
		memberClusters.Is([]string{id}),
		zoneSet.Is([]string{zone}),
		totalNodes.Is(1),
		oldTotalNodes.Is(1),
		shardCount.Is(1),
		replicasPerShard.Is(0),
	), nil
}

// createAroundCluster leaves nothing in state if it fails. Terraform would taint the group, and replace it with its data.
func createAroundCluster(ctx context.Context, d *resource.Data) error {
	err := buildAroundCluster(ctx, d)
	if err == nil || d.ID() == "" {
		return err
	}
	d.SetID("")
	return fmt.Errorf("%w\n\nThe group keeps the cluster's data. It is not in state yet, and the next apply goes on with it", err)
}

func buildAroundCluster(ctx context.Context, d *resource.Data) error {
	id, nodeID := groupID.In(d.New), primaryCluster.In(d.New)
	node, err := api.Clusters.Get(ctx, d.Client, nodeID)
	if err != nil {
		return fmt.Errorf("%s: %w", primaryCluster.Name, err)
	}
	if aws.StringValue(node.ReplicationGroupId) == id {
		d.SetID(id)
	} else if err := sendCreationAround(ctx, d, nodeID); err != nil {
		return err
	}
	if err := settleGroup(ctx, d); err != nil {
		return err
	}
	return d.GoOn(ctx, toTheEnd(d.Change)...)
}

func sendCreationAround(ctx context.Context, d *resource.Data, nodeID string) error {
	in := &sdk.CreateReplicationGroupInput{
		ReplicationGroupId:          aws.String(groupID.In(d.New)),
		ReplicationGroupDescription: aws.String(cmp.Or(description.In(d.New), oldDescription.In(d.New))),
		PrimaryClusterId:            &nodeID,
		Tags:                        api.ExpandTags(d.TagsToCreate()),
	}
	return api.CreateNamed(ctx, d, api.Groups, *in.ReplicationGroupId, converge.Creation[api.Group]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateReplicationGroupWithContext(ctx, in)
			return err
		},
		Matches: func(found api.Group) bool { return slices.Contains(aws.StringValueSlice(found.MemberClusters), nodeID) },
	})
}

// checkPrimaryOfSuccessor is for the argument being left in the configuration of a group that is later replaced.
func checkPrimaryOfSuccessor(s *resource.Succession) {
	s.Refuse(s.Old.Exists() && s.New.Has(primaryCluster), "primary_cluster_id is for the first create only: the cluster is by now part of the "+
		"old group, and would be deleted with it. Leave it out. To keep the data, set restore_on_replace = true. If the group is only "+
		"tainted, terraform untaint keeps it.")
}
