package core

import (
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Invoke is `terraform apply -invoke`, for an action whose config block holds these literal arguments. It takes only
// the provider blocks from the configuration, and returns the action's messages of progress.
func (tf *Terraform) Invoke(ctx context.Context, source, actionType, arguments string) (progress []string, diagnostics Diagnostics) {
	diagnostics = tf.editState(ctx, source, func(c *command) {
		config, err := tf.Schemas.actionConfig(actionType, arguments)
		if err != nil {
			c.fail(actionType, err)
			return
		}
		stream, err := c.providers[""].(tfprotov5.ActionServer).InvokeAction(c.ctx, &tfprotov5.InvokeActionRequest{ActionType: actionType, Config: config})
		if err != nil {
			c.fail(actionType, err)
			return
		}
		for event := range stream.Events {
			switch event := event.Type.(type) {
			case tfprotov5.ProgressInvokeActionEventType:
				progress = append(progress, event.Message)
			case tfprotov5.CompletedInvokeActionEventType:
				c.report(actionType, event.Diagnostics)
			}
		}
	})
	return progress, diagnostics
}

func (s *Schemas) actionConfig(actionType, arguments string) (*tfprotov5.DynamicValue, error) {
	declared := s.actions[actionType]
	if declared == nil {
		return nil, fmt.Errorf("there is no action %s", actionType)
	}
	file, problems := hclsyntax.ParseConfig([]byte(arguments), actionType, hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	value, problems := hcldec.Decode(file.Body, declared.spec, nil)
	if problems.HasErrors() {
		return nil, problems
	}
	return declared.encode(value), nil
}
