package core

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
)

func (c *command) validate(address string, b *block, config cty.Value) bool {
	provider, encoded := c.providers[b.providerAlias], c.schemaOf(b).encode(config)
	if b.kind == dataBlock {
		resp, err := provider.ValidateDataSourceConfig(c.ctx, &tfprotov5.ValidateDataSourceConfigRequest{TypeName: b.typeName, Config: encoded})
		if err != nil {
			return c.fail(address, err)
		}
		return c.report(address, resp.Diagnostics)
	}
	resp, err := provider.ValidateResourceTypeConfig(c.ctx, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName:           b.typeName,
		Config:             encoded,
		ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return c.fail(address, err)
	}
	return c.report(address, resp.Diagnostics)
}

// upgrade decodes a stored object through the provider, as Terraform does whatever its version.
func (c *command) upgrade(address string, object Object) (Object, bool) {
	s, provider := c.tf.Schemas.resources[object.Type], c.providers[object.providerAlias]
	switch {
	case s == nil:
		return object, c.fail(address, fmt.Errorf("the provider does not support %s", object.Type))
	case provider == nil:
		return object, c.fail(address, fmt.Errorf("no provider block has the alias %q", object.providerAlias))
	case object.Version > s.version:
		return object, c.fail(address, errors.New("resource instance managed by newer provider version"))
	}
	resp, err := provider.UpgradeResourceState(c.ctx, &tfprotov5.UpgradeResourceStateRequest{
		TypeName: object.Type,
		Version:  object.Version,
		RawState: &tfprotov5.RawState{JSON: object.JSON},
	})
	if err != nil {
		return object, c.fail(address, err)
	}
	object.Value = s.decode(resp.UpgradedState)
	return object, c.report(address, resp.Diagnostics)
}

func (c *command) read(address string, object Object) (Object, bool) {
	s := c.tf.Schemas.resources[object.Type]
	resp, err := c.providers[object.providerAlias].ReadResource(c.ctx, &tfprotov5.ReadResourceRequest{
		TypeName:        object.Type,
		CurrentState:    s.encode(object.Value),
		Private:         object.Private,
		CurrentIdentity: object.Identity,
	})
	if err != nil {
		return object, c.fail(address, err)
	}
	if !c.report(address, resp.Diagnostics) {
		return object, false
	}
	object.Value, object.Private, object.Identity = s.withEmptyBlocks(s.decode(resp.NewState)), resp.Private, resp.NewIdentity
	return object, c.storable(address, s, object.Value)
}

func (c *command) readData(address string, b *block, config cty.Value) (cty.Value, bool) {
	s := c.schemaOf(b)
	resp, err := c.providers[b.providerAlias].ReadDataSource(c.ctx, &tfprotov5.ReadDataSourceRequest{TypeName: b.typeName, Config: s.encode(config)})
	if err != nil {
		return cty.NilVal, c.fail(address, err)
	}
	if !c.report(address, resp.Diagnostics) {
		return cty.NilVal, false
	}
	value := s.decode(resp.State)
	if value.IsNull() {
		return cty.NilVal, c.bug(address, "the data source gave null")
	}
	return value, c.storable(address, s, value)
}

func (c *command) callPlan(address string, prior Object, config cty.Value) (*tfprotov5.PlanResourceChangeResponse, bool) {
	s := c.tf.Schemas.resources[prior.Type]
	resp, err := c.providers[prior.providerAlias].PlanResourceChange(c.ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName:         prior.Type,
		PriorState:       s.encode(prior.Value),
		ProposedNewState: s.encode(s.propose(prior.Value, config)),
		Config:           s.encode(config),
		PriorPrivate:     prior.Private,
		PriorIdentity:    prior.Identity,
	})
	if err != nil {
		return nil, c.fail(address, err)
	}
	return resp, true
}

// callApply returns the object to store, also when the call failed.
func (c *command) callApply(address string, prior Object, change Change, identity *tfprotov5.ResourceIdentityData, config cty.Value) (Object, bool) {
	s := c.tf.Schemas.resources[prior.Type]
	resp, err := c.providers[prior.providerAlias].ApplyResourceChange(c.ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName:        prior.Type,
		PriorState:      s.encode(prior.Value),
		PlannedState:    s.encode(change.After),
		Config:          s.encode(config),
		PlannedPrivate:  change.private,
		PlannedIdentity: identity,
	})
	if err != nil {
		return prior, c.fail(address, err)
	}
	ok, result := c.report(address, resp.Diagnostics), s.decode(resp.NewState)
	if !ok && result.IsNull() {
		// An error with no object means that nothing changed.
		return prior, false
	}
	if ok && !c.tf.AllowsDepartures {
		for _, departure := range departures("", change.After, result) {
			ok = c.bug(address, "inconsistent result after apply: %s", departure)
		}
	}
	ok = c.storable(address, s, result) && ok
	object := prior
	object.Value, object.Private, object.Identity = cty.UnknownAsNull(result), resp.Private, resp.NewIdentity
	createFailed := !ok && prior.Value.IsNull()
	object.Tainted = prior.Tainted || createFailed
	return object, ok
}

func (c *command) storable(address string, s *schema, value cty.Value) bool {
	if name := s.storedWriteOnly(value); name != "" {
		return c.bug(address, "the result holds the write-only %s", name)
	}
	return value.IsWhollyKnown() || c.bug(address, "the result holds an unknown value: %s", Format(value))
}
