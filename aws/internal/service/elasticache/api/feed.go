package api

import (
	"context"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
)

// Feed gives the events of a region as they come. One listing covers a group and all of its members.
type Feed struct {
	client *conn.Client
	start  time.Time
	// seen counts the events that have been given. They have no id, and two may be alike to the second.
	seen map[eventKey]int
}

type eventKey struct {
	source, message string
	at              int64
}

// OpenFeed passes over all that has happened so far, so that no clock has to agree with AWS's.
func OpenFeed(ctx context.Context, c *conn.Client) (*Feed, error) {
	feed := &Feed{client: c, start: time.Now().Add(-clockSkew), seen: map[eventKey]int{}}
	_, err := feed.Next(ctx)
	return feed, err
}

// Next returns the events that are new since the last call, oldest first.
func (f *Feed) Next(ctx context.Context) (news []*sdk.Event, err error) {
	events, err := listEvents(ctx, f.client, &sdk.DescribeEventsInput{StartTime: &f.start})
	if err != nil {
		return nil, err
	}
	listed := map[eventKey]int{}
	for _, event := range events {
		key := eventKey{aws.StringValue(event.SourceIdentifier), aws.StringValue(event.Message), aws.TimeValue(event.Date).UnixNano()}
		if listed[key]++; listed[key] > f.seen[key] {
			f.seen[key]++
			news = append(news, event)
		}
	}
	return news, nil
}

// Says reports whether an event's message holds a phrase, in any letter case.
func Says(event *sdk.Event, phrase string) bool {
	return strings.Contains(strings.ToLower(aws.StringValue(event.Message)), strings.ToLower(phrase))
}
