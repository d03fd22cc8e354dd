package main

import "testing"

func TestQuotaOnlyRaisesTheNodesOfAGroup(t *testing.T) {
	for limit, want := range map[int]int{0: 90, 5: 90, 200: 200, 100_000: 500} {
		if got := quotas(limit); got.NodesPerGroup != want || got.Nodes != limit {
			t.Errorf("-quota %d gives %+v, want %d nodes in a group", limit, got, want)
		}
	}
}

func TestEndpoints(t *testing.T) {
	for text, want := range map[string]string{
		"http://127.0.0.1:5000":   "http://127.0.0.1:5000",
		" HTTP://127.0.0.1:5000 ": "http://127.0.0.1:5000",
		"127.0.0.1:5000":          "",
		"localhost:5000":          "",
		"http://":                 "",
		"":                        "",
	} {
		if got, err := parseEndpoint(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}
