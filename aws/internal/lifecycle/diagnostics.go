package lifecycle

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
)

// diagnose is the one place where an error becomes a diagnostic.
func (o operations) diagnose(d *Data, verb string, err error, event string) diag.Diagnostics {
	summary := fmt.Sprintf("Could not %s %s", verb, o.Noun)
	name := d.Id()
	if name == "" && len(o.Identity) > 0 {
		name = d.New.String(o.Identity[0])
	}
	if name != "" {
		summary += fmt.Sprintf(" %q", name)
	}
	detail := err.Error()
	if event != "" && !strings.Contains(detail, event) {
		detail += "\n\nLatest event: " + event
	}
	return diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: o.redact(d, detail)}}
}

// redact removes the resource's secrets, in case the service quotes one.
func (o operations) redact(d *Data, text string) string {
	for _, values := range []attr.Object{d.Config, d.Old} {
		for _, secret := range secrets(o.SDK.Schema, values) {
			if secret != "" {
				text = strings.ReplaceAll(text, secret, "(sensitive)")
			}
		}
	}
	return text
}

func secrets(fields map[string]*schema.Schema, values attr.Object) []string {
	var found []string
	for key, s := range fields {
		switch block, nested := s.Elem.(*schema.Resource); {
		case nested:
			for _, element := range values.Blocks(key) {
				found = append(found, secrets(block.Schema, element)...)
			}
		case s.Sensitive && s.Type == schema.TypeString:
			found = append(found, values.String(key))
		case s.Sensitive:
			found = append(found, values.Strings(key)...)
		}
	}
	return found
}
