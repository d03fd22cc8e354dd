package cache

import (
	"context"
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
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
	blocks, wasBlock := state[clusterMode.Name].([]any)
	if !wasBlock {
		return state, nil
	}
	counts, _ := api.At(blocks, 0).(map[string]any)
	for key, count := range counts {
		if state[key] == nil {
			state[key] = count
		}
	}
	state[clusterMode.Name] = nil
	if enabled, known := state[clusterEnabled.Name].(bool); known {
		state[clusterMode.Name] = groupMode("", enabled)
	}
	return state, nil
}

// completeGroupState turns booleans into the strings that they became, and gives
// each renamed argument its value under both names.
func completeGroupState(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	for _, key := range []string{atRestEncryption.Name, autoMinorUpgrade.Name} {
		if value, wasBool := state[key].(bool); wasBool {
			state[key] = strconv.FormatBool(value)
		}
	}
	if token, _ := state[authToken.Name].(string); token == "" && state[tokenStrategy.Name] == steps.StrategyRotate {
		state[tokenStrategy.Name] = nil // a default that hashicorp/aws 6 would plan to remove
	}
	for _, twins := range [][]string{{description.Name, oldDescription.Name}, {totalNodes.Name, oldTotalNodes.Name}} {
		for i, key := range twins {
			if state[key] == nil {
				state[key] = state[twins[1-i]]
			}
		}
	}
	return state, nil
}
