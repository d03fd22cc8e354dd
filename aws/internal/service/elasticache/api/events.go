package api

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

// eventMinutes is how far back to look. A longer operation is rare, and its
// last events are the ones that matter.
const eventMinutes = 120

// recentEvents returns an object's events, oldest first. They only explain a
// failure, and a narrow IAM policy denies them, so an error gives none.
func recentEvents(ctx context.Context, c *conn.Client, sourceType, id string) []*sdk.Event {
	events, _ := listEvents(ctx, c, &sdk.DescribeEventsInput{SourceType: &sourceType, SourceIdentifier: &id, Duration: aws.Int64(eventMinutes)})
	return events
}

// listEvents returns them oldest first.
func listEvents(ctx context.Context, c *conn.Client, in *sdk.DescribeEventsInput) (events []*sdk.Event, err error) {
	err = c.ElastiCache().DescribeEventsPagesWithContext(ctx, in, func(page *sdk.DescribeEventsOutput, _ bool) bool {
		events = append(events, page.Events...)
		return aws.StringValue(page.Marker) != ""
	})
	slices.Reverse(events) // AWS lists the newest first, and dates can tie
	slices.SortStableFunc(events, func(a, b *sdk.Event) int { return aws.TimeValue(a.Date).Compare(aws.TimeValue(b.Date)) })
	return events, err
}

func quoteEvent(event *sdk.Event) string {
	return fmt.Sprintf("%q (%s)", aws.StringValue(event.Message), aws.TimeValue(event.Date).UTC().Format(time.RFC3339))
}

// LastEvent is the resource.Type.LastEvent of a source type.
func LastEvent(sourceType string) func(context.Context, *resource.Data) string {
	return func(ctx context.Context, d *resource.Data) string {
		return LastEventOf(ctx, d.Client, sourceType, d.ID())
	}
}

// LastEventOf quotes an object's latest event, or gives "".
func LastEventOf(ctx context.Context, c *conn.Client, sourceType, id string) string {
	events := recentEvents(ctx, c, sourceType, id)
	if len(events) == 0 {
		return ""
	}
	return quoteEvent(events[len(events)-1])
}

// clockSkew is allowed between this machine and the dates of events.
const clockSkew = 5 * time.Minute

var failureEvent = regexp.MustCompile(`(?i)fail(ed|ure)|roll(ed|ing)? ?back|unable|could not|insufficient`)

// Setback is the converge.Object.Setback of an object that has events.
func Setback(c *conn.Client, sourceType, id string) func(context.Context, time.Time) string {
	return func(ctx context.Context, since time.Time) string {
		for _, event := range slices.Backward(recentEvents(ctx, c, sourceType, id)) {
			isRecent := aws.TimeValue(event.Date).After(since.Add(-clockSkew))
			if isRecent && failureEvent.MatchString(aws.StringValue(event.Message)) {
				return quoteEvent(event)
			}
		}
		return ""
	}
}
