package elasticache

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// serviceUpdate holds the fields that an update and its actions share.
type serviceUpdate struct {
	ServiceUpdateName, Engine, ServiceUpdateSeverity, ServiceUpdateStatus, ServiceUpdateType string
	ServiceUpdateReleaseDate, ServiceUpdateRecommendedApplyByDate, EstimatedUpdateTime       string
}

// serviceUpdates are made up: for each engine, one that is available and one that has expired.
var serviceUpdates = func() []serviceUpdate {
	var all []serviceUpdate
	for _, engine := range []string{memcached, redis, valkey} {
		all = append(all,
			serviceUpdate{"elasticache-" + engine + "-20250101-001", engine, "medium", "expired",
				"security-update", "2025-01-01T00:00:00Z", "2025-03-01T00:00:00Z", "30 minutes"},
			serviceUpdate{"elasticache-" + engine + "-20260601-001", engine, "important", available,
				"security-update", "2026-06-01T00:00:00Z", "2026-08-01T00:00:00Z", "30 minutes"})
	}
	return all
}()

type updateFilter struct {
	paging
	ServiceUpdateName   string
	ServiceUpdateStatus []string
}

func (f updateFilter) updates() ([]serviceUpdate, error) {
	named := slices.DeleteFunc(slices.Clone(serviceUpdates), func(u serviceUpdate) bool { return !matches(f.ServiceUpdateName, u.ServiceUpdateName) })
	if len(named) == 0 {
		return nil, api.NotFound("ServiceUpdateNotFoundFault", "Service update %s not found.", f.ServiceUpdateName)
	}
	return slices.DeleteFunc(named, func(u serviceUpdate) bool { return !matchesAny(f.ServiceUpdateStatus, u.ServiceUpdateStatus) }), nil
}

func describeServiceUpdates(in *updateFilter) (any, error) {
	updates, err := in.updates()
	if err != nil {
		return nil, err
	}
	type view struct {
		serviceUpdate
		ServiceUpdateDescription, ServiceUpdateEndDate, EngineVersion string
		AutoUpdateAfterRecommendedApplyByDate                         bool
	}
	var views []view
	for _, u := range updates {
		end := map[string]string{available: "2036-06-01T00:00:00Z", "expired": "2026-01-01T00:00:00Z"}[u.ServiceUpdateStatus]
		views = append(views, view{u, "Security fixes for " + u.Engine, end, u.Engine + " all versions", false})
	}
	return pageOf(in.pager(), "ServiceUpdates>ServiceUpdate", views)
}

type updateTargets struct {
	ReplicationGroupIDs, CacheClusterIDs []string
}

// updateAction names a cache in a reply.
type updateAction struct {
	Group              string `xml:"ReplicationGroupId,omitempty"`
	Cluster            string `xml:"CacheClusterId,omitempty"`
	UpdateActionStatus string `xml:",omitempty"`
}

func (t updateTargets) actions() ([]updateAction, error) {
	mixed := len(t.ReplicationGroupIDs) > 0 && len(t.CacheClusterIDs) > 0
	if mixed || len(t.ReplicationGroupIDs)+len(t.CacheClusterIDs) > 20 {
		return nil, badCombination("Specify up to 20 replication groups, or up to 20 cache clusters.")
	}
	var actions []updateAction
	for _, id := range t.ReplicationGroupIDs {
		actions = append(actions, updateAction{Group: strings.ToLower(id)})
	}
	for _, id := range t.CacheClusterIDs {
		actions = append(actions, updateAction{Cluster: strings.ToLower(id)})
	}
	return actions, nil
}

// updateStatus is "" when the update is not for this cache. The members of a group are updated through it.
func (c cache) updateStatus(u serviceUpdate) string {
	isMember := c.cluster != nil && c.cluster.group != nil
	if c.release.engine != u.Engine || u.ServiceUpdateStatus != available || isMember {
		return ""
	}
	return cmp.Or(c.updates[u.ServiceUpdateName], "not-applied")
}

func (s *Service) describeUpdateActions(in *struct {
	updateFilter
	updateTargets
	Engine                    string
	UpdateActionStatus        []string
	ShowNodeLevelUpdateStatus bool
},
) (any, error) {
	updates, err := in.updates()
	actions, targetErr := in.actions()
	if err := cmp.Or(err, targetErr); err != nil {
		return nil, err
	}
	if actions == nil {
		for _, g := range s.groups.rows {
			actions = append(actions, updateAction{Group: g.id})
		}
		for _, c := range s.clusters.rows {
			actions = append(actions, updateAction{Cluster: c.id})
		}
	}
	type view struct {
		updateAction
		serviceUpdate
	}
	var views []view
	for _, action := range actions {
		c, err := s.namedCache(action.Group, action.Cluster)
		if err != nil {
			continue
		}
		for _, u := range updates {
			action.UpdateActionStatus = c.updateStatus(u)
			if action.UpdateActionStatus != "" && matches(in.Engine, u.Engine) && matchesAny(in.UpdateActionStatus, action.UpdateActionStatus) {
				views = append(views, view{action, u})
			}
		}
	}
	return pageOf(in.pager(), "UpdateActions>UpdateAction", views)
}

// applyUpdateActions succeeds as a call even when it can start nothing.
func (s *Service) applyUpdateActions(in *struct {
	updateTargets
	ServiceUpdateName string `required:"true"`
},
) (any, error) {
	updates, err := updateFilter{ServiceUpdateName: in.ServiceUpdateName}.updates()
	actions, targetErr := in.actions()
	if err := cmp.Or(err, targetErr); err != nil {
		return nil, err
	}
	if actions == nil {
		return nil, badValue("Specify replication groups or cache clusters.")
	}
	type view struct {
		updateAction
		ServiceUpdateName       string
		ErrorType, ErrorMessage string `xml:",omitempty"`
	}
	var processed, unprocessed []view
	for _, action := range actions {
		if refusal := new(api.Error); errors.As(s.startUpdate(action, updates[0]), &refusal) {
			unprocessed = append(unprocessed, view{action, in.ServiceUpdateName, refusal.Code, refusal.Message})
			continue
		}
		action.UpdateActionStatus = "waiting-to-start"
		processed = append(processed, view{updateAction: action, ServiceUpdateName: in.ServiceUpdateName})
	}
	return elements{{"ProcessedUpdateActions>ProcessedUpdateAction", processed}, {"UnprocessedUpdateActions>UnprocessedUpdateAction", unprocessed}}, nil
}

func (s *Service) startUpdate(action updateAction, u serviceUpdate) error {
	c, err := s.namedCache(action.Group, action.Cluster)
	if err != nil {
		return err
	}
	if status := c.updateStatus(u); status != "not-applied" {
		return badValue("The service update cannot be applied to %s: its status is %s.", c.id, cmp.Or(status, "not-applicable"))
	}
	if err := c.settled(); err != nil {
		return err
	}
	c.updates[u.ServiceUpdateName] = "in-progress"
	s.occupyCache(c, modifying, func() { c.updates[u.ServiceUpdateName] = "complete" })
	return nil
}
