package conn

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/resourcegroupstaggingapi"
)

// Tagging is the Resource Groups Tagging API of one region. It only saves calls, so after one failure it is left alone.
type Tagging struct {
	client *resourcegroupstaggingapi.ResourceGroupsTaggingAPI
	// first is held until it is known whether the service answers, so that a denial is met once.
	first      sync.Mutex
	hasAnswers atomic.Bool
	isOff      atomic.Bool
	// refused holds the types that it would not list.
	refused sync.Map
}

// errNoTagging is the answer once the service has been given up.
var errNoTagging = errors.New("the tagging API is not used")

func (s *Session) newTagging(region string) *Tagging {
	e := s.endpoint(taggingService, region)
	e.maxAttempts = 1
	t := &Tagging{client: resourcegroupstaggingapi.New(e)}
	// Whoever sends ElastiCache's calls elsewhere does not want these to go to AWS.
	t.isOff.Store(s.config.Endpoints.ElastiCache != "" && s.config.Endpoints.Tagging == "")
	return t
}

// TaggedObject is an ARN with its tags, as they were a while ago.
type TaggedObject struct {
	ARN  string
	Tags map[string]string
}

// TaggedObjects returns a page of the objects of a type, such as elasticache:user, that have or once had tags.
func (c *Client) TaggedObjects(ctx context.Context, resourceType string, token *string) (page []TaggedObject, next *string, err error) {
	const pageSize = 100
	t := c.tagging()
	if !t.hasAnswers.Load() {
		t.first.Lock()
		defer t.first.Unlock()
	}
	if _, isRefused := t.refused.Load(resourceType); isRefused || t.isOff.Load() {
		return nil, nil, errNoTagging
	}

	out, err := t.client.GetResourcesWithContext(ctx, &resourcegroupstaggingapi.GetResourcesInput{
		ResourceTypeFilters: []*string{&resourceType},
		ResourcesPerPage:    aws.Int64(pageSize),
		PaginationToken:     token,
	})
	switch {
	case IsCode(err, resourcegroupstaggingapi.ErrCodeInvalidParameterException):
		t.refused.Store(resourceType, nil)
	case err != nil && ctx.Err() == nil:
		t.isOff.Store(true)
	}
	t.hasAnswers.Store(true)

	for _, listed := range out.ResourceTagMappingList {
		object := TaggedObject{ARN: aws.StringValue(listed.ResourceARN), Tags: map[string]string{}}
		for _, tag := range listed.Tags {
			object.Tags[aws.StringValue(tag.Key)] = aws.StringValue(tag.Value)
		}
		page = append(page, object)
	}
	return page, out.PaginationToken, err
}
