package logs

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

func setRetention(days int) call {
	return func(ctx context.Context, d *resource.Data) error {
		api, name := conn.Logs(d.Client), aws.String(d.ID())
		if days == 0 {
			_, err := api.DeleteRetentionPolicyWithContext(ctx, &cloudwatchlogs.DeleteRetentionPolicyInput{LogGroupName: name})
			return err
		}
		in := &cloudwatchlogs.PutRetentionPolicyInput{LogGroupName: name, RetentionInDays: new(int64(days))}
		_, err := api.PutRetentionPolicyWithContext(ctx, in)
		return err
	}
}

func setKey(key string) call {
	return func(ctx context.Context, d *resource.Data) error {
		api, name := conn.Logs(d.Client), aws.String(d.ID())
		if key == "" {
			_, err := api.DisassociateKmsKeyWithContext(ctx, &cloudwatchlogs.DisassociateKmsKeyInput{LogGroupName: name})
			return err
		}
		_, err := api.AssociateKmsKeyWithContext(ctx, &cloudwatchlogs.AssociateKmsKeyInput{LogGroupName: name, KmsKeyId: &key})
		return err
	}
}

func setProtection(enabled bool) call {
	return func(ctx context.Context, d *resource.Data) error {
		in := &protectionChange{ARN: aws.String(d.ARN()), Enabled: &enabled}
		return send(ctx, d.Client, "PutLogGroupDeletionProtection", in, &struct{}{})
	}
}
