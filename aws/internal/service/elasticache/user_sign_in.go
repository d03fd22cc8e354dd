package elasticache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Several arguments can say how a user signs in. The plan gathers them into the
// authentication_mode block, which then holds the outcome for every spelling.

const (
	byPassword = sdk.AuthenticationTypePassword
	byIAM      = sdk.AuthenticationTypeIam
	byNothing  = sdk.AuthenticationTypeNoPassword
	// byNothingInRequests is how requests spell byNothing.
	byNothingInRequests = sdk.InputAuthenticationTypeNoPasswordRequired

	minPasswordLength, maxPasswordLength = 16, 128
	maxPasswords                         = 2
)

var (
	signInKeys            = []string{"authentication_mode", "no_password_required", "passwords", "passwords_wo_version"}
	writeOnlyPasswordKeys = []string{"passwords_wo", "second_password_wo"}
)

// signIn is what AWS tells of how a user signs in.
type signIn struct {
	kind  string
	count int
}

func withSignIn(fields map[string]*schema.Schema) map[string]*schema.Schema {
	passwords := func(description string) *schema.Schema {
		s := attr.Optional(schema.TypeSet, description)
		s.Sensitive = true
		return s
	}
	writeOnly := func(description string) *schema.Schema {
		s := attr.Optional(schema.TypeString, description)
		s.Sensitive, s.WriteOnly = true, true
		return s
	}
	fields["passwords"] = passwords("One or two passwords of 16 to 128 characters. They are stored in state; `passwords_wo` is not.")
	fields["passwords_wo"] = writeOnly("A password that is stored in neither state nor plan. Change `passwords_wo_version` to send a new one.")
	fields["second_password_wo"] = writeOnly("A second write-only password, valid beside `passwords_wo`, so that clients can move from one to the other with no downtime.")
	fields["passwords_wo_version"] = attr.Optional(schema.TypeInt, "A change of this number sends `passwords_wo` and `second_password_wo`, which together replace the user's passwords.")
	fields["no_password_required"] = &schema.Schema{
		Type: schema.TypeBool, Optional: true, Default: false,
		Description: "Lets clients sign in with any password. Valkey does not allow it.",
	}
	fields["authentication_mode"] = &schema.Schema{
		Type: schema.TypeList, Optional: true, Computed: true, MaxItems: 1,
		Description: "How the user signs in. When it is left out, it shows the outcome of the other arguments.",
		Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"type": attr.Checked(attr.Required(schema.TypeString, "`password`, `iam` or `no-password-required`, which AWS also calls `no-password`."),
				attr.OneOf(byPassword, byIAM, byNothingInRequests, byNothing)),
			"passwords":      passwords("One or two passwords, in place of the top-level `passwords`."),
			"password_count": attr.Computed(schema.TypeInt, "How many passwords the user has."),
		}},
	}
	return fields
}

func signInKind(spelling string) string {
	if kind := attr.Fold(spelling); kind != byNothingInRequests {
		return kind
	}
	return byNothing
}

func liveSignIn(user *sdk.User) signIn {
	if user.Authentication == nil {
		return signIn{}
	}
	return signIn{signInKind(aws.StringValue(user.Authentication.Type)), int(aws.Int64Value(user.Authentication.PasswordCount))}
}

func storedSignIn(values attr.Object) signIn {
	block := values.Block("authentication_mode")
	return signIn{signInKind(block.String("type")), block.Int("password_count")}
}

// distinctPasswords sorts passwords, less repeats and the "" that modules pass for none.
func distinctPasswords(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(password string) bool { return password == "" })
}

func storedPasswords(values attr.Object) []string {
	return distinctPasswords(values.Strings("passwords"), values.Block("authentication_mode").Strings("passwords"))
}

func writeOnlyPasswords(config attr.Object) []string {
	return distinctPasswords([]string{config.String("passwords_wo"), config.String("second_password_wo")})
}

// changesSignIn reports whether the way to sign in must be sent to AWS.
func changesSignIn(change attr.Change, wanted signIn) bool {
	before, after := storedPasswords(change.Old), storedPasswords(change.New)
	switch {
	case wanted != storedSignIn(change.Old):
		return true
	case slices.ContainsFunc(writeOnlyPasswordKeys, change.Config.Has):
		return change.Changes("passwords_wo_version") || len(before) > 0 && len(after) == 0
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
func expandSignIn(change attr.Change) signInFields {
	var fields signInFields
	kind := storedSignIn(change.New).kind
	if kind == byPassword {
		fields.passwords = aws.StringSlice(distinctPasswords(storedPasswords(change.New), writeOnlyPasswords(change.Config)))
	}
	if kind == byIAM || change.Config.Block("authentication_mode").Exists() {
		if kind == byNothing {
			kind = byNothingInRequests
		}
		return signInFields{mode: &sdk.AuthenticationMode{Type: &kind, Passwords: fields.passwords}}
	}
	fields.noPassword = ifChanged(storedSignIn(change.Old).kind == byNothing, kind == byNothing)
	if kind == byNothing && len(storedPasswords(change.Old)) > 0 {
		fields.passwords = []*string{}
	}
	return fields
}

// flattenSignIn forgets stored passwords that cannot be the live ones. The next
// plan then sets them again, unless ignore_changes leaves them to a rotation.
func flattenSignIn(user *sdk.User, earlier attr.Object) attr.Values {
	live, block := liveSignIn(user), earlier.Block("authentication_mode")
	imported := !earlier.Has("user_name")
	if live.kind == "" || aws.StringValue(user.Status) != statusActive && block.Exists() {
		return attr.Values{} // a busy user may still show the earlier way
	}
	mode := attr.Values{"type": live.kind, "password_count": live.count, "passwords": block.Strings("passwords")}
	if signInKind(block.String("type")) == live.kind {
		mode["type"] = block.String("type")
	}
	values := attr.Values{
		"authentication_mode":  []any{mode},
		"no_password_required": live.kind == byNothing && (imported || earlier.Bool("no_password_required")),
	}
	if stored := len(storedPasswords(earlier)); stored > 0 && stored != live.count {
		values["passwords"], mode["passwords"] = nil, nil
	}
	return values
}

// wantedSignIn reads a configuration. The kind is "" if it says nothing. Each
// write-only password that is unknown counts as one.
func wantedSignIn(config attr.Object) signIn {
	wanted := signIn{kind: storedSignIn(config).kind, count: len(distinctPasswords(storedPasswords(config), writeOnlyPasswords(config)))}
	for _, key := range writeOnlyPasswordKeys {
		if !config.Known(key) {
			wanted.count++
		}
	}
	switch {
	case wanted.kind != "":
	case wanted.count > 0:
		wanted.kind = byPassword
	case config.Bool("no_password_required"):
		wanted.kind = byNothing
	}
	return wanted
}

func planSignIn(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	config, block := change.Config, change.Config.Block("authentication_mode")
	// Unlike the proposed state, the configuration has no block that was only filled in.
	change.New = config
	if !config.Known("passwords", "no_password_required", "authentication_mode") {
		planUnknownSignIn(ctx, config)
		return nil
	}
	old, wanted := storedSignIn(change.Old), wantedSignIn(config)
	givesPasswords := wanted.count > 0
	if !givesPasswords && (wanted.kind == "" || wanted.kind == old.kind) {
		wanted = old
	}
	sends := change.Creating() || changesSignIn(change, wanted)
	if sends || change.Changes("engine", "user_name") {
		if err := checkSignIn(change, wanted, sends); err != nil {
			return err
		}
	}
	if !sends && wanted.kind == byNothing {
		switch {
		case isUnedited(ctx, config, "no_password_required"):
			// An import cannot tell which of the two spellings is configured.
			protocol.Pin(ctx, "no_password_required", change.Old.Value("no_password_required"))
		case change.Changes("no_password_required") && wantedSignIn(config).kind == "":
			return errors.New("without no_password_required the user needs passwords, passwords_wo or authentication_mode; until then AWS lets it in with any password")
		}
	}
	switch known := len(storedPasswords(change.Old)) > 0; {
	case old.kind != byPassword || wanted.kind != byPassword:
	case sends && !known && change.Old.Int("passwords_wo_version") == 0:
		protocol.Warn(ctx, "AWS never returns passwords, and state does not know this user's. The apply sets the configured ones, and any other password stops working.")
	case known && !givesPasswords:
		protocol.Warn(ctx, "The passwords leave state, but stay valid in AWS until others are set.")
	}

	spelling, count := wanted.kind, cty.NumberIntVal(int64(wanted.count))
	if wanted.kind == old.kind {
		spelling = change.Old.Block("authentication_mode").String("type")
	} else if block.Exists() {
		spelling = block.String("type")
	}
	if sends && !config.Known(writeOnlyPasswordKeys...) {
		count = cty.UnknownVal(cty.Number)
	}
	if spelling != "" {
		pinSignIn(ctx, cty.StringVal(spelling), count, block)
	}
	return nil
}

func planUnknownSignIn(ctx context.Context, config attr.Object) {
	if blocks := config.Value("authentication_mode"); blocks.IsKnown() {
		// The final plan may keep the spelling that state has for the type.
		pinSignIn(ctx, cty.UnknownVal(cty.String), cty.UnknownVal(cty.Number), config.Block("authentication_mode"))
	}
}

func pinSignIn(ctx context.Context, kind, count cty.Value, configured attr.Object) {
	passwords := cty.NullVal(cty.Set(cty.String))
	if configured.Exists() {
		passwords = configured.Value("passwords")
	}
	protocol.Pin(ctx, "authentication_mode", cty.ListVal([]cty.Value{
		cty.ObjectVal(map[string]cty.Value{"type": kind, "password_count": count, "passwords": passwords}),
	}))
}

// isUnedited reports whether one of Traits.Remember is configured as it was in
// the last apply, or has not been applied by this provider at all.
func isUnedited(ctx context.Context, config attr.Object, key string) bool {
	applied, _ := protocol.LastApplied(ctx, key)
	return protocol.Adopted(ctx) || applied == attr.Fingerprint(config.Value(key))
}

func checkSignIn(change attr.Change, wanted signIn, sends bool) error {
	config := change.Config
	switch {
	case wanted.kind == byNothing && config.Folded("engine") == engine.Valkey:
		return errors.New("a Valkey user cannot sign in without a password: in place of no_password_required, set passwords, passwords_wo, or authentication_mode with type iam")
	case wanted.kind == byIAM && config.Known("user_id", "user_name") && attr.Fold(config.String("user_name")) != config.Folded("user_id"):
		return errors.New("authentication_mode of type iam needs user_name to be the same as user_id")
	case !sends || !config.Known(writeOnlyPasswordKeys...):
		return nil
	case wanted.kind == "":
		return errors.New("the user needs a way to sign in: set passwords, passwords_wo, no_password_required or authentication_mode")
	case config.Bool("no_password_required") && wanted.kind != byNothing:
		return errors.New("no_password_required cannot be true together with a password, or with an authentication_mode of another type")
	case wanted.kind == byPassword && wanted.count == 0:
		return errors.New("authentication_mode of type password needs passwords or passwords_wo")
	case wanted.kind != byPassword && wanted.count > 0:
		return fmt.Errorf("authentication_mode of type %s takes no passwords", wanted.kind)
	}
	return checkPasswords(config, wanted.count)
}

// checkPasswords runs on the plan and not in a validator, whose error would show
// the line that holds the password.
func checkPasswords(config attr.Object, count int) error {
	for _, source := range []struct {
		name      string
		passwords []string
	}{
		{"passwords", distinctPasswords(config.Strings("passwords"))},
		{"authentication_mode.passwords", distinctPasswords(config.Block("authentication_mode").Strings("passwords"))},
		{"passwords_wo or second_password_wo", writeOnlyPasswords(config)},
	} {
		if len(source.passwords) > 0 && len(source.passwords) != count {
			return errors.New("passwords, authentication_mode.passwords and passwords_wo give different passwords; set only one of them")
		}
		if len(source.passwords) > maxPasswords {
			return fmt.Errorf("%s: a user has at most %d passwords, not %d", source.name, maxPasswords, count)
		}
		for _, password := range source.passwords {
			switch length := utf8.RuneCountInString(password); {
			case length < minPasswordLength || length > maxPasswordLength:
				return fmt.Errorf("%s: a password must have %d to %d characters", source.name, minPasswordLength, maxPasswordLength)
			case strings.ContainsAny(password, "\r\n"):
				return fmt.Errorf("%s: a password holds a line end; if it comes from a file, use trimspace()", source.name)
			case strings.ContainsAny(password, `,"/@`):
				return fmt.Errorf(`%s: a password may not hold any of , " / @`, source.name)
			}
		}
	}
	return nil
}
