package cache

import (
	"bytes"
	"cmp"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// A group keeps two tokens at most, so a second ROTATE may evict the one that clients use. This
// file sees to it that a token is rotated in once, across lost replies and failed applies.

func hasToken(c resource.Change) bool {
	return c.New.Has(authToken) || c.Configured(authTokenWriteOnly)
}

func wantedToken(c resource.Change, from steps.Cache) steps.TokenChange {
	if !hasToken(c) {
		return steps.TokenChange{}
	}
	isFirst := !from.TokenEnabled || tokenWasAbsent.In(c)
	isNew := c.Changes(authToken)
	if c.Configured(authTokenWriteOnly) {
		isNew = c.Changes(authTokenVersion) || isFirst
	}
	strategy := ""
	if c.Configured(tokenStrategy) {
		strategy = tokenStrategy.In(c.New)
	}
	turnsToSet := strategy == steps.StrategySet && c.Changes(tokenStrategy)
	if !isNew && !turnsToSet {
		return steps.TokenChange{}
	}
	isRequiredAtOnce := strategy == "" && isFirst
	return steps.TokenChange{
		Token: cmp.Or(authTokenWriteOnly.In(c.Config), authToken.In(c.New), "(known after apply)"),
		Sole:  strategy == steps.StrategySet || isRequiredAtOnce,
		Held:  !isNew,
	}
}

// checkToken never quotes the token.
func checkToken(token string) error {
	isUnprintable := func(r rune) bool { return r <= ' ' || r > '~' }
	switch {
	case len(token) < 16 || len(token) > 128:
		return errors.New("must have 16 to 128 characters")
	case strings.ContainsAny(token, `/"@%`) || strings.ContainsFunc(token, isUnprintable):
		return errors.New(`may hold only printable ASCII, without spaces, line ends or any of / " @ %`)
	}
	return nil
}

// tokenMarks are all that AWS shows of an auth token.
type tokenMarks struct {
	changed time.Time
	pending bool
}

func tokenMarksOf(group api.Group) tokenMarks {
	return tokenMarks{
		changed: aws.TimeValue(group.AuthTokenLastModifiedDate),
		pending: api.OrZero(group.PendingModifiedValues).AuthTokenStatus != nil,
	}
}

// soleTokenMark says that a create or a SET of ours left one token, so that a ROTATE ends none.
type soleTokenMark struct {
	IsSole bool
	// Changed is the token's date, from the first read after that. Another date means that someone has rotated it since.
	Changed *time.Time
}

var soleToken = resource.Note[soleTokenMark]{Name: "sole token"}

func (mark soleTokenMark) holdsFor(now tokenMarks) bool {
	hasSameDate := mark.Changed == nil || mark.Changed.Equal(now.changed)
	return mark.IsSole && hasSameDate
}

func noteSoleToken(d *resource.Data, now tokenMarks) {
	startsWithToken := d.Creating() && hasToken(d.Change)
	if startsWithToken || soleToken.In(d.Change).holdsFor(now) {
		soleToken.Set(d, soleTokenMark{IsSole: true, Changed: &now.changed})
	} else {
		soleToken.Clear(d)
	}
}

func (now tokenMarks) changedSince(before tokenMarks) bool {
	becamePending := now.pending && !before.pending
	return becamePending || !now.changed.Equal(before.changed)
}

// rotation is what a failed apply leaves about a token that it sent, or may have.
type rotation struct {
	// Digest tells whether the next apply has the same token.
	Digest []byte
	// ChangedBefore is the date of the token before it.
	ChangedBefore time.Time
}

var rotationNote = resource.Note[rotation]{Name: "rotation", Unfinished: true}

// tokenDigest is slow and salted, since it is stored even for a write-only token.
func (u *update) tokenDigest() []byte {
	const rounds = 100_000
	digest, _ := pbkdf2.Key(sha256.New, u.target.Token.Token, []byte(u.d.ARN()), rounds, sha256.Size) // fails only for another length
	return digest
}

func (u *update) tokenSecret(before tokenMarks, step steps.SetAccess) *converge.Secret[liveCache] {
	if step.Token == "" {
		return nil
	}
	return &converge.Secret[liveCache]{
		LeftTrace: func(live liveCache) bool { return live.token.changedSince(before) },
		InDoubt: func() {
			if u.expected.TokenSent == steps.TokenUnsent && !u.target.Token.Held {
				u.noteRotation(before)
			}
		},
	}
}

func (u *update) tokenAccepted(before tokenMarks) {
	soleToken.Set(u.d, soleTokenMark{IsSole: u.expected.TokenIsSole})
	if u.expected.TokenSent.Done(u.target.Token) {
		u.d.Commit(authToken, authTokenVersion, tokenStrategy)
		return
	}
	u.noteRotation(before)
}

// noteRotation also takes the old token out of state, so that going back to it plans a change too.
func (u *update) noteRotation(before tokenMarks) {
	rotationNote.Set(u.d, rotation{Digest: u.tokenDigest(), ChangedBefore: before.changed})
	u.d.Doubt(authToken.IsNull(), authTokenVersion.IsNull())
}

// resumeToken goes on from a ROTATE that a failed apply got through.
func (u *update) resumeToken(now tokenMarks) {
	earlier := rotationNote.In(u.d.Change)
	tookEffect := earlier.Digest != nil && now.changedSince(tokenMarks{changed: earlier.ChangedBefore})
	if tookEffect && bytes.Equal(earlier.Digest, u.tokenDigest()) {
		u.expected.TokenSent = steps.TokenAccepted
	}
}

// isAlreadySole reports the refusal of a SET on a group that has one token only.
func isAlreadySole(err error) bool {
	const words = "no AUTH token to SET"
	return conn.HasMessage(err, api.CodeBadValue, words) || conn.HasMessage(err, api.CodeBadCombination, words)
}
