package arguments

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

var listPosition = regexp.MustCompile(`\.\w+\.\d+`)

// TestEveryArgumentReachesTheWire looks for each value in the requests of a life cycle. For an argument that AWS never
// shows, nothing else would notice that it is not sent.
func TestEveryArgumentReachesTheWire(t *testing.T) {
	t.Parallel()
	for _, s := range samples(t) {
		claims := slices.DeleteFunc(s.subjects(), func(s subject) bool { return s.parameter == "" })
		if len(claims) == 0 {
			continue
		}
		try(t, s.name, claims[0], func(tr *trial) {
			configured := tr.createAndUpdate()
			beforeDestroy := tr.sentSoFar()
			tr.tf.Destroy(tr.mayOutlive())
			for _, claim := range claims {
				sent := beforeDestroy
				if claim.spec.Changes == resource.StateOnly { // which the delete may use
					sent = tr.sentSoFar()
				}
				parameter, value, isRewritten := strings.Cut(claim.parameter, "=")
				wanted := []string{value}
				if !isRewritten {
					wanted = leavesOf(cty.TupleVal(claim.valuesIn(configured)))
				}
				if len(wanted) == 0 {
					tr.t.Errorf("%s has no value to look for", claim.path)
				}
				for _, want := range wanted {
					carries := func(got string) bool {
						startsName := claim.path == "name_prefix" && strings.HasPrefix(got, want)
						return startsName || strings.EqualFold(got, want)
					}
					if !slices.ContainsFunc(sent[parameter], carries) {
						tr.t.Errorf("%s: no request has %s=%s; the requests had %v", claim.path, parameter, want, sent)
					}
				}
			}
		})
	}
}

// createAndUpdate returns the tested resource's last configuration.
func (tr *trial) createAndUpdate() cty.Value {
	tr.create(tr.first.supportOnly())
	tr.tf.Sim.ResetCalls()
	if tr.isRefused() {
		return tr.apply(tr.first, acctest.Fails("not permitted")).Changes[tr.address()].Config
	}
	tr.create(tr.first)
	tr.apply(tr.first.switched(laterSwitch))
	return tr.tf.Configured(tr.address()).At("")
}

// sentSoFar returns the values of the writes, by parameter.
func (tr *trial) sentSoFar() map[string][]string {
	sent := map[string][]string{}
	for _, call := range tr.tf.Sim.Calls() {
		for parameter, values := range call.Params {
			if name := listPosition.ReplaceAllString(parameter, ""); call.Write {
				sent[name] = append(sent[name], values...)
			}
		}
	}
	return sent
}

func leavesOf(value cty.Value) (leaves []string) {
	for _, part := range cty.DeepValues(value) {
		if text, err := convert.Convert(part, cty.String); err == nil && !text.IsNull() {
			leaves = append(leaves, text.AsString())
		}
	}
	return leaves
}
