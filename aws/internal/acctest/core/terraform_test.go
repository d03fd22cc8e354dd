package core_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/acctest/core"
)

// toy is a provider of boxes. Each write takes a minute and is logged.
type toy struct {
	mu  sync.Mutex
	log []string
}

func (p *toy) write(verb string) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		name := d.Get("name").(string)
		d.SetId(name)
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return diag.FromErr(ctx.Err())
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.log = append(p.log, verb+" "+name)
		if d.Get("label") == "refused" {
			d.Partial(true)
			return diag.Errorf("refused")
		}
		return diag.FromErr(d.Set("echo", d.Get("label")))
	}
}

func (p *toy) server() tfprotov5.ProviderServer {
	return schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"box": {
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"label":  {Type: schema.TypeString, Required: true},
			"secret": {Type: schema.TypeString, Optional: true, WriteOnly: true},
			// echo follows label, but no plan says so: an update of label breaks its plan.
			"echo": {Type: schema.TypeString, Computed: true},
			"note": {Type: schema.TypeString, Optional: true},
		},
		CreateContext: p.write("create"),
		UpdateContext: p.write("update"),
		DeleteContext: p.write("delete"),
		ReadContext:   schema.NoopContext,
	}}})
}

func withToy(t *testing.T, test func(t *testing.T, p *toy, tf *core.Terraform)) {
	synctest.Test(t, func(t *testing.T) {
		p := &toy{}
		schemas, err := core.ReadSchemas(t.Context(), p.server())
		if err != nil {
			t.Fatal(err)
		}
		test(t, p, &core.Terraform{NewProvider: p.server, Schemas: schemas})
	})
}

func apply(t *testing.T, tf *core.Terraform, source string, mode core.Mode) core.Diagnostics {
	t.Helper()
	plan := tf.Plan(t.Context(), source, mode)
	if plan.Diagnostics.Failed() {
		t.Fatal(plan.Diagnostics)
	}
	return tf.Apply(t.Context(), plan)
}

func box(name, label, more string) string {
	return fmt.Sprintf("resource \"box\" %q {\nname = %q\nlabel = %q\n%s\n}\n", name[:1], name, label, more)
}

func TestOrder(t *testing.T) {
	const onA, first = "note = box.a.id", "lifecycle { create_before_destroy = true }"
	for name, test := range map[string]struct {
		from, to string
		mode     core.Mode
		want     []string
	}{
		"create":  {to: box("b", "x", onA) + box("a1", "x", ""), want: []string{"create a1", "create b"}},
		"destroy": {from: box("a1", "x", "") + box("b", "x", onA), mode: core.Destroy, want: []string{"delete b", "delete a1"}},
		"replace": {
			from: box("a1", "x", "") + box("b", "x", onA),
			to:   box("a2", "x", "") + box("b", "x", onA),
			want: []string{"delete a1", "create a2", "update b"},
		},
		"create first": {
			from: box("a1", "x", first) + box("b", "x", onA),
			to:   box("a2", "x", first) + box("b", "x", onA),
			want: []string{"create a2", "update b", "delete a1"},
		},
		"remove":     {from: box("a1", "x", "") + box("b", "x", onA), to: box("b", "x", `note = "none"`), want: []string{"delete a1", "update b"}},
		"ignore":     {from: box("a1", "x", ""), to: box("a1", "y", "lifecycle { ignore_changes = [label] }")},
		"write-only": {from: box("a1", "x", `secret = "one"`), to: box("a1", "x", `secret = "two"`)},
	} {
		t.Run(name, func(t *testing.T) {
			withToy(t, func(t *testing.T, p *toy, tf *core.Terraform) {
				apply(t, tf, test.from, core.Normal)
				p.log = nil
				if diagnostics := apply(t, tf, test.to, test.mode); len(diagnostics) > 0 {
					t.Fatal(diagnostics)
				}
				if !slices.Equal(p.log, test.want) {
					t.Errorf("got %q, want %q", p.log, test.want)
				}
				if left := tf.Plan(t.Context(), test.to, core.Normal); len(left.Changes) != len(tf.State) {
					t.Errorf("state holds %d objects, the next plan %d", len(tf.State), len(left.Changes))
				}
			})
		})
	}
}

func TestTenInstancesRunAtOnce(t *testing.T) {
	withToy(t, func(t *testing.T, _ *toy, tf *core.Terraform) {
		start := time.Now()
		apply(t, tf, "resource \"box\" \"a\" {\ncount = 20\nname = count.index\nlabel = \"x\"\n}", core.Normal)
		if took := time.Since(start); took != 2*time.Minute || len(tf.State) != 20 {
			t.Errorf("made %d boxes in %s", len(tf.State), took)
		}
	})
}

func TestUnknownLastsUntilTheApply(t *testing.T) {
	withToy(t, func(t *testing.T, _ *toy, tf *core.Terraform) {
		source := box("a", "x", `note = unknown("n")`)
		if tf.Plan(t.Context(), source, core.Normal).Changes["box.a"].After.GetAttr("note").IsKnown() {
			t.Error("note is known in the first plan")
		}
		apply(t, tf, source, core.Normal)
		if change := tf.Plan(t.Context(), source, core.Normal).Changes["box.a"]; change.Action != core.NoOp {
			t.Error(change)
		}
	})
}

func TestAnUntruePlanIsABug(t *testing.T) {
	withToy(t, func(t *testing.T, _ *toy, tf *core.Terraform) {
		apply(t, tf, box("a", "x", ""), core.Normal)
		if diagnostics := apply(t, tf, box("a", "y", ""), core.Normal); !diagnostics.Of(core.Bug).Contain(`echo was planned as "x", but is "y"`) {
			t.Error(diagnostics)
		}
	})
}

func TestAFailedUpdateKeepsStateAndStopsDependants(t *testing.T) {
	withToy(t, func(t *testing.T, _ *toy, tf *core.Terraform) {
		apply(t, tf, box("a", "x", ""), core.Normal)
		diagnostics := apply(t, tf, box("a", "refused", "")+box("b", "x", "note = box.a.id"), core.Normal)
		a := tf.State["box.a"]
		if !diagnostics.Contain("refused") || a.Tainted || a.Value.GetAttr("label").AsString() != "x" || len(tf.State) != 1 {
			t.Errorf("%s\n%v", diagnostics, tf.State)
		}
	})
}

func TestAnInterruptedCreateIsTaintedAndThenReplaced(t *testing.T) {
	withToy(t, func(t *testing.T, _ *toy, tf *core.Terraform) {
		time.AfterFunc(time.Second, tf.Interrupt)
		if diagnostics := apply(t, tf, box("a", "x", ""), core.Normal); !diagnostics.Failed() || !tf.State["box.a"].Tainted {
			t.Fatalf("%s\n%v", diagnostics, tf.State)
		}
		if change := tf.Plan(t.Context(), box("a", "x", ""), core.Normal).Changes["box.a"]; change.Action != core.Replace {
			t.Error(change)
		}
	})
}
