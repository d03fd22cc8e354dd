package logs

import (
	"context"
	"fmt"
	"net/http"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

// Deletion protection came after aws-sdk-go was frozen, so the calls that
// carry it have their own shapes here.

type liveGroup struct {
	Name      *string `locationName:"logGroupName" type:"string"`
	ARN       *string `locationName:"arn" type:"string"`
	Class     *string `locationName:"logGroupClass" type:"string"`
	KMSKeyID  *string `locationName:"kmsKeyId" type:"string"`
	Retention *int64  `locationName:"retentionInDays" type:"integer"`
	Protected *bool   `locationName:"deletionProtectionEnabled" type:"boolean"`
}

type groupCreation struct {
	Name      *string            `locationName:"logGroupName" type:"string"`
	Class     *string            `locationName:"logGroupClass" type:"string"`
	KMSKeyID  *string            `locationName:"kmsKeyId" type:"string"`
	Protected *bool              `locationName:"deletionProtectionEnabled" type:"boolean"`
	Tags      map[string]*string `locationName:"tags" type:"map"`
}

type protectionChange struct {
	ARN     *string `locationName:"logGroupIdentifier" type:"string"`
	Enabled *bool   `locationName:"deletionProtectionEnabled" type:"boolean"`
}

func send(ctx context.Context, c *conn.Client, operation string, in, out any) error {
	r := conn.Logs(c).NewRequest(&request.Operation{Name: operation, HTTPMethod: http.MethodPost, HTTPPath: "/"}, in, out)
	r.SetContext(ctx)
	return r.Send()
}

// findGroup searches by prefix, which is all that the service offers. Names are
// case-sensitive, so there is no find.Kind.
func findGroup(ctx context.Context, c *conn.Client, name string) (*liveGroup, error) {
	in := &cloudwatchlogs.DescribeLogGroupsInput{LogGroupNamePrefix: &name}
	for {
		var page struct {
			Groups    []*liveGroup `locationName:"logGroups" type:"list"`
			NextToken *string      `locationName:"nextToken" type:"string"`
		}
		if err := send(ctx, c, "DescribeLogGroups", in, &page); err != nil {
			return nil, err
		}
		for _, group := range page.Groups {
			if aws.StringValue(group.Name) == name {
				return group, nil
			}
		}
		if in.NextToken = page.NextToken; aws.StringValue(page.NextToken) == "" {
			return nil, fmt.Errorf("log group %q %w in %s", name, find.ErrNotFound, c.Region)
		}
	}
}
