package runner

import (
	"net"
	"net/url"
	"os"
)

// Region is the region of the fake account.
const Region = "us-east-1"

// Nowhere is an endpoint at which every call fails.
const Nowhere = "http://127.0.0.1:0"

// FakeAccount returns the variables that send an AWS SDK to the endpoint, and keep it from looking for credentials.
func FakeAccount(endpoint string) map[string]string {
	return map[string]string{
		"AWS_ACCESS_KEY_ID":           "simulated",
		"AWS_SECRET_ACCESS_KEY":       "simulated",
		"AWS_REGION":                  Region,
		"AWS_CONFIG_FILE":             os.DevNull,
		"AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"AWS_EC2_METADATA_DISABLED":   "true",
		"AWS_ENDPOINT_URL":            endpoint,
	}
}

// OnlyLoopback returns the variables that make the endpoint a proxy, so that a request for any other host ends there.
func OnlyLoopback(endpoint string) map[string]string {
	return map[string]string{
		"HTTP_PROXY":  endpoint,
		"HTTPS_PROXY": endpoint,
		"NO_PROXY":    "127.0.0.1",
		"no_proxy":    "127.0.0.1",
	}
}

// Environ gives variables in the form of os.Environ.
func Environ(variables map[string]string) []string {
	var entries []string
	for name, value := range variables {
		entries = append(entries, name+"="+value)
	}
	return entries
}

func isLoopback(endpoint string) bool {
	address, err := url.Parse(endpoint)
	return err == nil && net.ParseIP(address.Hostname()).IsLoopback()
}
