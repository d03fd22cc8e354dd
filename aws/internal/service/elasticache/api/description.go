package api

import (
	"cmp"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
)

const defaultDescription = "Managed by Terraform"

// GroupDescription declares the description of a subnet group or a parameter group.
func GroupDescription(changes resource.Timing) *resource.String {
	doc := "A description. Defaults to `" + defaultDescription + "`."
	if changes == resource.Never {
		doc += " AWS cannot change it, so an edit only gives a warning."
	}
	return &resource.String{
		Name:     "description",
		Doc:      doc,
		Use:      resource.Defaulted,
		Default:  defaultDescription,
		Standard: resource.Trimmed,
		Changes:  changes,
	}
}

// DescriptionToSend gives a space for an empty description, which AWS refuses.
func DescriptionToSend(d *resource.Data, description *resource.String) *string {
	return aws.String(cmp.Or(description.AsWritten(d.New), " "))
}
