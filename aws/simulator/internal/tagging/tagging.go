// Package tagging simulates GetResources of the Resource Groups Tagging API, for ElastiCache's objects.
package tagging

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// Protocol is the wire format of the tagging API.
var Protocol = api.JSON{Target: "ResourceGroupsTaggingAPI_20170126"}

// most bounds a page, and each list of a request.
const most = 100

// confirmedTypes are those that the API has been seen to list.
var confirmedTypes = []string{"elasticache:replicationgroup", "elasticache:cluster", "elasticache:snapshot", "elasticache:user"}

var typeFilter = regexp.MustCompile(`^[a-z0-9-]+(:[^:]+)?$`)

type service struct{ region *cloud.Region }

// Open returns the actions of the tagging API in a region.
func Open(region *cloud.Region) api.Actions {
	return api.Actions{"GetResources": api.Handle(service{region}.getResources)}
}

type query struct {
	PaginationToken                      string
	ResourcesPerPage                     *int
	ResourceTypeFilters, ResourceARNList []string
	TagFilters                           []tagFilter
}

type tagFilter struct {
	Key    string
	Values []string
}

type page struct {
	PaginationToken        string
	ResourceTagMappingList []resource
}

type resource struct {
	ResourceARN string
	Tags        []tag
}

type tag struct{ Key, Value string }

func invalid(format string, args ...any) error {
	return api.Refuse("InvalidParameterException", format, args...)
}

func (s service) getResources(in *query) (any, error) {
	if err := s.check(in); err != nil {
		return nil, err
	}
	from, err := base64.URLEncoding.DecodeString(in.PaginationToken)
	if err != nil {
		return nil, invalid("The PaginationToken is not valid.")
	}
	size := s.pageSize(in)
	known := s.region.Tags.AsOf(s.region.Clock.Now().Add(-s.lag()))
	out := page{ResourceTagMappingList: []resource{}}
	for _, arn := range slices.Sorted(maps.Keys(known)) {
		if arn < string(from) || !in.selects(arn, known[arn]) || !s.lists(typeOf(arn)) {
			continue
		}
		if len(out.ResourceTagMappingList) == size {
			out.PaginationToken = base64.URLEncoding.EncodeToString([]byte(arn))
			break
		}
		out.ResourceTagMappingList = append(out.ResourceTagMappingList, resource{arn, tagList(known[arn])})
	}
	return out, nil
}

func (s service) check(in *query) error {
	size := in.ResourcesPerPage
	narrows := size != nil || in.PaginationToken != "" || len(in.ResourceTypeFilters)+len(in.TagFilters) > 0
	switch {
	case size != nil && *size < 1, size != nil && *size > most:
		return invalid("ResourcesPerPage must be from 1 to %d.", most)
	case len(in.ResourceTypeFilters) > most, len(in.ResourceARNList) > most:
		return invalid("A list can have at most %d items.", most)
	case len(in.ResourceARNList) > 0 && narrows:
		return invalid("ResourceARNList cannot be used with filters or pagination.")
	}
	for _, filter := range in.ResourceTypeFilters {
		unconfirmed := strings.HasPrefix(filter, "elasticache:") && !slices.Contains(confirmedTypes, filter)
		if !typeFilter.MatchString(filter) {
			return invalid("%q is not a valid resource type filter.", filter)
		}
		if unconfirmed && s.region.Holds(doubt.OtherTypesRefused) {
			return invalid("Unsupported resource type %s.", filter)
		}
	}
	return nil
}

func (s service) pageSize(in *query) int {
	isFirstPage := in.PaginationToken == "" && len(in.ResourceARNList) == 0
	switch {
	case isFirstPage && s.region.Holds(doubt.PagesShort):
		return 1
	case in.ResourcesPerPage != nil:
		return *in.ResourcesPerPage
	}
	return most
}

func (s service) lag() time.Duration {
	switch {
	case s.region.Holds(doubt.TaggingTrailsBriefly):
		return 2 * time.Second
	case s.region.Holds(doubt.TaggingTrailsLong):
		return time.Hour
	}
	return 0
}

func (s service) lists(resourceType string) bool {
	return slices.Contains(confirmedTypes, resourceType) || s.region.Holds(doubt.OtherTypesListed)
}

// typeOf returns SERVICE:TYPE.
func typeOf(arn string) string {
	parts := strings.Split(arn, ":")
	return parts[2] + ":" + parts[5]
}

func (in *query) selects(arn string, tags map[string]string) bool {
	resourceType := typeOf(arn)
	serviceName, _, _ := strings.Cut(resourceType, ":")
	ofType := allows(in.ResourceTypeFilters, resourceType) || allows(in.ResourceTypeFilters, serviceName)
	lacksTag := slices.ContainsFunc(in.TagFilters, func(f tagFilter) bool {
		value, present := tags[f.Key]
		return !present || !allows(f.Values, value)
	})
	return ofType && !lacksTag && allows(in.ResourceARNList, arn)
}

// allows takes an empty list for no filter.
func allows(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }

func tagList(tags map[string]string) []tag {
	list := []tag{}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		list = append(list, tag{key, tags[key]})
	}
	return list
}
