// Package impact describes an update as data: its steps, and what each does to clients. A plan shows
// that as change_steps, change_impacts and a warning, and an apply holds itself to it.
package impact

import (
	"slices"
	"strings"
)

// Word is an element of change_impacts. Users write policies on these, so they never change.
type Word string

// The words. The guide "Reviewing a plan" says what each means.
const (
	DataLoss        Word = "data-loss"
	ClientLockout   Word = "client-lockout"
	LessSecurity    Word = "less-security"
	Irreversible    Word = "irreversible"
	EndpointsChange Word = "endpoints-change"
	LessResilience  Word = "less-resilience"
	LessCapacity    Word = "less-capacity"
	ReleasesQueue   Word = "releases-queue"
	Interruption    Word = "interruption"
	NeedsReboot     Word = "needs-reboot"
	Deferred        Word = "deferred"
)

// Words holds them all, the gravest first.
var Words = []Word{
	DataLoss, ClientLockout, LessSecurity, Irreversible, EndpointsChange, LessResilience, LessCapacity,
	ReleasesQueue, Interruption, NeedsReboot, Deferred,
}

// Step is one change to an object.
type Step struct {
	// Does is in the imperative, as in "remove 2 shards". It holds no secret.
	Does string
	// Waits says that it is left for the maintenance window.
	Waits   bool
	Impacts []Word
	// Notices are sentences about what clients will notice.
	Notices []string
	// Losses counts what it takes away, by names such as "shards". An apply never takes more than its plan.
	Losses map[string]int
}

// Brings adds impacts, and the sentence that explains them. Either may be empty.
func (s *Step) Brings(notice string, impacts ...Word) {
	s.Impacts = gravestFirst(slices.Concat(s.Impacts, impacts))
	if notice != "" && !slices.Contains(s.Notices, notice) {
		s.Notices = append(s.Notices, notice)
	}
}

// Takes adds a loss. A count below one is none.
func (s *Step) Takes(what string, count int) {
	if count < 1 {
		return
	}
	if s.Losses == nil {
		s.Losses = map[string]int{}
	}
	s.Losses[what] += count
}

// TakesEach adds the loss of objects that are told apart by name.
func (s *Step) TakesEach(noun string, names []string) {
	for _, name := range names {
		s.Takes(noun+" "+name, 1)
	}
}

// String is its element of change_steps.
func (s Step) String() string {
	if s.Waits {
		return "At the maintenance window: " + s.Does
	}
	return "Now: " + s.Does
}

// Explained is its line in a message.
func (s Step) Explained() string {
	line := s.String()
	if len(s.Impacts) > 0 {
		line += " (" + strings.Join(asText(s.Impacts), ", ") + ")"
	}
	return strings.Join(append([]string{line + "."}, s.Notices...), " ")
}

func gravestFirst(some []Word) []Word {
	return slices.DeleteFunc(slices.Clone(Words), func(word Word) bool { return !slices.Contains(some, word) })
}

func asText(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return texts
}
