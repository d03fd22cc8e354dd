// Package kms asks KMS which key an alias stands for.
package kms

import (
	"context"
	"errors"
	"net/http"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/request"

	"terraform-provider-elasticache/aws/internal/conn"
)

// The one call has its own shapes, which keeps the SDK's out of the binary.
type (
	describeKeyInput struct {
		KeyID *string `locationName:"KeyId" type:"string"`
	}
	describeKeyOutput struct {
		Metadata *keyMetadata `locationName:"KeyMetadata" type:"structure"`
	}
	keyMetadata struct {
		ARN *string `locationName:"Arn" type:"string"`
	}
)

// KeyARN returns the ARN of the key that an alias stands for now.
func KeyARN(ctx context.Context, c *conn.Client, alias string) (string, error) {
	var out describeKeyOutput
	operation := &request.Operation{Name: "DescribeKey", HTTPMethod: http.MethodPost, HTTPPath: "/"}
	r := c.KMS().NewRequest(operation, &describeKeyInput{KeyID: &alias}, &out)
	r.SetContext(ctx)
	if err := r.Send(); err != nil {
		return "", err
	}
	if out.Metadata == nil || aws.StringValue(out.Metadata.ARN) == "" {
		return "", errors.New("DescribeKey: the reply names no key")
	}
	return *out.Metadata.ARN, nil
}
