package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

const (
	longWaitsName = "wait/group/10"
	longWaitsTest = "TestTenLongWaitsShareTheirPolls"
)

// longWaits is the cost of ten groups that each take ten minutes to create.
type longWaits struct{ calls, lateSeconds float64 }

// measureLongWaits takes its figures from a test, since only a test can run on Go's virtual clock.
func measureLongWaits(ctx context.Context) (*longWaits, error) {
	fmt.Fprintln(os.Stderr, "Running", longWaitsName, "on the virtual clock")
	// A test that misses its bounds fails, but still gives its figures.
	events, runErr := exec.CommandContext(ctx, "go", "test", "-json", "-count=1", "-run=^"+longWaitsTest+"$", "./aws/internal/find").CombinedOutput()
	figures := map[string]float64{}
	for line := range strings.Lines(string(events)) {
		var event struct{ Action, Key, Value string }
		if json.Unmarshal([]byte(line), &event) != nil || event.Action != "attr" {
			continue
		}
		if figure, err := strconv.ParseFloat(event.Value, 64); err == nil {
			figures[event.Key] = figure
		}
	}
	if len(figures) != 2 {
		return nil, fmt.Errorf("%s gave no figures (%v):\n%s", longWaitsTest, runErr, events) //nolint:errorlint // it may be nil
	}
	return &longWaits{figures["calls"], figures["late_seconds"]}, nil
}
