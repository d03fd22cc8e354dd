package main

import (
	"fmt"
	"strings"
)

// workload is a resource type, as both providers take it.
type workload struct {
	name, typeName string
	// idArgument names the object, and fixed holds the arguments that never change.
	idArgument, fixed string
	// The other arguments, before and after each kind of change.
	created, updated, scaled, resized string
	// sleepy marks a type for which hashicorp/aws sleeps half a minute after each write.
	sleepy bool
	// whole, if set, gives all of the configuration, for a size that is no count of like resources.
	whole func(size int, arguments string) string
}

var (
	group = &workload{
		name: "group", typeName: "aws_elasticache_replication_group", idArgument: "replication_group_id", sleepy: true,
		fixed: `engine = "redis"; engine_version = "7.1"; automatic_failover_enabled = true; apply_immediately = true
			maintenance_window = "sun:05:00-sun:06:00"; snapshot_window = "01:00-02:00"`,
		created: `description = "first"; node_type = "cache.t4g.small"; num_cache_clusters = 3`,
		updated: `description = "second"; node_type = "cache.t4g.medium"; num_cache_clusters = 4`,
		scaled:  `description = "first"; node_type = "cache.t4g.small"; num_cache_clusters = 4`,
		resized: `description = "first"; node_type = "cache.t4g.medium"; num_cache_clusters = 3`,
	}
	memcached = &workload{
		name: "memcached", typeName: "aws_elasticache_cluster", idArgument: "cluster_id", sleepy: true,
		fixed:   `engine = "memcached"; node_type = "cache.t4g.small"; apply_immediately = true`,
		created: `num_cache_nodes = 2; maintenance_window = "sun:05:00-sun:06:00"`,
		updated: `num_cache_nodes = 3; maintenance_window = "mon:05:00-mon:06:00"`,
	}
	user = &workload{
		name: "user", typeName: "aws_elasticache_user", idArgument: "user_id",
		fixed:   `user_name = "app"; engine = "redis"`,
		created: `access_string = "on ~app:* -@all +@read"; passwords = ["the-first-password"]`,
		updated: `access_string = "on ~app:* -@all +@read +@write"; passwords = ["the-second-password"]`,
	}
	parameterGroup = &workload{
		name: "parameters", typeName: "aws_elasticache_parameter_group", idArgument: "name",
		fixed:   `family = "redis7"`,
		created: parameter("maxmemory-policy", "allkeys-lru") + parameter("timeout", "60"),
		updated: parameter("maxmemory-policy", "allkeys-lfu") + parameter("tcp-keepalive", "60"),
	}
	workloads = []*workload{group, memcached, user, parameterGroup}
)

// The workloads that grow in other ways.
var (
	shards = &workload{name: "shards", created: "0", updated: "1", whole: func(size int, replicas string) string {
		return fmt.Sprintf(`resource "aws_elasticache_replication_group" "bench" {; replication_group_id = "bench"; description = "bench"
			node_type = "cache.t4g.small"; tags = { team = "cache" }; num_node_groups = %d; replicas_per_node_group = %s; };`, size, replicas)
	}}
	// rules fills each security group to EC2's default quota.
	rules = &workload{name: "rules", created: "first", updated: "second", whole: func(size int, description string) string {
		return fmt.Sprintf(`resource "aws_security_group" "bench" {; count = ceil(%d / 60); tags = { team = "cache" }; }
			resource "aws_security_group_rule" "bench" {; count = %[1]d; security_group_id = aws_security_group.bench[floor(count.index / 60)].id
			type = "ingress"; protocol = "tcp"; from_port = 1000 + count.index; to_port = 1000 + count.index
			cidr_blocks = ["10.0.0.0/8"]; description = %q; };`, size, description)
	}}
	values = &workload{name: "values", created: "1", updated: "2", whole: func(size int, value string) string {
		var blocks strings.Builder
		for i := range size {
			blocks.WriteString(parameter(fmt.Sprintf("simulated-parameter-%03d", i+1), value))
		}
		return `resource "aws_elasticache_parameter_group" "bench" {; name = "bench"; family = "redis7"; tags = { team = "cache" };` + blocks.String() + "};"
	}}
)

func parameter(name, value string) string {
	return fmt.Sprintf("parameter {; name = %q; value = %q; };", name, value)
}

const idFormat = "bench-%04d"

func objectID(index int) string { return fmt.Sprintf(idFormat, index) }

func (w *workload) config(size int, arguments string) string {
	if w.whole != nil {
		return strings.ReplaceAll(w.whole(size, arguments), ";", "\n")
	}
	text := fmt.Sprintf(`resource %q "bench" {; count = %d; %s = format(%q, count.index); tags = { team = "cache" }; %s; %s; };`,
		w.typeName, size, w.idArgument, idFormat, w.fixed, arguments)
	return strings.ReplaceAll(text, ";", "\n")
}

func (w *workload) imports(size int) string {
	var text strings.Builder
	for i := range size {
		fmt.Fprintf(&text, "import {\n  to = %s.bench[%d]\n  id = %q\n}\n", w.typeName, i, objectID(i))
	}
	return text.String()
}

// operation is one command, and what must be there before it.
type operation struct {
	name      string
	arguments []string
	config    func(w *workload, size int) string
	// inAWS and inState tell where the objects are at the start.
	inAWS, inState bool
	writes         bool
}

func (o *operation) makesCalls() bool { return o.inAWS || o.writes }

func asCreated(w *workload, size int) string { return w.config(size, w.created) }

func change(name string, arguments func(*workload) string) *operation {
	return &operation{
		name: name, arguments: applyArguments, inAWS: true, inState: true, writes: true,
		config: func(w *workload, size int) string { return w.config(size, arguments(w)) },
	}
}

var (
	applyArguments = []string{"apply", "-auto-approve"}

	validate = &operation{name: "validate", arguments: []string{"validate"}, config: asCreated}
	plan     = &operation{name: "plan", arguments: []string{"plan"}, config: asCreated}
	// A refresh is the plan of a stack that has not changed. It fails unless that plan is empty.
	refresh   = &operation{name: "refresh", arguments: []string{"plan", "-detailed-exitcode"}, config: asCreated, inAWS: true, inState: true}
	create    = &operation{name: "create", arguments: applyArguments, config: asCreated, writes: true}
	update    = change("update", func(w *workload) string { return w.updated })
	scale     = change("scale", func(w *workload) string { return w.scaled })
	resize    = change("resize", func(w *workload) string { return w.resized })
	importing = &operation{
		name: "import", arguments: []string{"plan"}, inAWS: true,
		config: func(w *workload, size int) string { return asCreated(w, size) + w.imports(size) },
	}
	destroy = &operation{name: "destroy", arguments: []string{"destroy", "-auto-approve"}, config: asCreated, inAWS: true, inState: true, writes: true}

	operations = []*operation{validate, plan, refresh, importing, create, update, destroy}
)
