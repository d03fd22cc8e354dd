package access

import (
	"cmp"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// shownUser is what AWS shows of a user that an update can change.
type shownUser struct {
	engine, rights string
	signIn         signIn
}

func storedUser(state resource.Values) shownUser {
	return shownUser{
		engine: engineName.In(state),
		rights: cmp.Or(accessStringActual.In(state), accessString.In(state)),
		signIn: signInOf(state),
	}
}

func liveUser(user *sdk.User) shownUser {
	return shownUser{
		engine: resource.AnyCase(aws.StringValue(user.Engine)),
		rights: aws.StringValue(user.AccessString),
		signIn: liveSignIn(user),
	}
}

// describe gives the steps of an edit, for a user as it now is. They travel in one call.
func (e *userEdit) describe(now shownUser) (forecast impact.Forecast) {
	if e.engine != "" && e.engine != now.engine {
		forecast = append(forecast, impact.Step{Does: "change the engine to " + e.engine})
	}
	if e.accessString != "" && !acl.Same(now.rights, e.accessString) {
		forecast = append(forecast, describeRights(storedUser(e.change.Old).rights, now.rights, e.accessString))
	}
	if e.setsSignIn() {
		forecast = append(forecast, describeSignIn(e.change, now.signIn, e.signIn))
	}
	return forecast
}

func describeRights(reviewed, from, to string) impact.Step {
	step := impact.Step{Does: "change " + accessString.Name}
	if !acl.Covers(to, from) {
		step.Brings("Clients that rely on a right which the new string lacks are refused.", impact.ClientLockout)
		if !acl.Covers(reviewed, from) {
			step.Takes("rights that were given since", 1)
		}
	}
	if !acl.Covers(from, to) {
		step.Brings("The user gets whatever rights the new string adds.", impact.LessSecurity)
	}
	return step
}

func describeSignIn(c resource.Change, from, to signIn) impact.Step {
	step := impact.Step{Does: "set the passwords"}
	switch {
	case to.kind == byNothing:
		step.Does = "let the user sign in with any password"
		if from.kind != byNothing {
			step.Brings("Any client that knows its name gets in.", impact.LessSecurity)
		}
		return step
	case to.kind == byIAM:
		step.Does = "have the user sign in through IAM"
	}

	if from.kind != to.kind {
		step.Takes("the sign-in by "+from.kind, 1)
		step.Takes("passwords", from.count)
		step.Brings("Clients that sign in the earlier way are cut off.", impact.ClientLockout)
	} else if ended := from.count - countKept(c, from); ended > 0 {
		step.Takes("passwords", ended)
		step.Brings(othersCannotSignIn, impact.ClientLockout)
	}
	return step
}

// countKept gives how many of the user's passwords are known to be among the new ones. Write-only
// ones never are, and stored ones tell nothing once their number has changed in AWS.
func countKept(c resource.Change, now signIn) int {
	if now != signInOf(c.Old) {
		return 0
	}
	before := storedPasswords(c.Old)
	return len(before) - len(api.Except(before, givenPasswords(c.New, c.Config)))
}
