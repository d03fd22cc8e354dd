package conn

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	stsv2 "github.com/aws/aws-sdk-go-v2/service/sts"
)

// Endpoints are the URLs of the provider's endpoints block; "" is unset.
type Endpoints struct {
	ElastiCache, EC2, Logs, STS, SSO string
}

type service struct {
	id         string // names the service in AWS_ENDPOINT_URL_* and in shared config
	hostPrefix string
	timeout    time.Duration // for one attempt
	configured func(Endpoints) string
}

var (
	elastiCacheService = service{"ElastiCache", "elasticache", time.Minute, func(e Endpoints) string { return e.ElastiCache }}
	ec2Service         = service{"EC2", "ec2", time.Minute, func(e Endpoints) string { return e.EC2 }}
	logsService        = service{"CloudWatch Logs", "logs", time.Minute, func(e Endpoints) string { return e.Logs }}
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
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return "", errors.New("not an http or https URL")
	}
	return strings.TrimRight(u.String(), "/"), nil
}

// address is the URL of a service in a region.
func (s *Session) address(svc service, region string) (string, error) {
	custom := s.customAddress(svc)
	if custom == "" {
		return s.standardAddress(svc, region)
	}
	address, err := ParseEndpoint(custom)
	if err != nil {
		return "", fmt.Errorf("the endpoint set for %s in the environment or the AWS profile is %w", svc.id, err)
	}
	return address, nil
}

// customAddress follows the order of the AWS SDKs: the provider block, the
// service's variable, AWS_ENDPOINT_URL, the profile's services section, and last
// the profile's endpoint_url.
func (s *Session) customAddress(svc service) string {
	if address := svc.configured(s.config.Endpoints); address != "" {
		return address
	}
	ctx := context.Background() // the sources are in memory already
	if ignore, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, s.resolved.ConfigSources); ignore {
		return ""
	}
	for _, source := range s.resolved.ConfigSources {
		if _, shared := source.(config.SharedConfig); shared && os.Getenv("AWS_ENDPOINT_URL") != "" {
			break
		}
		if source, ok := source.(interface {
			GetServiceBaseEndpoint(context.Context, string) (string, bool, error)
		}); ok {
			if address, found, _ := source.GetServiceBaseEndpoint(ctx, svc.id); found {
				return address
			}
		}
	}
	return awsv2.ToString(s.resolved.BaseEndpoint)
}

// standardAddress borrows the endpoint rules of the maintained STS client,
// which knows the partitions that came after aws-sdk-go was frozen. All four
// services name their hosts alike, down to GovCloud's lack of a -fips suffix.
func (s *Session) standardAddress(svc service, region string) (string, error) {
	options := stsv2.NewFromConfig(s.resolved).Options()
	resolved, err := options.EndpointResolverV2.ResolveEndpoint(context.Background(), stsv2.EndpointParameters{
		Region:       &region,
		UseFIPS:      new(options.EndpointOptions.UseFIPSEndpoint == awsv2.FIPSEndpointStateEnabled),
		UseDualStack: new(options.EndpointOptions.UseDualStackEndpoint == awsv2.DualStackEndpointStateEnabled),
	})
	if err != nil {
		return "", fmt.Errorf("finding the %s endpoint of %s: %w", svc.id, region, err)
	}
	return "https://" + svc.hostPrefix + strings.TrimPrefix(resolved.URI.Host, stsService.hostPrefix), nil
}
