package wait

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

func TestAnEndIsNoticedSoonAndWithFewPolls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := time.Duration(rapid.Int64Range(0, int64(time.Hour)).Draw(t, "length"))
		start := time.Unix(0, rapid.Int64Range(0, int64(time.Minute)).Draw(t, "start"))
		now, polls := start, 1
		for ; now.Sub(start) < length; polls++ {
			now = now.Add(untilNextPoll(start, now, false))
		}
		if late := now.Sub(start) - length; late > min(longestPause, max(shortestPause, length/2)) || polls > 14+int(length/longestPause) {
			t.Fatalf("noticed %s late, after %d polls", late, polls)
		}
	})
}

func TestATimeOutGivesTheLastStatus(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		err := Until(ctx, "the cache", func(context.Context) (string, bool, error) { return "modifying", false, nil })
		if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "timed out waiting for the cache (last status: modifying)") {
			t.Fatal(err)
		}
	})
}

func TestRetryForGivesUpOnALastingRefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inUse, start := errors.New("in use"), time.Now()
		err := RetryFor(t.Context(), time.Minute, "it", func(error) bool { return true }, func(context.Context) error { return inUse })
		if waited := time.Since(start); !errors.Is(err, inUse) || waited < time.Minute || waited > time.Minute+longestPause {
			t.Fatalf("%v after %s", err, waited)
		}
	})
}
