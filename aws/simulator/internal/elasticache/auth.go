package elasticache

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	rotateToken = "ROTATE"
	setToken    = "SET"
	deleteToken = "DELETE"
)

var (
	createToken = regexp.MustCompile(`^[a-zA-Z0-9!&#$^<>-]{16,128}$`)
	modifyToken = regexp.MustCompile(`^[!#$&-.0-?A-~]{16,128}$`) // printable, without / " @ %

	errBadToken      = badValue("Invalid AuthToken provided. It must have 16 to 128 of the allowed printable characters.")
	errTokenNeedsTLS = badValue("The AUTH token modification is only supported when encryption-in-transit is enabled.")
)

// auth is the tokens that a cache accepts.
type auth struct {
	tokens []string
	// open is set while clients with no token are still let in, after a first ROTATE.
	open    bool
	rotated bool
	changed time.Time
}

type tokenChange struct{ strategy, token string }

// planToken checks a request's token and strategy. It returns nil when there are none. leavesUserGroup allows a first SET.
func (c *config) planToken(in *modifyInput, leavesUserGroup bool) (*tokenChange, error) {
	t := tokenChange{cmp.Or(strings.ToUpper(in.AuthTokenUpdateStrategy), rotateToken), in.AuthToken}
	if err := oneOf("AuthTokenUpdateStrategy", t.strategy, rotateToken, setToken, deleteToken); err != nil {
		return nil, err
	}
	switch {
	case in.AuthToken == "" && in.AuthTokenUpdateStrategy == "":
		return nil, nil
	case c.tlsMode != required:
		return nil, errTokenNeedsTLS
	case !c.release.atLeast("5.0.6"):
		return nil, badCombination("Modifying the AUTH token needs engine version 5.0.6 or later.")
	case t.strategy == deleteToken && (t.token != "" || len(c.auth.tokens) == 0):
		return nil, badCombination("The strategy DELETE takes no AUTH token, and needs a cache that has one.")
	case t.strategy == deleteToken:
	case !modifyToken.MatchString(t.token):
		return nil, errBadToken
	case t.strategy != setToken || leavesUserGroup:
	case !c.auth.rotated:
		return nil, badValue("There is no AUTH token to SET. ROTATE the token first.")
	case t.token != c.auth.tokens[len(c.auth.tokens)-1]:
		return nil, badValue("The AUTH token to SET must be the same as the last rotated token.")
	}
	return &t, nil
}

func (a *auth) apply(t *tokenChange, now time.Time) {
	next := auth{changed: now.Truncate(time.Millisecond)}
	if !next.changed.After(a.changed) {
		next.changed = a.changed.Add(time.Millisecond)
	}
	switch t.strategy {
	case rotateToken:
		previous := a.tokens[max(len(a.tokens)-1, 0):]
		next.tokens, next.open, next.rotated = slices.Compact(append(slices.Clone(previous), t.token)), len(previous) == 0, true
	case setToken:
		next.tokens, next.rotated = []string{t.token}, a.rotated
	}
	*a = next
}

func (t *tokenChange) status() string {
	switch {
	case t == nil:
		return ""
	case t.strategy == rotateToken:
		return "ROTATING"
	default:
		return "SETTING"
	}
}
