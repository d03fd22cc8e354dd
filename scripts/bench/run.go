package main

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	stateFile = "terraform.tfstate"
	// maxSleepers bounds the hashicorp/aws processes in the background, which take over half a GiB each.
	maxSleepers = 6
)

// bench runs commands one at a time. Only when hashicorp/aws has sent its writes and gone to sleep does the next
// command start beside it.
type bench struct {
	scratch, cli       string
	home               runner.Home
	ours, theirs, both *provider

	turn      sync.Mutex
	sleepers  chan struct{}
	originals sync.Map // of func() (original, error), by originalKey
}

type originalKey struct {
	provider *provider
	workload *workload
}

func newBench(scratch, version string) *bench {
	theirs := &provider{source: "terraform.local/hashicorp/aws", version: "6.46.0"}
	return &bench{
		scratch:  scratch,
		ours:     &provider{source: runner.Source, version: version},
		theirs:   theirs,
		both:     &provider{source: runner.Source, version: version, beside: theirs},
		sleepers: make(chan struct{}, maxSleepers),
	}
}

// result holds the samples of a case.
type result struct {
	benchCase
	ours, theirs samples
}

// runAll goes on after a case fails, so that the others are still reported.
func (b *bench) runAll(ctx context.Context, cases []benchCase) ([]result, error) {
	results, failures := make([]result, len(cases)), make([]error, len(cases))
	var running sync.WaitGroup
	for i, c := range cases {
		running.Go(func() { results[i], failures[i] = b.runCase(ctx, c) })
	}
	running.Wait()
	return results, errors.Join(failures...)
}

func (b *bench) runCase(ctx context.Context, c benchCase) (result, error) {
	r := result{benchCase: c}
	take := func(p *provider, into *samples) error {
		s, _, err := b.runOnce(ctx, p, c.scenario)
		if err != nil {
			return fmt.Errorf("%s with %s: %w", c.name(), p, err)
		}
		fmt.Fprintf(os.Stderr, "%-30s %-24s %6.2f s\n", c.name(), p, s.wall.Seconds())
		*into = append(*into, s)
		return nil
	}
	ours := b.ours
	if c.beside {
		ours = b.both
	}
	for range c.runs {
		if c.skip == "" {
			if err := take(b.theirs, &r.theirs); err != nil {
				return r, err
			}
		}
		if err := take(ours, &r.ours); err != nil {
			return r, err
		}
	}
	return r, nil
}

func (b *bench) original(ctx context.Context, p *provider, w *workload) (original, error) {
	once, _ := b.originals.LoadOrStore(originalKey{p, w}, sync.OnceValues(func() (original, error) {
		_, made, err := b.runOnce(ctx, p, of(create, w, 1))
		return made, err
	}))
	return once.(func() (original, error))()
}

// runOnce measures one command, in a new working directory and against a newly seeded simulator.
func (b *bench) runOnce(ctx context.Context, p *provider, s scenario) (cost sample, left original, err error) {
	var stack, crowd original
	if s.operation.inAWS && s.workload.whole == nil {
		stack, err = b.original(ctx, p, s.workload)
	}
	if err == nil && s.crowd > 0 {
		crowd, err = b.original(ctx, b.ours, memcached)
	}
	if err != nil {
		return cost, left, err
	}
	sleeps := p == b.theirs && s.sleepy()
	if sleeps {
		b.sleepers <- struct{}{}
		defer func() { <-b.sleepers }()
	}
	b.turn.Lock()
	yield := sync.OnceFunc(b.turn.Unlock)
	defer yield()

	sim := newSimulator(s)
	if err := errors.Join(stack.copyObjects(ctx, sim, 0, s.size), crowd.copyObjects(ctx, sim, s.size, s.crowd)); err != nil {
		return cost, left, err
	}
	if sleeps {
		sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
			if proceed().Write {
				time.AfterFunc(10*latency, yield) // by then the other resources have sent theirs
			}
		})
	}
	folder, err := b.writeStack(p, s, stack)
	if err != nil {
		return cost, left, err
	}
	defer os.RemoveAll(folder)
	server := httptest.NewServer(sim)
	defer server.Close()
	cli, err := b.open(p, folder, server.URL)
	if err != nil {
		return cost, left, err
	}
	if s.workload.whole != nil {
		if err := buildInPlace(ctx, cli, p, s); err != nil {
			return cost, left, err
		}
	}
	sim.ResetCalls()
	if cost, err = measure(cli.Command(ctx, s.operation.arguments...)); err != nil {
		return cost, left, err
	}

	calls := slices.DeleteFunc(slices.Clone(sim.Calls()), func(call simulator.Call) bool { return call.Service == "sts" })
	cost.calls = len(calls)
	left.writes = slices.DeleteFunc(calls, func(call simulator.Call) bool { return !call.TookEffect })
	if !s.operation.writes {
		return cost, left, nil
	}
	lacksWrites := s.workload.whole == nil && len(left.writes) < s.size
	if lacksWrites || len(left.writes) == 0 {
		return cost, left, fmt.Errorf("the command made %d writes for %d resources", len(left.writes), s.size)
	}
	state, err := os.ReadFile(filepath.Join(folder, stateFile))
	left.state = string(state)
	return cost, left, err
}

func (b *bench) writeStack(p *provider, s scenario, stack original) (string, error) {
	lock, err := os.ReadFile(filepath.Join(p.folder, lockFile))
	files := map[string]string{lockFile: string(lock), "main.tf": p.header() + p.claim(s.operation.config(s.workload, s.size))}
	if err == nil && s.operation.inState && s.workload.whole == nil {
		files[stateFile], err = stack.copyState(s.size)
	}
	if err != nil {
		return "", err
	}
	return b.newFolder(files)
}

// buildInPlace creates a stack that cannot be copied from one object, and leaves the case's own configuration.
func buildInPlace(ctx context.Context, cli *runner.CLI, p *provider, s scenario) error {
	configure := func(o *operation) error {
		return os.WriteFile(filepath.Join(cli.WorkingDir(), "main.tf"), []byte(p.header()+o.config(s.workload, s.size)), 0o600)
	}
	if err := configure(create); err != nil {
		return err
	}
	if err := cli.Apply(ctx); err != nil {
		return err
	}
	return configure(s.operation)
}
