package elasticache

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// validateGroup refuses a configuration that contradicts itself. Arguments that
// say one thing twice may both be given, as generated configuration does. It is
// not part of the plan, where ignore_changes makes stored values look configured.
func validateGroup(_ context.Context, req schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
	config := attr.Of(req.RawConfig)
	var p update.Problems
	for _, twins := range [][]string{descriptionArguments, totalArguments} {
		p.Refuse(config.Has(twins[0]) && config.Has(twins[1]) && !attr.Equivalent(config.Value(twins[0]), config.Value(twins[1])),
			strings.Join(twins, " "), "%s and %s are two names of one argument, and disagree; keep one", twins[0], twins[1])
	}
	p.Refuse(!config.Has("description") && !config.Has("replication_group_description"), "description", "description is required")
	p.Refuse(config.Has("auth_token") && config.Has("auth_token_wo"), "auth_token auth_token_wo", "auth_token and auth_token_wo exclude each other; keep one")
	list, set := foldedSet(config, "preferred_cache_cluster_azs"), foldedSet(config, "availability_zones")
	p.Refuse(len(list) > 0 && len(set) > 0 && !slices.Equal(list, set), "preferred_cache_cluster_azs availability_zones",
		"preferred_cache_cluster_azs and availability_zones are two forms of one argument, and disagree; keep one")

	blocks := config.Blocks("node_group_configuration")
	shards := config.Int("num_node_groups")
	p.Refuse(shards > 0 && len(blocks) > 0 && shards != len(blocks), "num_node_groups node_group_configuration",
		"num_node_groups is %d, but node_group_configuration has %d different blocks", shards, len(blocks))
	var ids []string
	for _, block := range blocks {
		zones := len(block.Strings("replica_availability_zones"))
		p.Refuse(zones > 0 && block.Has("replica_count") && zones != block.Int("replica_count"), "node_group_configuration",
			"node_group_configuration: replica_count is %d, but replica_availability_zones has %d zones", block.Int("replica_count"), zones)
		if block.Has("node_group_id") {
			id := strings.TrimLeft(block.String("node_group_id"), "0")
			p.Refuse(slices.Contains(ids, id), "node_group_configuration", "node_group_configuration: two blocks have the node_group_id %s", block.String("node_group_id"))
			ids = append(ids, id)
		}
	}
	for _, key := range totalArguments {
		if total := config.Int(key); total > 0 && len(blocks) == 0 && config.Has("replicas_per_node_group") {
			size := config.Int("replicas_per_node_group") + 1
			p.Refuse(total != size*cmp.Or(shards, total/size), key+" num_node_groups replicas_per_node_group",
				"%s is %d, which disagrees with num_node_groups and replicas_per_node_group; keep one way to give the size", key, total)
		}
	}

	for _, problem := range p {
		if config.Known(problem.Arguments...) {
			resp.Diagnostics = append(resp.Diagnostics, diag.Diagnostic{Severity: diag.Error, Summary: problem.Message, AttributePath: cty.GetAttrPath(problem.Arguments[0])})
		}
	}
}
