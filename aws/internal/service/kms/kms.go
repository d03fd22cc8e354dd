// Package kms asks KMS about a key.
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
		ARN   *string `locationName:"Arn" type:"string"`
		State *string `locationName:"KeyState" type:"string"`
	}
)

// Key is what KMS says of one.
type Key struct {
	ARN string
	// State is "" if the reply does not say.
	State string
}

// The answers about a key that can be used, and one that does not exist.
const (
	StateEnabled = "Enabled"
	CodeNotFound = "NotFoundException"
)

// Describe takes an ARN, an id or an alias.
func Describe(ctx context.Context, c *conn.Client, key string) (Key, error) {
	var out describeKeyOutput
	operation := &request.Operation{Name: "DescribeKey", HTTPMethod: http.MethodPost, HTTPPath: "/"}
	r := c.KMS().NewRequest(operation, &describeKeyInput{KeyID: &key}, &out)
	r.SetContext(ctx)
	if err := r.Send(); err != nil {
		return Key{}, err
	}
	if out.Metadata == nil || aws.StringValue(out.Metadata.ARN) == "" {
		return Key{}, errors.New("DescribeKey: the reply names no key")
	}
	return Key{ARN: *out.Metadata.ARN, State: aws.StringValue(out.Metadata.State)}, nil
}
