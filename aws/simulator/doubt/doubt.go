// Package doubt names what is not confirmed about AWS. A doubt is a question, and each of its
// readings is one answer that AWS might give. The simulator behaves by one reading of each doubt.
package doubt

import (
	"cmp"
	"slices"
)

// Doubt is one open question about AWS.
type Doubt struct {
	Name     string
	Question string
	// Readings are the possible answers. The first is the default.
	Readings []*Reading
}

// Reading is one answer to a doubt.
type Reading struct {
	Doubt   *Doubt
	Name    string
	Meaning string
}

// String gives the reading as Parse takes it.
func (r *Reading) String() string { return r.Doubt.Name + "=" + r.Name }

var declared []*Doubt

// All returns every doubt, sorted by name.
func All() []*Doubt {
	return slices.SortedFunc(slices.Values(declared), func(a, b *Doubt) int { return cmp.Compare(a.Name, b.Name) })
}

func ask(name, question string) *Doubt {
	d := &Doubt{Name: name, Question: question}
	declared = append(declared, d)
	return d
}

func (d *Doubt) reading(name, meaning string) *Reading {
	r := &Reading{Doubt: d, Name: name, Meaning: meaning}
	d.Readings = append(d.Readings, r)
	return r
}
