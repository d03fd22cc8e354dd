package elasticache

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

type event struct {
	SourceIdentifier, SourceType, Message, Date string
	at                                          time.Time
}

var sourceTypes = map[*kind]string{groupKind: "replication-group", clusterKind: "cache-cluster", serverlessKind: "serverless-cache"}

func (s *Service) record(o *object, format string, args ...any) {
	e := event{o.id, sourceTypes[o.kind], fmt.Sprintf(format, args...), timestamp(s.now()), s.now()}
	s.events[o.id] = append(s.events[o.id], e)
	s.events[""] = append(s.events[""], e)
}

func (s *Service) describeEvents(in *struct {
	paging
	SourceIdentifier, SourceType string
	StartTime, EndTime           *time.Time
	Duration                     *int
},
) (any, error) {
	const kept = 14 * 24 * time.Hour
	minutes := given(in.Duration, 60)
	start := given(in.StartTime, s.now().Add(-time.Duration(minutes)*time.Minute))
	if minutes < 0 || float64(minutes) > kept.Minutes() || s.now().Sub(start) > kept {
		return nil, badValue("Events are kept for only 14 days.")
	}
	if in.SourceIdentifier != "" && in.SourceType == "" {
		return nil, badCombination("Cannot specify source identifier without source type")
	}
	events := s.events[strings.ToLower(in.SourceIdentifier)]
	index := func(i int) int { return len(events) - 1 - i } // newest first
	return in.pager().page("Events>Event", len(events), func(i int) string { return strconv.Itoa(2e9 - index(i)) }, func(i int) any {
		e := events[index(i)]
		if !matches(in.SourceType, e.SourceType) || e.at.Before(start) || e.at.After(given(in.EndTime, e.at)) {
			return nil
		}
		return e
	})
}
