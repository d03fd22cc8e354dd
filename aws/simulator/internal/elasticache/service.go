// Package elasticache simulates the ElastiCache control plane.
package elasticache

import (
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// Protocol is the wire format of ElastiCache.
var Protocol = api.Query{Version: "2015-02-02", Namespace: "http://elasticache.amazonaws.com/doc/2015-02-02/"}

// Quotas holds the limits of each region; a zero field means the service's default.
type Quotas struct {
	Nodes, NodesPerGroup, ParameterGroups, SubnetGroups, Users, UserGroups, UsersPerGroup, ServerlessCaches int
}

// Hidden is what the API does not tell about an object.
type Hidden struct {
	// Serial differs between two objects that had the same id one after the other.
	Serial int
	// Secrets are the auth tokens that a cache accepts, oldest first, or a user's passwords.
	Secrets []string
	// Passwordless tells whether a client gets in with no secret.
	Passwordless bool
	// RestoredFrom names the snapshot that a cache was seeded from.
	RestoredFrom string
}

// Account holds what spans regions.
type Account struct{}

// Service is ElastiCache in one account and region. It has no actions yet.
type Service struct{}

var errNoCaches = api.Refuse("InvalidAction", "Caches are not simulated yet.")

func NewAccount(Quotas) *Account                    { return &Account{} }
func (*Account) Open(*cloud.Region) *Service        { return &Service{} }
func (*Service) Actions() api.Actions               { return nil }
func (*Service) Failover(string) error              { return errNoCaches }
func (*Service) Backup(string) error                { return errNoCaches }
func (*Service) MaintenanceWindow(string) error     { return errNoCaches }
func (*Service) PatchEngine(_, _ string) error      { return errNoCaches }
func (*Service) FailNextCreate(string)              {}
func (*Service) RollBackNextResize(string)          {}
func (*Service) Inspect(_, _ string) (Hidden, bool) { return Hidden{}, false }
func (*Service) Objects() []string                  { return nil }
