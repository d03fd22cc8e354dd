package attr

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Values are attributes to store. A nested block is a map[string]any, since
// the SDK accepts no named type there.
type Values = map[string]any

// Set stores attributes. A nil *string leaves a null attribute null.
func Set(d *schema.ResourceData, values Values) error {
	var errs *multierror.Error
	for key, value := range values {
		if text, ok := value.(*string); ok && text == nil && d.Get(key) == "" {
			continue
		}
		if err := d.Set(key, value); err != nil {
			errs = multierror.Append(errs, fmt.Errorf("storing %s: %w", key, err))
		}
	}
	return errs.ErrorOrNil()
}

// OrNil returns nil for the zero value, which leaves a request field out and
// an attribute null.
func OrNil[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// MapValue converts a map of strings for a plan.
func MapValue(entries map[string]string) cty.Value {
	if len(entries) == 0 {
		return cty.MapValEmpty(cty.String)
	}
	values := make(map[string]cty.Value, len(entries))
	for key, value := range entries {
		values[key] = cty.StringVal(value)
	}
	return cty.MapVal(values)
}
