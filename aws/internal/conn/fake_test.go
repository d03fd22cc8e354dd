package conn

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
)

func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "TF_") {
			os.Unsetenv(name)
		}
	}
	os.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	os.Setenv("AWS_CONFIG_FILE", os.DevNull)
	os.Setenv("AWS_SHARED_CREDENTIALS_FILE", os.DevNull)
	os.Exit(m.Run())
}

// answering is an in-memory transport.
type answering func(*http.Request) (*http.Response, error)

func (f answering) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func reply(status int, body string) (*http.Response, error) {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

// success is the reply to write.
func success() (*http.Response, error) {
	return reply(http.StatusOK, "<DeleteUserResponse><DeleteUserResult/></DeleteUserResponse>")
}

func refusal(status int, code, message string) (*http.Response, error) {
	return reply(status,
		fmt.Sprintf("<ErrorResponse><Error><Code>%s</Code><Message>%s</Message></Error><RequestId>r-1</RequestId></ErrorResponse>", code, message))
}

func offline(transport http.RoundTripper) Config {
	return Config{Transport: transport, Base: awsbase.Config{
		Region: "us-east-1", AccessKey: "AKIDTEST", SecretKey: "the-secret-key", Token: "the-session-token",
		SkipCredsValidation: true, SkipRequestingAccountId: true,
	}}
}

func connect(t *testing.T, config Config) *Client {
	t.Helper()
	session, diags := Open(t.Context(), config)
	if diags.HasError() {
		t.Fatal(diags)
	}
	client, err := session.Client("")
	if err != nil {
		t.Fatal(err)
	}
	return client
}
