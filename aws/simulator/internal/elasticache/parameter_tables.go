package elasticache

// era holds the parameters that an engine has from one version on and, unless until is "", before another.
//
// A parameter is written NAME=DEFAULT, then :ALLOWED unless it is any natural number, or yes or no. ALLOWED lists
// words, numbers and ranges, as in -1,1- for "-1, or 1 and more". A leading ! marks a parameter that needs a reboot, and
// a leading # one that cannot be changed.
type era struct{ since, until, parameters string }

const (
	evictionPolicies = "volatile-lru,allkeys-lru,volatile-random,allkeys-random,volatile-ttl,noeviction"
	listSizes        = "-5,-4,-3,-2,-1,1-"
)

// redisEras serves Valkey too, whose versions go on from those of Redis.
var redisEras = []era{
	{"2.6", "", `
		!activerehashing=yes !databases=16:1-1200000 #lua-time-limit=5000:5000 #maxclients=65000:1-65000
		client-output-buffer-limit-normal-hard-limit=0 client-output-buffer-limit-normal-soft-limit=0
		client-output-buffer-limit-normal-soft-seconds=0 client-output-buffer-limit-pubsub-hard-limit=33554432
		client-output-buffer-limit-pubsub-soft-limit=8388608 client-output-buffer-limit-pubsub-soft-seconds=60
		maxmemory-samples=3:1- reserved-memory=0 set-max-intset-entries=512 slowlog-log-slower-than=10000:-
		slowlog-max-len=128 timeout=0`},
	{"2.6", "3.2", `
		appendonly=no appendfsync=everysec:always,everysec,no list-max-ziplist-entries=512 list-max-ziplist-value=64
		tcp-keepalive=0`},
	{"2.6", "4.0", "maxmemory-policy=volatile-lru:" + evictionPolicies},
	{"2.6", "5.0", "#client-output-buffer-limit-slave-soft-seconds=60 #slave-allow-chaining=no"},
	{"2.6", "7.0", "hash-max-ziplist-entries=512 hash-max-ziplist-value=64 zset-max-ziplist-entries=128 zset-max-ziplist-value=64"},
	{"2.8.6", "", "notify-keyspace-events=: repl-backlog-ttl=3600 #repl-timeout=60:11-"},
	{"2.8.6", "5.0", "min-slaves-max-lag=10 min-slaves-to-write=0"},
	{"2.8.6", "8.0", "repl-backlog-size=1048576:16384-"},
	{"2.8.23", "5.0", "close-on-slave-write=yes"},
	{"3.2.4", "", `
		#appendonly=no #appendfsync=everysec:always,everysec,no !cluster-enabled=no #cluster-node-timeout=15000
		cluster-require-full-coverage=no hll-sparse-max-bytes=3000:1-16000 list-compress-depth=0
		reserved-memory-percent=25:0-100 tcp-keepalive=300`},
	{"3.2.4", "7.0", "list-max-ziplist-size=-2:" + listSizes},
	{"4.0.10", "", `
		activedefrag=no active-defrag-cycle-max=75:1-75 active-defrag-cycle-min=5:1-75
		active-defrag-ignore-bytes=104857600:1048576- active-defrag-threshold-lower=10:1-100
		active-defrag-threshold-upper=100:1-100 client-query-buffer-limit=1073741824:1048576-1073741824
		lazyfree-lazy-eviction=no lazyfree-lazy-expire=no lazyfree-lazy-server-del=no lfu-decay-time=1 lfu-log-factor=10:1-
		proto-max-bulk-len=536870912:1048576-536870912
		maxmemory-policy=volatile-lru:volatile-lfu,allkeys-lfu,` + evictionPolicies},
	{"4.0.10", "5.0", "#slave-lazy-flush=no"},
	{"5.0.0", "", `
		active-defrag-max-scan-fields=1000:1-1000000 #client-output-buffer-limit-replica-soft-seconds=60
		close-on-replica-write=yes min-replicas-max-lag=10 min-replicas-to-write=0 #replica-allow-chaining=no
		#replica-ignore-maxmemory=yes #replica-lazy-flush=no stream-node-max-bytes=4096 stream-node-max-entries=100`},
	{"5.0.0", "6.0", "lua-replicate-commands=yes"},
	{"5.0.3", "", renameCommands + "=:APPEND,DEL,EVAL,FLUSHALL,FLUSHDB,GET,INFO,KEYS,MONITOR,SCAN,SET"},
	{"6.0", "", `
		acllog-max-len=128:1-10000 active-expire-effort=1:1-10 cluster-allow-reads-when-down=no lazyfree-lazy-user-del=no
		tracking-table-max-keys=1000000:1-100000000`},
	{"6.2", "", "acl-pubsub-default=allchannels:resetchannels,allchannels lazyfree-lazy-user-flush=no"},
	{"7.0", "", `
		cluster-allow-pubsubshard-when-down=yes cluster-preferred-endpoint-type=tls-dynamic:ip,tls-dynamic
		hash-max-listpack-entries=512 hash-max-listpack-value=64 latency-tracking=no zset-max-listpack-entries=128
		zset-max-listpack-value=64 list-max-listpack-size=-2:` + listSizes},
	{"7.2", "", "set-max-listpack-entries=128 set-max-listpack-value=64"},
	{"8.0", "", "extended-redis-compatibility=no repl-backlog-size=10485760:16384-"},
}

var memcachedEras = []era{
	{"1.4.5", "", `
		#backlog_queue_limit=1024:1-10000 !binding_protocol=auto:auto,ascii !cas_disabled=0:0,1 !chunk_size=48:1-48
		!chunk_size_growth_factor=1.25:1.01-100.00 !error_on_memory_exhausted=0:0,1 #large_memory_pages=0:0,1
		#lock_down_paged_memory=0:0,1 !max_item_size=1048576:1048576-1073741824 #max_simultaneous_connections=65000:10-65000
		#maximize_core_file_limit=0:0,1 !memcached_connections_overhead=100 #requests_per_event=20:1-`},
	{"1.4.14", "", `
		config_max=16 config_size_max=65536 #hashpower_init=16 !maxconns_fast=0:0,1 slab_automove=0:0-2 !slab_reassign=0:0,1`},
	{"1.4.24", "", `
		!disable_flush_all=0:0,1 !hash_algorithm=jenkins:jenkins,murmur3 !lru_crawler=0:0,1 !lru_maintainer=0:0,1`},
	{"1.4.33", "", `
		!idle_timeout=0:0-86400 !modern=1:0,1 !slab_chunk_max=524288 !track_sizes=0:0,1 !watcher_logbuf_size=256
		!worker_logbuf_size=64`},
	{"1.5.10", "", "!no_modern=0:0,1"},
}
