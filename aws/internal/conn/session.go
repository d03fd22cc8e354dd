// Package conn signs in to AWS and hands out API clients for each region.
//
// aws-sdk-go-base resolves the identity, as it does for hashicorp/aws. The
// service calls go through aws-sdk-go clients whose endpoints, pacing, retries,
// errors and logging are set here.
package conn

import (
	"fmt"
	"net/http"
	"regexp"
	"sync"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/aws/aws-sdk-go/service/kms"
	"github.com/aws/aws-sdk-go/service/sts"
	"github.com/hashicorp/aws-sdk-go-base/v2/endpoints"
	"github.com/hashicorp/aws-sdk-go-base/v2/validation"
)

// Session is one signed-in provider configuration.
type Session struct {
	config    Config
	resolved  awsv2.Config
	transport http.RoundTripper
	accountID string
	partition endpoints.Partition

	mu      sync.Mutex
	clients map[string]*Client
}

// Region is the provider's default region.
func (s *Session) Region() string { return s.resolved.Region }

// Client returns the clients of a region; "" is the default region.
func (s *Session) Client(region string) (*Client, error) {
	if region == "" {
		region = s.Region()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c, ok := s.clients[region]; ok {
		return c, nil
	}
	if err := s.config.checkRegion(region); err != nil {
		return nil, err
	}
	if p := PartitionOf(region); p.ID() != s.partition.ID() {
		return nil, fmt.Errorf("region %s is in partition %s, but the provider is signed in to partition %s; use a second provider block for it",
			region, p.ID(), s.partition.ID())
	}
	c := &Client{
		Region:      region,
		AccountID:   s.accountID,
		Partition:   s.partition.ID(),
		DNSSuffix:   s.partition.DNSSuffix(),
		Session:     s,
		elastiCache: sync.OnceValue(func() *elasticache.ElastiCache { return elasticache.New(s.endpoint(elastiCacheService, region)) }),
		ec2:         sync.OnceValue(func() *client.Client { return ec2.New(s.endpoint(ec2Service, region)).Client }),
		kms:         sync.OnceValue(func() *client.Client { return kms.New(s.endpoint(kmsService, region)).Client }),
		logs:        sync.OnceValue(func() *client.Client { return cloudwatchlogs.New(s.endpoint(logsService, region)).Client }),
		sts:         sync.OnceValue(func() *sts.STS { return s.newSTS(region) }),
	}
	c.tagging = sync.OnceValue(func() *Tagging { return s.newTagging(region) })
	s.clients[region] = c
	return c, nil
}

// AccountID is "" when the provider block skips the look-up.
func (s *Session) AccountID() string { return s.accountID }

// Client holds the API clients of one region. Each is built on first use.
type Client struct {
	Region    string
	AccountID string // "" when the provider block skips the look-up
	Partition string
	DNSSuffix string
	Session   *Session

	elastiCache func() *elasticache.ElastiCache
	ec2         func() *client.Client
	kms         func() *client.Client
	logs        func() *client.Client
	sts         func() *sts.STS
	tagging     func() *Tagging
}

// ElastiCache returns the region's ElastiCache client.
func (c *Client) ElastiCache() *elasticache.ElastiCache { return c.elastiCache() }

// EC2 returns the region's EC2 client.
//
// It is no method, and Client has no field of its type, for the sake of the
// binary: the linker keeps every method of a type that reflection could reach
// from an interface value, and EC2's come to 10 MB.
func EC2(c *Client) *ec2.EC2 { return &ec2.EC2{Client: c.ec2()} }

// Logs returns the region's CloudWatch Logs client. Like EC2, it is no method.
func Logs(c *Client) *cloudwatchlogs.CloudWatchLogs {
	return &cloudwatchlogs.CloudWatchLogs{Client: c.logs()}
}

// KMS returns the region's KMS client, bare of the SDK's operations.
func (c *Client) KMS() *client.Client { return c.kms() }

// STS returns the STS client of the region, or of sts_region where that is set.
func (c *Client) STS() *sts.STS { return c.sts() }

// PartitionOf returns the partition of a region. Like the AWS SDKs, it takes a
// name that fits no partition to be in the commercial one.
func PartitionOf(region string) endpoints.Partition {
	all := endpoints.DefaultPartitions()
	p, ok := endpoints.PartitionForRegion(all, region)
	if !ok {
		p, _ = endpoints.PartitionForRegion(all, endpoints.UsEast1RegionID)
	}
	return p
}

// A region becomes part of a host name, so even an unchecked one must be a label.
var regionLabel = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

func (c *Config) checkRegion(region string) error {
	if !regionLabel.MatchString(region) {
		return fmt.Errorf("region %q is not a region name, which is written like us-east-1", region)
	}
	if !c.SkipRegionValidation && validation.SupportedRegion(region) != nil {
		return fmt.Errorf("region %q is not a known AWS region; if it is newer than this provider, set skip_region_validation", region)
	}
	return nil
}
