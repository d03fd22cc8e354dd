package proof_test

import (
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// TestEveryReading tells each story under the default readings, and then under each other reading
// of the doubts that it brought up. The guide must list a doubt as met exactly if some story meets it.
func TestEveryReading(t *testing.T) {
	acctest.NeedSimulator(t)
	var met tally[*doubt.Reading]
	t.Run("stories", func(t *testing.T) {
		for _, s := range stories {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				for _, readings := range otherReadings(s.tell(t, nil, &met)) {
					s.tell(t, readings, &met)
				}
			})
		}
	})
	for _, d := range doubt.All() {
		for _, r := range d.Readings {
			if met.count(r) == 0 {
				t.Logf("never met: %s", r)
			}
		}
	}
}

// otherReadings puts every other reading in force, in as few runs as it can: even of the doubts that
// did not come up, since under another reading they may. A reading that may end the story, or keep
// another from coming up, has a run of its own.
func otherReadings(consulted doubt.Readings) []doubt.Readings {
	var shared, alone []doubt.Readings
	for _, d := range doubt.All() {
		run := 0
		for _, r := range d.Readings[1:] {
			if excuses[r] != "" || changesWhatComesUp[d] {
				if slices.Contains(consulted, d.Readings[0]) {
					alone = append(alone, doubt.Readings{r})
				}
				continue
			}
			if run == len(shared) {
				shared = append(shared, nil)
			}
			shared[run] = append(shared[run], r)
			run++
		}
	}
	return append(shared, alone...)
}

// changesWhatComesUp holds the doubts whose readings keep another doubt from coming up.
var changesWhatComesUp = map[*doubt.Doubt]bool{doubt.TagsRefusedNever.Doubt: true}

// tell applies the story's configurations until one fails, destroys what there is, and returns the readings that it met.
func (s story) tell(t *testing.T, readings doubt.Readings, met *tally[*doubt.Reading]) (consulted doubt.Readings) {
	t.Run("readings", func(t *testing.T) {
		t.Logf("readings: %s", readings)
		acctest.RunWith(t, simulator.Options{Transition: transition, Readings: readings}, func(t *testing.T, tf *acctest.Terraform) {
			if s.lostReply != "" {
				tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: s.lostReply, After: true})
			}
			for _, config := range s.configs {
				result := tf.Apply(config, acctest.MayWarn(), acctest.MayFail(), acctest.Unchecked())
				wantNoIdleWrites(t, result)
				if result.Failed() {
					wantExcused(t, tf, result)
					break
				}
				if again := tf.Plan(config, acctest.MayWarn()); !slices.Contains(readings, doubt.TagsRefusedAlways) {
					again.WantEmpty()
				}
			}
			tf.Destroy(acctest.MayWarn())
			consulted = tf.Sim.Consulted()
		})
	})
	for _, r := range consulted {
		met.add(r)
	}
	return consulted
}
