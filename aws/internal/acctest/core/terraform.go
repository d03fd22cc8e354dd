// Package core stands in for Terraform core: it plans and applies HCL against a tfprotov5 server in the same
// process, making the calls that the real CLI makes, in the same order. It knows nothing of AWS or of package
// testing. Tests use it through package acctest.
//
// It reads resource, data, provider, variable, locals and output blocks, with count, for_each, dynamic, depends_on,
// ignore_changes and create_before_destroy. It has no modules. It adds one function: unknown(v) is unknown in a plan
// until that configuration has been applied, like the output of a resource that has yet to be made.
package core

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"
)

// Terraform is one working directory: a provider and its state. It runs one command at a time.
type Terraform struct {
	// NewProvider starts the provider. Every plan and every apply gets a fresh one, as it gets a fresh process.
	NewProvider func() tfprotov5.ProviderServer
	Schemas     *Schemas
	State       State
	// Outputs holds the outputs and data sources of the last apply or refresh, by address.
	Outputs map[string]cty.Value
	// Configs holds each resource instance's configuration as the last apply had it, with ignore_changes applied.
	Configs map[string]cty.Value
	// SkipRefresh is -refresh=false.
	SkipRefresh bool
	// AllowsDepartures lets the result of an apply differ from its plan, as the CLI does for a provider on this SDK.
	AllowsDepartures bool
	// InOrder makes a command take one instance at a time, in a fixed order.
	InOrder bool
	// Replace is -replace. The next apply uses it up.
	Replace []string

	appliedSource string

	mu      sync.Mutex
	running *command
}

// State holds the managed objects by instance address, such as `aws_vpc.main` or `aws_subnet.a[0]`.
type State map[string]Object

// Object is one stored resource instance.
type Object struct {
	Type    string
	Version int64
	JSON    []byte
	// Value is JSON decoded. It is cty.NilVal for a stored object that no command has read yet.
	Value    cty.Value
	Private  []byte
	Identity *tfprotov5.ResourceIdentityData
	Tainted  bool

	providerAlias       string
	dependencies        []string
	createBeforeDestroy bool
}

// deposedSuffix marks the address of an object that create_before_destroy has replaced but not yet destroyed.
const deposedSuffix = " (deposed)"

func blockAddress(instance string) string {
	block, _, _ := strings.Cut(strings.TrimSuffix(instance, deposedSuffix), "[")
	return block
}

// Action is what a plan does to an instance.
type Action string

// The actions of a plan. Read is a data source that must wait for the apply.
const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
	Read    Action = "read"
)

// Change is the plan for one instance.
type Change struct {
	Action        Action
	Before, After cty.Value
	// ReplacedBy names the arguments that force a replacement. It is empty when the object was tainted.
	ReplacedBy []string
	// Config is the configuration as the provider got it, with ignore_changes applied. Only a normal plan of a
	// resource that stays has one.
	Config cty.Value

	private []byte
}

// Mode selects the kind of plan.
type Mode int

// The modes of `terraform plan`.
const (
	Normal Mode = iota
	RefreshOnly
	Destroy
)

// Plan is the outcome of `terraform plan`.
type Plan struct {
	Changes map[string]Change
	// Drift holds what the refresh changed in state. `plan -refresh-only` is empty when it is.
	Drift map[string]Change
	// Outputs holds the planned outputs and data sources, by address.
	Outputs     map[string]cty.Value
	Diagnostics Diagnostics

	mode      Mode
	config    *config
	refreshed State
}

// Severity tells warnings, errors and provider bugs apart.
type Severity string

// A Bug is a breach of the protocol, which Terraform reports as "a bug in the provider".
const (
	Warning Severity = "warning"
	Error   Severity = "error"
	Bug     Severity = "provider bug"
)

// Diagnostic is one message to the user.
type Diagnostic struct {
	Severity Severity
	Address  string
	// Text holds the summary, the detail and the argument that the message points at.
	Text string
}

func (d Diagnostic) String() string { return fmt.Sprintf("%s: %s: %s", d.Severity, d.Address, d.Text) }

// Sentences returns the lines of the detail, or else the summary. An object gets one warning, with a line for each cause.
func (d Diagnostic) Sentences() []string {
	text, _, _ := strings.Cut(d.Text, argumentMark)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	if len(lines) <= 1 {
		return lines
	}
	return lines[1:]
}

// argumentMark starts the last line of a message that points at an argument.
const argumentMark = "\n(at "

// Diagnostics is the messages of one command.
type Diagnostics []Diagnostic

// Of returns the diagnostics of one severity.
func (ds Diagnostics) Of(severity Severity) Diagnostics {
	return slices.DeleteFunc(slices.Clone(ds), func(d Diagnostic) bool { return d.Severity != severity })
}

// Failed tells whether the command failed.
func (ds Diagnostics) Failed() bool { return len(ds.Of(Warning)) < len(ds) }

// Contain tells whether any diagnostic holds the fragment.
func (ds Diagnostics) Contain(fragment string) bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return strings.Contains(d.Text, fragment) })
}

func (ds Diagnostics) String() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

// Fork returns a second working directory with a copy of the state.
func (tf *Terraform) Fork() *Terraform {
	return &Terraform{
		NewProvider:   tf.NewProvider,
		Schemas:       tf.Schemas,
		State:         maps.Clone(tf.State),
		Outputs:       tf.Outputs,
		appliedSource: tf.appliedSource,
	}
}

// Interrupt is Ctrl-C: calls in flight are cancelled and awaited, and no new one starts.
func (tf *Terraform) Interrupt() {
	tf.mu.Lock()
	running := tf.running
	tf.mu.Unlock()
	if running != nil {
		running.stop()
	}
}

// Kill is Interrupt, but state keeps nothing that the calls in flight return. The caller must cut the provider off from AWS.
func (tf *Terraform) Kill() {
	tf.mu.Lock()
	running := tf.running
	tf.mu.Unlock()
	running.mu.Lock()
	running.stateAtKill = maps.Clone(running.state)
	running.mu.Unlock()
	running.stop()
}

// Import is `terraform import`, for several instances at once: ids maps each address to its import id.
func (tf *Terraform) Import(ctx context.Context, source string, ids map[string]string) Diagnostics {
	return tf.editState(ctx, source, func(c *command) { each(ids, c.importObject) })
}

// Reread refreshes every stored object. It takes only the provider blocks from the configuration, so unlike a
// refresh-only plan it works when what a data source looks for is gone.
func (tf *Terraform) Reread(ctx context.Context, source string) Diagnostics {
	return tf.editState(ctx, source, func(c *command) {
		p := &planner{command: c, plan: &Plan{Drift: map[string]Change{}}}
		each(tf.State, func(address string, object Object) bool {
			defer c.acquire()()
			_, ok := p.refresh(address, object)
			return ok
		})
	})
}

func (tf *Terraform) editState(ctx context.Context, source string, edit func(*command)) Diagnostics {
	cfg, err := parse(source)
	if err != nil {
		return Diagnostics{{Severity: Error, Text: err.Error()}}
	}
	c := tf.begin(ctx, cfg, tf.State)
	defer c.end()
	if c.configureProviders() {
		edit(c)
	}
	tf.State = c.state
	return c.diagnostics
}

// ErrNoSuchObject is the text of the error for an import id that names nothing.
var ErrNoSuchObject = errors.New("cannot import non-existent remote object")

func (c *command) importObject(address, id string) bool {
	b := c.config.blocks[blockAddress(address)]
	if b == nil || c.schemaOf(b) == nil {
		return c.fail(address, errors.New("the import target is not in the configuration"))
	}
	defer c.acquire()()
	resp, err := c.providers[b.providerAlias].ImportResourceState(c.ctx, &tfprotov5.ImportResourceStateRequest{TypeName: b.typeName, ID: id})
	if err != nil {
		return c.fail(address, err)
	}
	if !c.report(address, resp.Diagnostics) {
		return false
	}
	if len(resp.ImportedResources) != 1 {
		return c.bug(address, "import gave %d objects", len(resp.ImportedResources))
	}
	imported := resp.ImportedResources[0]
	object := b.newObject()
	object.Value, object.Private, object.Identity = c.schemaOf(b).decode(imported.State), imported.Private, imported.Identity
	object, ok := c.read(address, object)
	if !ok {
		return false
	}
	if object.Value.IsNull() {
		return c.fail(address, ErrNoSuchObject)
	}
	c.store(address, object)
	return true
}
