package elasticache

import (
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// logDelivery is both a request and, without Enabled, a reply.
type logDelivery struct {
	LogType, DestinationType, LogFormat string
	DestinationDetails                  struct {
		CloudWatchLogsDetails  *struct{ LogGroup string }
		KinesisFirehoseDetails *struct{ DeliveryStream string }
	}
	Enabled *bool `xml:"-"`
}

func (l logDelivery) enabled() bool { return given(l.Enabled, true) }

func (l logDelivery) hasMatchingDetails() bool {
	toLogs, toFirehose := l.DestinationDetails.CloudWatchLogsDetails != nil, l.DestinationDetails.KinesisFirehoseDetails != nil
	switch l.DestinationType {
	case "cloudwatch-logs":
		return toLogs && !toFirehose
	case "kinesis-firehose":
		return toFirehose && !toLogs
	}
	return false
}

// firstVersionWithLog has a row for each type of log.
var firstVersionWithLog = map[string]string{"slow-log": "6.0", "engine-log": "6.2"}

func checkLogs(r release, logs []logDelivery) error {
	seen := map[string]bool{}
	for _, l := range logs {
		switch first := firstVersionWithLog[l.LogType]; {
		case first == "" || seen[l.LogType]:
			return badValue("Give each of the log types slow-log and engine-log at most once.")
		case !l.enabled():
		case r.engine == memcached || !r.atLeast(first):
			return badCombination("Delivery of the %s is not supported for %s %s.", l.LogType, r.engine, r.full)
		case l.LogFormat != "text" && l.LogFormat != "json":
			return badValue("LogFormat must be text or json.")
		case !l.hasMatchingDetails():
			return badValue("DestinationDetails must match the DestinationType, cloudwatch-logs or kinesis-firehose.")
		}
		seen[l.LogType] = true
	}
	return nil
}

// logState is a delivery as a reply shows it.
type logState struct {
	logDelivery
	Status  string
	Message string `xml:",omitempty"`
}

// startLogs sets up, changes or ends deliveries, which takes a transition. Until then a changed one shows its old values.
func (s *Service) startLogs(c *config, logs []logDelivery) {
	for _, l := range logs {
		old, exists := c.logs[l.LogType]
		switch {
		case l.enabled() && exists:
			s.deliverLog(c, l, &logState{logDelivery: old.logDelivery, Status: modifying})
		case l.enabled():
			s.deliverLog(c, l, &logState{logDelivery: l, Status: "enabling"})
		case exists:
			c.logs[l.LogType] = &logState{logDelivery: old.logDelivery, Status: "disabling"}
			s.region.Clock.After(s.transition(), func() { delete(c.logs, l.LogType) })
		}
	}
}

func (s *Service) deliverLog(c *config, l logDelivery, state *logState) {
	c.logs[l.LogType] = state
	outcome := logState{logDelivery: l, Status: active, Message: take(&s.nextLogFailure)}
	if outcome.Message != "" {
		outcome.Status = "error"
	}
	delay := s.transition()
	if s.region.Holds(doubt.LogAfterCache) {
		delay += 2 * s.lag() // later than the members, too
	}
	s.region.Clock.After(delay, func() { *state = outcome })
}

func (c *config) logViews() []logState {
	var views []logState
	for _, logType := range slices.Sorted(maps.Keys(c.logs)) {
		views = append(views, *c.logs[logType])
	}
	return views
}
