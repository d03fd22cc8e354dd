// Package cloud is what the simulated services share: the clock, and each region's identity and network.
package cloud

import (
	"fmt"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// Region is one region as one account sees it.
type Region struct {
	Account, Partition, Name string
	Clock                    *Clock
	// Transition is how long a state change takes.
	Transition time.Duration
	Network    *Network
	Tags       *TagIndex
	// Judge settles what is not confirmed about AWS.
	*doubt.Judge

	// aliasTargets holds the key ARN of each KMS alias that was pointed elsewhere.
	aliasTargets map[string]string
}

// ARN names a resource of a service in this region.
func (r *Region) ARN(service, resource string) string {
	return fmt.Sprintf("arn:%s:%s:%s:%s:%s", r.Partition, service, r.Name, r.Account, resource)
}

// RefusesCompanionTags tells whether EC2 and CloudWatch Logs refuse a create that has tags.
func (r *Region) RefusesCompanionTags() bool {
	return r.Partition != "aws" && r.Holds(doubt.CompanionTagsRefused)
}

// Partition returns the partition that a region belongs to.
func Partition(region string) string {
	for prefix, partition := range map[string]string{
		"cn-": "aws-cn", "us-gov-": "aws-us-gov", "us-iso-": "aws-iso", "us-isob-": "aws-iso-b",
		"eu-isoe-": "aws-iso-e", "us-isof-": "aws-iso-f", "eusc-": "aws-eusc",
	} {
		if strings.HasPrefix(region, prefix) {
			return partition
		}
	}
	return "aws"
}
