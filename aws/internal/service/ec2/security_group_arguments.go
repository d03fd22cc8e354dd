package ec2

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

const groupType = "aws_security_group"

var ofGroup resource.Arguments

func inGroup[A resource.Argument](argument A) A { return resource.Declare(argument, &ofGroup) }

var (
	groupNaming = resource.DeclareNaming(resource.String{
		Doc:   "The name. Without it or `name_prefix`, a unique one is made up.",
		Check: checkGroupName,
	}, resource.Filled, &ofGroup)
	groupDescription = inGroup(&resource.String{
		Name: "description",
		Doc: "What the group is for. EC2 cannot change it, so an edit replaces the group. " +
			"While a cache or anything else uses the group, it only gives a warning.",
		Use:     resource.Defaulted,
		Default: "Managed by Terraform",
		Check:   checkDescription,
		Changes: resource.Replacement,
		Except:  "an edit only warns while the group is in use",
	})
	groupVPC = inGroup(&resource.String{
		Name:     "vpc_id",
		Doc:      "The VPC. Defaults to the region's default VPC.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Refers:   "aws_vpc",
	})
	revokeOnDelete = inGroup(&resource.Bool{
		Name: "revoke_rules_on_delete",
		Doc: "Whether a destroy removes the group's rules, and the rules of other groups that name it, " +
			"once no network interface uses the group.",
		Use:     resource.Defaulted,
		Changes: resource.StateOnly,
	})
	inlineIngress = inGroup(inlineRules(ingress, "Inbound rules."))
	inlineEgress  = inGroup(inlineRules(egress, "Outbound rules."))

	groupARN   = inGroup(resource.ARN("The group's ARN."))
	groupOwner = inGroup(readOnly("owner_id", "The account that owns the group."))
)

// inlineRules is named after its direction.
func inlineRules(dir direction, doc string) *resource.Blocks {
	return &resource.Blocks{
		Name: string(dir),
		Doc: doc + " When set, these are all of the group's rules in that direction, and `[]` removes them all. " +
			"Leave it out where rule resources manage them.",
		Use:         resource.Filled,
		Fields:      slices.Concat(blockArguments, resource.Arguments{groupPeers}),
		AsAttribute: true,
		Changes:     resource.Now,
		Clients:     "New rules are added before old ones are removed.",
		IfEmptied:   fmt.Sprintf("is no longer configured, so the group's rules stay as they are. Set %s = [] to remove them.", dir),
	}
}

func checkGroupName(name string) error {
	if strings.HasPrefix(strings.ToLower(name), "sg-") {
		return fmt.Errorf("%q starts with sg-, which EC2 keeps for ids", name)
	}
	return checkDescription(name)
}
