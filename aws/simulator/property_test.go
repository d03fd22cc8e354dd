package simulator_test

import (
	"flag"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

var oddValues = []string{
	"", " ", "0", "1", "2", "-1", "501", "2147483647", "99999999999", "true", "false", "g", "g-001", "g-002", "m", "default",
	"0001", "9999", "redis", "valkey", "memcached", "enabled", "6.x", "7.", "us-east-1b", "arn:::::", "</a>&", "\x00\xff", "İ", strings.Repeat("a", 300),
}

var unscriptedCalls = []step{
	{call: create + failover},
	{call: "ListAllowedNodeTypeModifications g"},
	{call: "DescribeCacheEngineVersions Engine=redis DefaultOnly=true"},
	{call: "DescribeEngineDefaultParameters CacheParameterGroupFamily=redis7"},
	{call: "DescribeCacheParameterGroups default.redis7"},
	{call: "DescribeCacheSubnetGroups default"},
	{call: "DescribeServerlessCaches MaxResults=1"},
	{call: "DescribeServiceUpdates ServiceUpdateStatus=available"},
	{call: "BatchApplyUpdateAction ReplicationGroupIds=g ServiceUpdateName=elasticache-redis-20260601-001"},
	{call: "DescribeUpdateActions ReplicationGroupIds=g"},
}

// TestMangledCallsGetAnAnswer replays the scripts, which reach deep states, with parameters lost or mangled on the way,
// under readings drawn at random.
func TestMangledCallsGetAnAnswer(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	scripts := [][]step{unscriptedCalls}
	for _, topic := range []map[string][]step{
		groupScripts, clusterScripts, settingsScripts, globalScripts, serverlessScripts, tagScripts,
		protocolScripts, restoreScripts, operationScripts,
	} {
		for _, name := range slices.Sorted(maps.Keys(topic)) {
			scripts = append(scripts, topic[name])
		}
	}
	rapid.Check(t, func(draws *rapid.T) {
		drawn := doubt.Draw(rapid.Uint64().Draw(draws, "readings"))
		n := networkTest{t, simulator.New(simulator.Options{Transition: time.Minute, Readings: drawn})}
		for _, s := range rapid.SampledFrom(scripts).Draw(draws, "script") {
			call := strings.TrimPrefix(strings.TrimPrefix(s.call, atOnce), lagging)
			if strings.HasPrefix(call, "GET ") || strings.HasPrefix(call, "POST ") {
				n.outcome(call)
				continue
			}
			for _, mangled := range []bool{true, false} {
				r := n.request(call)
				if mangled {
					editForm(r, func(form url.Values) { mangle(draws, form) })
				}
				err := r.Send()
				status := r.HTTPResponse.StatusCode
				if err != nil && status != http.StatusBadRequest && status != http.StatusNotFound && !strings.HasPrefix(s.want, "InternalFailure") {
					draws.Fatalf("%s: %v", call, err)
				}
				n.Advance(rapid.SampledFrom([]time.Duration{time.Hour, time.Hour, time.Minute, 0}).Draw(draws, "pause"))
			}
		}
		n.Settle()
		for _, listing := range []string{"ReplicationGroups", "CacheClusters ShowCacheNodeInfo=true",
			"GlobalReplicationGroups", "Snapshots", "UserGroups", "ServerlessCaches"} {
			if err := n.request("Describe" + listing).Send(); err != nil {
				draws.Fatalf("%s: %v", listing, err)
			}
		}
	})
}

func mangle(draws *rapid.T, form url.Values) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(form)), func(name string) bool { return name == "Action" || name == "Version" })
	for _, name := range rapid.SliceOfN(rapid.SampledFrom(append(names, "Marker")), 1, 2).Draw(draws, "parameters") {
		if rapid.Bool().Draw(draws, "lost") {
			form.Del(name)
		} else {
			form.Set(name, rapid.SampledFrom(oddValues).Draw(draws, "value"))
		}
	}
}
