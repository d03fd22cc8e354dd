package conn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"os"
	"strings"
	"sync"
	"time"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/sts"
	"github.com/aws/smithy-go"
	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
	basediag "github.com/hashicorp/aws-sdk-go-base/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

const (
	// connectTimeout outlasts one lost DNS query, which costs five seconds.
	connectTimeout = 8 * time.Second
	// idleConnections is well above Terraform's default parallelism of ten.
	idleConnections = 128
)

// Config is the provider block, as far as it concerns reaching AWS.
type Config struct {
	// Base holds credentials, roles, region, proxies, retries and user agent.
	Base      awsbase.Config
	Endpoints Endpoints

	SkipRegionValidation bool
	// Transport, if set, carries every HTTP call, sign-in included. It is for
	// tests, and does its own TLS.
	Transport http.RoundTripper
}

// Open signs in. With static credentials it makes at most one call to AWS.
func Open(ctx context.Context, config Config) (*Session, diag.Diagnostics) {
	for _, region := range []string{config.Base.Region, config.Base.StsRegion} {
		if region == "" {
			continue
		}
		if err := config.checkRegion(region); err != nil {
			return nil, failure("Invalid region", err)
		}
	}
	if err := config.completeEndpoints(ctx); err != nil {
		return nil, failure("Invalid AWS settings", err)
	}
	resolved, diags := signIn(ctx, config)
	if diags.HasError() {
		return nil, diags
	}
	if resolved.Region == "" {
		return nil, append(diags, failure("No region is set",
			errors.New("set region in the provider block, AWS_REGION in the environment, or region in the AWS profile"))...)
	}
	if err := config.checkRegion(resolved.Region); err != nil {
		return nil, append(diags, failure("Invalid region", err)...)
	}
	s := &Session{
		config:    config,
		resolved:  resolved,
		transport: config.Transport,
		partition: PartitionOf(resolved.Region),
		clients:   map[string]*Client{},
	}
	if built, ok := resolved.HTTPClient.(*awshttp.BuildableClient); ok {
		s.transport = serviceTransport(built)
	}
	if diags = append(diags, s.identify(ctx)...); diags.HasError() {
		return nil, diags
	}
	return s, diags
}

// serviceTransport keeps the proxies and certificates that sign-in resolved.
func serviceTransport(built *awshttp.BuildableClient) *http.Transport {
	t := built.GetTransport()
	t.DialContext = (&net.Dialer{Timeout: connectTimeout}).DialContext
	t.TLSHandshakeTimeout = connectTimeout
	t.MaxIdleConns, t.MaxIdleConnsPerHost = 0, idleConnections
	return t
}

func signIn(ctx context.Context, config Config) (awsv2.Config, diag.Diagnostics) {
	base := config.Base
	base.StsEndpoint, base.SsoEndpoint = config.Endpoints.STS, config.Endpoints.SSO
	// identify validates the credentials and learns the account in one call.
	base.SkipCredsValidation = true
	// The library's wire log would hold the credentials that STS returns.
	base.SuppressDebugLog = true
	if config.Transport != nil {
		base.HTTPClient = &http.Client{Transport: config.Transport}
		// The library refuses a CA bundle beside a client that it did not build.
		base.CustomCABundle = ""
		_ = os.Unsetenv("AWS_CA_BUNDLE")
	}

	ctx, stop := cancelWhenUnreachable(ctx)
	defer stop()
	for attempt := 1; ; attempt++ {
		_, resolved, diags := awsbase.GetAwsConfig(ctx, &base)
		if cause := context.Cause(ctx); cause != nil && diags.HasError() {
			return resolved, failure("Cannot sign in to AWS", cause)
		}
		if garbledSignIn(signInError(diags)) && attempt < briefAttempts {
			continue
		}
		// The library gives a throttled sign-in only three tries.
		if !throttledSignIn(diags) || attempt >= cmp.Or(base.MaxRetries, defaultAttempts)/retry.DefaultMaxAttempts {
			return resolved, fromBase(diags)
		}
	}
}

func signInError(diags basediag.Diagnostics) error {
	for _, d := range diags {
		if failed, ok := d.(basediag.DiagnosticWithErr); ok {
			return failed.Err()
		}
	}
	return nil
}

func throttledSignIn(diags basediag.Diagnostics) bool {
	return retry.IsErrorThrottles(retry.DefaultThrottles).IsErrorThrottle(signInError(diags)).Bool()
}

// emptySignIn is what the library says of a reply from STS with status 200 and no credentials. That error has no type.
const emptySignIn = "response did not contain credentials"

func garbledSignIn(err error) bool {
	if err == nil {
		return false
	}
	_, garbled := errors.AsType[*smithy.DeserializationError](err)
	return garbled || strings.Contains(err.Error(), emptySignIn)
}

// cancelWhenUnreachable ends the context once its requests have tried to
// connect for connectTimeout without success; the library would keep trying for
// minutes. A plain deadline would also cut off a credential process that is
// waiting for its user.
func cancelWhenUnreachable(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	var mu sync.Mutex
	var timer *time.Timer
	disarm := func() {
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			timer.Stop()
			timer = nil
		}
	}
	trace := &httptrace.ClientTrace{
		GetConn: func(host string) {
			mu.Lock()
			defer mu.Unlock()
			if timer == nil {
				timer = time.AfterFunc(connectTimeout, func() {
					cancel(fmt.Errorf("cannot reach %s to get credentials: no connection within %s", host, connectTimeout))
				})
			}
		},
		GotConn: func(httptrace.GotConnInfo) { disarm() },
	}
	return httptrace.WithClientTrace(ctx, trace), func() { disarm(); cancel(nil) }
}

// identify learns the account, and refuses one that the provider block rules
// out. A list of accounts is a guard, so the skip flags do not switch it off.
func (s *Session) identify(ctx context.Context) diag.Diagnostics {
	base := &s.config.Base
	guarded := len(base.AllowedAccountIds)+len(base.ForbiddenAccountIds) > 0
	if base.SkipCredsValidation && base.SkipRequestingAccountId && !guarded {
		return nil
	}
	identity, err := s.newSTS(s.Region()).GetCallerIdentityWithContext(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return failure("Cannot confirm the AWS credentials", err)
	}
	s.accountID = aws.StringValue(identity.Account)
	if s.accountID == "" {
		return failure("Cannot confirm the AWS credentials", errors.New("GetCallerIdentity named no account; check that the STS endpoint is right"))
	}
	if base.VerifyAccountIDAllowed(s.accountID) != nil {
		rule := "forbidden_account_ids lists"
		if len(base.AllowedAccountIds) > 0 {
			rule = "allowed_account_ids does not list"
		}
		return failure("AWS account not allowed", fmt.Errorf("the credentials belong to account %s, which %s", s.accountID, rule))
	}
	return nil
}

func (s *Session) newSTS(region string) *sts.STS {
	return sts.New(s.endpoint(stsService, cmp.Or(s.config.Base.StsRegion, region)))
}

func failure(summary string, err error) diag.Diagnostics {
	return diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: err.Error()}}
}

func fromBase(diags basediag.Diagnostics) diag.Diagnostics {
	var out diag.Diagnostics
	for _, d := range diags {
		converted := diag.Diagnostic{Severity: diag.Error, Summary: d.Summary(), Detail: strings.TrimSpace(d.Detail())}
		if d.Severity() == basediag.SeverityWarning {
			converted.Severity = diag.Warning
		}
		if missing, ok := d.(awsbase.NoValidCredentialSourcesError); ok {
			converted.Detail = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, choose a profile, or give credentials in the provider block.\n\n" +
				"The last source tried said: " + missing.Err().Error()
		}
		out = append(out, converted)
	}
	return out
}
