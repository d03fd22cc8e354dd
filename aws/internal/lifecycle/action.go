package lifecycle

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// Action is an action type. The region and timeouts arguments are added.
type Action struct {
	protocol.Arguments
	// Verb completes "Could not ...".
	Verb string
	// Timeout is the default of timeouts.invoke.
	Timeout time.Duration
	// Check says what is wrong with a configuration, parts of which may be unknown.
	Check func(config attr.Object) error
	// Invoke's context ends with the timeout.
	Invoke func(ctx context.Context, c *conn.Client, config attr.Object, progress func(message string)) error
}

// Build completes the action.
func (a *Action) Build() protocol.Action {
	const invokeKey = "invoke"
	a.Schema[regionKey] = regionArgument()
	a.Schema[schema.TimeoutsConfigKey] = &schema.Schema{
		Type: schema.TypeList, Optional: true, MaxItems: 1, Description: "How long to wait.",
		Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			invokeKey: attr.Checked(attr.Optional(schema.TypeString, fmt.Sprintf("The limit for the whole action. Defaults to `%.0fm`.", a.Timeout.Minutes())), checkLength),
		}},
	}
	return protocol.Action{
		Arguments: a.Arguments, Verb: a.Verb, Check: a.Check,
		Invoke: func(ctx context.Context, meta any, config attr.Object, progress func(string)) error {
			m := meta.(*Meta)
			c, err := m.Session.Client(config.Folded(regionKey))
			if err != nil {
				return err
			}
			limit, err := time.ParseDuration(config.Block(schema.TimeoutsConfigKey).String(invokeKey))
			if err != nil { // left out
				limit = a.Timeout
			}
			ctx, cancel := context.WithTimeout(m.listings.Fresh(ctx), limit)
			defer cancel()
			defer m.listings.Forget()
			return a.Invoke(ctx, c, config, progress)
		},
	}
}

func checkLength(text string) error {
	if length, err := time.ParseDuration(text); err != nil || length <= 0 {
		return fmt.Errorf(`%q is not a length of time such as "40m" or "1h30m"`, text)
	}
	return nil
}
