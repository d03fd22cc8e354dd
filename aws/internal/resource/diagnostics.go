package resource

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// diagnose is the one place where a failed operation becomes a diagnostic.
func (t *Type) diagnose(change Change, id, verb string, err error) diag.Diagnostics {
	summary := fmt.Sprintf("Could not %s %s", verb, t.Noun)
	if id == "" && len(t.Identity) > 0 {
		id = decode[string](change.New.get(t.Identity[0].Spec()))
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

// warning joins sentences into the single warning that an object gets. Terraform folds warnings that
// share a summary, so the summary names the object.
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
