package aws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
	"github.com/hashicorp/aws-sdk-go-base/v2/useragent"
	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/tags"
)

// configure signs in as the provider block says.
func configure(ctx context.Context, d *schema.ResourceData, opts Options, terraformVersion string) (*lifecycle.Meta, diag.Diagnostics) {
	block := settings{attr.Of(d.GetRawConfig())}
	diags := warnings(block)

	config, err := expandConnection(block)
	if err != nil {
		return nil, append(diags, diag.Diagnostic{Severity: diag.Error, Summary: "Invalid provider block", Detail: err.Error()})
	}
	config.Transport = opts.Transport
	config.Base.UserAgent = append(awsbase.UserAgentProducts{
		{Name: "Terraform", Version: terraformVersion},
		{Name: "terraform-provider-elasticache", Version: opts.Version},
	}, config.Base.UserAgent...)

	session, opened := conn.Open(ctx, config)
	if diags = append(diags, opened...); diags.HasError() {
		return nil, diags
	}
	return &lifecycle.Meta{Session: session, Tags: expandTags(block)}, diags
}

// warnings names the settings that a user relies on and that will not act.
func warnings(block settings) diag.Diagnostics {
	var diags diag.Diagnostics
	warn := func(summary, detail string) {
		diags = append(diags, diag.Diagnostic{Severity: diag.Warning, Summary: summary, Detail: detail})
	}
	if mode := cmp.Or(block.text("tag_policy_compliance"), os.Getenv("TF_AWS_TAG_POLICY_COMPLIANCE")); mode != "" && !strings.EqualFold(mode, "disabled") {
		warn("tag_policy_compliance is not implemented",
			"This provider does not check its resources against your organization's tag policies, so a missing required tag will not show in a plan.")
	}
	if block.Int("token_bucket_rate_limiter_capacity") > 0 {
		warn("token_bucket_rate_limiter_capacity is not implemented",
			"This provider keeps no budget of retries. It slows all calls down together when AWS throttles, and max_retries limits each call.")
	}
	if roles := block.blocks("assume_role"); namesNoRole(roles) {
		if roles[0].Known("role_arn") {
			warn("assume_role has no role_arn", "No role is assumed: the provider works with its base credentials.")
		} else {
			warn("The role_arn of assume_role is not known yet", "This plan reads AWS with the base credentials. The role is assumed during the apply.")
		}
	}
	return diags
}

// namesNoRole spots the lone, empty block with which modules make a role optional.
func namesNoRole(roles []settings) bool {
	return len(roles) == 1 && roles[0].text("role_arn") == ""
}

func expandConnection(block settings) (conn.Config, error) {
	problems := &multierror.Error{ErrorFormat: func(errs []error) string { return errors.Join(errs...).Error() }}
	note := func(err error) { problems = multierror.Append(problems, err) }

	base := awsbase.Config{
		Region:                         strings.ToLower(block.text("region")),
		StsRegion:                      strings.ToLower(block.text("sts_region")),
		AccessKey:                      block.text("access_key"),
		SecretKey:                      block.text("secret_key"),
		Token:                          block.text("token"),
		Profile:                        block.text("profile"),
		SharedConfigFiles:              block.texts("shared_config_files"),
		SharedCredentialsFiles:         block.texts("shared_credentials_files"),
		AssumeRole:                     expandRoles(block.blocks("assume_role")),
		EC2MetadataServiceEndpoint:     block.text("ec2_metadata_service_endpoint"),
		EC2MetadataServiceEndpointMode: block.text("ec2_metadata_service_endpoint_mode"),
		SkipCredsValidation:            block.Bool("skip_credentials_validation"),
		SkipRequestingAccountId:        block.Bool("skip_requesting_account_id"),
		UseDualStackEndpoint:           block.Bool("use_dualstack_endpoint"),
		UseFIPSEndpoint:                block.Bool("use_fips_endpoint"),
		CustomCABundle:                 block.text("custom_ca_bundle"),
		Insecure:                       block.Bool("insecure"),
		NoProxy:                        block.text("no_proxy"),
		HTTPProxyMode:                  awsbase.HTTPProxyModeLegacy,
		MaxRetries:                     block.Int("max_retries"),
		UserAgent:                      useragent.FromSlice(block.texts("user_agent")),
	}
	if (base.AccessKey == "") != (base.SecretKey == "") || (base.Token != "" && base.AccessKey == "") {
		note(errors.New("access_key and secret_key must be set together, and token needs both"))
	}
	var err error
	base.AllowedAccountIds, err = expandAccounts(block, "allowed_account_ids")
	note(err)
	base.ForbiddenAccountIds, err = expandAccounts(block, "forbidden_account_ids")
	note(err)
	base.AssumeRoleWithWebIdentity, err = expandWebIdentity(block.blocks("assume_role_with_web_identity"))
	note(err)
	base.HTTPProxy, err = expandProxy(block, "http_proxy")
	note(err)
	base.HTTPSProxy, err = expandProxy(block, "https_proxy")
	note(err)
	base.EC2MetadataServiceEnableState, err = expandMetadataCheck(block.text("skip_metadata_api_check"))
	note(err)
	if mode := block.text("retry_mode"); mode != "" {
		if base.RetryMode, err = awsv2.ParseRetryMode(strings.ToLower(mode)); err != nil {
			note(fmt.Errorf("retry_mode must be standard or adaptive, not %q", mode))
		}
	}
	endpoints, err := expandEndpoints(block.blocks("endpoints"))
	note(err)
	if os.Getenv("AWS_ENDPOINT_URL_STS") == "" {
		// hashicorp/aws still reads these two older names.
		endpoints.STS = cmp.Or(endpoints.STS, os.Getenv("TF_AWS_STS_ENDPOINT"), os.Getenv("AWS_STS_ENDPOINT"))
	}
	return conn.Config{Base: base, Endpoints: endpoints, SkipRegionValidation: block.Bool("skip_region_validation")}, problems.ErrorOrNil()
}

// expandAccounts takes ids as the console shows them too: 1234-5678-9012.
// Reading one wrongly, or a list of blanks as no list, would switch a guard off.
func expandAccounts(block settings, name string) ([]string, error) {
	ids := block.texts(name)
	if name == "allowed_account_ids" && len(ids) == 0 && block.Has(name) && block.Known(name) {
		return nil, fmt.Errorf("%s holds only empty values", name)
	}
	for i, id := range ids {
		id = strings.ReplaceAll(id, "-", "")
		// An id written as a number has lost its leading zeros.
		ids[i] = strings.Repeat("0", max(12-len(id), 0)) + id
	}
	return ids, nil
}

func expandRoles(blocks []settings) []awsbase.AssumeRole {
	if namesNoRole(blocks) {
		return nil
	}
	var roles []awsbase.AssumeRole
	for _, block := range blocks {
		roles = append(roles, awsbase.AssumeRole{
			RoleARN:           block.text("role_arn"),
			Duration:          sessionDuration(block),
			ExternalID:        block.text("external_id"),
			Policy:            block.text("policy"),
			PolicyARNs:        block.texts("policy_arns"),
			SessionName:       block.text("session_name"),
			SourceIdentity:    block.text("source_identity"),
			Tags:              block.Map("tags"),
			TransitiveTagKeys: block.texts("transitive_tag_keys"),
		})
	}
	return roles
}

func expandWebIdentity(blocks []settings) (*awsbase.AssumeRoleWithWebIdentity, error) {
	if len(blocks) == 0 {
		return nil, nil
	}
	block := blocks[0]
	role := &awsbase.AssumeRoleWithWebIdentity{
		RoleARN:              cmp.Or(block.text("role_arn"), os.Getenv("AWS_ROLE_ARN")),
		Duration:             sessionDuration(block),
		Policy:               block.text("policy"),
		PolicyARNs:           block.texts("policy_arns"),
		SessionName:          block.text("session_name"),
		WebIdentityToken:     block.text("web_identity_token"),
		WebIdentityTokenFile: block.text("web_identity_token_file"),
	}
	if !role.HasValidTokenSource() {
		role.WebIdentityToken, role.WebIdentityTokenFile = os.Getenv("TF_AWS_WEB_IDENTITY_TOKEN"), os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE")
	} else if role.WebIdentityToken != "" && role.WebIdentityTokenFile != "" {
		return nil, errors.New("assume_role_with_web_identity takes web_identity_token or web_identity_token_file, not both")
	}
	if role.RoleARN == "" || !role.HasValidTokenSource() {
		return nil, errors.New("assume_role_with_web_identity needs role_arn, and web_identity_token or web_identity_token_file")
	}
	return role, nil
}

func sessionDuration(block settings) time.Duration {
	duration, _ := time.ParseDuration(block.text("duration")) // the schema has checked it; unset is zero
	return duration
}

// expandProxy keeps "" (no proxy) apart from unset (the environment's).
func expandProxy(block settings, name string) (*string, error) {
	if block.Value(name).IsNull() || !block.Known(name) {
		return nil, nil
	}
	proxy := block.text(name)
	if proxy != "" && !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	if _, err := url.Parse(proxy); err != nil {
		return nil, fmt.Errorf("%s is not a URL", name) // err would show its password
	}
	return &proxy, nil
}

func expandMetadataCheck(text string) (imds.ClientEnableState, error) {
	skip, err := strconv.ParseBool(text)
	switch {
	case text == "":
		return imds.ClientDefaultEnableState, nil
	case err != nil:
		return imds.ClientDefaultEnableState, fmt.Errorf("skip_metadata_api_check must be true or false, not %q", text)
	case skip:
		return imds.ClientDisabled, nil
	}
	return imds.ClientEnabled, nil
}

func expandTags(block settings) tags.Config {
	config := tags.Config{
		Default:        map[string]string{},
		IgnoreKeys:     listFromEnv("TF_AWS_IGNORE_TAGS_KEYS"),
		IgnorePrefixes: listFromEnv("TF_AWS_IGNORE_TAGS_KEY_PREFIXES"),
		Unknown:        !block.Known("default_tags", "ignore_tags"),
	}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if key, ok := strings.CutPrefix(name, "TF_AWS_DEFAULT_TAGS_"); ok && key != "" {
			config.Default[key] = value
		}
	}
	for _, defaults := range block.blocks("default_tags") {
		maps.Copy(config.Default, defaults.Map("tags"))
	}
	for _, ignore := range block.blocks("ignore_tags") {
		config.IgnoreKeys = append(config.IgnoreKeys, ignore.texts("keys")...)
		config.IgnorePrefixes = append(config.IgnorePrefixes, ignore.texts("key_prefixes")...)
	}
	return config
}

func listFromEnv(name string) []string { return nonBlank(strings.Split(os.Getenv(name), ",")) }
