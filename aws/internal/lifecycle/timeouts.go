package lifecycle

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

const defaultTimeout = 20 * time.Minute

// timeout reads the timeouts block itself. The SDK's private copy goes stale
// when nothing else in the resource changes.
func timeout(values attr.Object, defaults *schema.ResourceTimeout, verb string) time.Duration {
	if length, err := time.ParseDuration(attr.Of(values.Value(schema.TimeoutsConfigKey)).String(verb)); err == nil {
		return length
	}
	if defaults != nil {
		if length := map[string]*time.Duration{
			schema.TimeoutCreate: defaults.Create, schema.TimeoutRead: defaults.Read,
			schema.TimeoutUpdate: defaults.Update, schema.TimeoutDelete: defaults.Delete,
		}[verb]; length != nil {
			return *length
		}
	}
	return defaultTimeout
}

func validateTimeouts(_ context.Context, req schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
	block := attr.Of(attr.Of(req.RawConfig).Value(schema.TimeoutsConfigKey))
	for _, verb := range []string{schema.TimeoutCreate, schema.TimeoutRead, schema.TimeoutUpdate, schema.TimeoutDelete} {
		text := block.String(verb)
		if length, err := time.ParseDuration(text); text != "" && (err != nil || length <= 0) {
			resp.Diagnostics = append(resp.Diagnostics, diag.Diagnostic{
				Severity:      diag.Error,
				Summary:       fmt.Sprintf("timeouts.%s: %q is not a length of time such as \"40m\" or \"1h30m\"", verb, text),
				AttributePath: cty.GetAttrPath(schema.TimeoutsConfigKey).GetAttr(verb),
			})
		}
	}
}
