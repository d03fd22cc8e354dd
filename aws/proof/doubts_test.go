package proof_test

import (
	"fmt"
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// experience counts the runs in which a reading was in force, decided an answer, and made an apply fail.
type experience struct{ inForce, met, failed tally[*doubt.Reading] }

// TestEveryReading tells each story under the default readings, and then under each other reading.
// It holds excuses and avoided, from which the guide is written, to what the stories meet.
func TestEveryReading(t *testing.T) {
	acctest.NeedSimulator(t)
	var seen experience
	told := 0
	t.Run("stories", func(t *testing.T) {
		for _, s := range stories {
			t.Run(s.name, func(t *testing.T) {
				told++
				t.Parallel()
				for _, readings := range otherReadings(s.tell(t, nil, &seen)) {
					s.tell(t, readings, &seen)
				}
			})
		}
	})
	if told < len(stories) {
		return // -run left some out
	}
	for _, d := range doubt.All() {
		// TestFaultInTheLifeOfEveryCompanion, in package ec2, meets the companions' readings.
		mustBeMet := avoided[d] == "" && metElsewhere[d] == "" && !slices.Contains(doubt.Companions, d)
		for _, r := range d.Readings {
			switch {
			case seen.inForce.count(r) == 0:
				t.Errorf("no story ran under %s", r)
			case mustBeMet && seen.met.count(r) == 0:
				t.Errorf("no story met %s; add one, or add the doubt to avoided", r)
			case excuses[r] != "" && seen.failed.count(r) == 0:
				t.Errorf("no story failed under %s; add one, or take it off excuses", r)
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

// changesWhatComesUp holds the doubts whose readings keep another doubt from coming up, or are kept from it by another.
var changesWhatComesUp = map[*doubt.Doubt]bool{doubt.TagsRefusedNever.Doubt: true, doubt.ParametersBusyNever.Doubt: true}

// tell applies the story's configurations until one fails, destroys what there is, and returns the readings that it met.
func (s story) tell(t *testing.T, readings doubt.Readings, seen *experience) (consulted doubt.Readings) {
	t.Run("readings", func(t *testing.T) {
		t.Logf("readings: %s", readings)
		acctest.RunWith(t, simulator.Options{Transition: transition, Readings: readings}, func(t *testing.T, tf *acctest.Terraform) {
			if s.lostReply != "" {
				tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: s.lostReply, After: true})
			}
			for i, config := range s.configs {
				if s.meddle != nil && i == len(s.configs)-1 {
					check(s.meddle(tf.ElastiCache()))
				}
				if s.backsUp != "" && i == len(s.configs)-1 {
					check(tf.Sim.Region(acctest.Region).Backup(s.backsUp))
				}
				expect := []acctest.Expectation{acctest.MayWarnOfEdits(), acctest.MayFail(), acctest.MayReplace(s.replaces)}
				if i == 0 && s.atFirst != nil {
					expect = append(expect, s.atFirst(readings)...)
				}
				result := tf.Apply(config, expect...)
				wantNoIdleWrites(t, result)
				wantWritesInGuide(t, result)
				if result.Failed() {
					for _, r := range wantExcused(t, tf, result) {
						seen.failed.add(r)
					}
					break
				}
			}
			if address := groupType + ".a"; s.invokes != "" && tf.Has(address) && !tf.Tainted(address) {
				wantWritesInGuide(t, tf.Invoke(s.invokes, fmt.Sprintf("replication_group_id = %q", tf.State(address).String("id"))))
			}
			wantWritesInGuide(t, tf.Destroy(acctest.MayWarn("A reservation cannot be cancelled")))
			if s.meddle == nil {
				wantAvoided(t, tf.Sim)
			}
			consulted = tf.Sim.Consulted()
		})
	})
	for _, r := range consulted {
		seen.met.add(r)
	}
	for _, d := range doubt.All() {
		seen.inForce.add(readings.Of(d))
	}
	return consulted
}
