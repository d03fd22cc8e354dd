package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

const region = runner.Region

func newSimulator(s scenario) *simulator.Simulator {
	const quota = 10_000
	options := simulator.Options{
		Transition: transition,
		Latency:    latency,
		Quotas:     simulator.Quotas{Nodes: quota, NodesPerGroup: quota, ParameterGroups: quota, Users: quota},
	}
	if s.limited {
		options.Rate = rateLimit
	}
	if s.instant {
		options.Transition = 0
	}
	return simulator.New(options)
}

// original is what a provider left when it created one object. A stack of any size is copied from it, which takes
// a second where creating it would take up to an hour.
type original struct {
	writes []simulator.Call
	state  string
}

// copyObjects repeats the writes for each of the indexes from first on.
func (o original) copyObjects(ctx context.Context, sim *simulator.Simulator, first, count int) error {
	var turn sync.Mutex
	sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		turn.Lock()
		defer turn.Unlock()
		proceed()
		sim.Settle() // which also refills the rate limit
	})
	defer sim.SetHook(nil)
	var copies errgroup.Group
	for i := range count {
		copies.Go(func() error {
			for _, call := range o.writes {
				if err := repeat(ctx, sim, call, objectID(first+i)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := copies.Wait()
	if len(o.writes) > 0 {
		sim.Advance(time.Minute) // so that the tagging API has caught up, as it has with a real stack
	}
	return err
}

func repeat(ctx context.Context, sim *simulator.Simulator, call simulator.Call, id string) error {
	form := maps.Clone(call.Params)
	form.Set("Action", call.Action)
	form.Set("Version", "2015-02-02")
	body := strings.ReplaceAll(form.Encode(), objectID(0), id)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "/", strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=simulated/20000101/"+region+"/elasticache/aws4_request")
	response, err := sim.Transport().RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body)
		return fmt.Errorf("seeding %s: %s", id, refusal)
	}
	return nil
}

type storedResource struct {
	Mode      string
	Instances []json.RawMessage
}

// copyState gives the state of a stack of copies.
func (o original) copyState(count int) (string, error) {
	var state struct {
		Resources []storedResource
	}
	if err := json.Unmarshal([]byte(o.state), &state); err != nil {
		return "", fmt.Errorf("reading the state to copy: %w", err)
	}
	state.Resources = slices.DeleteFunc(state.Resources, func(r storedResource) bool { return r.Mode == "data" })
	if len(state.Resources) != 1 || len(state.Resources[0].Instances) != 1 {
		return "", fmt.Errorf("the state to copy does not hold exactly one object:\n%s", o.state)
	}
	instance := string(state.Resources[0].Instances[0])
	copies := make([]string, count)
	for i := range copies {
		copies[i] = strings.NewReplacer(objectID(0), objectID(i), `"index_key": 0`, fmt.Sprintf(`"index_key": %d`, i)).Replace(instance)
	}
	return strings.Replace(o.state, instance, strings.Join(copies, ","), 1), nil
}
