package elasticache

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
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
	open bool
	// strategy is that of the last change, if there was one.
	strategy string
	changed  time.Time
}

type tokenChange struct {
	strategy, token string
	// idle marks a change that leaves the accepted tokens as they are.
	idle bool
}

func (a auth) admitsAnyone() bool { return a.open || len(a.tokens) == 0 }

func (a auth) newest() string {
	if len(a.tokens) == 0 {
		return ""
	}
	return a.tokens[len(a.tokens)-1]
}

// planToken checks a request's token and strategy. It returns nil when there are none. leavesUserGroup allows a first SET.
func (s *Service) planToken(c *config, in *modifyInput, leavesUserGroup bool) (*tokenChange, error) {
	t := tokenChange{strategy: cmp.Or(strings.ToUpper(in.AuthTokenUpdateStrategy), rotateToken), token: in.AuthToken}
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
	case t.strategy == deleteToken:
		if t.token != "" || len(c.auth.tokens) == 0 {
			return nil, badCombination("The strategy DELETE takes no AUTH token, and needs a cache that has one.")
		}
	case !modifyToken.MatchString(t.token):
		return nil, errBadToken
	case t.strategy == rotateToken && t.token == c.auth.newest():
		if s.region.Holds(doubt.RotateRefused) {
			return nil, badValue("The AUTH token to ROTATE must differ from the current one.")
		}
		t.idle = s.region.Holds(doubt.RotateKeeps)
	case t.strategy == rotateToken || leavesUserGroup:
	case c.auth.strategy == "", c.auth.strategy == setToken && s.region.Holds(doubt.SetAgainRefused):
		return nil, badValue("There is no AUTH token to SET. ROTATE the token first.")
	case t.token != c.auth.newest():
		return nil, badValue("The AUTH token to SET must be the same as the last rotated token.")
	}
	return &t, nil
}

func (a *auth) apply(t *tokenChange, now time.Time) {
	next := auth{strategy: t.strategy, changed: now.Truncate(time.Millisecond)}
	if !next.changed.After(a.changed) {
		next.changed = a.changed.Add(time.Millisecond)
	}
	switch {
	case t.idle:
		next.tokens, next.open = a.tokens, a.open
	case t.strategy == rotateToken:
		next.tokens = slices.Compact(append(oneOrNone(a.newest()), t.token))
		next.open = len(a.tokens) == 0
	case t.strategy == setToken:
		next.tokens = []string{t.token}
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
