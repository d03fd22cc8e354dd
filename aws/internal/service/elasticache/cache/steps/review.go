package steps

import (
	"fmt"
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file and review_queue.go put steps in words, with their impacts.

// Review is an update as its plan had it. Less than before means less than the reviewer saw, so a
// replica that goes once its successor is there is no loss, from whichever step the update goes on.
type Review struct {
	From Cache
	To   Goal
}

// Describe gives the steps from a cache to a goal. They are the plan's own, or those that remain.
func (r Review) Describe(from Cache, to Goal) impact.Forecast {
	all, end := Plan(from, to)
	var forecast impact.Forecast
	for _, step := range all {
		after := advance(from, step)
		described := r.DescribeStep(from, to, step)
		if runtime, isRuntime := step.(SetRuntime); isRuntime && !runtime.Now {
			described = r.describeQueuing(from, after, end)
		}
		forecast = append(forecast, described)
		from = after
	}
	return forecast
}

// DescribeStep describes one step that takes effect now.
func (r Review) DescribeStep(at Cache, to Goal, step Step) (s impact.Step) {
	after := step.After(at)
	switch step := step.(type) {
	case SetRuntime:
		s = r.describeRuntime(at, after, to)
	case SetFailover:
		s = describeSwitch("automatic failover", step.On, "No replica takes over from a failed primary", to.Failover)
	case SetMultiAZ:
		s = describeSwitch("Multi-AZ", step.On, "The group does not ride out the loss of a zone", to.MultiAZ)
	case Promote:
		s.Does = "make a replica in another zone the primary"
		s.Takes("moves of the primary", 1)
		s.Brings("The primary moves to another zone, which interrupts connections.", impact.Interruption)
	case AddReplicas:
		s.Does = "add " + sentence.Count(countNodes(after)-countNodes(at), "replica")
	case RemoveReplicas:
		s = r.describeFewerReplicas(at, after)
	case Reshard:
		s = r.describeReshard(at, after)
	case SetMode:
		s = describeMode(step.Mode)
		judgeParameterGroup(&s, at.Running, after.Running)
	case SetTLS:
		s = describeTLS(step)
	case SetAccess:
		s = describeAccess(at, to, step)
	case SetDurability:
		s.Does = "set durability to " + step.Mode
		if at.Durability == "sync" {
			s.Brings("A write is acknowledged before it is durable.", impact.LessResilience)
		}
	case SetLogs:
		s.Does = "change the delivery of the " + sentence.List(slices.Sorted(maps.Keys(step.Changed)))
	}
	if releases(step) {
		r.judgeOthersQueue(&s, at)
	}
	return s
}

func describeSwitch(feature string, on bool, meanwhile string, comesBack bool) (s impact.Step) {
	s.Does = "switch " + feature + " " + onOff(on)
	if on {
		return s
	}
	s.Takes(feature, 1)
	if comesBack {
		meanwhile += " while the primary moves"
	}
	s.Brings(meanwhile+".", impact.LessResilience)
	return s
}

func (r Review) describeFewerReplicas(at, after Cache) (s impact.Step) {
	count := countNodes(at) - countNodes(after)
	s.Does = "remove " + sentence.Count(count, "replica")
	s.Takes("replicas", count)
	s.Brings("Their readers reconnect.", impact.Interruption)
	for _, shard := range after.Shards {
		reviewed := shardNamed(r.From, shard.ID)
		if len(shard.Nodes) < len(reviewed.Nodes) {
			s.Brings("Fewer replicas serve reads, and stand by to take over.", impact.LessResilience, impact.LessCapacity)
		} else if !IsSpread(shard.Zones()) && IsSpread(reviewed.Zones()) {
			s.Brings("A shard is left in one zone.", impact.LessResilience)
		}
	}
	return s
}

func (r Review) describeReshard(at, after Cache) (s impact.Step) {
	before, count := len(at.Shards), len(after.Shards)
	if count > before {
		s.Does = fmt.Sprintf("add %s, to make %d", sentence.Count(count-before, "shard"), count)
		r.judgeRebuiltShards(&s, at, after)
		return s
	}
	s.Does = fmt.Sprintf("remove %s, to leave %d", sentence.Count(before-count, "shard"), count)
	s.Takes("shards", before-count)
	s.Brings("Their slots move to the others, and their clients reconnect.", impact.Interruption)
	if count < len(r.From.Shards) {
		s.Brings("The data must fit the shards that stay.", impact.LessCapacity)
	}
	return s
}

// judgeRebuiltShards allows for AWS making a new shard only as large as the smallest.
func (r Review) judgeRebuiltShards(s *impact.Step, at, after Cache) {
	for _, shard := range after.Shards[len(at.Shards):] {
		reviewed := shardNamed(r.From, shard.ID)
		if len(shard.Nodes) < len(reviewed.Nodes) {
			s.Brings("A shard that is built anew starts with fewer replicas.", impact.LessResilience)
		}
	}
}

func describeMode(mode string) (s impact.Step) {
	s.Does = "set cluster_mode to " + mode
	switch mode {
	case ModeCompatible:
		s.Brings("The group gets a configuration endpoint, and takes clients of both kinds.", impact.EndpointsChange)
	case ModeEnabled:
		s.Brings("The group moves to cluster mode, for good: its primary and reader endpoints go, and clients must speak the cluster protocol.",
			impact.ClientLockout, impact.Irreversible, impact.EndpointsChange)
	default:
		s.Brings("The configuration endpoint goes, and cluster clients are cut off.", impact.ClientLockout, impact.EndpointsChange)
	}
	return s
}

func describeTLS(step SetTLS) (s impact.Step) {
	switch {
	case step.To == TLSRequired:
		s.Does = "require TLS"
		s.Brings("Clients without TLS are cut off, and the endpoints lose their earlier names.", impact.ClientLockout, impact.EndpointsChange)
	case step.To == TLSOff:
		s.Does = "switch TLS off"
		s.Brings("Clients with TLS are cut off, and the endpoints get other names.",
			impact.ClientLockout, impact.LessSecurity, impact.EndpointsChange)
	case step.From == TLSOff:
		s.Does = "offer TLS beside plain connections"
		s.Brings("The endpoints get new names; the earlier ones work until TLS is required.", impact.EndpointsChange)
	default:
		s.Does = "allow plain connections beside TLS"
		s.Brings("Clients get in without encryption, and AWS may show other names for the endpoints.", impact.LessSecurity, impact.EndpointsChange)
	}
	return s
}

func describeAccess(at Cache, to Goal, step SetAccess) (s impact.Step) {
	wasOpen := !at.TokenEnabled && len(at.UserGroups) == 0
	s.TakesEach("user group", step.Remove)
	switch {
	case len(step.Add) > 0:
		s.Does = "control access with the user group " + sentence.List(step.Add)
		if at.TokenEnabled {
			s.Does += ", and end the auth token"
			s.Takes("the auth token", 1)
		}
		engine.JudgeNewUserGroup(&s, wasOpen)
	case step.Token == "":
		s.Does = "remove the user group " + sentence.List(step.Remove)
		engine.JudgeLostUserGroup(&s)
	case step.Strategy == StrategySet:
		s.Does = "accept only the configured auth token"
		if isSoleAlready := at.TokenIsSole && to.Token.Held; !isSoleAlready {
			s.Brings("From then on only the configured auth token works; clients without it are cut off.", impact.ClientLockout)
		}
	default:
		s.Does = "accept the configured auth token"
		judgeRotation(&s, at, to)
	}
	if step.Token != "" && len(step.Remove) > 0 {
		s.Brings("The users' limits go with their group: whoever has the token may run any command on any key.", impact.LessSecurity)
	}
	return s
}

// judgeRotation allows for a group keeping two ways in at most.
func judgeRotation(s *impact.Step, at Cache, to Goal) {
	switch {
	case to.Token.Sole: // the next step says the rest
	case !at.TokenEnabled:
		s.Brings(`With ROTATE, clients without a token are still let in. Apply auth_token_update_strategy = "SET" to require it.`)
	case at.TokenIsSole:
		s.Brings(`The earlier auth token stays valid beside it, until auth_token_update_strategy = "SET" is applied.`)
	default:
		s.Brings("The earlier auth token stays valid beside it. A group keeps only two, so any older one stops working.", impact.ClientLockout)
	}
}

func countNodes(c Cache) (count int) {
	for _, shard := range c.Shards {
		count += len(shard.Nodes)
	}
	return count
}

// shardNamed gives the zero Shard for one that the cache lacks.
func shardNamed(c Cache, id string) Shard {
	if i := slices.IndexFunc(c.Shards, func(shard Shard) bool { return shard.ID == id }); i >= 0 {
		return c.Shards[i]
	}
	return Shard{}
}
