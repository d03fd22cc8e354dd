package aws

import (
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"terraform-provider-elasticache/aws/internal/attr"
)

// providerSchema is the provider block of hashicorp/aws.
func providerSchema() map[string]*schema.Schema {
	const forS3 = "Has no effect: this provider never calls S3."
	allowed := attr.Optional(schema.TypeSet, "The only AWS accounts that the provider may work in.")
	allowed.ConflictsWith = []string{"forbidden_account_ids"}
	forbidden := attr.Optional(schema.TypeSet, "AWS accounts that the provider must not work in.")
	forbidden.ConflictsWith = []string{"allowed_account_ids"}
	maxRetries := attr.Optional(schema.TypeInt, "How many times in all a call is tried when it is throttled or fails in passing. Defaults to `AWS_MAX_ATTEMPTS`, the profile's `max_attempts`, or 25.")
	maxRetries.ValidateFunc = validation.IntAtLeast(0)

	return map[string]*schema.Schema{
		"region":                 attr.Optional(schema.TypeString, "Region of the resources that name none. Defaults to `AWS_REGION`, `AWS_DEFAULT_REGION`, or the profile's region."),
		"skip_region_validation": attr.Optional(schema.TypeBool, "Accept a region that is newer than this provider."),

		"access_key":               attr.Optional(schema.TypeString, "Access key id. Without one, credentials come from the environment, the profile, the container or the instance."),
		"secret_key":               attr.Optional(schema.TypeString, "Secret that goes with `access_key`."),
		"token":                    attr.Optional(schema.TypeString, "Session token that goes with a temporary `access_key`."),
		"profile":                  attr.Optional(schema.TypeString, "Profile in the shared files, which may use SSO, a role or a credential process. Defaults to `AWS_PROFILE`."),
		"shared_config_files":      attr.Optional(schema.TypeList, "Shared config files. Defaults to `AWS_CONFIG_FILE` or `~/.aws/config`."),
		"shared_credentials_files": attr.Optional(schema.TypeList, "Shared credentials files. Defaults to `AWS_SHARED_CREDENTIALS_FILE` or `~/.aws/credentials`."),
		"assume_role":              optionalBlock(schema.TypeList, 0, "Role to assume. Several blocks form a chain, assumed in order.", assumeRoleSchema()),
		"assume_role_with_web_identity": optionalBlock(schema.TypeList, 1,
			"Role to assume with an OpenID Connect token, before any `assume_role`.", webIdentitySchema()),
		"sts_region": attr.Optional(schema.TypeString, "Region for calls to STS. Defaults to `region`."),

		"ec2_metadata_service_endpoint":      attr.Optional(schema.TypeString, "URL of the instance metadata service. Defaults to `AWS_EC2_METADATA_SERVICE_ENDPOINT`."),
		"ec2_metadata_service_endpoint_mode": attr.Optional(schema.TypeString, "`IPv4` or `IPv6`, for the instance metadata service. Defaults to `AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE`."),
		"skip_metadata_api_check":            attr.Optional(schema.TypeString, "`true` keeps the provider from asking the instance metadata service for credentials. Defaults to `AWS_EC2_METADATA_DISABLED`."),

		"allowed_account_ids":         allowed,
		"forbidden_account_ids":       forbidden,
		"skip_credentials_validation": attr.Optional(schema.TypeBool, "With `skip_requesting_account_id`, leaves out the call to STS that checks the credentials and names their account."),
		"skip_requesting_account_id":  attr.Optional(schema.TypeBool, "With `skip_credentials_validation`, leaves the account unknown, unless a list of allowed or forbidden accounts needs it."),

		"endpoints": optionalBlock(schema.TypeSet, 0,
			"URLs that replace the usual ones. They come before `AWS_ENDPOINT_URL_<SERVICE>`, `AWS_ENDPOINT_URL` and the profile's settings.", endpointsSchema()),
		"use_dualstack_endpoint": attr.Optional(schema.TypeBool, "Use endpoints that serve IPv6 as well. Defaults to `AWS_USE_DUALSTACK_ENDPOINT` or the profile's setting."),
		"use_fips_endpoint":      attr.Optional(schema.TypeBool, "Use FIPS endpoints, and fail in a region that has none. Defaults to `AWS_USE_FIPS_ENDPOINT` or the profile's setting."),
		"custom_ca_bundle":       attr.Optional(schema.TypeString, "File of the PEM root certificates to trust. Defaults to `AWS_CA_BUNDLE` or the profile's `ca_bundle`."),
		"insecure":               attr.Optional(schema.TypeBool, "Accept any TLS certificate."),
		"http_proxy":             attr.Optional(schema.TypeString, "Proxy for HTTP requests, and for HTTPS if that has none. Defaults to `HTTP_PROXY`."),
		"https_proxy":            attr.Optional(schema.TypeString, "Proxy for HTTPS requests; `\"\"` means none. Defaults to `HTTPS_PROXY`."),
		"no_proxy":               attr.Optional(schema.TypeString, "Comma-separated hosts, domains and CIDR blocks to reach without a proxy. Defaults to `NO_PROXY`."),
		"user_agent":             attr.Optional(schema.TypeList, "Products to add to the User-Agent header, each like `name/version (comment)`."),

		"max_retries": maxRetries,
		"retry_mode":  attr.Optional(schema.TypeString, "`standard` or `adaptive`, for the calls that sign in. All other calls slow down together when they are throttled."),

		"default_tags": optionalBlock(schema.TypeList, 1, "Tags for every resource.", map[string]*schema.Schema{
			"tags": attr.Optional(schema.TypeMap, "Tags that a resource has unless it sets the key itself. They add to, and override, variables named `TF_AWS_DEFAULT_TAGS_<key>`."),
		}),
		"ignore_tags": optionalBlock(schema.TypeList, 1, "Tags that something else manages, which are neither read nor removed.", map[string]*schema.Schema{
			"keys":         attr.Optional(schema.TypeSet, "Keys to ignore, besides the comma-separated ones in `TF_AWS_IGNORE_TAGS_KEYS`."),
			"key_prefixes": attr.Optional(schema.TypeSet, "Prefixes of keys to ignore, besides the comma-separated ones in `TF_AWS_IGNORE_TAGS_KEY_PREFIXES`."),
		}),

		"tag_policy_compliance":              attr.Optional(schema.TypeString, "Not implemented: any value but `disabled` gives a warning."),
		"token_bucket_rate_limiter_capacity": attr.Optional(schema.TypeInt, "Not implemented: a value gives a warning."),
		"s3_us_east_1_regional_endpoint":     attr.Optional(schema.TypeString, forS3),
		"s3_use_path_style":                  attr.Optional(schema.TypeBool, forS3),
	}
}

// providerMetaSchema is what a module may set in its provider_meta block.
func providerMetaSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"user_agent": attr.Optional(schema.TypeList, "Products to add to the User-Agent header of the module's calls."),
	}
}

func roleSessionSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"role_arn":     attr.Checked(attr.Optional(schema.TypeString, "ARN of the role."), checkRoleARN),
		"duration":     attr.Checked(attr.Optional(schema.TypeString, "How long each set of credentials lasts, from `15m` to `12h`. They are renewed as needed."), checkSessionDuration),
		"session_name": attr.Optional(schema.TypeString, "Name of the role session."),
		"policy":       {Type: schema.TypeString, Optional: true, ValidateFunc: validation.Any(validation.StringIsEmpty, validation.StringIsJSON), Description: "IAM policy, in JSON, that narrows what the session may do."},
		"policy_arns":  attr.Optional(schema.TypeSet, "Managed policies that narrow what the session may do."),
	}
}

func assumeRoleSchema() map[string]*schema.Schema {
	block := roleSessionSchema()
	block["external_id"] = attr.Optional(schema.TypeString, "External id that the role's trust policy asks for.")
	block["source_identity"] = attr.Optional(schema.TypeString, "Source identity to record for the session.")
	block["tags"] = attr.Optional(schema.TypeMap, "Session tags.")
	block["transitive_tag_keys"] = attr.Optional(schema.TypeSet, "Keys of the session tags that pass on to later roles in a chain.")
	return block
}

func webIdentitySchema() map[string]*schema.Schema {
	block := roleSessionSchema()
	block["web_identity_token"] = attr.Optional(schema.TypeString, "The token. Defaults to `TF_AWS_WEB_IDENTITY_TOKEN`.")
	block["web_identity_token_file"] = attr.Optional(schema.TypeString, "File that holds the token, in place of `web_identity_token`. Defaults to `AWS_WEB_IDENTITY_TOKEN_FILE`.")
	return block
}

func checkRoleARN(text string) error {
	if !arn.IsARN(strings.TrimSpace(text)) {
		return fmt.Errorf("%q is not an ARN like arn:aws:iam::123456789012:role/name", text)
	}
	return nil
}

func checkSessionDuration(text string) error {
	if d, err := time.ParseDuration(strings.TrimSpace(text)); err != nil || d < 15*time.Minute || d > 12*time.Hour {
		return fmt.Errorf("%q is not a duration from 15m to 12h", text)
	}
	return nil
}

func optionalBlock(kind schema.ValueType, maxItems int, description string, block map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, MaxItems: maxItems, Description: description, Elem: &schema.Resource{Schema: block}}
}
