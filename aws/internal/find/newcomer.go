package find

import (
	"context"
	"strings"
	"time"
)

// visibleWithin is how long reads may miss an object that has just been made.
const visibleWithin = 30 * time.Second

type newcomerKey struct{}

// Creating returns a context for a create. Once id gives the new object's id, a read that misses
// that object is repeated for a while, and so is one of a member, which is named after it.
func Creating(ctx context.Context, id func() string) context.Context {
	return context.WithValue(ctx, newcomerKey{}, id)
}

func isNewcomer(ctx context.Context, id string) bool {
	newID, creating := ctx.Value(newcomerKey{}).(func() string)
	if !creating || newID() == "" {
		return false
	}
	return strings.HasPrefix(strings.ToLower(id)+"-", strings.ToLower(newID())+"-")
}
