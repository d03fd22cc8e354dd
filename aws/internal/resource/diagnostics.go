package resource

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// diagnose is the one place where a failed operation becomes a diagnostic.
func (t *Type) diagnose(change Change, id, verb string, err error) diag.Diagnostics {
	summary := fmt.Sprintf("Could not %s %s", verb, t.Noun)
	if id == "" && len(t.Identity) > 0 {
		id = decode[string](change.Config.get(t.Identity[0].Spec()))
	}
	if id != "" {
		summary += fmt.Sprintf(" %q", id)
	}
	return diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: t.redact(change, err.Error())}}
}

func withEvent(err error, event string) error {
	if strings.Contains(err.Error(), event) {
		return err
	}
	return fmt.Errorf("%w\n\nLatest event: %s", err, event)
}

// label names an object in the summary of a warning. Terraform shows only the first of the warnings
// that share a summary, and -compact-warnings shows nothing else.
func (t *Type) label(meta *Meta, state Values) string {
	return fmt.Sprintf("%s %q %s", t.Noun, ID.AsWritten(state), placeOf(meta, state))
}

// labelOfNew tells objects that have no name yet apart by a digest of what there is to say about them.
func (t *Type) labelOfNew(meta *Meta, planned Values, sentences []string) string {
	if id := t.plannedID(planned); id != "" {
		return fmt.Sprintf("the new %s %q %s", t.Noun, id, placeOf(meta, planned))
	}
	digest := crc32.ChecksumIEEE([]byte(strings.Join(sentences, "\n")))
	return fmt.Sprintf("a new %s %s (#%08x)", t.Noun, placeOf(meta, planned), digest)
}

// plannedID gives "" for an id that AWS picks, or that is not known yet.
func (t *Type) plannedID(planned Values) string {
	var parts []string
	for _, argument := range t.Identity {
		s := argument.Spec()
		parts = append(parts, decode[string](s.standard(planned.get(s))))
	}
	if slices.Contains(parts, "") {
		return ""
	}
	return strings.Join(parts, ",")
}

func placeOf(meta *Meta, values Values) string {
	place := "in " + cmp.Or(regionOf(values), meta.Session.Region())
	if account := meta.Session.AccountID(); account != "" {
		place += ", account " + account
	}
	return place
}

// warning joins sentences into the single warning that an object gets.
func warning(summary string, sentences []string) diag.Diagnostics {
	if len(sentences) == 0 {
		return nil
	}
	return diag.Diagnostics{{Severity: diag.Warning, Summary: summary, Detail: strings.Join(sentences, "\n")}}
}

// redact removes the object's secrets, in case the service quotes one.
func (t *Type) redact(change Change, text string) string {
	// A secret too short to be valid would match ordinary words.
	const shortest = 8
	for _, secret := range append(secretsIn(change.Config, t.Arguments), secretsIn(change.Old, t.Arguments)...) {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "(sensitive)")
		}
	}
	return text
}

func secretsIn(values Values, arguments Arguments) []string {
	var found []string
	for _, argument := range arguments {
		switch s := argument.Spec(); {
		case s.kind == blocksKind && s.holdsSecret():
			for _, block := range decode[[]Values](values.get(s)) {
				found = append(found, secretsIn(block, s.Fields)...)
			}
		case s.Secret && s.kind == stringKind:
			found = append(found, decode[string](values.get(s)))
		case s.Secret:
			found = append(found, decode[[]string](values.get(s))...)
		}
	}
	return found
}

// withSentence adds one that is not there yet.
func withSentence(sentences []string, format string, args ...any) []string {
	if added := fmt.Sprintf(format, args...); !slices.Contains(sentences, added) {
		return append(sentences, added)
	}
	return sentences
}
