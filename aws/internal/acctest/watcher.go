package acctest

import (
	"bytes"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"terraform-provider-elasticache/aws/simulator"
)

// watcher notes the provider's calls, and whether any gave it a reason to take its time.
type watcher struct {
	next       http.RoundTripper
	hindered   *atomic.Bool
	requestIDs *sync.Map
}

func (w *watcher) RoundTrip(request *http.Request) (*http.Response, error) {
	start := time.Now()
	response, err := w.next.RoundTrip(request)
	if err != nil || time.Since(start) > 0 || response.StatusCode >= http.StatusInternalServerError || isThrottled(response) {
		w.hindered.Store(true)
	}
	if err == nil {
		w.requestIDs.Store(response.Header.Get("X-Amzn-Requestid"), true)
	}
	return response, err
}

func isThrottled(response *http.Response) bool {
	if response.StatusCode == http.StatusOK {
		return false
	}
	body, _ := io.ReadAll(response.Body)
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	return bytes.Contains(body, []byte("Throttling"))
}

func isSpoiled(call simulator.Call) bool { return call.Error == "ReplySpoiled" }
