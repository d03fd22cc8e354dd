package conn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"golang.org/x/time/rate"
	"pgregory.net/rapid"
)

func write(ctx context.Context, c *Client) error {
	_, err := c.ElastiCache().DeleteUserWithContext(ctx, &elasticache.DeleteUserInput{UserId: new("u")})
	return err
}

type answer func() (*http.Response, error)

var (
	throttle    answer = func() (*http.Response, error) { return refusal(400, "Throttling", "Rate exceeded") }
	serverFault answer = func() (*http.Response, error) { return refusal(500, "InternalFailure", "oops") }
	dropped     answer = func() (*http.Response, error) { return nil, io.ErrUnexpectedEOF }
	refused     answer = func() (*http.Response, error) { return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED} }
	cutShort    answer = func() (*http.Response, error) { return reply(200, "<DeleteUserResponse><Del") }
	notFound    answer = func() (*http.Response, error) { return refusal(404, "UserNotFound", "User u\nnot found.") }
	staleKeys   answer = func() (*http.Response, error) { return refusal(403, "ExpiredToken", "expired") }
)

// scripted gives the answers in order, and repeats the last.
func scripted(calls *int, answers ...answer) answering {
	return func(*http.Request) (*http.Response, error) {
		*calls++
		return answers[min(*calls, len(answers))-1]()
	}
}

func TestRetries(t *testing.T) {
	for name, tc := range map[string]struct {
		answers    []answer
		atMostOnce bool
		calls      int
		uncertain  bool
		err        string
	}{
		"throttled":                {answers: []answer{throttle, throttle, success}, calls: 3},
		"server fault":             {answers: []answer{serverFault, success}, calls: 2, uncertain: true},
		"dropped":                  {answers: []answer{dropped, dropped, dropped, success}, calls: 4, uncertain: true},
		"cut short":                {answers: []answer{cutShort, success}, calls: 2, uncertain: true},
		"refusal":                  {answers: []answer{notFound}, calls: 1, err: "DeleteUser: UserNotFound: User u not found. (request id r-1)"},
		"lasting fault":            {answers: []answer{serverFault}, calls: 25, uncertain: true, err: "InternalFailure: oops (request id r-1, 25 attempts)"},
		"expired for good":         {answers: []answer{staleKeys}, calls: 3, err: "ExpiredToken"},
		"never reachable":          {answers: []answer{refused}, calls: 3, err: "cannot reach elasticache.us-east-1.amazonaws.com: dial: connection refused"},
		"down after an answer":     {answers: []answer{throttle, refused, refused, refused, refused, success}, calls: 6},
		"at most once":             {answers: []answer{dropped, success}, atMostOnce: true, calls: 1, uncertain: true, err: "no answer from"},
		"at most once, not at all": {answers: []answer{throttle, success}, atMostOnce: true, calls: 2},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calls := 0
				outerCtx, outer := Watch(t.Context())
				ctx, outcome := Watch(outerCtx)
				if tc.atMostOnce {
					ctx = AtMostOnce(ctx)
				}
				err := write(ctx, connect(t, offline(scripted(&calls, tc.answers...))))
				isOtherError := err != nil && !strings.Contains(err.Error(), tc.err)
				if (err == nil) != (tc.err == "") || isOtherError {
					t.Errorf("error %v, want %q", err, tc.err)
				}
				if calls != tc.calls || outcome.Uncertain() != tc.uncertain || outer.Uncertain() != tc.uncertain {
					t.Errorf("%d calls, uncertain %v; want %d, %v", calls, outcome.Uncertain(), tc.calls, tc.uncertain)
				}
			})
		})
	}
}

func TestRetriesEndWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connect(t, offline(scripted(new(int), throttle)))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		start := time.Now()
		if err := write(ctx, client); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != 20*time.Second {
			t.Errorf("after %s: %v", time.Since(start), err)
		}
	})
}

func TestCancelledInFlightIsUncertain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		client := connect(t, offline(answering(func(*http.Request) (*http.Response, error) {
			cancel()
			return nil, context.Canceled
		})))
		ctx, outcome := Watch(ctx)
		if err := write(ctx, client); !errors.Is(err, context.Canceled) || !outcome.Uncertain() {
			t.Errorf("error %v, uncertain %v", err, outcome.Uncertain())
		}
	})
}

func TestThrottlingCostsLittle(t *testing.T) {
	const workers, each, latency = 10, 60, 50 * time.Millisecond
	limited := func(burst int) func() func() bool {
		return func() func() bool { return rate.NewLimiter(20, burst).Allow }
	}
	for name, tc := range map[string]struct {
		admit func() func() bool
		floor time.Duration // what the calls take with no time lost to backing off
		slack float64
	}{
		"20 a second":           {limited(20), (workers*each - 20) * time.Second / 20, 1.75},
		"20 a second, no burst": {limited(1), workers * each * time.Second / 20, 2.25},
		"30% at random":         {func() func() bool { return func() bool { return rand.Float64() >= 0.3 } }, each * latency * 10 / 7, 3},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				admit := tc.admit()
				var attempts atomic.Int64
				client := connect(t, offline(answering(func(*http.Request) (*http.Response, error) {
					attempts.Add(1)
					time.Sleep(latency)
					if !admit() {
						return throttle()
					}
					return success()
				})))
				start := time.Now()
				var all sync.WaitGroup
				for range workers {
					all.Go(func() {
						for range each {
							if err := write(t.Context(), client); err != nil {
								t.Error(err)
							}
						}
					})
				}
				all.Wait()
				took := time.Since(start)
				t.Logf("%.2f times the floor, %d attempts", took.Seconds()/tc.floor.Seconds(), attempts.Load())
				if took.Seconds() > tc.floor.Seconds()*tc.slack || attempts.Load() > workers*each*5/2 {
					t.Errorf("took %s and %d attempts; the floor is %s", took, attempts.Load(), tc.floor)
				}
			})
		})
	}
}

func TestPacerRecovers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPacer()
		for _, throttled := range rapid.SliceOf(rapid.Bool()).Draw(t, "answers") {
			p.observe(p.gap, throttled)
			ignoredThrottle := throttled && p.gap == 0
			if p.gap < 0 || p.gap > maxGap || ignoredThrottle {
				t.Fatalf("gap %s", p.gap)
			}
		}
		for range 40 {
			p.observe(p.gap, false)
		}
		if p.gap != 0 {
			t.Fatalf("still %s apart after 40 good answers", p.gap)
		}
	})
}

func TestNoSecretInLogOrError(t *testing.T) {
	var log bytes.Buffer
	ctx := tflogtest.RootLogger(t.Context(), &log)
	client := connect(t, offline(answering(func(*http.Request) (*http.Response, error) {
		return refusal(400, "InvalidParameterValue", "bad: the-token+1 the-password the-nested the-acl")
	})))
	_, tokenErr := client.ElastiCache().ModifyReplicationGroupWithContext(ctx, &elasticache.ModifyReplicationGroupInput{
		ReplicationGroupId: new("sessions"), AuthToken: new("the-token+1"), AuthTokenUpdateStrategy: new("ROTATE"),
	})
	text := log.String() + tokenErr.Error()
	if strings.Contains(text, "the-token") || !strings.Contains(text, "AuthTokenUpdateStrategy=ROTATE ReplicationGroupId=sessions") {
		t.Error(text)
	}
	log.Reset()
	_, userErr := client.ElastiCache().CreateUserWithContext(ctx, &elasticache.CreateUserInput{
		Passwords:          aws.StringSlice([]string{"the-password"}),
		AuthenticationMode: &elasticache.AuthenticationMode{Passwords: aws.StringSlice([]string{"the-nested"})},
		AccessString:       new("on >the-acl ~*"),
	})
	for _, secret := range []string{"the-password", "the-nested", "the-acl", "the-secret-key", "the-session-token"} {
		if text := log.String() + userErr.Error(); strings.Contains(text, secret) {
			t.Errorf("%s is in %s", secret, text)
		}
	}
	if !HasMessage(userErr, "InvalidParameterValue", "bad:") || !IsCode(userErr, "Other", "InvalidParameterValue") || IsCode(userErr, "Other") {
		t.Errorf("the code of %v is lost", userErr)
	}
}
