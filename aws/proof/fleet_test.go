package proof_test

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	bulkTagCall = "GetResources"
	oneTagCall  = "ListTagsForResource"
	// longestLag is that of the reading TaggingTrailsLong.
	longestLag = time.Hour
)

var taggingModes = []simulator.TaggingAPI{simulator.TaggingServed, simulator.TaggingDenied, simulator.TaggingAbsent}

// fleetTypes gives the arguments of an object by its type, with %[1]q for its id.
var fleetTypes = map[string]string{
	"replication_group": "replication_group_id = %[1]q\ndescription = \"a cache\"\nnode_type = \"cache.t4g.small\"",
	"user":              "user_id = %[1]q\nuser_name = %[1]q\nengine = \"redis\"\naccess_string = \"on\"\nno_password_required = true",
	"subnet_group":      "name = %[1]q\nsubnet_ids = [\"subnet-0000000a\"]",
}

// A fleet is enough objects of some types for a refresh to list their tags. Each has one tag, or none for "".
type fleet map[fleetMember]string

type fleetMember struct{ typeName, id string }

func (m fleetMember) address() string { return "aws_elasticache_" + m.typeName + "." + m.id }

func newFleet(size int, typeNames ...string) (f fleet, members []fleetMember) {
	f = fleet{}
	for _, typeName := range typeNames {
		for i := range size {
			members = append(members, fleetMember{typeName, "n" + strconv.Itoa(i)})
			f[members[len(members)-1]] = "first"
		}
	}
	return f, members
}

func (f fleet) config() string {
	var text strings.Builder
	for m, value := range f {
		lines := []string{fmt.Sprintf(fleetTypes[m.typeName], m.id)}
		if value != "" {
			lines = append(lines, fmt.Sprintf("tags = { team = %q }", value))
		}
		text.WriteString(block(m.typeName, m.id, lines...))
	}
	return text.String()
}

func tagFromOutside(tf *acctest.Terraform, m fleetMember, value string) {
	tf.SettleOutside(tf.ElastiCache().AddTagsToResource(&elasticache.AddTagsToResourceInput{
		ResourceName: new(tf.State(m.address()).String("arn")),
		Tags:         []*elasticache.Tag{{Key: new("team"), Value: &value}},
	}))
}

func callsTo(result *acctest.Result, action string) int {
	made, _ := result.CallsTo(action)
	return made
}

// TestAFleetsTagsComeOutRightHoweverTheTaggingAPIAnswers draws edits of tags, in the configuration and from outside.
// State may miss an outside edit while the tagging API trails it, and is never wrong in any other way.
func TestAFleetsTagsComeOutRightHoweverTheTaggingAPIAnswers(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	for _, mode := range taggingModes {
		t.Run(cmp.Or(string(mode), "served"), func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				rapid.SyncTest(t, func(t *rapid.T) {
					readings := doubt.Readings{pick(t, "lag", doubt.TaggingIsCurrent.Doubt.Readings), pick(t, "types", doubt.OtherTypesListed.Doubt.Readings)}
					tf := acctest.New(t, simulator.New(simulator.Options{Transition: transition, Readings: readings}))
					tf.Sim.SetTaggingAPI(mode)
					editTagsAtRandom(t, tf, mode == simulator.TaggingServed)
				})
			})
		})
	}
}

func editTagsAtRandom(t *rapid.T, tf *acctest.Terraform, isServed bool) {
	configured, members := newFleet(5, "replication_group", "user", "subnet_group")
	tf.Apply(configured.config())
	for range stepsPerSequence {
		time.Sleep(pick(t, "pause", []time.Duration{0, time.Minute, 2 * longestLag}))
		m, value := pick(t, "object", members), pick(t, "value", []string{"", "first", "second"})
		live := maps.Clone(configured)
		if rapid.Bool().Draw(t, "from outside") {
			live[m] = "other"
			tagFromOutside(tf, m, live[m])
			if isServed {
				time.Sleep(longestLag + time.Second)
			}
		} else {
			configured[m] = value
		}

		refreshed := tf.Refresh()
		for m, value := range live {
			if got := tf.State(m.address()).Map("tags_all")["team"]; got != value {
				t.Fatalf("state has the tag %q for %s, and AWS has %q", got, m.address(), value)
			}
		}
		if tries := callsTo(refreshed, bulkTagCall); !isServed && tries != 1 {
			t.Fatalf("the tagging API was tried %d times in one refresh", tries)
		}
		tf.Apply(configured.config())
	}
}

func TestARefreshAsksOnlyForTheTagsThatAListingDoesNotConfirm(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		f, members := newFleet(30, "replication_group")
		tf.Apply(f.config())
		time.Sleep(time.Minute)
		const beforeTheListing = 2
		if refreshed := tf.Refresh(); callsTo(refreshed, bulkTagCall) != 1 || callsTo(refreshed, oneTagCall) > beforeTheListing {
			t.Errorf("a refresh made %d listings and %d calls by ARN", callsTo(refreshed, bulkTagCall), callsTo(refreshed, oneTagCall))
		}

		tagFromOutside(tf, members[20], "other")
		time.Sleep(time.Minute)
		refreshed, arn := tf.Refresh(), tf.State(members[20].address()).String("arn")
		tf.State(members[20].address()).Want("tags.team", "other")
		for _, call := range refreshed.Calls {
			if call.Action == oneTagCall && call.Params.Get("ResourceName") == arn {
				return
			}
		}
		t.Error("a tag that differs from state was taken from the listing")
	})
}
