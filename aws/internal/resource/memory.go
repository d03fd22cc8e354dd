package resource

import (
	"encoding/json"
	"maps"
	"regexp"
	"strconv"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/protocol"
)

// The parts of memory, by their names in private state.
const (
	appliedKey    = "applied"
	notesKey      = "notes"
	unfinishedKey = "unfinished"
)

// everyArgument is a key of memory.applied which says that an argument that is not there was left
// out. Release 0.1.0 recorded only a few, so its private data tells nothing of the others.
const everyArgument = "*"

// memory is what an object remembers beside its state, where users do not see it.
type memory struct {
	// applied holds the fingerprint of each argument as the last successful apply had it
	// configured, but for secrets. It is nil until there was one.
	applied map[string]string
	// notes and unfinished hold the values of Notes. A successful apply ends the latter.
	notes, unfinished map[string]json.RawMessage
}

func recall(private protocol.Private) *memory {
	m := &memory{notes: map[string]json.RawMessage{}, unfinished: map[string]json.RawMessage{}}
	private.Get(appliedKey, &m.applied)
	private.Get(notesKey, &m.notes)
	private.Get(unfinishedKey, &m.unfinished)
	return m
}

func (m *memory) private() protocol.Private {
	private := protocol.Private{}
	if m.applied != nil {
		private.Put(appliedKey, m.applied)
	}
	if len(m.notes) > 0 {
		private.Put(notesKey, m.notes)
	}
	if len(m.unfinished) > 0 {
		private.Put(unfinishedKey, m.unfinished)
	}
	return private
}

// rememberApplied follows an apply that succeeded.
func (m *memory) rememberApplied(arguments []Spec, config Values) {
	m.applied = map[string]string{everyArgument: ""}
	for _, s := range arguments {
		if value := config.get(s); !value.IsNull() && !s.holdsSecret() {
			m.applied[s.Name] = fingerprintOf(value)
		}
	}
	clear(m.unfinished)
}

// Note is a fact, of plain data, that a refresh or an apply leaves for later plans and applies.
type Note[T any] struct {
	Name string
	// Unfinished marks a note that lasts only until an apply succeeds.
	Unfinished bool
}

func (n Note[T]) shelf(m *memory) map[string]json.RawMessage {
	if n.Unfinished {
		return m.unfinished
	}
	return m.notes
}

// In returns the note, or the zero value.
func (n Note[T]) In(c Change) (value T) {
	if encoded, ok := n.shelf(c.memory)[n.Name]; ok {
		_ = json.Unmarshal(encoded, &value) // Set wrote it
	}
	return value
}

// Set leaves the note.
func (n Note[T]) Set(d *Data, value T) { n.put(d.memory, value) }

// SetIfApplied is Set for a plan. The note is left only if the plan has something to apply.
func (n Note[T]) SetIfApplied(p *Plan, value T) { n.put(p.memory, value) }

func (n Note[T]) put(m *memory, value T) {
	n.shelf(m)[n.Name], _ = json.Marshal(value) // plain data
}

// Clear takes the note away.
func (n Note[T]) Clear(d *Data) { delete(n.shelf(d.memory), n.Name) }

// driftNote holds the fingerprint that each argument had before a refresh first found it changed.
// For an adopted object, nothing else tells drift from an edit.
var driftNote = Note[map[string]string]{Name: "drift", Unfinished: true}

func noteDrift(d *Data, arguments []Spec) {
	drift := map[string]string{}
	for _, s := range arguments {
		if s.Use != ReadOnly && !s.holdsSecret() && !matches(d.Old.get(s), d.state.get(s)) {
			drift[s.Name] = fingerprintOf(d.Old.get(s))
		}
	}
	if len(drift) > 0 {
		maps.Copy(drift, driftNote.In(d.Change))
		driftNote.Set(d, drift)
	}
}

func (s Spec) hasFingerprint(value cty.Value, fingerprint string) bool {
	if s.kind == blocksKind || s.kind == mapKind {
		return value.IsWhollyKnown() && fingerprintOf(value) == fingerprint
	}
	return s.Same(value, s.fromFingerprint(fingerprint))
}

var quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"`)

// fromFingerprint undoes fingerprintOf. Of blocks and maps it tells only whether they were empty.
func (s Spec) fromFingerprint(fingerprint string) cty.Value {
	switch s.kind {
	case stringKind:
		text, _ := strconv.Unquote(fingerprint)
		return cty.StringVal(text)
	case boolKind:
		return cty.BoolVal(fingerprint != "")
	case intKind, floatKind:
		number, _ := strconv.ParseFloat(fingerprint, 64)
		return cty.NumberFloatVal(number)
	case stringsKind:
		texts := quotedText.FindAllString(fingerprint, -1)
		for i, quoted := range texts {
			texts[i], _ = strconv.Unquote(quoted)
		}
		return encode(s, texts)
	}
	if fingerprint == "" {
		return cty.NullVal(s.ctyType())
	}
	return cty.UnknownVal(s.ctyType())
}
