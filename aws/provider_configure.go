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
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/tags"
)

// configure signs in as the provider block says.
func configure(
	ctx context.Context, block resource.Values, opts Options, terraformVersion string, types map[string]*resource.Type,
) (*resource.Meta, diag.Diagnostics) {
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
	return &resource.Meta{Session: session, Tags: expandTags(block), Types: types}, diags
}

// warnings names the settings that a user relies on and that will not act.
func warnings(block resource.Values) diag.Diagnostics {
	var diags diag.Diagnostics
	warn := func(summary, detail string) {
		diags = append(diags, diag.Diagnostic{Severity: diag.Warning, Summary: summary, Detail: detail})
	}
	compliance := cmp.Or(tagPolicy.In(block), os.Getenv("TF_AWS_TAG_POLICY_COMPLIANCE"), "disabled")
	if !strings.EqualFold(compliance, "disabled") {
		warn("tag_policy_compliance is not implemented",
			"This provider does not check its resources against your organization's tag policies, so a missing required tag will not show in a plan.")
	}
	if retryBudget.In(block) > 0 {
		warn("token_bucket_rate_limiter_capacity is not implemented",
			"This provider keeps no budget of retries. It slows all calls down together when AWS throttles, and max_retries limits each call.")
	}
	if chain := roles.In(block); namesNoRole(chain) {
		if chain[0].Known(roleARN) {
			warn("assume_role has no role_arn", "No role is assumed: the provider works with its base credentials.")
		} else {
			warn("The role_arn of assume_role is not known yet",
				"This plan reads AWS with the base credentials. The role is assumed during the apply.")
		}
	}
	return diags
}

// namesNoRole spots the lone, empty block with which modules make a role optional.
func namesNoRole(chain []resource.Values) bool {
	return len(chain) == 1 && roleARN.In(chain[0]) == ""
}

func expandConnection(block resource.Values) (conn.Config, error) {
	var problems []error
	note := func(err error) { problems = append(problems, err) }

	base := awsbase.Config{
		Region:                         strings.ToLower(region.In(block)),
		StsRegion:                      strings.ToLower(stsRegion.In(block)),
		AccessKey:                      accessKey.In(block),
		SecretKey:                      secretKey.In(block),
		Token:                          sessionToken.In(block),
		Profile:                        profile.In(block),
		SharedConfigFiles:              nonBlank(configFiles.In(block)),
		SharedCredentialsFiles:         nonBlank(credentialsFiles.In(block)),
		AssumeRole:                     expandRoles(roles.In(block)),
		EC2MetadataServiceEndpoint:     metadataEndpoint.In(block),
		EC2MetadataServiceEndpointMode: metadataMode.In(block),
		SkipCredsValidation:            skipCredentialsCheck.In(block),
		SkipRequestingAccountId:        skipAccountID.In(block),
		UseDualStackEndpoint:           useDualStack.In(block),
		UseFIPSEndpoint:                useFIPS.In(block),
		CustomCABundle:                 caBundle.In(block),
		Insecure:                       insecure.In(block),
		NoProxy:                        noProxy.In(block),
		HTTPProxyMode:                  awsbase.HTTPProxyModeLegacy,
		MaxRetries:                     maxRetries.In(block),
		UserAgent:                      useragent.FromSlice(nonBlank(userAgent.In(block))),
	}
	isHalfAKey := (base.AccessKey == "") != (base.SecretKey == "")
	isLoneToken := base.Token != "" && base.AccessKey == ""
	if isHalfAKey || isLoneToken {
		note(errors.New("access_key and secret_key must be set together, and token needs both"))
	}
	var err error
	base.AllowedAccountIds, err = expandAccounts(block, allowedAccounts)
	note(err)
	base.ForbiddenAccountIds, err = expandAccounts(block, forbiddenAccounts)
	note(err)
	base.AssumeRoleWithWebIdentity, err = expandWebIdentity(webIdentity.In(block))
	note(err)
	base.HTTPProxy, err = expandProxy(block, httpProxy)
	note(err)
	base.HTTPSProxy, err = expandProxy(block, httpsProxy)
	note(err)
	base.EC2MetadataServiceEnableState, err = expandMetadataCheck(skipMetadata.In(block))
	note(err)
	if mode := retryMode.In(block); mode != "" {
		if base.RetryMode, err = awsv2.ParseRetryMode(strings.ToLower(mode)); err != nil {
			note(fmt.Errorf("retry_mode must be standard or adaptive, not %q", mode))
		}
	}
	endpoints, err := expandEndpoints(endpointBlocks.In(block))
	note(err)
	if os.Getenv("AWS_ENDPOINT_URL_STS") == "" {
		// hashicorp/aws still reads these two older names.
		endpoints.STS = cmp.Or(endpoints.STS, os.Getenv("TF_AWS_STS_ENDPOINT"), os.Getenv("AWS_STS_ENDPOINT"))
	}
	return conn.Config{
		Base:                 base,
		Endpoints:            endpoints,
		SkipRegionValidation: skipRegionValidation.In(block),
	}, resource.Join(problems...)
}

// expandAccounts takes ids as the console shows them too: 1234-5678-9012.
// Reading one wrongly, or a list of blanks as no list, would switch a guard off.
func expandAccounts(block resource.Values, list *resource.Strings) ([]string, error) {
	ids := nonBlank(list.In(block))
	hasOnlyBlanks := len(ids) == 0 && block.Has(list) && block.Known(list)
	if hasOnlyBlanks && list == allowedAccounts {
		return nil, fmt.Errorf("%s holds only empty values", list.Name)
	}
	for i, id := range ids {
		id = strings.ReplaceAll(id, "-", "")
		// An id written as a number has lost its leading zeros.
		ids[i] = strings.Repeat("0", max(12-len(id), 0)) + id
	}
	return ids, nil
}

func expandRoles(blocks []resource.Values) []awsbase.AssumeRole {
	if namesNoRole(blocks) {
		return nil
	}
	var chain []awsbase.AssumeRole
	for _, block := range blocks {
		chain = append(chain, awsbase.AssumeRole{
			RoleARN:           roleARN.In(block),
			Duration:          sessionDuration(block),
			ExternalID:        externalID.In(block),
			Policy:            sessionPolicy.In(block),
			PolicyARNs:        nonBlank(sessionPolicies.In(block)),
			SessionName:       sessionName.In(block),
			SourceIdentity:    sourceIdentity.In(block),
			Tags:              sessionTags.In(block),
			TransitiveTagKeys: nonBlank(transitiveTags.In(block)),
		})
	}
	return chain
}

func expandWebIdentity(blocks []resource.Values) (*awsbase.AssumeRoleWithWebIdentity, error) {
	if len(blocks) == 0 {
		return nil, nil
	}
	block := blocks[0]
	role := &awsbase.AssumeRoleWithWebIdentity{
		RoleARN:              cmp.Or(roleARN.In(block), os.Getenv("AWS_ROLE_ARN")),
		Duration:             sessionDuration(block),
		Policy:               sessionPolicy.In(block),
		PolicyARNs:           nonBlank(sessionPolicies.In(block)),
		SessionName:          sessionName.In(block),
		WebIdentityToken:     webToken.In(block),
		WebIdentityTokenFile: webTokenFile.In(block),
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

func sessionDuration(block resource.Values) time.Duration {
	duration, _ := time.ParseDuration(sessionLength.In(block)) // the schema has checked it; unset is zero
	return duration
}

// expandProxy keeps "" (no proxy) apart from unset (the environment's).
func expandProxy(block resource.Values, argument *resource.String) (*string, error) {
	if block.IsNull(argument) || !block.Known(argument) {
		return nil, nil
	}
	proxy := argument.In(block)
	if proxy != "" && !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	if _, err := url.Parse(proxy); err != nil {
		return nil, fmt.Errorf("%s is not a URL", argument.Name) // err would show its password
	}
	return &proxy, nil
}

func expandMetadataCheck(value string) (imds.ClientEnableState, error) {
	skip, err := strconv.ParseBool(value)
	switch {
	case value == "":
		return imds.ClientDefaultEnableState, nil
	case err != nil:
		return imds.ClientDefaultEnableState, fmt.Errorf("skip_metadata_api_check must be true or false, not %q", value)
	case skip:
		return imds.ClientDisabled, nil
	}
	return imds.ClientEnabled, nil
}

func expandTags(block resource.Values) tags.Config {
	config := tags.Config{
		Default:        map[string]string{},
		IgnoreKeys:     listFromEnv("TF_AWS_IGNORE_TAGS_KEYS"),
		IgnorePrefixes: listFromEnv("TF_AWS_IGNORE_TAGS_KEY_PREFIXES"),
		Unknown:        !block.Known(defaultTagsBlock, ignoredTagsBlock),
	}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if key, ok := strings.CutPrefix(name, "TF_AWS_DEFAULT_TAGS_"); ok && key != "" {
			config.Default[key] = value
		}
	}
	for _, defaults := range defaultTagsBlock.In(block) {
		maps.Copy(config.Default, defaultTags.In(defaults))
	}
	for _, ignore := range ignoredTagsBlock.In(block) {
		config.IgnoreKeys = append(config.IgnoreKeys, nonBlank(ignoredKeys.In(ignore))...)
		config.IgnorePrefixes = append(config.IgnorePrefixes, nonBlank(ignoredPrefixes.In(ignore))...)
	}
	return config
}

func listFromEnv(name string) []string { return nonBlank(strings.Split(os.Getenv(name), ",")) }

func nonBlank(values []string) []string {
	var kept []string
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}
