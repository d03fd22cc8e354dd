package conn

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"
	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
)

const page = "<!DOCTYPE html><html><body>Not here</body></html>"

func bare(status int, body string) answer {
	return func() (*http.Response, error) { return reply(status, body) }
}

// withRequestID is a reply with status 200 and AWS's header.
func withRequestID(body string) answer {
	return func() (*http.Response, error) {
		response, err := reply(http.StatusOK, body)
		response.Header.Set("X-Amzn-Requestid", "r-1")
		return response, err
	}
}

func errorOf[T any](_ T, err error) error { return err }

// operations has a call of each shape, with its own reply and with replies that only resemble that.
var operations = map[string]struct {
	call      func(context.Context, *Client) error
	own       string
	lookalike []string
}{
	"DescribeUsers": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(c.ElastiCache().DescribeUsersWithContext(ctx, nil))
		},
		own: `<?xml version="1.0" encoding="UTF-8"?>
			<DescribeUsersResponse xmlns="n"><ResponseMetadata><RequestId>r</RequestId></ResponseMetadata><DescribeUsersResult/></DescribeUsersResponse>`,
		lookalike: []string{"<DescribeUsersResponse/>", "<DescribeUsersResponse><ResponseMetadata/></DescribeUsersResponse>", "{}"},
	},
	"DeleteCacheSubnetGroup": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(c.ElastiCache().DeleteCacheSubnetGroupWithContext(ctx, &elasticache.DeleteCacheSubnetGroupInput{}))
		},
		own:       "<DeleteCacheSubnetGroupResponse><ResponseMetadata/></DeleteCacheSubnetGroupResponse>",
		lookalike: []string{"", "<ErrorResponse><Error><Code>X</Code></Error></ErrorResponse>"},
	},
	"GetCallerIdentity": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(c.STS().GetCallerIdentityWithContext(ctx, nil))
		},
		own: "<GetCallerIdentityResponse><GetCallerIdentityResult><Account>1</Account></GetCallerIdentityResult></GetCallerIdentityResponse>",
	},
	"DescribeSubnets": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(EC2(c).DescribeSubnetsWithContext(ctx, nil))
		},
		own:       "<DescribeSubnetsResponse><requestId>r</requestId><subnetSet/></DescribeSubnetsResponse>",
		lookalike: []string{"", "<DescribeSubnetsResponse><requestId>r</requestId></DescribeSubnetsResponse>"},
	},
	"CreateVpc": {
		call:      func(ctx context.Context, c *Client) error { return errorOf(EC2(c).CreateVpcWithContext(ctx, nil)) },
		own:       "<CreateVpcResponse><vpc><vpcId>vpc-1</vpcId></vpc></CreateVpcResponse>",
		lookalike: []string{"<CreateVpcResponse><requestId>r</requestId></CreateVpcResponse>"},
	},
	"DeleteVpc": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(EC2(c).DeleteVpcWithContext(ctx, &ec2.DeleteVpcInput{}))
		},
		own: `<DeleteVpcResponse xmlns="n"/>`,
	},
	"DescribeLogGroups": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(Logs(c).DescribeLogGroupsWithContext(ctx, nil))
		},
		own:       `{"logGroups": []}`,
		lookalike: []string{"", "{}", `{"tags": {}}`},
	},
	"DeleteLogGroup": {
		call: func(ctx context.Context, c *Client) error {
			return errorOf(Logs(c).DeleteLogGroupWithContext(ctx, &cloudwatchlogs.DeleteLogGroupInput{}))
		},
		own:       "",
		lookalike: []string{"{"},
	},
}

func TestForeignReplyIsAFailedAttempt(t *testing.T) {
	for name, operation := range operations {
		foreign := []answer{
			bare(200, ""), bare(204, ""), bare(200, page), bare(200, `{"status": "ok"}`),
			bare(403, page), bare(404, page), bare(404, ""), bare(403, `{"message": "Forbidden"}`), bare(502, page),
			bare(403, "<Error><Code>AccessDenied</Code></Error>"),
			withRequestID(page), withRequestID("null"), withRequestID("[]"), withRequestID(`"ok"`),
			withRequestID("<OtherResponse><OtherResult/></OtherResponse>"),
		}
		for _, body := range operation.lookalike {
			foreign = append(foreign, withRequestID(body))
		}
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				for i, first := range foreign {
					calls := 0
					ctx, outcome := Watch(t.Context())
					err := operation.call(ctx, connect(t, offline(scripted(&calls, first, withRequestID(operation.own)))))
					if err != nil || calls != 2 || outcome.Uncertain() == isRead(name) {
						t.Errorf("reply %d: %d calls, uncertain %v, error %v", i, calls, outcome.Uncertain(), err)
					}
				}
			})
		})
	}
}

func TestReplyCutAnywhereIsAFailedAttempt(t *testing.T) {
	var current answer
	client := connect(t, offline(answering(func(*http.Request) (*http.Response, error) { return current() })))
	for name, operation := range operations {
		for length := range len(operation.own) {
			cut := operation.own[:length]
			current = withRequestID(cut)
			if operation.call(AtMostOnce(t.Context()), client) == nil {
				t.Errorf("%s took %q for its reply", name, cut)
			}
		}
	}
}

func TestLastingForeignRepliesFailSoon(t *testing.T) {
	for name, tc := range map[string]struct {
		answers []answer
		within  time.Duration
	}{
		"never AWS":              {[]answer{bare(200, page)}, 5 * time.Second},
		"never AWS, status 404":  {[]answer{bare(404, page)}, 5 * time.Second},
		"never AWS, status 503":  {[]answer{bare(503, page)}, 5 * time.Second},
		"AWS at first":           {[]answer{throttle, bare(200, "")}, 45 * time.Second},
		"AWS at first, then 403": {[]answer{throttle, bare(403, page)}, 45 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, start := connect(t, offline(scripted(new(int), tc.answers...))), time.Now()
				for range 3 {
					failure, ok := errors.AsType[awserr.RequestFailure](write(t.Context(), client))
					if !ok || failure.StatusCode() != 0 || !strings.Contains(failure.Error(), "not from the AWS API") {
						t.Errorf("got %v", failure)
					}
				}
				if took := time.Since(start); took > tc.within {
					t.Errorf("three calls took %s to fail", took)
				}
			})
		})
	}
}

func TestForeignReplyToSignIn(t *testing.T) {
	assumed := bare(200, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>K</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
		<SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`)
	open := func(answers ...answer) bool {
		config := offline(scripted(new(int), answers...))
		config.Base.AssumeRole = []awsbase.AssumeRole{{RoleARN: "arn:aws:iam::123456789012:role/a"}}
		_, diags := Open(t.Context(), config)
		return !diags.HasError()
	}
	for _, body := range []string{"", page} {
		if !open(bare(200, body), assumed) {
			t.Errorf("one reply of %q failed the sign-in", body)
		}
		if open(bare(200, body)) {
			t.Errorf("signed in on %q", body)
		}
	}
}
