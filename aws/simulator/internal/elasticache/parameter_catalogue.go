package elasticache

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	clusterEnabled        = "cluster-enabled"
	databases             = "databases"
	reservedMemory        = "reserved-memory"
	reservedMemoryPercent = "reserved-memory-percent"
)

// A parameter is written NAME=DEFAULT, then :ALLOWED unless it is any natural number, or yes or no. A leading ! marks
// one that needs a reboot, and a leading # one that cannot be changed. One catalogue serves every Redis and Valkey family.
const redisParameters = `
acl-pubsub-default=allchannels:resetchannels,allchannels acllog-max-len=128:1-10000 active-defrag-cycle-max=75:1-75
active-defrag-cycle-min=5:1-75 active-defrag-ignore-bytes=104857600 active-defrag-max-scan-fields=1000:1-1000000
active-defrag-threshold-lower=10:1-100 active-defrag-threshold-upper=100:1-100 active-expire-effort=1:1-10 activedefrag=no
!activerehashing=yes appendfsync=everysec:always,everysec,no #appendonly=no
client-output-buffer-limit-normal-hard-limit=0 client-output-buffer-limit-normal-soft-limit=0
client-output-buffer-limit-normal-soft-seconds=0 client-output-buffer-limit-pubsub-hard-limit=33554432
client-output-buffer-limit-pubsub-soft-limit=8388608 client-output-buffer-limit-pubsub-soft-seconds=60
#client-output-buffer-limit-replica-soft-seconds=60 client-query-buffer-limit=1073741824:1048576-1073741824
close-on-replica-write=yes close-on-slave-write=yes cluster-allow-pubsubshard-when-down=yes cluster-allow-reads-when-down=no
!cluster-enabled=no #cluster-node-timeout=15000 cluster-preferred-endpoint-type=tls-dynamic:ip,tls-dynamic
cluster-require-full-coverage=no !databases=16:1-1200000 hash-max-listpack-entries=512 hash-max-listpack-value=64
hash-max-ziplist-entries=512 hash-max-ziplist-value=64 hll-sparse-max-bytes=3000:1-16000 latency-tracking=no
lazyfree-lazy-eviction=no lazyfree-lazy-expire=no lazyfree-lazy-server-del=no lazyfree-lazy-user-del=no lazyfree-lazy-user-flush=no
lfu-decay-time=1 lfu-log-factor=10 list-compress-depth=0 list-max-listpack-size=-2: list-max-ziplist-size=-2:
#lua-time-limit=5000 lua-replicate-commands=yes #maxclients=65000
maxmemory-policy=volatile-lru:volatile-lru,allkeys-lru,volatile-lfu,allkeys-lfu,volatile-random,allkeys-random,volatile-ttl,noeviction
maxmemory-samples=3 min-replicas-max-lag=10 min-replicas-to-write=0 min-slaves-max-lag=10 min-slaves-to-write=0
notify-keyspace-events=: proto-max-bulk-len=536870912:1048576-536870912 rename-commands=: repl-backlog-size=1048576
repl-backlog-ttl=3600 #repl-timeout=60 #replica-allow-chaining=no #replica-ignore-maxmemory=yes #replica-lazy-flush=no
reserved-memory=0 reserved-memory-percent=25:0-100 set-max-intset-entries=512 set-max-listpack-entries=128
set-max-listpack-value=64 slowlog-log-slower-than=10000: slowlog-max-len=128 stream-node-max-bytes=4096
stream-node-max-entries=100 tcp-keepalive=300 timeout=0 tracking-table-max-keys=1000000:1-100000000
zset-max-listpack-entries=128 zset-max-listpack-value=64 zset-max-ziplist-entries=128 zset-max-ziplist-value=64`

const memcachedParameters = `
#backlog_queue_limit=1024 !binding_protocol=auto:auto,ascii !cas_disabled=0:0,1 !chunk_size=48:1-48 !chunk_size_growth_factor=1.25:
config_max=16 config_size_max=65536 !disable_flush_all=0:0,1 !error_on_memory_exhausted=0:0,1 !hash_algorithm=jenkins:jenkins,murmur3
!idle_timeout=0:0-86400 #large_memory_pages=0 #lock_down_paged_memory=0 !lru_crawler=0:0,1 !lru_maintainer=0:0,1
!max_item_size=1048576:1048576-1073741824 #max_simultaneous_connections=65000 #maximize_core_file_limit=0 !maxconns_fast=0:0,1
!memcached_connections_overhead=100 !modern=1:0,1 #requests_per_event=20 slab_automove=0:0-2 !slab_chunk_max=524288 !slab_reassign=0:0,1`

// The service has fewer parameters than it takes to fill three pages, so each catalogue is padded with made-up ones.
const paddingParameters = 250

type parameter struct {
	name, preset, allowed string
	fixed, needsReboot    bool
}

var (
	redisCatalogue     = parseCatalogue(redisParameters)
	redis2Catalogue    = parseCatalogue(strings.Replace(redisParameters, "#appendonly", "appendonly", 1))
	memcachedCatalogue = parseCatalogue(memcachedParameters)
)

func isRedis2(family string) bool { return strings.HasPrefix(family, "redis2.") }

func catalogue(family string) map[string]parameter {
	switch {
	case strings.HasPrefix(family, memcached):
		return memcachedCatalogue
	case isRedis2(family):
		return redis2Catalogue
	}
	return redisCatalogue
}

func parseCatalogue(text string) map[string]parameter {
	entries := strings.Fields(text)
	for i := range paddingParameters {
		entries = append(entries, fmt.Sprintf("simulated-parameter-%03d=0", i+1))
	}
	parameters := map[string]parameter{}
	for _, entry := range entries {
		name, rest, _ := strings.Cut(strings.TrimLeft(entry, "!#"), "=")
		preset, allowed, stated := strings.Cut(rest, ":")
		switch {
		case stated:
		case preset == "yes" || preset == "no":
			allowed = "yes,no"
		default:
			allowed = "0-"
		}
		parameters[name] = parameter{name, preset, allowed, entry[0] == '#', entry[0] == '!'}
	}
	return parameters
}

var numberRange = regexp.MustCompile(`^(\d+)-(\d*)$`)

func (p parameter) accepts(value string) bool {
	bounds := numberRange.FindStringSubmatch(p.allowed)
	if bounds == nil {
		return p.allowed == "" || slices.Contains(strings.Split(p.allowed, ","), value)
	}
	n, err := strconv.ParseInt(value, 10, 64)
	least, _ := strconv.ParseInt(bounds[1], 10, 64)
	most, unbounded := strconv.ParseInt(bounds[2], 10, 64)
	belowMost := unbounded != nil || n <= most
	return err == nil && n >= least && belowMost
}

// normalise spells a value as the engine would.
func (p parameter) normalise(value string) string {
	if p.name == "notify-keyspace-events" {
		const order = "Ag$lshzxetdnKEm"
		flags := []rune(value)
		slices.SortStableFunc(flags, func(a, b rune) int { return strings.IndexRune(order, a) - strings.IndexRune(order, b) })
		return string(flags)
	}
	if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	if p.allowed != "" {
		return strings.ToLower(value)
	}
	return value
}

type parameterView struct {
	ParameterName                             string
	ParameterValue, AllowedValues             string `xml:",omitempty"`
	Description, Source, DataType, ChangeType string
	IsModifiable                              bool
	MinimumEngineVersion                      string
}

func (p parameter) view(value, source string) parameterView {
	v := parameterView{
		ParameterName:  p.name,
		ParameterValue: value,
		AllowedValues:  p.allowed,
		Description:    "The engine's " + p.name + " setting.",
		Source:         source,
		DataType:       "string",
		ChangeType:     "immediate",
		IsModifiable:   !p.fixed,
	}
	if numberRange.MatchString(p.allowed) {
		v.DataType = "integer"
	}
	if p.needsReboot {
		v.ChangeType = "requires-reboot"
	}
	return v
}
