// Package logs simulates the log groups of CloudWatch Logs. It holds no events.
package logs

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

const (
	pageSize          = 50
	maxTags           = 50
	deliveryRetention = 2
	// delaysPerTransition sets how long a new group may be unknown.
	delaysPerTransition = 50
)

var (
	validName  = regexp.MustCompile(`^[.\-_/#A-Za-z0-9]+$`)
	retentions = []int{1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653}
)

// Protocol is the wire format of CloudWatch Logs.
var Protocol = api.JSON{Target: "Logs_20140328"}

type group struct {
	Name        string `json:"logGroupName"`
	WildcardARN string `json:"arn"`
	ARN         string `json:"logGroupArn"`
	Created     int64  `json:"creationTime"`
	Class       string `json:"logGroupClass"`
	Retention   int    `json:"retentionInDays,omitempty"`
	KMSKeyID    string `json:"kmsKeyId,omitempty"`
	Protected   bool   `json:"deletionProtectionEnabled"`

	tags      map[string]string
	knownFrom time.Time
}

type service struct {
	region *cloud.Region
	groups map[string]*group
}

// Open returns the actions of CloudWatch Logs in a region.
func Open(region *cloud.Region) api.Actions {
	s := &service{region, map[string]*group{}}
	return api.Actions{
		"CreateLogGroup":                api.Handle(s.create),
		"DescribeLogGroups":             api.Handle(s.describe),
		"DeleteLogGroup":                onGroup(s, s.delete),
		"PutRetentionPolicy":            onGroup(s, putRetention),
		"DeleteRetentionPolicy":         onGroup(s, s.deleteRetention),
		"AssociateKmsKey":               onGroup(s, associateKey),
		"DisassociateKmsKey":            onGroup(s, s.disassociateKey),
		"PutLogGroupDeletionProtection": onGroup(s, putProtection),
		"ListTagsForResource":           onGroup(s, func(g *group, _ byARN) (any, error) { return map[string]any{"tags": g.tags}, nil }),
		"TagResource":                   onGroup(s, tagGroup),
		"UntagResource":                 onGroup(s, untagGroup),
	}
}

func invalid(format string, args ...any) error {
	return api.Refuse("InvalidParameterException", format, args...)
}

// A call names its group in one of three ways.
type (
	naming interface{ name(arnPrefix string) string }

	byName       struct{ LogGroupName string }
	byARN        struct{ ResourceARN string }
	byIdentifier struct{ LogGroupIdentifier string }
)

func (in byName) name(string) string { return in.LogGroupName }

func (in byIdentifier) name(arnPrefix string) string {
	return strings.TrimPrefix(in.LogGroupIdentifier, arnPrefix)
}

func (in byARN) name(arnPrefix string) string {
	if name, ok := strings.CutPrefix(in.ResourceARN, arnPrefix); ok {
		return name
	}
	return ""
}

func (s *service) arn(name string) string { return s.region.ARN("logs", "log-group:"+name) }

func (s *service) knows(name string) bool {
	g := s.groups[name]
	if g == nil {
		return false
	}
	return !s.region.Clock.Now().Before(g.knownFrom) || s.region.Holds(doubt.LogGroupAtOnce)
}

// onGroup makes an action of a function that works on the group that its input names.
func onGroup[Input naming](s *service, run func(*group, Input) (any, error)) api.Action {
	return api.Handle(func(in *Input) (any, error) {
		name := (*in).name(s.arn(""))
		if !validName.MatchString(name) {
			return nil, invalid("The log group's name or ARN is missing or invalid.")
		}
		if !s.knows(name) {
			return nil, api.Refuse("ResourceNotFoundException", "The specified log group does not exist.")
		}
		return run(s.groups[name], *in)
	})
}

func (s *service) create(in *struct {
	LogGroupName, LogGroupClass, KMSKeyID string
	DeletionProtectionEnabled             bool
	Tags                                  map[string]string
}) (any, error) {
	g := &group{
		Name: in.LogGroupName, ARN: s.arn(in.LogGroupName), WildcardARN: s.arn(in.LogGroupName) + ":*", Created: s.region.Clock.Now().UnixMilli(),
		Class: cmp.Or(in.LogGroupClass, "STANDARD"), Protected: in.DeletionProtectionEnabled, tags: map[string]string{},
	}
	g.knownFrom = s.region.Clock.Now().Add(s.region.Transition / delaysPerTransition)
	switch {
	case len(g.Name) > 512 || !validName.MatchString(g.Name) || strings.HasPrefix(g.Name, "aws/"):
		return nil, invalid("The log group name %q is invalid.", g.Name)
	case !slices.Contains([]string{"STANDARD", "INFREQUENT_ACCESS", "DELIVERY"}, g.Class):
		return nil, invalid("The log group class %q is invalid.", g.Class)
	case in.Tags != nil && len(in.Tags) == 0:
		return nil, invalid("Tags must have at least one entry.")
	case in.Tags != nil && s.region.RefusesCompanionTags():
		return nil, invalid("Tagging on creation is not supported in this region.")
	case s.groups[g.Name] != nil:
		return nil, api.Refuse("ResourceAlreadyExistsException", "The specified log group already exists")
	case g.Class == "DELIVERY":
		g.Retention = deliveryRetention
	}
	err := g.addTags(in.Tags)
	if err == nil && in.KMSKeyID != "" {
		err = g.setKey(in.KMSKeyID)
	}
	if err == nil {
		s.groups[g.Name] = g
	}
	return nil, err
}

func (s *service) describe(in *struct {
	LogGroupNamePrefix, NextToken string
	LogGroupIdentifiers           []string
	Limit                         int
}) (any, error) {
	limit := cmp.Or(in.Limit, pageSize)
	if limit < 1 || limit > pageSize {
		return nil, invalid("The limit must be from 1 to %d.", pageSize)
	}
	out := struct {
		Groups    []*group `json:"logGroups"`
		NextToken string   `json:"nextToken,omitempty"`
	}{Groups: []*group{}}
	for _, name := range slices.Sorted(maps.Keys(s.groups)) {
		named := in.LogGroupIdentifiers == nil || slices.Contains(in.LogGroupIdentifiers, name) || slices.Contains(in.LogGroupIdentifiers, s.arn(name))
		if name < in.NextToken || !named || !strings.HasPrefix(name, in.LogGroupNamePrefix) || !s.knows(name) {
			continue
		}
		if len(out.Groups) == limit {
			out.NextToken = name
			break
		}
		out.Groups = append(out.Groups, s.groups[name])
	}
	return out, nil
}

func (s *service) delete(g *group, _ byName) (any, error) {
	if g.Protected {
		return nil, api.Refuse("ValidationException", "The log group cannot be deleted while deletion protection is enabled.")
	}
	delete(s.groups, g.Name)
	return nil, nil
}

func putRetention(g *group, in struct {
	byName
	RetentionInDays int
}) (any, error) {
	if !slices.Contains(retentions, in.RetentionInDays) {
		return nil, invalid("Invalid retention value. Valid values are: %v", retentions)
	}
	return nil, g.setRetention(in.RetentionInDays)
}

func (s *service) deleteRetention(g *group, _ byName) (any, error) {
	if g.Retention == 0 && s.region.Holds(doubt.LogsUndoRefused) {
		return nil, invalid("The log group has no retention policy.")
	}
	return nil, g.setRetention(0)
}

func (s *service) disassociateKey(g *group, _ byName) (any, error) {
	if g.KMSKeyID == "" && s.region.Holds(doubt.LogsUndoRefused) {
		return nil, invalid("The log group has no KMS key.")
	}
	g.KMSKeyID = ""
	return nil, nil
}

func (g *group) setRetention(days int) error {
	if g.Class == "DELIVERY" {
		return invalid("The retention of a DELIVERY log group cannot be changed.")
	}
	g.Retention = days
	return nil
}

func associateKey(g *group, in struct {
	byName
	KMSKeyID string
}) (any, error) {
	return nil, g.setKey(in.KMSKeyID)
}

func (g *group) setKey(arn string) error {
	if !strings.HasPrefix(arn, "arn:") || !strings.Contains(arn, ":kms:") {
		return invalid("The KMS key must be given by its ARN.")
	}
	g.KMSKeyID = arn
	return nil
}

func putProtection(g *group, in struct {
	byIdentifier
	DeletionProtectionEnabled bool
}) (any, error) {
	g.Protected = in.DeletionProtectionEnabled
	return nil, nil
}

func tagGroup(g *group, in struct {
	byARN
	Tags map[string]string
}) (any, error) {
	return nil, g.addTags(in.Tags)
}

func (g *group) addTags(added map[string]string) error {
	tags := maps.Clone(g.tags)
	maps.Copy(tags, added)
	if len(tags) > maxTags {
		return api.Refuse("TooManyTagsException", "A log group can have at most %d tags.", maxTags)
	}
	g.tags = tags
	return nil
}

func untagGroup(g *group, in struct {
	byARN
	TagKeys []string
}) (any, error) {
	for _, key := range in.TagKeys {
		delete(g.tags, key)
	}
	return nil, nil
}
