package conn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	stsv2 "github.com/aws/aws-sdk-go-v2/service/sts"
)

// Endpoints are the URLs of the provider's endpoints block; "" is unset.
type Endpoints struct {
	ElastiCache, EC2, KMS, Logs, STS, SSO, Tagging string
}

// taggingPatience is short, since reads by ARN can take the place of that service.
const taggingPatience = 3 * time.Second

type service struct {
	id         string // names the service in AWS_ENDPOINT_URL_* and in shared config
	hostPrefix string
	timeout    time.Duration // for one attempt
	configured func(Endpoints) string
}

var (
	elastiCacheService = service{"ElastiCache", "elasticache", time.Minute, func(e Endpoints) string { return e.ElastiCache }}
	ec2Service         = service{"EC2", "ec2", time.Minute, func(e Endpoints) string { return e.EC2 }}
	kmsService         = service{"KMS", "kms", time.Minute, func(e Endpoints) string { return e.KMS }}
	logsService        = service{"CloudWatch Logs", "logs", time.Minute, func(e Endpoints) string { return e.Logs }}
	taggingService     = service{"Resource Groups Tagging API", "tagging", taggingPatience, func(e Endpoints) string { return e.Tagging }}
	stsService         = service{"STS", "sts", connectTimeout, func(e Endpoints) string { return e.STS }}
)

// ParseEndpoint cleans up an endpoint URL; a bare host means HTTPS. The error
// leaves the text out, because a URL can hold a password.
func ParseEndpoint(text string) (string, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || !slices.Contains([]string{"http", "https"}, u.Scheme) {
		return "", errors.New("not an http or https URL")
	}
	return strings.TrimRight(u.String(), "/"), nil
}

// address is the URL of a service in a region.
func (s *Session) address(svc service, region string) (string, error) {
	if custom := svc.configured(s.config.Endpoints); custom != "" {
		return custom, nil
	}
	return s.standardAddress(svc, region)
}

// completeEndpoints fills in what the provider block leaves unset, in the order
// of the AWS SDKs: the service's variable, AWS_ENDPOINT_URL, the profile's
// services section, and last the profile's endpoint_url. It runs before sign-in,
// because the SDK would send a role profile's calls to AWS whatever these say.
func (c *Config) completeEndpoints(ctx context.Context) error {
	env, err := config.NewEnvConfig()
	if err != nil {
		return err
	}
	files, err := c.Base.ResolveSharedConfigFiles()
	if err != nil {
		return err
	}
	if len(files) == 0 {
		files = []string{cmp.Or(env.SharedConfigFile, config.DefaultSharedConfigFilename())}
	}
	credentialFiles, err := c.Base.ResolveSharedCredentialsFiles()
	if err != nil {
		return err
	}
	if len(credentialFiles) == 0 {
		credentialFiles = []string{cmp.Or(env.SharedCredentialsFile, config.DefaultSharedCredentialsFilename())}
	}
	// Sign-in reports a profile that is missing or broken.
	profile, _ := config.LoadSharedConfigProfile(ctx, cmp.Or(c.Base.Profile, env.SharedConfigProfile, config.DefaultSharedConfigProfile),
		func(o *config.LoadSharedConfigOptions) { o.ConfigFiles, o.CredentialsFiles = files, credentialFiles })
	ignore, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, []any{env, profile})

	e := &c.Endpoints
	for id, address := range map[string]*string{
		elastiCacheService.id: &e.ElastiCache,
		ec2Service.id:         &e.EC2,
		kmsService.id:         &e.KMS,
		logsService.id:        &e.Logs,
		taggingService.id:     &e.Tagging,
		stsService.id:         &e.STS,
		"SSO":                 &e.SSO,
	} {
		if !ignore {
			fromEnv, _, _ := env.GetServiceBaseEndpoint(ctx, id)
			fromProfile, _, _ := profile.GetServiceBaseEndpoint(ctx, id)
			*address = cmp.Or(*address, fromEnv, env.BaseEndpoint, fromProfile, profile.BaseEndpoint)
		}
		if *address == "" {
			continue
		}
		if *address, err = ParseEndpoint(*address); err != nil {
			return fmt.Errorf("the endpoint set for %s in the environment or the AWS profile is %w", id, err)
		}
	}
	return nil
}

// standardAddress borrows the endpoint rules of the maintained STS client,
// which knows the partitions that came after aws-sdk-go was frozen. The
// services name their hosts alike, but only KMS keeps the -fips suffix in GovCloud.
func (s *Session) standardAddress(svc service, region string) (string, error) {
	options := stsv2.NewFromConfig(s.resolved).Options()
	useFIPS := options.EndpointOptions.UseFIPSEndpoint == awsv2.FIPSEndpointStateEnabled
	resolved, err := options.EndpointResolverV2.ResolveEndpoint(context.Background(), stsv2.EndpointParameters{
		Region:       &region,
		UseFIPS:      &useFIPS,
		UseDualStack: new(options.EndpointOptions.UseDualStackEndpoint == awsv2.DualStackEndpointStateEnabled),
	})
	if err != nil {
		return "", fmt.Errorf("finding the %s endpoint of %s: %w", svc.id, region, err)
	}
	rest := strings.TrimPrefix(resolved.URI.Host, stsService.hostPrefix)
	if useFIPS && svc.id == kmsService.id {
		rest = "-fips" + strings.TrimPrefix(rest, "-fips")
	}
	return "https://" + svc.hostPrefix + rest, nil
}
