package aws

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
)

// This file declares the provider block, which is that of hashicorp/aws.

var ofProvider resource.Arguments

func inProvider[A resource.Argument](argument A) A { return resource.Declare(argument, &ofProvider) }

// text drops the spaces and line ends that file() and pasting leave around a value.
func text(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Standard: resource.Trimmed}
}

func textSet(name, doc string) *resource.Strings {
	return &resource.Strings{Name: name, Doc: doc, Standard: resource.Trimmed}
}

func textList(name, doc string) *resource.Strings {
	return &resource.Strings{Name: name, Doc: doc, Standard: resource.Trimmed, Ordered: true}
}

func flag(name, doc string) *resource.Bool { return &resource.Bool{Name: name, Doc: doc} }

// Where, and as whom.
var (
	region = inProvider(text("region",
		"Region of the resources that name none. Defaults to `AWS_REGION`, `AWS_DEFAULT_REGION`, or the profile's region."))
	skipRegionValidation = inProvider(flag("skip_region_validation", "Accept a region that is newer than this provider."))
	stsRegion            = inProvider(text("sts_region", "Region for calls to STS. Defaults to `region`."))

	accessKey = inProvider(text("access_key",
		"Access key id. Without one, credentials come from the environment, the profile, the container or the instance."))
	secretKey    = inProvider(text("secret_key", "Secret that goes with `access_key`."))
	sessionToken = inProvider(text("token", "Session token that goes with a temporary `access_key`."))
	profile      = inProvider(text("profile",
		"Profile in the shared files, which may use SSO, a role or a credential process. Defaults to `AWS_PROFILE`."))
	configFiles = inProvider(textList("shared_config_files",
		"Shared config files. Defaults to `AWS_CONFIG_FILE` or `~/.aws/config`."))
	credentialsFiles = inProvider(textList("shared_credentials_files",
		"Shared credentials files. Defaults to `AWS_SHARED_CREDENTIALS_FILE` or `~/.aws/credentials`."))

	metadataEndpoint = inProvider(text("ec2_metadata_service_endpoint",
		"URL of the instance metadata service. Defaults to `AWS_EC2_METADATA_SERVICE_ENDPOINT`."))
	metadataMode = inProvider(text("ec2_metadata_service_endpoint_mode",
		"`IPv4` or `IPv6`, for the instance metadata service. Defaults to `AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE`."))
	skipMetadata = inProvider(text("skip_metadata_api_check",
		"`true` keeps the provider from asking the instance metadata service for credentials. Defaults to `AWS_EC2_METADATA_DISABLED`."))

	allowedAccounts      = inProvider(textSet("allowed_account_ids", "The only AWS accounts that the provider may work in."))
	forbiddenAccounts    = inProvider(textSet("forbidden_account_ids", "AWS accounts that the provider must not work in."))
	skipCredentialsCheck = inProvider(flag("skip_credentials_validation",
		"With `skip_requesting_account_id`, leaves out the call to STS that checks the credentials and names their account."))
	skipAccountID = inProvider(flag("skip_requesting_account_id",
		"With `skip_credentials_validation`, leaves the account unknown, unless a list of allowed or forbidden accounts needs it."))
)

// Roles.
var (
	roles = inProvider(&resource.Blocks{
		Name:    "assume_role",
		Doc:     "Role to assume. Several blocks form a chain, assumed in order.",
		Ordered: true,
		Fields:  slices.Concat(ofRoleSession, resource.Arguments{externalID, sourceIdentity, sessionTags, transitiveTags}),
	})
	webIdentity = inProvider(&resource.Blocks{
		Name:     "assume_role_with_web_identity",
		Doc:      "Role to assume with an OpenID Connect token, before any `assume_role`.",
		Ordered:  true,
		MaxItems: 1,
		Fields:   slices.Concat(ofRoleSession, resource.Arguments{webToken, webTokenFile}),
	})

	ofRoleSession = resource.Arguments{roleARN, sessionLength, sessionName, sessionPolicy, sessionPolicies}

	roleARN       = &resource.String{Name: "role_arn", Doc: "ARN of the role.", Check: checkRoleARN, Standard: resource.Trimmed}
	sessionLength = &resource.String{
		Name:     "duration",
		Doc:      "How long each set of credentials lasts, from `15m` to `12h`. They are renewed as needed.",
		Check:    checkSessionLength,
		Standard: resource.Trimmed,
	}
	sessionPolicy = &resource.String{
		Name:     "policy",
		Doc:      "IAM policy, in JSON, that narrows what the session may do.",
		Check:    checkJSON,
		Standard: resource.Trimmed,
	}
	sessionName     = text("session_name", "Name of the role session.")
	sessionPolicies = textSet("policy_arns", "Managed policies that narrow what the session may do.")
	externalID      = text("external_id", "External id that the role's trust policy asks for.")
	sourceIdentity  = text("source_identity", "Source identity to record for the session.")
	sessionTags     = &resource.Map{Name: "tags", Doc: "Session tags."}
	transitiveTags  = textSet("transitive_tag_keys",
		"Keys of the session tags that pass on to later roles in a chain.")
	webToken     = text("web_identity_token", "The token. Defaults to `TF_AWS_WEB_IDENTITY_TOKEN`.")
	webTokenFile = text("web_identity_token_file",
		"File that holds the token, in place of `web_identity_token`. Defaults to `AWS_WEB_IDENTITY_TOKEN_FILE`.")
)

// How calls travel.
var (
	endpointBlocks = inProvider(&resource.Blocks{
		Name: "endpoints",
		Doc: "URLs that replace the usual ones. " +
			"They come before `AWS_ENDPOINT_URL_<SERVICE>`, `AWS_ENDPOINT_URL` and the profile's settings. " +
			"The names of all other services that hashicorp/aws takes here are accepted, and have no effect.",
		Fields: endpointArguments(),
	})
	useDualStack = inProvider(flag("use_dualstack_endpoint",
		"Use endpoints that serve IPv6 as well. Defaults to `AWS_USE_DUALSTACK_ENDPOINT` or the profile's setting."))
	useFIPS = inProvider(flag("use_fips_endpoint",
		"Use FIPS endpoints, and fail in a region that has none. Defaults to `AWS_USE_FIPS_ENDPOINT` or the profile's setting."))
	caBundle = inProvider(text("custom_ca_bundle",
		"File of the PEM root certificates to trust. Defaults to `AWS_CA_BUNDLE` or the profile's `ca_bundle`."))
	insecure  = inProvider(flag("insecure", "Accept any TLS certificate."))
	httpProxy = inProvider(text("http_proxy",
		"Proxy for HTTP requests, and for HTTPS if that has none. Defaults to `HTTP_PROXY`."))
	httpsProxy = inProvider(text("https_proxy", "Proxy for HTTPS requests; `\"\"` means none. Defaults to `HTTPS_PROXY`."))
	noProxy    = inProvider(text("no_proxy",
		"Comma-separated hosts, domains and CIDR blocks to reach without a proxy. Defaults to `NO_PROXY`."))
	userAgent = inProvider(textList("user_agent",
		"Products to add to the User-Agent header, each like `name/version (comment)`."))

	maxRetries = inProvider(&resource.Int{
		Name: "max_retries",
		Doc: "How many times in all a call is tried when it is throttled or fails in passing. " +
			"Defaults to `AWS_MAX_ATTEMPTS`, the profile's `max_attempts`, or 25.",
		CheckNumber: resource.AtLeast(0),
	})
	retryMode = inProvider(text("retry_mode",
		"`standard` or `adaptive`, for the calls that sign in. All other calls slow down together when they are throttled."))
)

// Tags.
var (
	defaultTagsBlock = inProvider(&resource.Blocks{
		Name:     "default_tags",
		Doc:      "Tags for every resource.",
		Ordered:  true,
		MaxItems: 1,
		Fields:   resource.Arguments{defaultTags},
	})
	defaultTags = &resource.Map{
		Name: "tags",
		Doc: "Tags that a resource has unless it sets the key itself. " +
			"They add to, and override, variables named `TF_AWS_DEFAULT_TAGS_<key>`.",
	}
	ignoredTagsBlock = inProvider(&resource.Blocks{
		Name:     "ignore_tags",
		Doc:      "Tags that something else manages, which are neither read nor removed.",
		Ordered:  true,
		MaxItems: 1,
		Fields:   resource.Arguments{ignoredKeys, ignoredPrefixes},
	})
	ignoredKeys     = textSet("keys", "Keys to ignore, besides the comma-separated ones in `TF_AWS_IGNORE_TAGS_KEYS`.")
	ignoredPrefixes = textSet("key_prefixes",
		"Prefixes of keys to ignore, besides the comma-separated ones in `TF_AWS_IGNORE_TAGS_KEY_PREFIXES`.")
)

const forS3 = "Has no effect: this provider never calls S3."

// Accepted, so that the block of hashicorp/aws can be used unchanged.
var (
	tagPolicy   = inProvider(text("tag_policy_compliance", "Not implemented: any value but `disabled` gives a warning."))
	retryBudget = inProvider(&resource.Int{Name: "token_bucket_rate_limiter_capacity", Doc: "Not implemented: a value gives a warning."})

	_ = inProvider(text("s3_us_east_1_regional_endpoint", forS3))
	_ = inProvider(flag("s3_use_path_style", forS3))
)

func providerSchema() map[string]*schema.Schema {
	fields := ofProvider.Schemas()
	fields[allowedAccounts.Name].ConflictsWith = []string{forbiddenAccounts.Name}
	fields[forbiddenAccounts.Name].ConflictsWith = []string{allowedAccounts.Name}
	return fields
}

// providerMetaSchema is what a module may set in its provider_meta block.
func providerMetaSchema() map[string]*schema.Schema {
	return resource.Arguments{textList(userAgent.Name, "Products to add to the User-Agent header of the module's calls.")}.Schemas()
}

func checkRoleARN(value string) error {
	if !arn.IsARN(resource.Trimmed(value)) {
		return fmt.Errorf("%q is not an ARN like arn:aws:iam::123456789012:role/name", value)
	}
	return nil
}

func checkSessionLength(value string) error {
	length, err := time.ParseDuration(resource.Trimmed(value))
	if err != nil || length < 15*time.Minute || length > 12*time.Hour {
		return fmt.Errorf("%q is not a duration from 15m to 12h", value)
	}
	return nil
}

func checkJSON(value string) error {
	if !json.Valid([]byte(value)) {
		return errors.New("is not valid JSON")
	}
	return nil
}
