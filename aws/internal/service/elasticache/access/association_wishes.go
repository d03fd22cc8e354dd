package access

import (
	"context"
	"slices"
	"sync"
)

// wish is one association's wish to join or leave its group.
type wish struct {
	association
	joins bool
}

// waitingWishes is the set of wishes in progress. A group takes one change at a time, each for
// minutes, so whoever gets a turn carries the others along.
var waitingWishes sync.Map

func (w wish) fulfil(ctx context.Context, accepted func()) error {
	waitingWishes.Store(w, nil)
	defer waitingWishes.Delete(w)

	alone := editFor(w)
	alone.accepted = accepted

	var carried []wish
	together := alone
	together.widened = func() groupEdit {
		carried = w.neighbours()
		return editFor(append(carried, w)...)
	}
	err := together.apply(ctx, w.client, w.group)
	if err == nil || len(carried) == 0 || ctx.Err() != nil {
		return err
	}
	return alone.apply(ctx, w.client, w.group) // another's user may be the one that AWS refuses
}

// neighbours are the waiting wishes of other users about the same group.
func (w wish) neighbours() []wish {
	var found []wish
	for key := range waitingWishes.Range {
		other := key.(wish)
		if other.client == w.client && other.group == w.group && other.user != w.user {
			found = append(found, other)
		}
	}
	return found
}

func editFor(wishes ...wish) groupEdit {
	var joining, leaving []string
	for _, w := range wishes {
		if w.joins {
			joining = append(joining, w.user)
		} else {
			leaving = append(leaving, w.user)
		}
	}
	slices.Sort(joining)
	return groupEdit{add: joining, removes: func(id string) bool { return slices.Contains(leaving, id) }}
}
