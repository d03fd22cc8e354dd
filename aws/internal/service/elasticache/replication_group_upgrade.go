package elasticache

import (
	"context"
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// groupUpgraders open the state of hashicorp/aws 3 and 4 (version 1) and 5
// (version 2). The SDK drops attributes that the schema no longer has.
func groupUpgraders() []schema.StateUpgrader {
	// The type is needed only for the state format of Terraform 0.11.
	return []schema.StateUpgrader{
		{Version: 1, Type: cty.EmptyObject, Upgrade: flattenClusterMode},
		{Version: 2, Type: cty.EmptyObject, Upgrade: completeGroupState},
	}
}

// flattenClusterMode moves the counts out of the cluster_mode block, whose name
// now belongs to a string.
func flattenClusterMode(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	blocks, wasBlock := state["cluster_mode"].([]any)
	if !wasBlock {
		return state, nil
	}
	counts, _ := at(blocks, 0).(map[string]any)
	for key, count := range counts {
		if state[key] == nil {
			state[key] = count
		}
	}
	state["cluster_mode"] = nil
	if enabled, known := state["cluster_enabled"].(bool); known {
		state["cluster_mode"] = groupMode("", enabled)
	}
	return state, nil
}

// completeGroupState turns booleans into the strings that they became, and gives
// each renamed argument its value under both names.
func completeGroupState(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	for _, key := range []string{"at_rest_encryption_enabled", "auto_minor_version_upgrade"} {
		if value, wasBool := state[key].(bool); wasBool {
			state[key] = strconv.FormatBool(value)
		}
	}
	if token, _ := state["auth_token"].(string); token == "" && state["auth_token_update_strategy"] == update.StrategyRotate {
		state["auth_token_update_strategy"] = nil // a default that hashicorp/aws 6 would plan to remove
	}
	for _, twins := range [][]string{descriptionArguments, totalArguments} {
		for i, key := range twins {
			if state[key] == nil {
				state[key] = state[twins[1-i]]
			}
		}
	}
	return state, nil
}
