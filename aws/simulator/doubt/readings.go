package doubt

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Readings chooses how doubts are answered. The last reading of a doubt counts, and a doubt with
// none has its default.
type Readings []*Reading

// Of returns the chosen reading of a doubt.
func (chosen Readings) Of(d *Doubt) *Reading {
	for _, r := range slices.Backward(chosen) {
		if r.Doubt == d {
			return r
		}
	}
	return d.Readings[0]
}

// String lists the readings that are not defaults, as Parse takes them.
func (chosen Readings) String() string {
	var names []string
	for _, d := range All() {
		if r := chosen.Of(d); r != d.Readings[0] {
			names = append(names, r.String())
		}
	}
	return strings.Join(names, ",")
}

// Draw chooses a reading of every doubt at random. Each doubt has dice of its own, so that adding
// a doubt does not change what a seed gives for the others.
func Draw(seed uint64) Readings {
	var chosen Readings
	for _, d := range All() {
		name := fnv.New64()
		name.Write([]byte(d.Name))
		dice := rand.New(rand.NewPCG(seed, name.Sum64()))
		chosen = append(chosen, d.Readings[dice.IntN(len(d.Readings))])
	}
	return chosen
}

// Parse reads a comma-separated list of DOUBT=READING. The item random=SEED draws them all.
func Parse(text string) (Readings, error) {
	var chosen Readings
	for item := range strings.SplitSeq(strings.ToLower(text), ",") {
		name, value, _ := strings.Cut(item, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch name {
		case "":
		case "random":
			seed, err := strconv.ParseUint(value, 10, 64)
			if err != nil {
				return nil, fmt.Errorf("random takes a whole number as its seed, as in random=1, not %q", value)
			}
			chosen = append(chosen, Draw(seed)...)
		default:
			r, err := lookUp(name, value)
			if err != nil {
				return nil, err
			}
			chosen = append(chosen, r)
		}
	}
	return chosen, nil
}

func lookUp(doubtName, readingName string) (*Reading, error) {
	i := slices.IndexFunc(declared, func(d *Doubt) bool { return d.Name == doubtName })
	if i < 0 {
		return nil, fmt.Errorf("there is no doubt named %q", doubtName)
	}
	var names []string
	for _, r := range declared[i].Readings {
		if r.Name == readingName {
			return r, nil
		}
		names = append(names, r.Name)
	}
	return nil, fmt.Errorf("the doubt %s has no reading %q; it has %s", doubtName, readingName, strings.Join(names, ", "))
}
