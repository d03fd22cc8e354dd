package conn

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go/aws"
)

// The gap settles where two calls in five are throttled. That is deliberate: an
// account's limit is shared, so some calls are refused however slowly we go, and
// a pacer that aimed at none would then grind to a halt.
const (
	widenGap  = 1.3
	narrowGap = 0.84
	minGap    = 4 * time.Millisecond
	maxGap    = time.Second
)

// pacer makes the callers of one endpoint back off together: once AWS
// throttles, it lets their attempts go one at a time, a gap apart.
type pacer struct {
	turn chan struct{} // held by the attempt that goes next; guards last
	last time.Time

	mu  sync.Mutex
	gap time.Duration // zero while nothing is throttled
}

func newPacer() *pacer { return &pacer{turn: make(chan struct{}, 1)} }

func (p *pacer) currentGap() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.gap
}

// wait blocks until an attempt may go, and returns the gap that it went at.
func (p *pacer) wait(ctx context.Context) (time.Duration, error) {
	if err := ctx.Err(); err != nil || p.currentGap() == 0 {
		return 0, err
	}
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	gap := p.currentGap()
	// Jitter keeps a caller from falling in step with the refusals.
	pause := time.Duration(float64(gap) * (0.75 + rand.Float64()/2))
	if err := aws.SleepWithContext(ctx, time.Until(p.last.Add(pause))); err != nil {
		return 0, err
	}
	p.last = time.Now()
	return gap, nil
}

// observe learns from the answer to an attempt. It steps from the gap that the
// attempt went at, so that a burst refused as a whole counts once.
func (p *pacer) observe(sentAt time.Duration, throttled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if throttled {
		p.gap = min(max(p.gap, time.Duration(float64(sentAt)*widenGap), minGap), maxGap)
		return
	}
	if sentAt == 0 {
		return // it left before the throttling began
	}
	if p.gap = min(p.gap, time.Duration(float64(sentAt)*narrowGap)); p.gap < minGap/2 {
		p.gap = 0
	}
}
