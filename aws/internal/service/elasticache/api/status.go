package api

import "terraform-provider-elasticache/aws/internal/resource"

// Status is the attribute status. It goes with PlanStatus.
var Status = &resource.String{Name: "status", Doc: "The status, such as `available`.", Use: resource.ReadOnly}

// PlanStatus ends a plan. An update leaves the object available, whatever it was busy with before.
func PlanStatus(p *resource.Plan) {
	if Status.In(p.Old) != StatusAvailable && p.Writes() {
		p.MarkUnknown(Status)
	}
}
