package simulator

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// newFor is how long an object counts as just created.
const newFor = time.Minute

// past is what a region remembers so that a read can lag behind the writes.
type past struct {
	writes  int
	answers map[string]answers
	births  []*birth
}

// answers are the replies that one request has had.
type answers struct {
	latest, earlier []byte
	// writes is how many writes came before latest. earlier is from before the last of them.
	writes int
}

// birth is an object that was just created.
type birth struct {
	service, parameter, id, arn string
	time                        time.Time
	// shownBy holds the actions that have already answered with the object.
	shownBy map[string]bool
}

// createdAs gives, for each create, the field of its reply or else of its request that holds the new object's id.
// ElastiCache's reads take the id under the same name.
var createdAs = map[string]string{
	"CreateReplicationGroup":             "ReplicationGroupId",
	"CreateCacheCluster":                 "CacheClusterId",
	"CreateCacheSubnetGroup":             "CacheSubnetGroupName",
	"CreateCacheParameterGroup":          "CacheParameterGroupName",
	"CreateUser":                         "UserId",
	"CreateUserGroup":                    "UserGroupId",
	"CreateSnapshot":                     "SnapshotName",
	"CopySnapshot":                       "SnapshotName",
	"CreateServerlessCache":              "ServerlessCacheName",
	"CreateServerlessCacheSnapshot":      "ServerlessCacheSnapshotName",
	"CopyServerlessCacheSnapshot":        "ServerlessCacheSnapshotName",
	"CreateGlobalReplicationGroup":       "GlobalReplicationGroupId",
	"PurchaseReservedCacheNodesOffering": "ReservedCacheNodeId",
	"CreateVpc":                          "vpcId",
	"CreateSubnet":                       "subnetId",
	"CreateSecurityGroup":                "groupId",
	"AuthorizeSecurityGroupIngress":      "securityGroupRuleId",
	"AuthorizeSecurityGroupEgress":       "securityGroupRuleId",
	"CreateLogGroup":                     "logGroupName",
}

var leafElement = regexp.MustCompile(`<(\w+)>([^<]+)</`)

func firstElement(body []byte, name string) string {
	for _, match := range leafElement.FindAllSubmatch(body, -1) {
		if string(match[1]) == name {
			return string(match[2])
		}
	}
	return ""
}

func (c *Call) signature() string { return c.Service + " " + c.Action + " " + c.Params.Encode() }

// note remembers a call that succeeded.
func (p *past) note(call *Call, body []byte) {
	p.births = slices.DeleteFunc(p.births, func(b *birth) bool { return call.Time.Sub(b.time) > newFor })
	if call.Write {
		p.noteWrite(call, body)
		return
	}
	p.answers[call.signature()] = answers{latest: body, earlier: p.beforeLastWrite(call), writes: p.writes}
	for _, b := range p.births {
		if !b.shownBy[call.Action] && b.isShown(call, body) {
			b.shownBy[call.Action] = true
		}
	}
}

func (p *past) noteWrite(call *Call, body []byte) {
	p.writes++
	field, creates := createdAs[call.Action]
	if !creates {
		return
	}
	b := &birth{
		service:   call.Service,
		parameter: field,
		id:        firstElement(body, field),
		arn:       firstElement(body, "ARN"),
		time:      call.Time,
		shownBy:   map[string]bool{},
	}
	if b.id == "" {
		b.id = call.Params.Get(field)
	}
	p.births = append(p.births, b)
}

// beforeLastWrite returns the last reply that a read got before the most recent write, or nil.
func (p *past) beforeLastWrite(call *Call) []byte {
	known := p.answers[call.signature()]
	if known.writes < p.writes {
		return known.latest
	}
	return known.earlier
}

// asksForNewObject tells whether a read names an object that was just created, and that its action has yet to show.
func (p *past) asksForNewObject(call *Call) bool {
	return slices.ContainsFunc(p.births, func(b *birth) bool {
		return call.Time.Sub(b.time) <= newFor && !b.shownBy[call.Action] && b.isNamedBy(call)
	})
}

func (b *birth) isShown(call *Call, body []byte) bool {
	if call.Service != b.service {
		return false
	}
	if call.Service == "logs" {
		return b.isNamedBy(call) || bytes.Contains(body, []byte(`"`+b.id+`"`))
	}
	return b.isNamedBy(call) || bytes.Contains(body, []byte("<"+b.parameter+">"+b.id+"<"))
}

func (b *birth) isNamedBy(call *Call) bool {
	if call.Service != b.service {
		return false
	}
	if call.Service == "elasticache" { // objects of several kinds may share an id
		byARN := b.arn != "" && call.Params.Get("ResourceName") == b.arn
		return byARN || strings.EqualFold(call.Params.Get(b.parameter), b.id)
	}
	for name := range call.Params {
		value := strings.Trim(call.Params.Get(name), "[]") // a JSON list of one
		if value == b.id || strings.HasSuffix(value, ":"+b.id) {
			return true
		}
	}
	return false
}

// lag answers a read from behind the writes, as a fault of this kind has it. It reports false where that makes no
// difference to the current answer.
func (s *Simulator) lag(kind FaultKind, call *Call, request *api.Request, current answer) (answer, bool) {
	key := regionKey{call.Account, call.Region}
	if kind == Stale {
		old := s.region(key).past.beforeLastWrite(call)
		return answer{body: old}, old != nil && !sameButForRequestID(old, current.body)
	}
	if !s.region(key).past.asksForNewObject(call) {
		return answer{}, false
	}
	// A region in which nothing was ever created gives the service's own way to say so.
	return s.openRegion(key, s.newAccount()).answer(call, request), true
}

var requestIDs = regexp.MustCompile(requestIDPrefix + `\d{12}`)

func sameButForRequestID(a, b []byte) bool {
	return bytes.Equal(requestIDs.ReplaceAll(a, nil), requestIDs.ReplaceAll(b, nil))
}
