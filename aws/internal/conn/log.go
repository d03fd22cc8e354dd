package conn

import (
	"bytes"
	"io"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const redacted = "***"

var secretParameter = regexp.MustCompile(`(^|\.)(AuthToken|Passwords)(\.|$)`)

// logAttempt writes one line for an attempt. Headers, which hold the
// credentials, and replies are never logged.
func (e *endpoint) logAttempt(r *request.Request) {
	parameters, _ := redactedParameters(r)
	fields := map[string]any{
		"aws_service":    e.service.id,
		"aws_operation":  r.Operation.Name,
		"aws_region":     e.region,
		"aws_host":       r.HTTPRequest.URL.Host,
		"aws_parameters": parameters,
		"aws_request_id": r.RequestID,
		"attempt":        r.RetryCount + 1,
		"http_status":    r.HTTPResponse.StatusCode,
		"duration_ms":    time.Since(r.AttemptTime).Milliseconds(),
	}
	if r.Error != nil {
		fields["error"] = newCallError(r, r.Error).reason()
	}
	tflog.Debug(r.Context(), "AWS call", fields)
}

// redactedParameters returns a request's body fit for a log, and the secrets
// that it took out.
func redactedParameters(r *request.Request) (text string, secrets []string) {
	reader, ok := r.Body.(*bytes.Reader)
	if !ok {
		return "", nil
	}
	body, _ := io.ReadAll(io.NewSectionReader(reader, 0, reader.Size()))
	if r.ClientInfo.JSONVersion != "" {
		return string(body), nil // CloudWatch Logs or KMS, whose calls hold no secret
	}
	form, _ := url.ParseQuery(string(body))
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(form)) {
		value := form.Get(name)
		if secretParameter.MatchString(name) && value != "" {
			secrets = append(secrets, value)
			value = redacted
		}
		if name == "AccessString" {
			// AWS refuses the ACL rules that set a password, but users do try them.
			for rule := range strings.FieldsSeq(value) {
				if len(rule) > 1 && strings.ContainsAny(rule[:1], "><#!") {
					secrets = append(secrets, rule[1:])
					value = strings.ReplaceAll(value, rule, rule[:1]+redacted)
				}
			}
		}
		pairs = append(pairs, name+"="+value)
	}
	return strings.Join(pairs, " "), secrets
}
