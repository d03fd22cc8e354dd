package acctest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	awssdk "github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	cliTransition = 50 * time.Millisecond
	// foreignRegion stands in for the region of the user's account.
	foreignRegion = "ap-northeast-1"
	// longestOutsideChange bounds the wait for a change that a test makes outside Terraform.
	longestOutsideChange = time.Hour
)

// Account is the AWS account of one acceptance test. The test is not told whether it is real, and has only the
// API to learn about it.
type Account struct {
	T      *testing.T
	Region string

	wire *recorder
}

// openAccount gives the user's account, the server that TEST_SERVER names, or else a simulator that is unlike the usual one.
func openAccount(t *testing.T) *Account {
	if RealAWS() {
		region := awssdk.StringValue(sharedSession(t).Config.Region)
		if region == "" {
			t.Fatal("a run on real AWS needs a region, in AWS_REGION or in the profile")
		}
		return &Account{t, region, &recorder{next: http.DefaultTransport}}
	}
	if address := os.Getenv("TEST_SERVER"); address != "" {
		return &Account{t, foreignRegion, &recorder{next: toServer{address, http.DefaultTransport}}}
	}
	return &Account{t, foreignRegion, &recorder{next: serve(t, foreignOptions(t))}}
}

var testSeed = sync.OnceValues(func() (uint64, error) {
	text := strings.TrimSpace(os.Getenv("TEST_SEED"))
	if text == "" {
		return rand.Uint64N(1_000_000), nil //nolint:gosec // it only varies the tests
	}
	return strconv.ParseUint(text, 10, 64)
})

// foreignOptions gives each test a draw of its own from the run's seed.
func foreignOptions(t *testing.T) simulator.Options {
	seed, err := testSeed()
	if err != nil {
		t.Fatalf("TEST_SEED must be a whole number: %v", err)
	}
	own := seed<<32 | uint64(crc32.ChecksumIEEE([]byte(t.Name())))
	readings := doubt.Draw(own)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("TEST_SEED=%d repeats this draw: %s", seed, readings)
		}
	})
	return simulator.Options{
		Transition:  cliTransition,
		Readings:    readings,
		Account:     fmt.Sprintf("%012d", own%1e12),
		NetworkSeed: own,
		NoControls:  true,
	}
}

// serve starts a simulator on loopback, and returns the way to it.
func serve(t *testing.T, options simulator.Options) http.RoundTripper {
	server := httptest.NewServer(simulator.New(options))
	t.Cleanup(server.Close)
	return toServer{server.Listener.Addr().String(), server.Client().Transport}
}

// OtherRegion is for a test that needs two.
func (a *Account) OtherRegion() string {
	usual := "us-west-2"
	if a.Region == usual {
		usual = "us-east-2"
	}
	return cmp.Or(os.Getenv("TEST_OTHER_REGION"), usual)
}

// ElastiCache returns a client for looking and making changes outside Terraform.
func (a *Account) ElastiCache() *elasticache.ElastiCache {
	return elasticache.New(a.session())
}

// session goes where the provider does: aws-sdk-go itself does not read AWS_ENDPOINT_URL. The transport is set
// afterwards, since the SDK refuses one of ours beside a CA bundle.
func (a *Account) session() *session.Session {
	return sharedSession(a.T).Copy(&awssdk.Config{
		Region:     &a.Region,
		Endpoint:   new(os.Getenv("AWS_ENDPOINT_URL")),
		HTTPClient: &http.Client{Transport: a.wire},
	})
}

func sharedSession(t *testing.T) *session.Session {
	shared, err := session.NewSessionWithOptions(session.Options{
		Config:            awssdk.Config{HTTPClient: &http.Client{}}, // or a CA bundle would be put in http.DefaultClient
		SharedConfigState: session.SharedConfigEnable,
	})
	if err != nil {
		t.Fatalf("reading the AWS settings: %v", err)
	}
	return shared
}

// Await repeats a try until it returns nil, as for a change outside Terraform to be accepted or to end.
func (a *Account) Await(goal string, try func() error) {
	a.T.Helper()
	ctx, cancel := context.WithTimeout(a.T.Context(), longestOutsideChange)
	defer cancel()
	if err := wait.Retry(ctx, goal, passesWithTime, func(context.Context) error { return try() }); err != nil {
		a.T.Fatal(err)
	}
}

// ErrNotYet is a try's answer while what it waits for has not come.
var ErrNotYet = errors.New("not yet")

func passesWithTime(err error) bool {
	return errors.Is(err, ErrNotYet) || conn.IsCode(err,
		elasticache.ErrCodeInvalidReplicationGroupStateFault,
		elasticache.ErrCodeInvalidCacheClusterStateFault,
		elasticache.ErrCodeReplicationGroupNotFoundFault,
		elasticache.ErrCodeCacheClusterNotFoundFault)
}

// Network is a part of the account's default VPC.
type Network struct {
	// Subnets has one for each of Zones.
	Zones, Subnets [2]string
	SecurityGroup  string
}

// DefaultNetwork looks up the first two zones that have a default subnet.
func (a *Account) DefaultNetwork() (network Network) {
	a.T.Helper()
	api := ec2.New(a.session())
	where := func(name, value string) *ec2.Filter { return &ec2.Filter{Name: &name, Values: []*string{&value}} }
	found, err := api.DescribeSubnets(&ec2.DescribeSubnetsInput{Filters: []*ec2.Filter{where("default-for-az", "true")}})
	if err != nil || len(found.Subnets) < len(network.Subnets) {
		a.T.Fatalf("the tests need a default VPC in %s, with subnets in two zones (%v)", a.Region, err)
	}
	slices.SortFunc(found.Subnets, func(x, y *ec2.Subnet) int { return cmp.Compare(*x.AvailabilityZone, *y.AvailabilityZone) })
	for i, subnet := range found.Subnets[:len(network.Subnets)] {
		network.Zones[i], network.Subnets[i] = *subnet.AvailabilityZone, *subnet.SubnetId
	}
	groups, err := api.DescribeSecurityGroups(&ec2.DescribeSecurityGroupsInput{
		Filters: []*ec2.Filter{where("vpc-id", *found.Subnets[0].VpcId), where("group-name", "default")},
	})
	if err != nil || len(groups.SecurityGroups) == 0 {
		a.T.Fatalf("the default VPC in %s shows no default security group (%v)", a.Region, err)
	}
	network.SecurityGroup = *groups.SecurityGroups[0].GroupId
	return network
}

// TakeWrites returns the actions of the ElastiCache and EC2 writes that were sent since it was last called.
func (a *Account) TakeWrites() []string {
	a.wire.mu.Lock()
	defer a.wire.mu.Unlock()
	writes := a.wire.writes
	a.wire.writes = nil
	return writes
}
