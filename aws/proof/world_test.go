package proof_test

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	// transition is short, since each poll of a longer one only repeats the last.
	transition = 1200 * time.Millisecond
	settleTime = 10 * transition

	account  = simulator.DefaultAccount
	logGroup = "logs"
	// extraSecurityGroup stands in designs for the id that AWS gives a second security group.
	extraSecurityGroup = "sg-extra"
)

// policy is what IAM lets the provider do.
type policy struct {
	name         string
	denyListings bool
}

var policies = []policy{{"listings allowed", false}, {"listings denied", true}}

// world is an account that holds the objects which designs refer to, and a working directory.
type world struct {
	t       acctest.TB
	tf      *acctest.Terraform
	wire    *wire
	api     *elasticache.ElastiCache
	region  simulator.Region
	extraID string
}

func newWorld(t acctest.TB, p policy, readings doubt.Readings) *world {
	sim := simulator.New(simulator.Options{Transition: transition, Readings: readings})
	w := &world{t: t, tf: acctest.New(t, sim), wire: &wire{sim: sim}, region: sim.Region(acctest.Region)}
	session := w.tf.Session(acctest.Region)
	w.tf.Transport, w.api = w.wire, elasticache.New(session)
	w.api.Handlers.Retry.PushBack(askAgainIfMissing)

	must(cloudwatchlogs.New(session).CreateLogGroup(&cloudwatchlogs.CreateLogGroupInput{LogGroupName: new(logGroup)}))
	w.extraID = *must(ec2.New(session).CreateSecurityGroup(&ec2.CreateSecurityGroupInput{GroupName: new("extra"), Description: new("extra")})).GroupId
	for _, name := range []string{"wide", "other"} {
		must(w.api.CreateCacheSubnetGroup(&elasticache.CreateCacheSubnetGroupInput{
			CacheSubnetGroupName: &name, CacheSubnetGroupDescription: &name, SubnetIds: aws.StringSlice(subnetsOf("abcd")),
		}))
	}
	for _, id := range []string{"readers", "writers"} {
		must(w.api.CreateUserGroup(&elasticache.CreateUserGroupInput{UserGroupId: &id, Engine: new("redis"), UserIds: []*string{new("default")}}))
	}
	time.Sleep(settleTime)
	sim.DenyListings(p.denyListings)
	return w
}

// askAgainIfMissing allows for the readings under which a Describe misses a new object. The world
// describes only what it knows to exist.
func askAgainIfMissing(r *request.Request) {
	if strings.HasPrefix(r.Operation.Name, "Describe") && r.HTTPResponse.StatusCode == http.StatusNotFound {
		time.Sleep(2 * time.Second)
		r.Retryable = new(true)
	}
}

// configure returns a design as HCL, after making the custom parameter group that it names.
func (w *world) configure(d design) string {
	for _, r := range d.resources() {
		if name := flatten(r.arguments["parameter_group_name"]); strings.HasPrefix(name, "custom") {
			w.ensureParameterGroup(name, release{flatten(r.arguments["engine"]), flatten(r.arguments["engine_version"])}.family())
		}
	}
	return strings.ReplaceAll(render(d.resources()), extraSecurityGroup, w.extraID)
}

func (w *world) ensureParameterGroup(name, family string) {
	if _, exists := w.region.Inspect("parametergroup", name); exists {
		return
	}
	must(w.api.CreateCacheParameterGroup(&elasticache.CreateCacheParameterGroupInput{
		CacheParameterGroupName: &name, CacheParameterGroupFamily: &family, Description: &name,
	}))
	time.Sleep(settleTime) // a new group may not be found at once
	if strings.HasSuffix(name, "cluster-on") {
		must(w.api.ModifyCacheParameterGroup(&elasticache.ModifyCacheParameterGroupInput{
			CacheParameterGroupName: &name,
			ParameterNameValues:     []*elasticache.ParameterNameValue{{ParameterName: new("cluster-enabled"), ParameterValue: new("yes")}},
		}))
		time.Sleep(settleTime) // nor may its parameters
	}
}

// wantHolds checks that AWS has settled on a design, and returns what it saw.
func (w *world) wantHolds(d design) map[string]facts {
	w.t.Helper()
	live := w.observe(d.resources())
	for _, r := range d.resources() {
		f, exists := live[r.address()]
		if !exists {
			w.t.Fatalf("%s does not exist", r.address())
		}
		for name, configured := range r.arguments {
			want := strings.ReplaceAll(flatten(configured), extraSecurityGroup, w.extraID)
			if actual, readable := f.values[name]; readable && flatten(actual) != want {
				w.t.Fatalf("%s: %s is %q in AWS, want %q", r.address(), name, flatten(actual), want)
			}
		}
		if f.uneven {
			w.t.Fatalf("%s: the shards differ in size", r.address())
		}
		if f.queued && flatten(r.arguments["apply_immediately"]) == "true" {
			w.t.Fatalf("%s: a change is still queued", r.address())
		}
		if r.typeName == groupType && len(f.Secrets) > 1 {
			f.Secrets = f.Secrets[1:] // By default a rotation leaves the earlier token valid.
		}
		want := secretsIn(r.arguments)
		isLeftOpen := len(want) > 0 && f.Passwordless
		if flatten(f.Secrets) != flatten(want) || isLeftOpen {
			w.t.Fatalf("%s accepts %q (or no secret: %t), want only %q", r.address(), f.Secrets, f.Passwordless, want)
		}
	}
	return live
}

// wantKept checks that no object was made anew, other than those that had to be.
func (w *world) wantKept(before, after map[string]facts, replaced []string) {
	w.t.Helper()
	for address, was := range before {
		if is, exists := after[address]; exists && (is.Serial != was.Serial) != slices.Contains(replaced, address) {
			w.t.Fatalf("%s went from serial %d to %d; those to replace were %v", address, was.Serial, is.Serial, replaced)
		}
	}
}

// wantGone checks that what the later design dropped no longer exists. Either design may be nil.
func (w *world) wantGone(earlier, later design) {
	w.t.Helper()
	for address := range w.observe(resourcesOf(earlier)) {
		if !slices.ContainsFunc(resourcesOf(later), func(r resource) bool { return r.address() == address }) {
			w.t.Fatalf("%s still exists", address)
		}
	}
}
