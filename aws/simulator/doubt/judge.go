package doubt

// Judge answers a simulator's questions from its readings, and notes which of them it was asked for.
// The simulator's lock guards it.
type Judge struct {
	chosen    map[*Doubt]*Reading
	consulted map[*Doubt]bool
}

// NewJudge returns a judge that has not been asked anything.
func NewJudge(chosen Readings) *Judge {
	j := &Judge{chosen: map[*Doubt]*Reading{}, consulted: map[*Doubt]bool{}}
	for _, d := range declared {
		j.chosen[d] = chosen.Of(d)
	}
	return j
}

// Holds reports whether a reading is the chosen one. Ask only where the answer makes a difference,
// and so last in a condition: tests take Consulted as proof that they have met a reading.
func (j *Judge) Holds(r *Reading) bool {
	j.consulted[r.Doubt] = true
	return j.chosen[r.Doubt] == r
}

// Consulted returns the chosen readings of the doubts that have come up.
func (j *Judge) Consulted() Readings {
	var met Readings
	for _, d := range All() {
		if j.consulted[d] {
			met = append(met, j.chosen[d])
		}
	}
	return met
}
