package access

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const (
	minPasswordLength = 16
	maxPasswordLength = 128
	maxPasswords      = 2
)

// checkKind holds the kind of sign-in to the user's other arguments.
func checkKind(p *resource.Plan, wanted signIn) {
	p.About(mode, engineName).Refuse(wanted.kind == byNothing && engineName.In(p.New) == engine.Valkey,
		"a Valkey user cannot sign in without a password: in place of no_password_required, "+
			"set passwords, passwords_wo, or authentication_mode with type iam")
	p.About(mode, userID, userName).Refuse(wanted.kind == byIAM && resource.AnyCase(userName.In(p.New)) != userID.In(p.New),
		"authentication_mode of type iam needs user_name to be the same as user_id")
}

// checkSignIn judges a sign-in that is about to be sent. A validator would quote the line that holds the password.
func checkSignIn(p *resource.Plan, wanted signIn) {
	err := signInProblem(p.Config, wanted)
	p.About(mode, noPassword, passwords, firstWriteOnly, secondWriteOnly, writeOnlyVersion).Refuse(err != nil, "%v", err)
}

func signInProblem(config resource.Values, wanted signIn) error {
	switch {
	case wanted.kind == "":
		return errors.New("the user needs a way to sign in: set passwords, passwords_wo, no_password_required or authentication_mode")
	case noPassword.In(config) && wanted.kind != byNothing:
		return errors.New("no_password_required cannot be true together with a password, or with an authentication_mode of another type")
	case wanted.kind == byPassword && wanted.count == 0:
		return errors.New("authentication_mode of type password needs passwords or passwords_wo")
	case wanted.kind != byPassword && wanted.count > 0:
		return fmt.Errorf("authentication_mode of type %s takes no passwords", wanted.kind)
	}

	sources := map[string][]string{
		"passwords":                          distinct(passwords.In(config)),
		"authentication_mode.passwords":      distinct(modePasswords.In(modeIn(config))),
		"passwords_wo or second_password_wo": writeOnlyPasswords(config),
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		given := sources[name]
		if len(given) > 0 && len(given) != wanted.count {
			return errors.New("passwords, authentication_mode.passwords and passwords_wo give different passwords; set only one of them")
		}
		if err := checkPasswords(given); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// checkPasswords never quotes one.
func checkPasswords(given []string) error {
	if len(given) > maxPasswords {
		return fmt.Errorf("a user has at most %d passwords, not %d", maxPasswords, len(given))
	}
	for _, password := range given {
		switch length := utf8.RuneCountInString(password); {
		case length < minPasswordLength || length > maxPasswordLength:
			return fmt.Errorf("a password must have %d to %d characters", minPasswordLength, maxPasswordLength)
		case strings.ContainsAny(password, "\r\n"):
			return errors.New("a password holds a line end; if it comes from a file, use trimspace()")
		case strings.ContainsAny(password, `,"/@`):
			return errors.New(`a password may not hold any of , " / @`)
		}
	}
	return nil
}
