package resource

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// Action is an action type. The region and timeouts arguments are added.
type Action struct {
	Description string
	Arguments   Arguments
	// Verb completes "Could not ...".
	Verb string
	// Timeout is the default of timeouts.invoke.
	Timeout time.Duration
	// Validate, if set, refuses a configuration that contradicts itself.
	Validate func(config Values, rules *Rules)
	// Invoke's context ends with the timeout.
	Invoke func(ctx context.Context, c *conn.Client, config Values, progress func(message string)) error
}

// optionalRegion is the region of a block that has no state to fill in.
var optionalRegion = &String{Name: Region.Name, Doc: Region.Doc, Check: checkRegion, Standard: AnyCase}

// Build completes the action.
func (a *Action) Build() protocol.Action {
	invoke := &String{
		Name:  "invoke",
		Doc:   fmt.Sprintf("The limit for the whole action. Defaults to `%.0fm`.", a.Timeout.Minutes()),
		Check: checkLength,
	}
	timeouts := &Blocks{Name: schema.TimeoutsConfigKey, Doc: "How long to wait.", Ordered: true, MaxItems: 1, Fields: Arguments{invoke}}

	return protocol.Action{
		Arguments: protocol.Arguments{Description: a.Description, Schema: a.Arguments.with(Arguments{optionalRegion, timeouts}).Schemas()},
		Verb:      a.Verb,
		Check:     func(config cty.Value) error { return a.check(ValuesOf(config)) },
		Invoke: func(ctx context.Context, meta any, object cty.Value, progress func(string)) error {
			m, config := meta.(*Meta), ValuesOf(object)
			c, err := m.Session.Client(Region.In(config))
			if err != nil {
				return err
			}
			limit, err := time.ParseDuration(invoke.In(First(timeouts.In(config))))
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

func (a *Action) check(config Values) error {
	var rules Rules
	if a.Validate != nil {
		a.Validate(config, &rules)
	}
	var errs []error
	for _, rule := range rules.broken {
		if config.Known(rule.about...) {
			errs = append(errs, errors.New(rule.message))
		}
	}
	return Join(errs...)
}
