package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/wait"
)

// Snapshot is one of either kind.
type Snapshot struct {
	Name, ARN, Status string
	// Source is the id of the cache, or of the group's member, that it was taken of.
	Source      string
	IsAutomatic bool
	TakenAt     time.Time
	Contents
}

func (s Snapshot) hasFailed() bool { return s.Status == "failed" || s.Status == api.StatusCreateFailed }
func (s Snapshot) isLeaving() bool { return s.Status == api.StatusDeleting }

// Shelf is one of the two kinds of snapshot, each of which has its own names and calls.
type Shelf struct {
	// typeName is that of the resource.
	typeName string
	get      func(ctx context.Context, c *conn.Client, name string) (Snapshot, error)
	sendCopy func(ctx context.Context, c *conn.Client, from, to string) error
	// sendDeletion does not wait.
	sendDeletion func(ctx context.Context, c *conn.Client, name string) error
}

// Nodes holds the snapshots of groups and clusters.
var Nodes = &Shelf{
	typeName: "aws_elasticache_snapshot",
	get: func(ctx context.Context, c *conn.Client, name string) (Snapshot, error) {
		s, err := api.Snapshots.Get(ctx, c, name)
		if err != nil {
			return Snapshot{}, err
		}
		defaultGroup, _ := engine.ParseDefaultGroup(aws.StringValue(s.CacheParameterGroupName))
		return Snapshot{
			Name:        name,
			ARN:         aws.StringValue(s.ARN),
			Status:      api.Snapshots.Status(s),
			Source:      aws.StringValue(cmp.Or(s.ReplicationGroupId, s.CacheClusterId)),
			IsAutomatic: aws.StringValue(s.SnapshotSource) == automated,
			TakenAt:     aws.TimeValue(api.LastNodeSavedAt(s)),
			Contents: Contents{
				Release:     engine.Release{Engine: resource.AnyCase(aws.StringValue(s.Engine)), Version: engine.Lenient(aws.StringValue(s.EngineVersion))},
				NodeType:    aws.StringValue(s.CacheNodeType),
				ClusterMode: api.Int(s.NumNodeGroups) > 1 || defaultGroup.ClusterMode,
				Tiered:      aws.StringValue(s.DataTiering) == sdk.DataTieringStatusEnabled,
				Encrypted:   aws.StringValue(s.KmsKeyId) != "", // AWS does not show encryption under a key of its own
			},
		}, nil
	},
	sendCopy: func(ctx context.Context, c *conn.Client, from, to string) error {
		_, err := c.ElastiCache().CopySnapshotWithContext(ctx, &sdk.CopySnapshotInput{SourceSnapshotName: &from, TargetSnapshotName: &to})
		return err
	},
	sendDeletion: api.SendSnapshotDeletion,
}

// Serverless holds the snapshots of serverless caches.
var Serverless = &Shelf{
	typeName: "aws_elasticache_serverless_cache_snapshot",
	get: func(ctx context.Context, c *conn.Client, name string) (Snapshot, error) {
		s, err := api.ServerlessSnapshots.Get(ctx, c, name)
		if err != nil {
			return Snapshot{}, err
		}
		cache := api.OrZero(s.ServerlessCacheConfiguration)
		release := engine.OfServerless(resource.AnyCase(aws.StringValue(cache.Engine)), aws.StringValue(cache.MajorEngineVersion))
		return Snapshot{
			Name:        name,
			ARN:         aws.StringValue(s.ARN),
			Status:      api.ServerlessSnapshots.Status(s),
			Source:      aws.StringValue(cache.ServerlessCacheName),
			IsAutomatic: resource.AnyCase(aws.StringValue(s.SnapshotType)) == automated,
			TakenAt:     aws.TimeValue(s.CreateTime),
			Contents:    Contents{Release: release, ClusterMode: true, Encrypted: true},
		}, nil
	},
	sendCopy: func(ctx context.Context, c *conn.Client, from, to string) error {
		_, err := c.ElastiCache().CopyServerlessCacheSnapshotWithContext(ctx, &sdk.CopyServerlessCacheSnapshotInput{
			SourceServerlessCacheSnapshotName: &from,
			TargetServerlessCacheSnapshotName: &to,
		})
		return err
	},
	sendDeletion: api.SendServerlessSnapshotDeletion,
}

const automated = "automated"

// shelfAt is a Shelf in one region.
type shelfAt struct {
	*Shelf
	client *conn.Client
}

func (s *Shelf) at(c *conn.Client) shelfAt { return shelfAt{s, c} }

// find reports false for a snapshot that is not there, or soon will not be.
func (s shelfAt) find(ctx context.Context, name string) (Snapshot, bool, error) {
	snapshot, err := s.get(ctx, s.client, name)
	if find.IsNotFound(err) {
		return snapshot, false, nil
	}
	return snapshot, err == nil && !snapshot.isLeaving(), err
}

// errFailed is the error of a snapshot that AWS could not complete.
var errFailed = errors.New("has failed")

// await waits until a snapshot that is known to exist is complete.
func (s shelfAt) await(ctx context.Context, name string) (Snapshot, error) {
	ctx = find.Creating(ctx, func() string { return name })
	return api.Watch("snapshot", name, func(ctx context.Context) (Snapshot, string, error) {
		switch snapshot, err := s.get(ctx, s.client, name); {
		case err != nil:
			// Not wrapped if it is missing, which must not read as the cache being gone.
			if find.IsNotFound(err) {
				err = errors.New(err.Error())
			}
			return snapshot, "", err
		case snapshot.hasFailed():
			return snapshot, "", fmt.Errorf("the snapshot %q %w", name, errFailed)
		case snapshot.Status == api.StatusAvailable || snapshot.Status == "restoring":
			return snapshot, "", nil
		default:
			return snapshot, cmp.Or(snapshot.Status, "no status"), nil
		}
	}).Settled(ctx)
}

// make has a call make a snapshot under a name that is free, and waits until that is complete.
func (s shelfAt) make(ctx context.Context, name string, send func(context.Context) error) error {
	_, err := converge.Creation[Snapshot]{
		Find:      func(ctx context.Context) (Snapshot, error) { return s.get(ctx, s.client, name) },
		Send:      send,
		Matches:   func(Snapshot) bool { return true }, // nothing else has such a name
		IsBusy:    api.IsBusy,
		IsLeaving: Snapshot.isLeaving,
	}.Run(ctx)
	if err == nil {
		_, err = s.await(ctx, name)
	}
	if err != nil {
		return fmt.Errorf("making the snapshot %q: %s", name, err.Error())
	}
	return nil
}

// copy goes on with a copy that an earlier apply began.
func (s shelfAt) copy(ctx context.Context, from, to string) error {
	exists, err := s.clearIfFailed(ctx, to)
	switch {
	case err != nil:
		return err
	case exists:
		_, err = s.await(ctx, to)
		return err
	}
	return s.make(ctx, to, func(ctx context.Context) error { return s.sendCopy(ctx, s.client, from, to) })
}

// clearIfFailed frees the name of a snapshot that holds nothing, and reports whether another has it.
func (s shelfAt) clearIfFailed(ctx context.Context, name string) (isTaken bool, err error) {
	snapshot, exists, err := s.find(ctx, name)
	if exists && snapshot.hasFailed() {
		return false, s.remove(ctx, name)
	}
	return exists, err
}

// remove deletes a snapshot, and waits until it is gone.
func (s shelfAt) remove(ctx context.Context, name string) error {
	return converge.Deletion[Snapshot]{
		Name:      fmt.Sprintf("snapshot %q", name),
		Send:      func(ctx context.Context) error { return s.sendDeletion(ctx, s.client, name) },
		Find:      func(ctx context.Context) (Snapshot, error) { return s.get(ctx, s.client, name) },
		IsLeaving: Snapshot.isLeaving,
		IsBusy:    api.IsBusy,
	}.Run(ctx)
}

// discard is remove without the wait.
func (s shelfAt) discard(ctx context.Context, name string) error {
	return wait.Retry(ctx, "the snapshot to accept its deletion", api.IsBusy, func(ctx context.Context) error {
		refusal := s.sendDeletion(ctx, s.client, name)
		if refusal == nil {
			return nil
		}
		if _, isThere, err := s.find(ctx, name); err == nil && !isThere {
			return nil // the reply to an earlier call was lost
		}
		return refusal
	})
}
