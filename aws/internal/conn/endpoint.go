package conn

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awsutil"
	"github.com/aws/aws-sdk-go/aws/client"
	"github.com/aws/aws-sdk-go/aws/corehandlers"
	"github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/request"
)

// endpoint is one service in one region. It is the client.ConfigProvider of that
// service's client, in place of an aws-sdk-go session, which would read the
// environment and the shared files a second time, by older rules.
type endpoint struct {
	session     *Session
	service     service
	region      string
	maxAttempts int
	pacer       *pacer
	answered    atomic.Bool
	// foreignSince is when the replies stopped being AWS's, or nil while they are.
	foreignSince atomic.Pointer[time.Time]
}

func (s *Session) endpoint(svc service, region string) *endpoint {
	return &endpoint{
		session:     s,
		service:     svc,
		region:      region,
		maxAttempts: cmp.Or(s.resolved.RetryMaxAttempts, defaultAttempts),
		pacer:       newPacer(),
	}
}

// ClientConfig implements client.ConfigProvider. The SDK's own checks of
// parameters are left out: its frozen limits would refuse what AWS now accepts.
func (e *endpoint) ClientConfig(string, ...*aws.Config) client.Config {
	var h request.Handlers
	address, err := e.session.address(e.service, e.region)
	if err != nil {
		h.Validate.PushBack(func(r *request.Request) { r.Error = err })
	}
	h.Build.PushBackNamed(corehandlers.SDKVersionUserAgentHandler)
	h.Build.PushBack(e.addUserAgent)
	h.Build.AfterEachFn = request.HandlerListStopOnError
	h.Sign.PushBack(e.beforeAttempt)
	h.Sign.PushBackNamed(corehandlers.BuildContentLengthHandler)
	h.Sign.AfterEachFn = request.HandlerListStopOnError
	h.Send.PushBackNamed(corehandlers.SendHandler)
	h.ValidateResponse.PushBackNamed(corehandlers.ValidateResponseHandler)
	h.Unmarshal.PushBack(refuseForeignReply)
	h.Unmarshal.AfterEachFn = request.HandlerListStopOnError
	h.CompleteAttempt.PushBack(e.afterAttempt)
	h.AfterRetry.PushBack(e.retryOrFail)
	h.Complete.PushBack(releaseDocument)

	signingRegion := e.region
	if signingRegion == "aws-global" {
		signingRegion = "us-east-1"
	}
	return client.Config{
		Config: &aws.Config{
			Region:     &e.region,
			HTTPClient: &http.Client{Transport: e.session.transport, Timeout: e.service.timeout},
		},
		Handlers:      h,
		Endpoint:      address,
		SigningRegion: signingRegion,
	}
}

// beforeAttempt waits for the attempt's turn, then hands it the current
// credentials. The sign-in library caches and renews them.
func (e *endpoint) beforeAttempt(r *request.Request) {
	sent, err := e.pacer.wait(r.Context())
	if err != nil {
		r.Error = newCallError(r, interrupted(err))
		return
	}
	r.SetContext(context.WithValue(r.Context(), sentKey{}, sent))

	keys, err := e.session.resolved.Credentials.Retrieve(r.Context())
	if err != nil {
		r.Error = fmt.Errorf("%s: renewing the AWS credentials: %w", r.Operation.Name, err)
		return
	}
	r.Config.Credentials = credentials.NewStaticCredentials(keys.AccessKeyID, keys.SecretAccessKey, keys.SessionToken)
}

// releaseDocument copies a page of results. The SDK's strings point into the
// parsed XML, so a kept listing would hold all of it, at many times the size.
func releaseDocument(r *request.Request) {
	if r.Error == nil && r.Operation.Paginator != nil {
		reflect.ValueOf(r.Data).Elem().Set(reflect.ValueOf(awsutil.CopyOf(r.Data)).Elem())
	}
}

// sentKey holds the gap at which the pacer let the current attempt go.
type sentKey struct{}

type userAgentKey struct{}

// WithUserAgent adds products to the User-Agent of the calls made with the
// returned context. It carries a module's provider_meta.
func WithUserAgent(ctx context.Context, products []string) context.Context {
	return context.WithValue(ctx, userAgentKey{}, products)
}

func (e *endpoint) addUserAgent(r *request.Request) {
	fromModule, _ := r.Context().Value(userAgentKey{}).([]string)
	products := slices.Concat(
		[]string{e.session.config.Base.UserAgent.BuildUserAgentString()},
		fromModule,
		[]string{os.Getenv("TF_APPEND_USER_AGENT")},
	)
	// Fields drops line ends, which a header cannot hold.
	request.AddToUserAgent(r, strings.Join(strings.Fields(strings.Join(products, " ")), " "))
}
