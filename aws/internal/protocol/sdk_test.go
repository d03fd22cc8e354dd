package protocol

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// These tests run the SDK without the wrapper. Each fails if the SDK stops doing what sdk.go counts on.

const toy = "toy"

var (
	toyType = cty.Object(map[string]cty.Type{
		"id":       cty.String,
		"size":     cty.Number,
		"timeouts": cty.Object(map[string]cty.Type{"update": cty.String}),
	})
	toyCodec = codec{ty: toyType}
)

func toyOf(id cty.Value, size int64) *tfprotov5.DynamicValue {
	c := toyCodec
	return c.encode(cty.ObjectVal(map[string]cty.Value{
		"id":       id,
		"size":     cty.NumberIntVal(size),
		"timeouts": cty.NullVal(toyType.AttributeType("timeouts")),
	}))
}

func storedToy(size int64) *tfprotov5.DynamicValue     { return toyOf(cty.StringVal("one"), size) }
func configuredToy(size int64) *tfprotov5.DynamicValue { return toyOf(cty.NullVal(cty.String), size) }

func toyServer(callback func(ctx context.Context)) *schema.GRPCProviderServer {
	return schema.NewGRPCProviderServer(toyProvider(callback))
}

// toyProvider calls back in every operation of a type with one argument.
func toyProvider(callback func(ctx context.Context)) *schema.Provider {
	operation := func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		callback(ctx)
		d.SetId("one")
		return nil
	}
	fields := map[string]*schema.Schema{"size": {Type: schema.TypeInt, Optional: true}}
	return &schema.Provider{
		ProviderMetaSchema: fields,
		DataSourcesMap:     map[string]*schema.Resource{toy: {Schema: fields, ReadWithoutTimeout: operation}},
		ResourcesMap: map[string]*schema.Resource{toy: {
			Schema:               fields,
			Timeouts:             &schema.ResourceTimeout{Update: schema.DefaultTimeout(time.Hour)},
			CreateWithoutTimeout: operation,
			ReadWithoutTimeout:   operation,
			UpdateWithoutTimeout: operation,
			DeleteWithoutTimeout: operation,
			CustomizeDiff: func(ctx context.Context, _ *schema.ResourceDiff, _ any) error {
				callback(ctx)
				return nil
			},
			Importer: &schema.ResourceImporter{
				StateContext: func(ctx context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
					callback(ctx)
					return []*schema.ResourceData{d}, nil
				},
			},
		}},
	}
}

func planRequest(from, to int64, private []byte) *tfprotov5.PlanResourceChangeRequest {
	return &tfprotov5.PlanResourceChangeRequest{
		TypeName:         toy,
		PriorState:       storedToy(from),
		PriorPrivate:     private,
		ProposedNewState: storedToy(to),
		Config:           configuredToy(to),
	}
}

func must[T any](response T, err error) T {
	if err != nil {
		panic(err)
	}
	return response
}

func TestSDKPassesTheContextToEachCallback(t *testing.T) {
	t.Parallel()
	for name, call := range map[string]func(context.Context, *schema.GRPCProviderServer){
		"plan": func(ctx context.Context, s *schema.GRPCProviderServer) {
			must(s.PlanResourceChange(ctx, planRequest(1, 2, nil)))
		},
		"apply": func(ctx context.Context, s *schema.GRPCProviderServer) {
			must(s.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
				TypeName:     toy,
				PriorState:   storedToy(1),
				PlannedState: storedToy(2),
				Config:       configuredToy(2),
			}))
		},
		"refresh": func(ctx context.Context, s *schema.GRPCProviderServer) {
			must(s.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: toy, CurrentState: storedToy(1)}))
		},
		"import": func(ctx context.Context, s *schema.GRPCProviderServer) {
			must(s.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: toy, ID: "one"}))
		},
		"data source": func(ctx context.Context, s *schema.GRPCProviderServer) {
			c := codec{ty: cty.Object(map[string]cty.Type{"id": cty.String, "size": cty.Number})}
			config := c.encode(cty.ObjectVal(map[string]cty.Value{"id": cty.NullVal(cty.String), "size": cty.Zero}))
			must(s.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: toy, Config: config}))
		},
	} {
		ctx, begun := beginExchange(t.Context(), nil)
		var received *Exchange
		call(ctx, toyServer(func(ctx context.Context) { received, _ = ExchangeOf(ctx) }))
		if received != begun {
			t.Errorf("the callback of a %s does not get the request's context", name)
		}
	}
}

func TestSDKKeepsPrivateDataAsAnObjectThatTakesOurKeys(t *testing.T) {
	t.Parallel()
	server := toyServer(func(context.Context) {})
	planned := must(server.PlanResourceChange(t.Context(), planRequest(1, 2, nil)))
	theirs := decodePrivate(planned.PlannedPrivate)
	if len(theirs) == 0 || len(ownPart(planned.PlannedPrivate)) > 0 {
		t.Fatalf("want a JSON object without our prefix, got %s", planned.PlannedPrivate)
	}

	ours := Private{"fact": json.RawMessage(`{"kept":true}`)}
	both := withOwnPart(planned.PlannedPrivate, ours)
	if !reflect.DeepEqual(ownPart(both), ours) || !reflect.DeepEqual(decodePrivate(withOwnPart(both, nil)), theirs) {
		t.Fatalf("the two parts do not come apart again: %s", both)
	}
	read := must(server.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: toy, CurrentState: storedToy(1), Private: both}))
	if failed(read.Diagnostics) {
		t.Errorf("the SDK refuses private data with our keys: %+v", read.Diagnostics[0])
	}
}

func TestSDKAnswersAnUnchangedObjectAsWeDo(t *testing.T) {
	t.Parallel()
	request := planRequest(1, 1, []byte(`{"schema_version":"0"}`))
	theirs := must(toyServer(func(context.Context) {}).PlanResourceChange(t.Context(), request))
	if ours := unchangedPlan(request); !reflect.DeepEqual(ours, theirs) {
		t.Errorf("the SDK answers\n%+v\nand we\n%+v", theirs, ours)
	}
}

func TestSDKGivesANewObjectTheSamePrivateDataInOutline(t *testing.T) {
	t.Parallel()
	c, provider, request := toyCodec, toyProvider(func(context.Context) {}), planRequest(1, 2, nil)
	request.PriorState, request.ProposedNewState = c.encode(cty.NullVal(toyType)), request.Config
	whole := must(schema.NewGRPCProviderServer(provider).PlanResourceChange(t.Context(), request))

	o := newOutline(provider)
	request.PriorState, request.Config = o.of(toy, cty.NullVal(toyType)), o.of(toy, c.decode(request.Config))
	request.ProposedNewState = request.Config
	slim := must(o.PlanResourceChange(t.Context(), request))
	if len(whole.PlannedPrivate) == 0 || !reflect.DeepEqual(slim.PlannedPrivate, whole.PlannedPrivate) {
		t.Errorf("the whole type has %s, and its outline %s", whole.PlannedPrivate, slim.PlannedPrivate)
	}
}

func TestSDKAddsNothingToAProviderBlockAndValidatesIt(t *testing.T) {
	t.Parallel()
	arguments := Arguments{Schema: map[string]*schema.Schema{"size": {Type: schema.TypeInt, Required: true}}}
	declared := must(arguments.declare(t.Context()))
	if len(declared.Block.Attributes) != 1 || len(declared.Block.BlockTypes) != 0 {
		t.Errorf("want only size, got %+v", declared.Block)
	}
	c := codec{ty: cty.Object(map[string]cty.Type{"size": cty.Number})}
	lacking := c.encode(cty.ObjectVal(map[string]cty.Value{"size": cty.NullVal(cty.Number)}))
	if _, diagnostics := arguments.read(t.Context(), lacking); !failed(diagnostics) {
		t.Error("a required argument may be left out")
	}
}

func TestSDKShowsAReadOnlyBlockAsAListOfObjects(t *testing.T) {
	t.Parallel()
	block := func(mode schema.SchemaConfigMode) *schema.Schema {
		fields := map[string]*schema.Schema{"size": {Type: schema.TypeInt, Computed: true}}
		return &schema.Schema{Type: schema.TypeList, Computed: true, ConfigMode: mode, Elem: &schema.Resource{Schema: fields}}
	}
	fields := map[string]*schema.Schema{"one": block(schema.SchemaConfigModeAttr), "several": block(schema.SchemaConfigModeAuto)}
	server := NewServer(&schema.Provider{DataSourcesMap: map[string]*schema.Resource{toy: {Schema: fields}}}, Types{})

	object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{"size": tftypes.Number}}
	want := tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"id":      tftypes.String,
		"one":     object,
		"several": tftypes.List{ElementType: object},
	}}
	declared := must(server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{}))
	if got := declared.DataSourceSchemas[toy].ValueType(); !got.Equal(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSDKRefusesAnOpenTimeoutThatItIsShown(t *testing.T) {
	t.Parallel()
	server := toyServer(func(context.Context) {})
	for _, length := range []cty.Value{cty.UnknownVal(cty.String), cty.StringVal("")} {
		c, req := toyCodec, planRequest(1, 2, nil)
		values := c.decode(req.ProposedNewState).AsValueMap()
		values["timeouts"] = cty.ObjectVal(map[string]cty.Value{"update": length})
		req.ProposedNewState = c.encode(cty.ObjectVal(values))

		if !failed(must(server.PlanResourceChange(t.Context(), req)).Diagnostics) {
			t.Errorf("the SDK takes the timeout %#v, so it need not be hidden", length)
		}
		values["timeouts"] = withoutOpenTimeouts(values["timeouts"])
		req.ProposedNewState = c.encode(cty.ObjectVal(values))
		if failed(must(server.PlanResourceChange(t.Context(), req)).Diagnostics) {
			t.Errorf("the SDK still sees the timeout %#v", length)
		}
	}
}
