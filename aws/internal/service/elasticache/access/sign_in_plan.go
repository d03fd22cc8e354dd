package access

import (
	"terraform-provider-elasticache/aws/internal/resource"
)

// planSignIn plans authentication_mode as the outcome of all the arguments about signing in.
func planSignIn(p *resource.Plan) {
	if !p.Config.Known(passwords, noPassword, mode) {
		if mode.HasKnownLength(p.Config) {
			// The final plan may keep the spelling that state has for the kind.
			planMode(p, modeKind.IsUnknown(), modeCount.IsUnknown())
		}
		return
	}
	old, wanted := signInOf(p.Old), wantedSignIn(p)
	sends := sendsSignIn(p.Change, p.Config, wanted)

	checkKind(p, wanted)
	flagDisagrees := noPassword.In(p.Config) && wanted.kind != byNothing
	if sends || flagDisagrees {
		checkSignIn(p, wanted)
	} else if wanted.kind == byNothing {
		planStayingOpen(p)
	}
	if old.kind == byPassword && wanted.kind == byPassword {
		warnOfUnseenPasswords(p, sends)
	}
	planOutcome(p, wanted, sends)
}

// configuredSignIn has no kind if the configuration says nothing. Each write-only password that is
// not known yet counts as one.
func configuredSignIn(config resource.Values) signIn {
	configured := signIn{kind: signInOf(config).kind, count: len(givenPasswords(config, config))}
	for _, password := range []*resource.String{firstWriteOnly, secondWriteOnly} {
		if !config.Known(password) {
			configured.count++
		}
	}
	switch {
	case configured.kind != "":
	case configured.count > 0:
		configured.kind = byPassword
	case noPassword.In(config):
		configured.kind = byNothing
	}
	return configured
}

// wantedSignIn is the present one, unless the configuration gives passwords or another kind.
func wantedSignIn(p *resource.Plan) signIn {
	old, configured := signInOf(p.Old), configuredSignIn(p.Config)
	switch {
	case configured.count > 0:
		return configured
	case configured.kind == "" || configured.kind == old.kind:
		return old
	case configured.kind == byPassword && passwordsEndedNote.In(p.Change):
		p.Warn("Through a change outside Terraform the user's authentication_mode is %s, and it is left as it is: "+
			"the type password needs passwords or passwords_wo.", old.kind)
		return old
	}
	return configured
}

func planOutcome(p *resource.Plan, wanted signIn, sends bool) {
	kind := modeKind.Is(wanted.kind)
	if wanted.kind == signInOf(p.Old).kind {
		kind = modeKind.AsIn(modeIn(p.Old))
	} else if p.Configured(mode) {
		kind = modeKind.AsIn(modeIn(p.Config))
	}

	count := modeCount.Is(wanted.count)
	// Write-only passwords that are sent again change nothing else, and a plan needs a change to be applied.
	sendsAgain := doubtNote.In(p.Change) && p.Configured(firstWriteOnly, secondWriteOnly)
	countIsOpen := sendsAgain || !p.Config.Known(firstWriteOnly, secondWriteOnly)
	if sends && countIsOpen {
		count = modeCount.IsUnknown()
	}
	if wanted.kind != "" || p.Creating() {
		planMode(p, kind, count)
	}
}

func planMode(p *resource.Plan, kind, count resource.Field) {
	configured, stored := modeIn(p.Config), modeIn(p.Old)
	staysEmpty := !configured.Has(modePasswords) && !stored.Has(modePasswords)

	inBlock := modePasswords.Is(nil) // empty and not null, as in hashicorp/aws
	if stored.Exists() && staysEmpty {
		inBlock = modePasswords.AsIn(stored)
	} else if configured.Exists() {
		inBlock = modePasswords.AsIn(configured)
	}
	p.Set(modeOf(kind, count, inBlock))
}

// planStayingOpen is for a user that needs no password, before and after.
func planStayingOpen(p *resource.Plan) {
	if p.Adopted() || noPassword.LastApplied(p.Change) == noPassword.In(p.Config) {
		p.Keep(noPassword) // an import cannot tell whether the flag or the block is configured
	}
	p.About(noPassword).Refuse(configuredSignIn(p.Config).kind == "",
		"without no_password_required the user needs passwords, passwords_wo or authentication_mode; "+
			"until then AWS lets it in with any password")
}

func warnOfUnseenPasswords(p *resource.Plan, sends bool) {
	wereStored := len(storedPasswords(p.Old)) > 0
	wereOurs := wereStored || p.Old.NonZero(writeOnlyVersion)
	switch {
	case sends && doubtNote.In(p.Change):
		p.Warn("The last apply failed when AWS may have taken new passwords. This one sets those that are configured.")
	case sends && !wereOurs:
		p.Warn("AWS never returns passwords, and state does not know this user's. " +
			"The apply sets the configured ones, and any other password stops working.")
	case wereStored && configuredSignIn(p.Config).count == 0:
		p.Warn("The passwords leave state, but stay valid in AWS until others are set.")
	}
}
