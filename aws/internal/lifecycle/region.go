package lifecycle

import (
	"context"
	"fmt"
	"regexp"

	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
)

const regionKey = "region"

var regionPattern = regexp.MustCompile(`^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$`)

func checkRegion(region string) error {
	if !regionPattern.MatchString(attr.Fold(region)) {
		return fmt.Errorf("%q is not a region name such as us-east-1", region)
	}
	return nil
}

func regionSchema() *schema.Schema {
	return attr.AnyCase(attr.Checked(attr.Filled(schema.TypeString, "The region. Defaults to the provider's."), checkRegion))
}

// regionOf returns where an object lives, or "" for the provider's region.
// State from before hashicorp/aws 6 names the region only in the ARN.
func regionOf(values attr.Object) string {
	if region := values.Folded(regionKey); region != "" {
		return region
	}
	stored, _ := arn.Parse(values.String("arn"))
	return stored.Region
}

func planRegion(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	stored, wanted := regionOf(change.Old), change.Config.Folded(regionKey)
	if !change.Config.Has(regionKey) {
		wanted = meta.(*Meta).Session.Region()
		if change.Creating() || stored != "" && stored != wanted {
			protocol.Pin(ctx, regionKey, cty.StringVal(wanted))
		}
	}
	if !change.Config.Known(regionKey) {
		Fixed(ctx, change, regionKey, false)
	} else if stored != "" && stored != wanted {
		protocol.Replace(ctx, regionKey, "cannot be changed in place from "+stored)
	}
	return nil
}

// checkAccount refuses to look for an object in another account, where its
// absence would read as deletion.
func checkAccount(d *Data) error {
	stored, err := arn.Parse(d.Old.String("arn"))
	if err != nil || stored.AccountID == "" || d.Client.AccountID == "" || stored.AccountID == d.Client.AccountID {
		return nil //nolint:nilerr // without an ARN there is nothing to compare
	}
	return fmt.Errorf("state holds %s, in account %s, but the credentials are for account %s. "+
		"Use the right profile or role; if the object really is to be forgotten, remove it from state", stored, stored.AccountID, d.Client.AccountID)
}
