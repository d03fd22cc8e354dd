package resource

import (
	"fmt"
	"regexp"

	"github.com/aws/aws-sdk-go/aws/arn"
)

// Region is an argument of every type.
var Region = &String{
	Name:      "region",
	Doc:       "The region. Defaults to the provider's.",
	Use:       Filled,
	Check:     checkRegion,
	Standard:  AnyCase,
	Changes:   Replacement,
	IfRemoved: "It follows the provider's region, which takes a replacement if that is another.",
}

var regionPattern = regexp.MustCompile(`^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$`)

func checkRegion(region string) error {
	if !regionPattern.MatchString(AnyCase(region)) {
		return fmt.Errorf("%q is not a region name such as us-east-1", region)
	}
	return nil
}

// regionOf returns where an object lives, or "" for the provider's region. State from before
// hashicorp/aws 6 names the region only in the ARN.
func regionOf(values Values) string {
	if region := Region.In(values); region != "" {
		return region
	}
	stored, _ := arn.Parse(storedARN.In(values))
	return stored.Region
}

// planRegion lets a region that is left out follow the provider's.
func (p *Plan) planRegion() {
	if p.Configured(Region) {
		return
	}
	stored, wanted := regionOf(p.Old), p.meta.Session.Region()
	moves := stored != "" && stored != wanted
	if p.Creating() || moves {
		p.Set(Region.Is(wanted))
	}
	if moves {
		p.Replace(Region, "cannot be changed in place from "+stored)
	}
}

// connect finds the client. It refuses to look for an object in another account, where its absence
// would read as deletion.
func (d *Data) connect() (err error) {
	if d.Client, err = d.meta.Session.Client(regionOf(d.New)); err != nil {
		return err
	}
	stored, _ := arn.Parse(storedARN.In(d.Old))
	if stored.AccountID == "" || d.Client.AccountID == "" || stored.AccountID == d.Client.AccountID {
		return nil
	}
	return fmt.Errorf("state holds %s, in account %s, but the credentials are for account %s. Use the right profile or role; "+
		"if the object really is to be forgotten, remove it from state", stored, stored.AccountID, d.Client.AccountID)
}
