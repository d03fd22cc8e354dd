package elasticache

import (
	"bytes"
	"context"
	"crypto/pbkdf2"
	"crypto/sha256"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// A group keeps two tokens at most, so a second ROTATE may evict the one that clients use. This
// file sees to it that a token is rotated in once, across lost replies and failed applies.

// tokenMarks are all that AWS shows of an auth token.
type tokenMarks struct {
	changed time.Time
	pending bool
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
	// Sole says that a SET was to follow.
	Sole bool
}

// tokenDigest is slow and salted, since it is stored even for a write-only token.
func tokenDigest(token, salt string) []byte {
	const rounds = 100_000
	digest, _ := pbkdf2.Key(sha256.New, token, []byte(salt), rounds, sha256.Size) // fails only for another length
	return digest
}

func (u *cacheUpdate) tokenSecret(ctx context.Context, before tokenMarks, step update.SetAccess) *converge.Secret[liveCache] {
	if step.Token == "" {
		return nil
	}
	return &converge.Secret[liveCache]{
		LeftTrace: func(live liveCache) bool { return live.token.changedSince(before) },
		InDoubt: func() {
			if u.expected.TokenSent == update.TokenUnsent {
				u.noteRotation(ctx, before)
			}
		},
	}
}

func (u *cacheUpdate) tokenAccepted(ctx context.Context, before tokenMarks) {
	if u.expected.TokenSent.Done(u.goal.Token) {
		u.d.Commit("auth_token", "auth_token_wo_version", "auth_token_update_strategy")
		return
	}
	u.noteRotation(ctx, before)
}

func (u *cacheUpdate) noteRotation(ctx context.Context, before tokenMarks) {
	protocol.NoteUnfinished(ctx, rotation{
		Digest:        tokenDigest(u.goal.Token.Token, u.d.Old.String("arn")),
		ChangedBefore: before.changed,
		Sole:          u.goal.Token.Sole,
	})
}

// resumeToken goes on from a ROTATE that a failed apply got through.
func (u *cacheUpdate) resumeToken(ctx context.Context, now tokenMarks) {
	earlier, found := protocol.Unfinished[rotation](ctx)
	if !found || !now.changedSince(tokenMarks{changed: earlier.ChangedBefore}) {
		return
	}
	if bytes.Equal(earlier.Digest, tokenDigest(u.goal.Token.Token, u.d.Old.String("arn"))) {
		u.expected.TokenSent = update.TokenAccepted
		u.goal.Token.Sole = u.goal.Token.Sole || earlier.Sole
	}
}

// isAlreadySole reports the refusal of a SET on a group that has one token only.
func isAlreadySole(err error) bool {
	return conn.HasMessage(err, codeBadValue, "no AUTH token to SET") || conn.HasMessage(err, codeBadCombination, "no AUTH token to SET")
}
