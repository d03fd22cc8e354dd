package access

import (
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Several arguments can say how a user signs in. The plan gathers them into the authentication_mode
// block, which then holds the outcome for every spelling.

// The kinds of sign-in.
const (
	byPassword = sdk.AuthenticationTypePassword
	byIAM      = sdk.AuthenticationTypeIam
	byNothing  = sdk.AuthenticationTypeNoPassword
	// byNothingInRequests is how requests spell byNothing.
	byNothingInRequests = sdk.InputAuthenticationTypeNoPasswordRequired
)

const othersCannotSignIn = "Clients with a password that is no longer listed cannot sign in."

var (
	passwords = inUser(&resource.Strings{
		Name:    "passwords",
		Doc:     "One or two passwords of 16 to 128 characters. They are stored in state; `passwords_wo` is not.",
		Secret:  true,
		Changes: resource.Now,
		Clients: othersCannotSignIn,
	})
	firstWriteOnly = inUser(&resource.String{
		Name:      "passwords_wo",
		Doc:       "A password that is stored in neither state nor plan. Change `passwords_wo_version` to send a new one.",
		Secret:    true,
		WriteOnly: true,
		Changes:   resource.Now,
		Clients:   "As `passwords`; it is sent when its version changes.",
	})
	secondWriteOnly = inUser(&resource.String{
		Name: "second_password_wo",
		Doc: "A second write-only password, valid beside `passwords_wo`, " +
			"so that clients can move from one to the other with no downtime.",
		Secret:    true,
		WriteOnly: true,
		Changes:   resource.Now,
		Clients:   "As `passwords_wo`.",
	})
	writeOnlyVersion = inUser(&resource.Int{
		Name:    "passwords_wo_version",
		Doc:     "A change of this number sends `passwords_wo` and `second_password_wo`, which together replace the user's passwords.",
		Hidden:  true,
		Changes: resource.Now,
		Clients: othersCannotSignIn,
	})
	noPassword = inUser(&resource.Bool{
		Name:    "no_password_required",
		Doc:     "Lets clients sign in with any password. Valkey does not allow it.",
		Use:     resource.Defaulted,
		Changes: resource.Now,
		Clients: "Without it, they need the user's credentials.",
	})
	mode = inUser(&resource.Blocks{
		Name:     "authentication_mode",
		Doc:      "How the user signs in. When it is left out, it shows the outcome of the other arguments.",
		Use:      resource.Filled,
		Ordered:  true,
		MaxItems: 1,
		Fields:   resource.Arguments{modeKind, modePasswords, modeCount},
		Changes:  resource.Now,
		Clients:  "Clients with the earlier credentials cannot sign in.",
	})
	modeKind = &resource.String{
		Name:     "type",
		Doc:      "`password`, `iam` or `no-password-required`, which AWS also calls `no-password`.",
		Use:      resource.Required,
		OneOf:    []string{byPassword, byIAM, byNothingInRequests, byNothing},
		Standard: standardKind,
	}
	modePasswords = &resource.Strings{Name: "passwords", Doc: "One or two passwords, in place of the top-level `passwords`.", Secret: true}
	modeCount     = &resource.Int{Name: "password_count", Doc: "How many passwords the user has.", Use: resource.ReadOnly}
)

var (
	// doubtNote says that an apply failed when AWS may or may not have taken new passwords.
	doubtNote = resource.Note[bool]{Name: "passwords in doubt", Unfinished: true}
	// passwordsEndedNote says that the user went from passwords to another kind outside Terraform.
	passwordsEndedNote = resource.Note[bool]{Name: "passwords ended"}
)

// signIn is all that AWS tells of how a user signs in.
type signIn struct {
	kind string
	// count is the number of passwords.
	count int
}

func standardKind(spelling string) string {
	if kind := resource.AnyCase(spelling); kind != byNothingInRequests {
		return kind
	}
	return byNothing
}

func modeIn(v resource.Values) resource.Values { return resource.First(mode.In(v)) }

func modeOf(fields ...resource.Field) resource.Field {
	return mode.Is([]resource.Values{resource.Block(fields...)})
}

// signInOf reads the authentication_mode block.
func signInOf(v resource.Values) signIn {
	return signIn{kind: modeKind.In(modeIn(v)), count: modeCount.In(modeIn(v))}
}

func liveSignIn(user *sdk.User) signIn {
	shown := api.OrZero(user.Authentication)
	return signIn{kind: standardKind(aws.StringValue(shown.Type)), count: api.Int(shown.PasswordCount)}
}

// plannedSignIn counts the passwords itself where the plan has left that open.
func plannedSignIn(c resource.Change) signIn {
	planned := signInOf(c.New)
	if !modeIn(c.New).Known(modeCount) {
		planned.count = len(givenPasswords(c.New, c.Config))
	}
	return planned
}

// distinct sorts passwords, less repeats and the "" that modules pass for none.
func distinct(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(password string) bool { return password == "" })
}

// storedPasswords are those that state holds, or will.
func storedPasswords(v resource.Values) []string {
	return distinct(passwords.In(v), modePasswords.In(modeIn(v)))
}

func writeOnlyPasswords(config resource.Values) []string {
	return distinct([]string{firstWriteOnly.In(config), secondWriteOnly.In(config)})
}

// givenPasswords are all that the user is to have.
func givenPasswords(stored, config resource.Values) []string {
	return distinct(storedPasswords(stored), writeOnlyPasswords(config))
}

// sendsSignIn reports whether AWS must be told how the user signs in. The values hold the passwords
// that state is to have.
func sendsSignIn(c resource.Change, to resource.Values, wanted signIn) bool {
	if c.Creating() || wanted != signInOf(c.Old) {
		return true
	}
	before, after := storedPasswords(c.Old), storedPasswords(to)
	if c.Configured(firstWriteOnly, secondWriteOnly) {
		becomesWriteOnly := len(before) > 0 && len(after) == 0
		return c.Changes(writeOnlyVersion) || becomesWriteOnly || doubtNote.In(c)
	}
	return len(after) > 0 && !slices.Equal(before, after)
}

// signInFields are the fields of a request that say how a user signs in.
type signInFields struct {
	mode       *sdk.AuthenticationMode
	passwords  []*string
	noPassword *bool
}

// expandSignIn uses the form that the configuration does, as hashicorp/aws does.
func expandSignIn(c resource.Change) signInFields {
	var fields signInFields
	kind := signInOf(c.New).kind
	if kind == byPassword {
		fields.passwords = aws.StringSlice(givenPasswords(c.New, c.Config))
	}
	if kind == byIAM || c.Configured(mode) {
		if kind == byNothing {
			kind = byNothingInRequests
		}
		return signInFields{mode: &sdk.AuthenticationMode{Type: &kind, Passwords: fields.passwords}}
	}

	wasOpen, isOpen := signInOf(c.Old).kind == byNothing, kind == byNothing
	if isOpen != wasOpen {
		fields.noPassword = &isOpen
	}
	if isOpen && len(storedPasswords(c.Old)) > 0 {
		fields.passwords = []*string{}
	}
	return fields
}

// commitSignIn notes that the user now signs in as planned.
func commitSignIn(d *resource.Data) {
	d.Commit(mode, noPassword, passwords, writeOnlyVersion)
	doubtNote.Clear(d)
}

// doubtSignIn takes the passwords out of state, so that going back to them plans a change too.
// State has no trace of write-only ones, and the note stands in for that.
func doubtSignIn(d *resource.Data) {
	before := modeIn(d.Old)
	d.Doubt(passwords.IsNull(), modeOf(modeKind.AsIn(before), modeCount.AsIn(before)))
	doubtNote.Set(d, true)
}

// storeSignIn forgets stored passwords that cannot be the live ones. The next plan then sets them
// again, unless ignore_changes leaves them to a rotation.
func storeSignIn(d *resource.Data, user *sdk.User) {
	live, earlier := liveSignIn(user), modeIn(d.New)
	mayShowTheOldWay := users.Status(user) != statusActive && earlier.Exists()
	if live.kind == "" || mayShowTheOldWay {
		return
	}
	switch {
	case live.kind == byPassword:
		passwordsEndedNote.Clear(d)
	case modeKind.In(earlier) == byPassword:
		passwordsEndedNote.Set(d, true)
	}

	inBlock := modePasswords.Is(modePasswords.In(earlier))
	if stored := len(storedPasswords(d.New)); stored > 0 && stored != live.count {
		d.Store(passwords.IsNull())
		inBlock = modePasswords.Is(nil)
	}
	// The block can say the same as no_password_required, which then stays false.
	usesFlag := d.Imported() || noPassword.In(d.New)
	d.Store(
		modeOf(modeKind.Is(live.kind), modeCount.Is(live.count), inBlock),
		noPassword.Is(live.kind == byNothing && usesFlag),
	)
}
