package simulator_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go/service/resourcegroupstaggingapi"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	getResources = "GetResources "
	ofTypes      = getResources + "ResourceTypeFilters="
	badQuery     = "InvalidParameterException: "
)

func TestTaggingAPI(t *testing.T) {
	play(t, map[string][]step{
		"what is listed": {
			{getResources, ok + "PaginationToken:, | ResourceTagMappingList:[]"},
			{create + tag("team", "a"), ok},
			{"CreateUser never", ok},
			{"CreateUser once" + tag("team", "b"), ok},
			{getResources, ok + "replicationgroup:g,Tags:[{Key:team,Value:a}] | cluster:g-001 | user:once | !user:never"},
			{getResources + "Region=us-west-2", ok + "List:[]"},
			{ofTypes + "elasticache:user,ec2", ok + "user:once | !:g"},
			{ofTypes + "elasticache", ok + "user:once | :g"},
			{getResources + `TagFilters=[{"Key":"team","Values":["b"]}]`, ok + "user:once | !:g"},
			{getResources + "ResourceARNList=" + arn[1:] + "cluster:g-001", ok + "g-001 | !user"},
			{"RemoveTagsFromResource" + arn + "user:once TagKeys=team", ok},
			{"AddTagsToResource" + arn + "replicationgroup:g" + tag("team", "c"), ok},
			{getResources, ok + "user:once,Tags:[] | g-001,Tags:[{Key:team,Value:c}]"},
			{deleteGroup, ok},
			{create, ok},
			{getResources, ok + "!:g"},
		},
		"bad input": {
			{getResources + "ResourcesPerPage=101", badQuery + "1 to 100"},
			{getResources + "PaginationToken=!", badQuery + "PaginationToken"},
			{ofTypes + "AWS::ElastiCache::User", badQuery + "filter"},
			{getResources + "ResourcesPerPage=1 ResourceARNList=a", badQuery + "ResourceARNList"},
			{`POST faults {"Kind": "throttle"}`, ok},
			{getResources, "ThrottledException: (400)"},
		},
	})
}

func TestTaggingAPIPages(t *testing.T) {
	for reading, want := range map[*doubt.Reading][]int{doubt.PagesFull: {100, 2}, doubt.PagesShort: {1, 100, 1}} {
		under(t, reading, func(n networkTest) {
			for i := range 102 {
				n.play(after(fmt.Sprint("CreateUser u", i, tag("k", "")))...)
			}
			n.Settle()
			var sizes []int
			arns := map[string]bool{}
			visit := func(page *resourcegroupstaggingapi.GetResourcesOutput, _ bool) bool {
				sizes = append(sizes, len(page.ResourceTagMappingList))
				for _, r := range page.ResourceTagMappingList {
					arns[*r.ResourceARN] = true
				}
				return true
			}
			n.want("")(nil, resourcegroupstaggingapi.New(n).GetResourcesPages(&resourcegroupstaggingapi.GetResourcesInput{}, visit))
			if !slices.Equal(sizes, want) || len(arns) != 102 {
				n.Errorf("pages of %v hold %d users", sizes, len(arns))
			}
		})
	}
}

func TestTaggingAPICanBeDeniedOrAbsent(t *testing.T) {
	under(t, doubt.NewFound, func(n networkTest) {
		n.SetTaggingAPI(simulator.TaggingDenied)
		n.play(step{getResources, "AccessDeniedException: tag:GetResources (400)"}, step{"DescribeUsers", ok})
		n.SetTaggingAPI(simulator.TaggingAbsent)
		n.play(step{getResources, "SerializationError: (400)"}, step{"GET calls", ok + "Error:InvalidAction"})
		n.SetTaggingAPI(simulator.TaggingServed)
		n.play(step{getResources, ok})
	})
}

// trails reads a change at once, and after three seconds and an hour.
func trails(first, second string) []step {
	return []step{
		{atOnce + getResources, ok + first},
		{atOnce + `POST advance {"Duration": "3s"}`, ok},
		{atOnce + getResources, ok + second},
		{`POST advance {"Duration": "1h"}`, ok},
		{getResources, ok + "Value:new"},
	}
}

var taggingDoubts = []doubtCase{
	{after("CreateUser u"+tag("k", "old"), `POST advance {"Duration": "1h"}`, "AddTagsToResource"+arn+"user:u"+tag("k", "new")), readings{
		doubt.TaggingIsCurrent:     trails("Value:new", "Value:new"),
		doubt.TaggingTrailsBriefly: trails("Value:old", "Value:new"),
		doubt.TaggingTrailsLong:    trails("Value:old", "Value:old"),
	}},
	{after("CreateCacheParameterGroup p" + tag("k", "")), answers(ofTypes+"elasticache:parametergroup", wants{
		doubt.OtherTypesListed:  ok + "parametergroup:p",
		doubt.OtherTypesLeftOut: ok + "List:[]",
		doubt.OtherTypesRefused: badQuery,
	})},
}
