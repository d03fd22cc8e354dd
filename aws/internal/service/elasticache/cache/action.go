package cache

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// This file holds what the actions on nodes share. A reboot or a failover need not show in any status, so they follow events.

// scene is one look at a cache during an action.
type scene struct {
	// group is empty for a cluster that is in none.
	group api.ObservedGroup
	// clusters holds the cluster, or a group's members, for an action that needs them.
	clusters []*sdk.CacheCluster
	// news holds the cache's events since the action began, oldest first.
	news []*sdk.Event
}

type actionStep = converge.Step[scene]

// members is empty for a cluster that is in no group.
func (s scene) members() []member {
	if s.group.ReplicationGroup == nil {
		return nil
	}
	return membersOf(s.group.Group)
}

// primary is "" for a cluster that is in no group, and in cluster mode.
func (s scene) primary() string {
	if s.group.ReplicationGroup == nil {
		return ""
	}
	return s.group.Primary()
}

type sceneLook func(ctx context.Context) (scene, string, error)

func groupScene(c *conn.Client, id string) sceneLook {
	return func(ctx context.Context) (scene, string, error) {
		group, busy, err := api.PollGroup(ctx, c, id)
		return scene{group: group}, busy, err
	}
}

// follow adds the news to each look at a cache, and tells the user each piece of it once.
func follow(ctx context.Context, c *conn.Client, noun, id string, look sceneLook, progress func(string)) (converge.Object[scene], error) {
	feed, err := api.OpenFeed(ctx, c)
	if err != nil {
		return converge.Object[scene]{}, fmt.Errorf("only events show how far AWS is, and they cannot be read: %w", err)
	}
	var news []*sdk.Event
	sources := []string{id}
	return api.Watch(noun, id, func(ctx context.Context) (scene, string, error) {
		// The events come first, so that the statuses are no older than what they report.
		latest, err := feed.Next(ctx)
		if err != nil {
			return scene{}, "", err
		}
		live, busy, err := look(ctx)
		for _, m := range live.members() {
			if !slices.Contains(sources, m.id) {
				sources = append(sources, m.id)
			}
		}
		for _, event := range latest {
			if source := aws.StringValue(event.SourceIdentifier); slices.Contains(sources, source) {
				news = append(news, event)
				progress(source + ": " + aws.StringValue(event.Message))
			}
		}
		live.news = news
		return live, busy, err
	}), nil
}
