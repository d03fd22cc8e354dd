package interop

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/simulator"
)

// notSent gives the reason why an argument of any type needs no case.
var notSent = map[string]string{
	"id":       "the SDK declares it optional; only a reservation reads it, and has a case",
	"region":   "it chooses where requests go, and every case sets it",
	"tags_all": "it is there to be read",
	"timeouts": "it only bounds the waiting",
}

const (
	shardSetting = "aws_elasticache_replication_group.node_group_configuration."
	fixedShard   = "AWS has no call that changes it on a shard"
	bought       = "AWS cannot change a reservation"
)

// neverEdited gives the reason why an argument has no edit case.
var neverEdited = map[string]string{
	shardSetting + "node_group_id":        fixedShard,
	shardSetting + "primary_outpost_arn":  fixedShard,
	shardSetting + "replica_outpost_arns": fixedShard,
	shardSetting + "slots":                fixedShard,

	"aws_elasticache_reserved_cache_node.cache_node_count":                 bought,
	"aws_elasticache_reserved_cache_node.reserved_cache_nodes_offering_id": bought,

	"aws_elasticache_replication_group.security_group_names": "it names cache security groups, which went with EC2-Classic",
}

// TestCasesCoverSharedArguments wants each argument that both providers have in a create case and in an edit case.
// That holds for those that replace the resource too, so that the recording shows which do.
func TestCasesCoverSharedArguments(t *testing.T) {
	created, edited := map[string]bool{}, map[string]bool{}
	sim, shared := simulator.New(simulator.Options{}), readCommon(t)
	for _, c := range readCases(t) {
		s := newStage(t, sim, shared, c)
		valuesAt := func(i int) map[string]string { return argumentValues(c.typeName, s.values(c.history[i])) }
		if last := len(c.history) - 1; c.isEdit() {
			for _, path := range changedPaths(valuesAt(last-1), valuesAt(last)) {
				edited[path] = true
			}
			continue
		}
		for path := range valuesAt(0) {
			created[path] = true
		}
	}
	for _, path := range sharedArguments(t) {
		if !created[path] {
			t.Errorf("no create case sets %s", path)
		}
		switch excused := neverEdited[path] != ""; {
		case !edited[path] && !excused:
			t.Errorf("no edit case changes %s", path)
		case edited[path] && excused:
			t.Errorf("%s has an edit case; take it off neverEdited", path)
		}
	}
}

var objectField = regexp.MustCompile(`(\w+):`)

// sharedArguments lists what a resource of hashicorp/aws lets a configuration set. TestSchemasMatchHashicorpAWS
// shows that this provider has it all.
func sharedArguments(t *testing.T) []string {
	var paths []string
	for key, e := range parseListing(string(readFile(t, newest.recorded("schema.txt")))) {
		path, isResource := strings.CutPrefix(key, "resource ")
		isArgument := e.is("R") || e.is("O")
		if !isResource || !isArgument || notSent[strings.Split(path, ".")[1]] != "" {
			continue
		}
		paths = append(paths, path)
		for _, field := range objectField.FindAllStringSubmatch(e.shape, -1) {
			paths = append(paths, path+"."+field[1])
		}
	}
	slices.Sort(paths)
	return paths
}

// argumentValues returns the values that a configuration gives each path. A path inside blocks has one for each block.
func argumentValues(path string, object cty.Value) map[string]string {
	values := map[string]string{}
	for name, value := range object.AsValueMap() {
		if value.IsNull() {
			continue
		}
		values[path+"."+name] = value.GoString()
		if !isBlocks(value) {
			continue
		}
		for _, block := range value.AsValueSlice() {
			for inner, text := range argumentValues(path+"."+name, block) {
				values[inner] += text
			}
		}
	}
	return values
}

func changedPaths(before, after map[string]string) []string {
	both := maps.Clone(before)
	maps.Copy(both, after)
	return slices.DeleteFunc(slices.Collect(maps.Keys(both)), func(path string) bool { return before[path] == after[path] })
}
