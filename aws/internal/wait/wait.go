// Package wait holds the only loop that sleeps. Its deadline is the context's,
// so one timeout bounds all the waits of an operation.
package wait

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const (
	// longestPause leaves time for the last reads, so that an end is noticed within 5 s.
	longestPause  = 4400 * time.Millisecond
	shortestPause = longestPause / 16
	logEvery      = 30 * time.Second
	// cleanUpTime bounds the reads that follow a failure, a time-out or Ctrl-C.
	cleanUpTime = 20 * time.Second
)

// Poll looks once. The status is for the log and for a time-out's message.
type Poll func(ctx context.Context) (status string, done bool, err error)

// Until polls, first at once, until done, an error or the end of the context.
// The goal completes "waiting for ...".
func Until(ctx context.Context, goal string, poll Poll) error {
	start := time.Now()
	lastStatus, lastLogged := "none seen", start
	var isCostly atomic.Bool
	polling := context.WithValue(ctx, costlyKey{}, &isCostly)
	for {
		status, done, err := poll(polling)
		if err != nil && ctx.Err() != nil {
			return stopped(ctx, goal, lastStatus)
		}
		if err != nil || done {
			return err
		}
		if status != lastStatus || time.Since(lastLogged) >= logEvery {
			tflog.Info(ctx, "Waiting for "+goal, map[string]any{"status": status, "waited": time.Since(start).Round(time.Second).String()})
			lastStatus, lastLogged = status, time.Now()
		}
		if Pause(ctx, untilNextPoll(start, time.Now(), isCostly.Swap(false))) != nil {
			return stopped(ctx, goal, lastStatus)
		}
	}
}

type costlyKey struct{}

// Costly tells the wait in progress, if there is one, that many others poll beside it, each with calls of its own.
// It then polls less often.
func Costly(ctx context.Context) {
	if isCostly, isWaiting := ctx.Value(costlyKey{}).(*atomic.Bool); isWaiting {
		isCostly.Store(true)
	}
}

// Retry repeats a call for as long as its error is one that passes with time.
func Retry(ctx context.Context, goal string, passes func(error) bool, call func(context.Context) error) error {
	return Until(ctx, goal, func(ctx context.Context) (string, bool, error) {
		err := call(ctx)
		if err != nil && passes(err) {
			return err.Error(), false, nil
		}
		return "", true, err
	})
}

// RetryFor is Retry for an error that may also be permanent: it is returned
// once it has lasted for the limit.
func RetryFor(ctx context.Context, limit time.Duration, goal string, passes func(error) bool, call func(context.Context) error) error {
	start := time.Now()
	return Retry(ctx, goal, func(err error) bool { return passes(err) && time.Since(start) < limit }, call)
}

// Pause sleeps, unless the context ends first.
func Pause(ctx context.Context, length time.Duration) error {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// untilNextPoll slows down as a wait grows old. Polls fall on multiples of
// their interval, so that concurrent waits ask together and can share a listing.
func untilNextPoll(start, now time.Time, wasCostly bool) time.Duration {
	interval := shortestPause
	for interval < longestPause && interval*4 <= now.Sub(start) {
		interval *= 2
	}
	if wasCostly {
		interval = min(4*interval, 2*longestPause)
	}
	return now.Truncate(interval).Add(interval).Sub(now)
}

func stopped(ctx context.Context, goal, lastStatus string) error {
	how := "interrupted"
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		how = "timed out"
	}
	return fmt.Errorf("%s waiting for %s (last status: %s): %w", how, goal, lastStatus, ctx.Err())
}

// Detach gives a short-lived context that outlives a time-out or Ctrl-C, to find out what took effect.
func Detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanUpTime)
}
