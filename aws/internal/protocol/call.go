package protocol

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// call carries, in the context of one request, what a resource has to tell the
// wrapper that the SDK has no way to pass on.
type call struct {
	applied      map[string]string
	warnings     []string
	pins         map[string]cty.Value
	replacements []replacement
	result       *terraform.InstanceState
	unfinished   json.RawMessage
}

type replacement struct{ argument, reason string }

type callKey struct{}

func begin(ctx context.Context, stored private) (context.Context, *call) {
	c := &call{applied: stored.applied(), pins: map[string]cty.Value{}, unfinished: stored[unfinishedKey]}
	return context.WithValue(ctx, callKey{}, c), c
}

func callOf(ctx context.Context) *call {
	if c, ok := ctx.Value(callKey{}).(*call); ok {
		return c
	}
	_, unheard := begin(ctx, nil)
	return unheard
}

// Warn adds a sentence to the one warning of this plan, apply or refresh.
func Warn(ctx context.Context, format string, args ...any) {
	c := callOf(ctx)
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(c.warnings, sentence) {
		c.warnings = append(c.warnings, sentence)
	}
}

// Pin fixes the planned value of a top-level attribute or block, whatever the
// SDK's diff says. Pinning the stored value drops a diff.
func Pin(ctx context.Context, key string, value cty.Value) { callOf(ctx).pins[key] = value }

// Replace plans a replacement because of an argument that changes. The reason
// follows the argument's name in the warning, as in "cannot go down".
func Replace(ctx context.Context, argument, reason string) {
	c := callOf(ctx)
	c.replacements = append(c.replacements, replacement{argument, reason})
}

// Replacing reports whether Replace was called for this plan. Terraform then
// plans the new object in a request of its own.
func Replacing(ctx context.Context) bool { return len(callOf(ctx).replacements) > 0 }

// Record hands over the state at the end of an apply. The SDK would overwrite
// its sets with their planned values, and so hide a change that failed.
func Record(ctx context.Context, state *terraform.InstanceState) { callOf(ctx).result = state }

// LastApplied returns the attr.Fingerprint that one of Traits.Remember had in
// the configuration of the last successful apply, if it was set there.
func LastApplied(ctx context.Context, key string) (fingerprint string, wasSet bool) {
	fingerprint, wasSet = callOf(ctx).applied[key]
	return fingerprint, wasSet
}

// LastAppliedString is LastApplied for a string argument. It is "" if that was not set.
func LastAppliedString(ctx context.Context, key string) string {
	text, _ := strconv.Unquote(callOf(ctx).applied[key])
	return text
}

// Adopted reports whether this provider has never applied the resource: its
// state comes from an import or from hashicorp/aws.
func Adopted(ctx context.Context) bool { return callOf(ctx).applied == nil }

// NoteUnfinished leaves plain data for the next apply, should this one fail.
func NoteUnfinished[T any](ctx context.Context, note T) {
	callOf(ctx).unfinished, _ = json.Marshal(note) // plain data
}

// Unfinished returns what the last apply noted, if it failed.
func Unfinished[T any](ctx context.Context) (note T, found bool) {
	err := json.Unmarshal(callOf(ctx).unfinished, &note)
	return note, err == nil
}
