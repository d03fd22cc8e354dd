package resource

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const defaultTimeout = 20 * time.Minute

func timeoutsIn(values Values) map[string]string {
	block, ok := values.byName[schema.TimeoutsConfigKey]
	if !ok {
		return nil
	}
	return decode[map[string]string](block)
}

// timeout reads the timeouts block itself. The SDK's private copy goes stale when nothing else in
// the resource changes.
func (t *Type) timeout(values Values, verb string) time.Duration {
	if length, err := time.ParseDuration(timeoutsIn(values)[verb]); err == nil {
		return length
	}
	defaults := t.SDK.Timeouts
	if defaults == nil {
		return defaultTimeout
	}
	length := map[string]*time.Duration{
		schema.TimeoutCreate: defaults.Create,
		schema.TimeoutRead:   defaults.Read,
		schema.TimeoutUpdate: defaults.Update,
		schema.TimeoutDelete: defaults.Delete,
	}[verb]
	if length == nil {
		return defaultTimeout
	}
	return *length
}

func checkTimeouts(config Values) (problems diag.Diagnostics) {
	timeouts := timeoutsIn(config)
	for _, verb := range slices.Sorted(maps.Keys(timeouts)) {
		if err := checkLength(timeouts[verb]); err != nil && timeouts[verb] != "" {
			path := cty.GetAttrPath(schema.TimeoutsConfigKey).GetAttr(verb)
			problems = append(problems, invalidValue(path, err))
		}
	}
	return problems
}

func checkLength(text string) error {
	if length, err := time.ParseDuration(text); err != nil || length <= 0 {
		return fmt.Errorf(`%q is not a length of time such as "40m" or "1h30m"`, text)
	}
	return nil
}
