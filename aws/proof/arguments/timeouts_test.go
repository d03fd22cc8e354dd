package arguments

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/simulator"
)

// The timeouts block has no declaration and no line in testdata. Its fields come from each type's schema.

func (s *sample) timeoutVerbs() []string {
	block := s.resourceType().SDK.CoreConfigSchema().BlockTypes[schema.TimeoutsConfigKey]
	if block == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(block.Attributes))
}

// timed gives a subject of each type that has timeouts. If the type has an update, its edit is one.
func timed(t *testing.T) map[string]subject {
	byType := map[string]subject{}
	for _, s := range subjects(t) {
		_, isTaken := byType[s.typeName()]
		if isTaken || !moves(s) || s.timeoutVerbs() == nil {
			continue
		}
		isUpdate := s.movesAlone() && s.top().Changes == resource.Now && !mayReplace(s.top())
		if isUpdate || !slices.Contains(s.timeoutVerbs(), schema.TimeoutUpdate) {
			byType[s.typeName()] = s
		}
	}
	for name, resourceType := range acctest.Types() {
		if _, isSwept := byType[name]; !isSwept && resourceType.SDK.Timeouts != nil {
			t.Errorf("no file in testdata suits the timeouts of %s", name)
		}
	}
	return byType
}

// timing gives the tested resource a timeouts block, with one expression for each of the verbs.
func (d draft) timing(expression string, verbs ...string) draft {
	block := &node{path: schema.TimeoutsConfigKey, header: schema.TimeoutsConfigKey}
	for _, verb := range verbs {
		block.children = append(block.children, &node{path: block.path + "." + verb, header: verb, expression: expression})
	}
	return d.adding(block)
}

func TestTimeoutsOnlyChangeState(t *testing.T) {
	t.Parallel()
	for name, s := range timed(t) {
		try(t, name, s, func(tr *trial) {
			verbs := tr.timeoutVerbs()
			wantStored := func(d draft, want string) {
				tr.t.Helper()
				tr.apply(d).WantWrites()
				for _, verb := range verbs {
					tr.tf.State(tr.address()).Want("timeouts."+verb, want)
				}
			}
			hidden := tr.first.timing(`«"1h"»`, verbs...)
			tr.create(hidden)
			wantStored(hidden, "1h")
			wantStored(tr.first.timing(`«"2h"»`, verbs...), "2h")
			wantStored(tr.first.timing(`"120m"`, verbs...), "120m")
			wantStored(tr.first.timing(`""`, verbs...), "")

			tr.apply(tr.first).WantWrites()
			tr.tf.State(tr.address()).Want("timeouts", nil)
			added := tr.first.timing(`"3h"`, verbs...)
			wantStored(added.hiding(wholly, added.added...), "3h")

			for _, verb := range verbs {
				tr.plan(tr.first.timing(`"soon"`, verb), acctest.Fails("timeouts."+verb))
			}
		})
	}
}

// TestTimeoutsRunOut makes each timeout shorter than one call.
func TestTimeoutsRunOut(t *testing.T) {
	t.Parallel()
	slow := simulator.Options{Transition: options.Transition, Latency: 2 * time.Second}
	for name, s := range timed(t) {
		for _, verb := range s.timeoutVerbs() {
			if verb == schema.TimeoutDelete && s.resourceType().Outlives != "" {
				continue // it makes no call
			}
			t.Run(name+"/"+verb, func(t *testing.T) {
				t.Parallel()
				acctest.RunWith(t, slow, func(t *testing.T, tf *acctest.Terraform) { newTrial(t, tf, s).runOutOfTime(verb) })
			})
		}
	}
}

func (tr *trial) runOutOfTime(verb string) {
	const short = `"1s"`
	ranOut := acctest.Fails(fmt.Sprintf("%s timeout of 1s", verb))
	switch verb {
	case schema.TimeoutCreate:
		tr.apply(tr.first.timing(short, verb), ranOut)
	case schema.TimeoutUpdate:
		tr.create(tr.first)
		tr.apply(tr.second.timing(short, verb), ranOut)
	case schema.TimeoutDelete:
		tr.create(tr.first)
		tr.apply(tr.first.timing(short, verb))
		tr.tf.Destroy(ranOut)
	case schema.TimeoutRead:
		tr.create(tr.first)
		// The checks of an apply read too, so the timeout is set in an account that answers in time.
		quick := newAccount(tr.t)
		quick.Apply(tr.text(tr.first.timing(short, verb)), acctest.MayWarnOfEdits())
		quick.MoveTo(tr.tf.Sim)
		quick.Refresh(ranOut)
	}
}
