package resource

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

// This file is for the rules of an update that depend on other objects, or on what AWS offers. No such rule may decide
// a planned value: Terraform plans again during the apply, perhaps under a role that may read more, or less.

// askWithin bounds a read that a plan can do without.
const askWithin = time.Minute

// Asker is a Plan or a Succession.
type Asker interface {
	asksThrough() (*Meta, *conn.Client, error)
}

func (p *Plan) asksThrough() (*Meta, *conn.Client, error) {
	c, err := p.Client()
	return p.meta, c, err
}

func (s *Succession) asksThrough() (*Meta, *conn.Client, error) { return s.meta, s.Client, nil }

// Question is a read whose answer, or failure, all the objects of a region share for the rest of a plan or an apply.
type Question[T any] struct {
	// Read answers it for one subject.
	Read func(ctx context.Context, c *conn.Client, subject string) (T, error)
}

type questionKey[T any] struct {
	question        *Question[T]
	region, subject string
}

// Ask returns the answer, which must not be changed.
func (q *Question[T]) Ask(ctx context.Context, by Asker, subject string) (answer T, err error) {
	meta, c, err := by.asksThrough()
	if err != nil {
		return answer, err
	}
	read, _ := meta.ledger.answers.LoadOrStore(questionKey[T]{q, c.Region, subject}, sync.OnceValues(func() (T, error) {
		return ReadOptional(ctx, func(ctx context.Context) (T, error) { return q.Read(ctx, c, subject) })
	}))
	return read.(func() (T, error))()
}

// ReadOptional makes a read that the caller goes on without if it fails. It logs the failure.
func ReadOptional[T any](ctx context.Context, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	answer, err := read(ctx)
	if err != nil {
		tflog.Info(ctx, "Going on without an optional read: "+err.Error())
	}
	return answer, err
}

func (p *Plan) keyOf(typeName, id string) objectKey {
	return p.meta.Types[typeName].keyOf(p.meta, regionOf(p.New), id)
}

// Look returns another object as it will be: as this plan or apply has it, or else as AWS does. The values do not
// exist if it is absent, or cannot be read.
func (p *Plan) Look(ctx context.Context, typeName, id string) (found Values, isAbsent bool) {
	key := p.keyOf(typeName, id)
	isOurs := func(e entry) bool { return e.latest().Exists() }
	if e := p.meta.ledger.get(key); isOurs(e) {
		return e.latest(), false
	}
	c, err := p.Client()
	if err != nil || !p.New.Known(Region) {
		return Values{}, false
	}
	live, err := ReadOptional(ctx, func(ctx context.Context) (Values, error) {
		return p.meta.Types[typeName].inspectOnce(ctx, p.meta, c, id)
	})
	switch {
	case find.IsNotFound(err):
		e := p.meta.ledger.await(ctx, key, isOurs)
		return e.latest(), !isOurs(e)
	case err != nil:
		return Values{}, false
	}
	return live, false
}

// Successor returns the configuration of the object that this plan puts in the place of another. It does not exist
// if Terraform has planned no such thing so far.
func (p *Plan) Successor(typeName, id string) Values {
	return p.meta.ledger.get(p.keyOf(typeName, id)).successor
}

// Vacancy says that AWS refuses what is planned for an object while another uses it. The plan of that object cannot
// tell whether its users stay, since they are planned after it. So it leaves this for them, and one that stays refuses.
type Vacancy struct {
	// Refusal names the change and the way out. It is "" if nothing needs to be vacant.
	Refusal string
	// Zones, if set, are the only ones that must be.
	Zones []string
}

// NeedVacancy is for an update, because of an argument. Drift in that one stops no plan.
func (p *Plan) NeedVacancy(cause Argument, v Vacancy) {
	if !p.onlyDrifted(cause.Spec()) {
		p.vacancy = v
	}
}

// NeedVacancy is for a delete that must come before the create, since the new object has the same id.
func (s *Succession) NeedVacancy(v Vacancy) {
	if s.stage == planning && s.KeepsID() {
		s.meta.ledger.edit(s.resourceType.keyOf(s.meta, regionOf(s.Old), ID.In(s.Old)), func(e *entry) { e.vacancy = v })
	}
}

// VacancyOf returns what this plan needs of an object that the planned one uses.
func (p *Plan) VacancyOf(typeName, id string) Vacancy {
	return p.meta.ledger.get(p.keyOf(typeName, id)).vacancy
}

// IsInPlan reports whether the checks run in the plan of a replacement, and not in its delete or for another's sake.
func (s *Succession) IsInPlan() bool {
	isPlanning := s.stage == forewarning || s.stage == planning
	return isPlanning && s.Old.Exists()
}
