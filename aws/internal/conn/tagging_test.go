package conn

import (
	"net/http"
	"slices"
	"testing"
)

func TestTheTaggingAPIIsAskedOnlyWhereTheOtherCallsGo(t *testing.T) {
	for name, tc := range map[string]struct {
		endpoints Endpoints
		fips      string
		wantHosts []string
	}{
		"by default":         {Endpoints{}, "false", []string{"tagging.us-east-1.amazonaws.com"}},
		"its own endpoint":   {Endpoints{ElastiCache: "http://one", Tagging: "http://two"}, "false", []string{"two"}},
		"only ElastiCache's": {Endpoints{ElastiCache: "http://one"}, "false", nil},
		"under FIPS":         {Endpoints{}, "true", []string{"tagging-fips.us-east-1.amazonaws.com"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("AWS_USE_FIPS_ENDPOINT", tc.fips)
			var hosts []string
			config := offline(answering(func(r *http.Request) (*http.Response, error) {
				hosts = append(hosts, r.URL.Host)
				answer, err := reply(http.StatusOK, "{}")
				answer.Header.Set("X-Amzn-Requestid", "r-1")
				return answer, err
			}))
			config.Endpoints = tc.endpoints
			_, _, err := connect(t, config).TaggedObjects(t.Context(), "elasticache:user", nil)
			if !slices.Equal(hosts, tc.wantHosts) || (err == nil) != (len(hosts) > 0) {
				t.Errorf("asked %v, with the error %v", hosts, err)
			}
		})
	}
}
