package core

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// parallelism is Terraform's default limit on instances in progress.
const parallelism = 10

// longestSummary leaves room for an id of 255 characters.
const longestSummary = 360

// command is one walk over the configuration, with its own providers and its own copy of the state.
type command struct {
	tf     *Terraform
	config *config
	ctx    context.Context
	cancel context.CancelFunc
	slots  chan struct{}
	// hideUnknowns makes unknown() hide its argument.
	hideUnknowns bool

	mu        sync.Mutex
	providers map[string]tfprotov5.ProviderServer
	state     State
	// stateAtKill is set once the command counts as killed.
	stateAtKill State
	values      map[string]cty.Value
	diagnostics Diagnostics
}

func (tf *Terraform) begin(ctx context.Context, cfg *config, state State) *command {
	c := &command{
		tf:        tf,
		config:    cfg,
		slots:     make(chan struct{}, parallelism),
		providers: map[string]tfprotov5.ProviderServer{},
		state:     State{},
		values:    map[string]cty.Value{},
	}
	maps.Copy(c.state, state)
	c.ctx, c.cancel = context.WithCancel(ctx)
	for alias := range cfg.providers {
		c.providers[alias] = tf.NewProvider()
	}
	tf.mu.Lock()
	defer tf.mu.Unlock()
	tf.running = c
	return c
}

// end stands for the exit of the provider's process. The SDK keeps a goroutine until it is stopped.
func (c *command) end() {
	c.stop()
	c.tf.mu.Lock()
	defer c.tf.mu.Unlock()
	c.tf.running = nil
}

// stop does what the plugin's gRPC server does on Stop: it tells the provider, then cancels every call's context.
func (c *command) stop() {
	for _, provider := range c.providers {
		if _, err := provider.StopProvider(c.ctx, &tfprotov5.StopProviderRequest{}); err != nil {
			c.fail("provider", err)
		}
	}
	c.cancel()
}

// proceed tells whether new work may start.
func (c *command) proceed() bool {
	return c.ctx.Err() == nil || c.fail("", errors.New("execution halted"))
}

func (c *command) acquire() (release func()) {
	c.slots <- struct{}{}
	return func() { <-c.slots }
}

// configureProviders configures each provider block. Their arguments may use variables and locals.
func (c *command) configureProviders() bool {
	for _, address := range c.config.order {
		if b := c.config.blocks[address]; b.kind == valueBlock && len(b.dependencies) == 0 && !c.evaluateValue(b) {
			return false
		}
	}
	return each(c.config.providers, func(alias string, b *block) bool {
		value, ok := c.decodeBody(b.address, b, c.tf.Schemas.provider, nil)
		if !ok {
			return false
		}
		encoded := c.tf.Schemas.provider.encode(value)
		if !c.validateProvider(b, encoded) {
			return false
		}
		resp, err := c.providers[alias].ConfigureProvider(c.ctx, &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.15.5", Config: encoded})
		if err != nil {
			return c.fail(b.address, err)
		}
		return c.report(b.address, resp.Diagnostics)
	})
}

// validateProvider remembers a configuration that drew no diagnostic. The SDK checks every schema in this call, which
// would otherwise be a tenth of a test's time.
func (c *command) validateProvider(b *block, config *tfprotov5.DynamicValue) bool {
	if _, known := c.tf.Schemas.validProviderConfigs.Load(string(config.MsgPack)); known {
		return true
	}
	resp, err := c.providers[b.providerAlias].PrepareProviderConfig(c.ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
	if err != nil {
		return c.fail(b.address, err)
	}
	if len(resp.Diagnostics) == 0 {
		c.tf.Schemas.validProviderConfigs.Store(string(config.MsgPack), true)
	}
	return c.report(b.address, resp.Diagnostics)
}

func (c *command) schemaOf(b *block) *schema {
	if b.kind == dataBlock {
		return c.tf.Schemas.dataSources[b.typeName]
	}
	return c.tf.Schemas.resources[b.typeName]
}

func (c *command) stored(address string) (Object, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	object, ok := c.state[address]
	return object, ok
}

// store writes an object to state, or removes it when its value is null.
func (c *command) store(address string, object Object) {
	if !object.Value.IsNull() {
		s := c.tf.Schemas.resources[object.Type]
		object.Version, object.JSON = s.version, must(ctyjson.Marshal(object.Value, s.objectType))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if object.Value.IsNull() {
		delete(c.state, address)
		return
	}
	c.state[address] = object
}

func (c *command) publish(address string, value cty.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values[address] = value
}

func (c *command) outputs() map[string]cty.Value {
	outputs := maps.Clone(c.values)
	maps.DeleteFunc(outputs, func(address string, _ cty.Value) bool {
		return !strings.HasPrefix(address, "output.") && !strings.HasPrefix(address, "data.")
	})
	return outputs
}

func (c *command) add(d Diagnostic) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.diagnostics, d) {
		c.diagnostics = append(c.diagnostics, d)
	}
}

// fail, bug and report record diagnostics, and return whether the work may go on.
func (c *command) fail(address string, err error) bool {
	var several hcl.Diagnostics
	if errors.As(err, &several) {
		err = errors.Join(several.Errs()...)
	}
	c.add(Diagnostic{Severity: Error, Address: address, Text: err.Error()})
	return false
}

func (c *command) bug(address, format string, args ...any) bool {
	c.add(Diagnostic{Severity: Bug, Address: address, Text: fmt.Sprintf(format, args...)})
	return false
}

func (c *command) report(address string, diagnostics []*tfprotov5.Diagnostic) bool {
	ok := true
	for _, d := range diagnostics {
		severity := Warning
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			severity, ok = Error, false
		}
		if len(d.Summary) > longestSummary || d.Detail == "" {
			c.bug(address, "a message needs a short summary, with its sentences in the detail: %s", d.Summary)
		}
		text := strings.TrimSpace(d.Summary + "\n" + d.Detail)
		if name := argumentOf(d.Attribute); name != "" {
			text += argumentMark + name + ")"
		}
		c.add(Diagnostic{Severity: severity, Address: address, Text: text})
	}
	return ok
}

// each runs do for every entry at once, and tells whether all succeeded.
func each[V any](entries map[string]V, do func(string, V) bool) bool {
	var wg sync.WaitGroup
	var failed atomic.Bool
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		wg.Go(func() {
			if !do(key, entries[key]) {
				failed.Store(true)
			}
		})
	}
	wg.Wait()
	return !failed.Load()
}

// eachOf is each, but goes through the keys one by one where the command is to keep an order.
func eachOf[V any](c *command, keys []string, entries map[string]V, do func(string, V) bool) bool {
	if !c.tf.InOrder {
		return each(entries, do)
	}
	ok := true
	for _, key := range keys {
		ok = do(key, entries[key]) && ok
	}
	return ok
}

// task is a node of a graph. It runs once those that it comes after have succeeded.
type task struct {
	after []string
	run   func() bool

	done chan struct{}
	ok   bool
}

type graph map[string]*task

func (c *command) walk(g graph) bool {
	edges := map[string][]string{}
	for name, t := range g {
		t.done = make(chan struct{})
		t.after = slices.DeleteFunc(slices.Clone(t.after), func(other string) bool { return g[other] == nil })
		edges[name] = t.after
	}
	order, err := sortTopologically(edges)
	if err != nil {
		return c.fail("", err)
	}
	return eachOf(c, order, g, func(_ string, t *task) bool {
		defer close(t.done)
		for _, other := range t.after {
			if <-g[other].done; !g[other].ok {
				return false
			}
		}
		t.ok = c.proceed() && t.run()
		return t.ok
	})
}

func sortTopologically(edges map[string][]string) ([]string, error) {
	var order []string
	finished := map[string]bool{}
	var visit func(string) error
	visit = func(name string) error {
		if done, seen := finished[name]; seen {
			if !done {
				return fmt.Errorf("cycle through %s", name)
			}
			return nil
		}
		finished[name] = false
		for _, other := range edges[name] {
			if err := visit(other); err != nil {
				return err
			}
		}
		finished[name] = true
		order = append(order, name)
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(edges)) {
		if err := visit(name); err != nil {
			return nil, err
		}
	}
	return order, nil
}

// must is for encoding values that were built from the same schema, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
