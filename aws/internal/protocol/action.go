package protocol

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Action is something that Terraform can invoke, and that leaves no state.
type Action struct {
	Arguments
	// Verb completes "Could not ...".
	Verb string
	// Check says what is wrong with a configuration, parts of which may be unknown.
	Check func(config cty.Value) error
	// Invoke gets the configured provider, and tells the user how far it is.
	Invoke func(ctx context.Context, meta any, config cty.Value, progress func(message string)) error
}

func (s *Server) declareActions(ctx context.Context, resp *tfprotov5.GetProviderSchemaResponse) error {
	resp.ActionSchemas = map[string]*tfprotov5.ActionSchema{}
	for name, action := range s.Actions {
		declared, err := action.declare(ctx)
		if err != nil {
			return err
		}
		resp.ActionSchemas[name] = &tfprotov5.ActionSchema{Schema: declared}
	}
	return nil
}

func (s *Server) readAction(ctx context.Context, name string, encoded *tfprotov5.DynamicValue) (cty.Value, []*tfprotov5.Diagnostic) {
	action, ok := s.Actions[name]
	if !ok {
		return cty.NilVal, failure("Unknown action", fmt.Errorf("this provider has no action %q", name))
	}
	config, diagnostics := action.read(ctx, encoded)
	if failed(diagnostics) {
		return config, diagnostics
	}
	return config, append(diagnostics, failure("Invalid arguments for "+name, action.Check(config))...)
}

// ValidateActionConfig checks what is known of the arguments.
func (s *Server) ValidateActionConfig(
	ctx context.Context, req *tfprotov5.ValidateActionConfigRequest,
) (*tfprotov5.ValidateActionConfigResponse, error) {
	_, diagnostics := s.readAction(ctx, req.ActionType, req.Config)
	return &tfprotov5.ValidateActionConfigResponse{Diagnostics: diagnostics}, nil
}

// PlanAction checks the arguments again, now that variables have their values.
func (s *Server) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	_, diagnostics := s.readAction(ctx, req.ActionType, req.Config)
	return &tfprotov5.PlanActionResponse{Diagnostics: diagnostics}, nil
}

// InvokeAction runs an action while Terraform reads its events.
func (s *Server) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		heard := true
		send := func(event tfprotov5.InvokeActionEventType) {
			if heard = heard && yield(tfprotov5.InvokeActionEvent{Type: event}); !heard {
				cancel()
			}
		}
		config, diagnostics := s.readAction(ctx, req.ActionType, req.Config)
		if action := s.Actions[req.ActionType]; !failed(diagnostics) {
			diagnostics = failure("Could not "+action.Verb, action.Invoke(ctx, s.provider.Meta(), config, func(message string) {
				send(tfprotov5.ProgressInvokeActionEventType{Message: message})
			}))
		}
		send(tfprotov5.CompletedInvokeActionEventType{Diagnostics: diagnostics})
	}}, nil
}
