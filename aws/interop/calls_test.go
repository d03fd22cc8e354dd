package interop

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/simulator"
)

// targetHeader names the action in the JSON protocol. The others have it in the body.
const targetHeader = "X-Amz-Target"

// replay sends recorded writes to a simulator. Each is a line: region, service, action and body.
func replay(t *testing.T, sim *simulator.Simulator, calls string) {
	for line := range strings.Lines(calls) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 4)
		region, service, action, body := words[0], words[1], words[2], words[3]
		request := newRequest(t, region, service, body)
		if service == "logs" {
			request.Header.Set(targetHeader, "Logs_20140328."+action)
		}
		send(t, sim, request)
	}
}

func newRequest(t *testing.T, region, service, body string) *http.Request {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1/", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=simulated/20000101/"+region+"/"+service+"/aws4_request")
	return request
}

// send makes a call that must succeed, lets it take effect, and returns the reply.
func send(t *testing.T, sim *simulator.Simulator, request *http.Request) string {
	reply, err := sim.Transport().RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(reply.Body)
	if reply.Body.Close() != nil || reply.StatusCode != http.StatusOK {
		calls := sim.Calls()
		t.Fatalf("the simulator now refuses a call:\n%s\nThe last that it logged: %v", text, calls[max(0, len(calls)-1):])
	}
	sim.Settle()
	return string(text)
}
