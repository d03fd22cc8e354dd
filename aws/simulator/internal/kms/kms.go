// Package kms simulates the part of KMS that tells which key an alias stands for.
package kms

import (
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// Protocol is the wire format of KMS.
var Protocol = api.JSON{Target: "TrentService"}

type service struct{ region *cloud.Region }

// Open returns the actions of KMS in a region.
func Open(region *cloud.Region) api.Actions {
	s := service{region}
	return api.Actions{
		"DescribeKey": api.Handle(s.describeKey),
		"UpdateAlias": api.Handle(s.updateAlias),
	}
}

type keyMetadata struct {
	ARN   string `json:"Arn"`
	KeyID string `json:"KeyId"`
}

func (s service) describeKey(in *struct{ KeyID string }) (any, error) {
	if in.KeyID == "" {
		return nil, api.Refuse("ValidationException", "KeyId is required.")
	}
	arn := s.region.KeyARN(in.KeyID)
	_, id, _ := strings.Cut(arn, ":key/")
	return map[string]keyMetadata{"KeyMetadata": {ARN: arn, KeyID: id}}, nil
}

func (s service) updateAlias(in *struct{ AliasName, TargetKeyID string }) (any, error) {
	switch {
	case !strings.HasPrefix(in.AliasName, "alias/"):
		return nil, api.Refuse("ValidationException", "AliasName must start with alias/.")
	case in.TargetKeyID == "" || strings.Contains(in.TargetKeyID, "alias/"):
		return nil, api.Refuse("ValidationException", "TargetKeyId must be the id or ARN of a key.")
	}
	s.region.PointAlias(in.AliasName, in.TargetKeyID)
	return nil, nil
}
