package serviceupdate_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const (
	publishedUpdates = "data.aws_elasticache_service_updates.all"
	pendingUpdates   = "data.aws_elasticache_service_update_actions.all"
)

func updateActionsConfig(lines string) string {
	return "data \"aws_elasticache_service_update_actions\" \"all\" {\n" + lines + "\n}\n"
}

func TestServiceUpdatesAreFilteredByStatus(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for status, want := range map[string]int{"null": 6, "[]": 6, `["Available"]`: 3, `["cancelled"]`: 0, `["expired", "available"]`: 6} {
			tf.Apply(`data "aws_elasticache_service_updates" "all" { status = ` + status + ` }`)
			if got := tf.State(publishedUpdates).Len("service_updates"); got != want {
				t.Errorf("status %s gives %d updates, want %d", status, got, want)
			}
		}
		tf.Apply(`data "aws_elasticache_service_updates" "all" { status = ["available"] }`)
		tf.State(publishedUpdates).Want("service_updates.0", map[string]any{
			"name": "elasticache-memcached-20260601-001", "description": "Security fixes for memcached", "engine": "memcached",
			"engine_version": "memcached all versions", "severity": "important", "status": "available", "type": "security-update",
			"release_date": "2026-06-01T00:00:00Z", "recommended_apply_by_date": "2026-08-01T00:00:00Z", "end_date": "2036-06-01T00:00:00Z",
			"estimated_update_time": "30 minutes", "auto_update_after_recommended_apply_by_date": false,
		})
		tf.Plan(`data "aws_elasticache_service_updates" "all" { status = ["pending"] }`, acctest.Fails("pending", "available"))
	})
}

func TestUpdateActionsAreFilteredAndReadPastOnePage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const caches = `resource "aws_elasticache_cluster" "each" {
			count           = 105
			cluster_id      = "c${count.index}"
			engine          = "memcached"
			node_type       = "cache.t4g.small"
			num_cache_nodes = 1
		}
		resource "aws_elasticache_replication_group" "one" {
			replication_group_id = "one"
			description          = "one"
			node_type            = "cache.t4g.small"
		}`
		tf.Apply(caches)
		reader := acctest.New(t, tf.Sim)
		for lines, want := range map[string]int{
			`cache_cluster_id = ""`: 106, `cache_cluster_id = "C7"`: 1, `service_update_status = ["cancelled"]`: 0,
		} {
			reader.Apply(updateActionsConfig(lines))
			if got := reader.State(pendingUpdates).Len("update_actions"); got != want {
				t.Errorf("%s gives %d actions, want %d", lines, got, want)
			}
		}
		reader.Apply(updateActionsConfig(`replication_group_id = "one"`))
		reader.State(pendingUpdates).Want("update_actions.0.replication_group_id", "one").Want("update_actions.0.update_action_status", "not-applied").
			Want("update_actions.0.service_update_name", "elasticache-redis-20260601-001").Want("update_actions.1", nil)
		reader.Plan(updateActionsConfig("replication_group_id = \"one\"\ncache_cluster_id = \"c1\""), acctest.Fails("not both"))
	})
}

// emptyFirstPage makes each listing begin with a page that holds only a marker.
type emptyFirstPage struct{ next http.RoundTripper }

func (p emptyFirstPage) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	form, _ := url.ParseQuery(string(body))
	if action := form.Get("Action"); strings.HasPrefix(action, "Describe") && !form.Has("Marker") {
		page := fmt.Sprintf("<%[1]sResponse><%[1]sResult><Marker>start</Marker></%[1]sResult></%[1]sResponse>", action)
		return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(page))}, nil
	}
	if form.Get("Marker") == "start" {
		form.Del("Marker")
	}
	request = request.Clone(request.Context())
	request.Body, request.ContentLength = io.NopCloser(strings.NewReader(form.Encode())), int64(len(form.Encode()))
	return p.next.RoundTrip(request)
}

func TestCataloguesAreReadPastAnEmptyPage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Transport = emptyFirstPage{tf.Transport}
		tf.Apply(`data "aws_elasticache_service_updates" "all" {}
			data "aws_elasticache_reserved_cache_node_offering" "small" {
				cache_node_type     = "cache.t4g.small"
				duration            = "P1Y"
				offering_type       = "No Upfront"
				product_description = "Redis"
			}
			data "aws_elasticache_engine_version" "found" { engine = "redis" }`)
		tf.State("data.aws_elasticache_engine_version.found").Want("parameter_group_family", "redis7")
		tf.State("data.aws_elasticache_reserved_cache_node_offering.small").Want("fixed_price", 0)
		if got := tf.State(publishedUpdates).Len("service_updates"); got != 6 {
			t.Errorf("read %d updates", got)
		}
	})
}
