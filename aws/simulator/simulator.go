// Package simulator is a local stand-in for ElastiCache and the services around it. It speaks the real wire
// protocols and is as harsh as the service. It starts no goroutines: state advances from the clock on each call,
// so it also runs on the virtual clock of testing/synctest.
package simulator

import (
	"cmp"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
	"terraform-provider-elasticache/aws/simulator/internal/ec2"
	"terraform-provider-elasticache/aws/simulator/internal/elasticache"
	"terraform-provider-elasticache/aws/simulator/internal/kms"
	"terraform-provider-elasticache/aws/simulator/internal/logs"
	"terraform-provider-elasticache/aws/simulator/internal/sts"
	"terraform-provider-elasticache/aws/simulator/internal/tagging"
)

// DefaultAccount owns every call whose access key does not hold another 12-digit account id.
const DefaultAccount = "123456789012"

// Options configures a Simulator. With the zero value, a change is complete by the next call.
type Options struct {
	// Transition is how long a state change takes. Members lag their group by a fraction of it.
	Transition time.Duration
	// Latency delays each reply.
	Latency time.Duration
	// Rate is how many calls a second are served before the rest are throttled; 0 is no limit.
	Rate float64
	// Quotas replaces those of the service's default quotas that it sets.
	Quotas Quotas
	// Readings chooses how the simulator behaves where AWS's behaviour is not confirmed.
	Readings doubt.Readings
	// Account takes the place of DefaultAccount. It has 12 digits.
	Account string
	// NetworkSeed, unless 0, gives each region's default network random ids, and only the zones a, c and d.
	NetworkSeed uint64
	// NoControls leaves out /_sim/, as AWS does.
	NoControls bool
	// MaxCalls, unless 0, is how many of the latest calls the call log keeps.
	MaxCalls int
	// EC2Endpoint, unless empty, is the URL of another EC2, at which ElastiCache also looks for subnets and security groups.
	EC2Endpoint string
}

// Quotas holds the limits of each region; a zero field means the service's default.
type Quotas = elasticache.Quotas

// Simulator is an http.Handler that serves every account and region. It is safe for concurrent use.
type Simulator struct {
	options Options
	limiter *rate.Limiter

	mu        sync.Mutex
	clock     cloud.Clock
	regions   map[regionKey]*region
	accounts  map[string]*elasticache.Account
	calls     []Call
	requests  int
	hindrance hindrance
	judge     *doubt.Judge
}

// New returns a simulator in which each region holds only its defaults.
func New(options Options) *Simulator {
	options.Account = cmp.Or(options.Account, DefaultAccount)
	s := &Simulator{options: options, regions: map[regionKey]*region{}, accounts: map[string]*elasticache.Account{}}
	s.judge = doubt.NewJudge(options.Readings)
	if options.Rate > 0 {
		s.limiter = rate.NewLimiter(rate.Limit(options.Rate), max(1, int(options.Rate)))
	}
	return s
}

// protocols has a row for each service, under the name that its requests are signed with; so has openRegion.
var protocols = map[string]api.Protocol{
	"elasticache": elasticache.Protocol,
	"ec2":         ec2.Protocol,
	"kms":         kms.Protocol,
	"logs":        logs.Protocol,
	"sts":         sts.Protocol,
	"tagging":     tagging.Protocol,
}

type regionKey struct{ account, name string }

type region struct {
	caches   *elasticache.Service
	services map[string]api.Actions
	past     past
	network  *cloud.Network
	// borrowed holds the ids in network that come from Options.EC2Endpoint.
	borrowed map[string]bool
}

func (s *Simulator) region(key regionKey) *region {
	if s.accounts[key.account] == nil {
		s.accounts[key.account] = s.newAccount()
	}
	if s.regions[key] == nil {
		s.regions[key] = s.openRegion(key, s.accounts[key.account])
	}
	return s.regions[key]
}

func (s *Simulator) newAccount() *elasticache.Account {
	return elasticache.NewAccount(s.options.Quotas)
}

func (s *Simulator) openRegion(key regionKey, account *elasticache.Account) *region {
	shared := &cloud.Region{
		Account:    key.account,
		Partition:  cloud.Partition(key.name),
		Name:       key.name,
		Clock:      &s.clock,
		Transition: s.options.Transition,
		Network:    cloud.NewNetwork(key.name, s.options.NetworkSeed),
		Tags:       cloud.NewTagIndex(&s.clock),
		Judge:      s.judge,
	}
	network := ec2.Open(shared)
	caches := account.Open(shared)
	return &region{
		caches: caches,
		services: map[string]api.Actions{
			"elasticache": network.Linger(caches.Actions()),
			"ec2":         network.Actions(),
			"kms":         kms.Open(shared),
			"logs":        logs.Open(shared),
			"sts":         sts.Open(shared),
			"tagging":     tagging.Open(shared),
		},
		past:     past{answers: map[string]answers{}},
		network:  shared.Network,
		borrowed: map[string]bool{},
	}
}

// Reset drops every object, fault and logged call, as a restart would. The clock keeps its time.
func (s *Simulator) Reset() {
	defer s.lock()()
	clear(s.regions)
	clear(s.accounts)
	s.calls = nil
	s.hindrance = hindrance{hook: s.hindrance.hook}
	s.judge = doubt.NewJudge(s.options.Readings)
}

// ResetAccount drops the objects of one account, in all regions. Changes still under way run out on the dropped objects.
func (s *Simulator) ResetAccount(account string) {
	defer s.lock()()
	maps.DeleteFunc(s.regions, func(key regionKey, _ *region) bool { return key.account == account })
	delete(s.accounts, account)
}

// lock takes the simulator's one lock and brings the state up to date. It returns the unlock.
func (s *Simulator) lock() func() {
	s.mu.Lock()
	s.clock.CatchUp()
	return s.mu.Unlock
}

// Advance moves the simulator's clock ahead, completing whatever falls due.
func (s *Simulator) Advance(d time.Duration) {
	defer s.lock()()
	s.clock.Skip(max(d, 0))
}

// Settle advances the clock until every change under way is complete. Changes queued for a window stay queued.
func (s *Simulator) Settle() {
	const longestChain = 5
	s.Advance(longestChain * s.options.Transition)
}

// Consulted returns the readings that have decided an answer so far.
func (s *Simulator) Consulted() doubt.Readings {
	defer s.lock()()
	return s.judge.Consulted()
}
