package global

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/wait"
)

// staysFor is how long a secondary must show to be believed. One read may trail its leaving.
const staysFor = 2 * time.Second

// CheckAlone refuses the destroy of a primary that has secondaries, which are not its own to fail over or
// to detach. It waits only for those that are leaving, however busy the datastore is.
func CheckAlone(ctx context.Context, c *conn.Client, id, groupID string) error {
	primary, start := member{resource.AnyCase(groupID), c.Region}, time.Now()
	return wait.Until(ctx, "the secondaries to leave "+id, func(ctx context.Context) (string, bool, error) {
		live, err := Find(ctx, c, id)
		if find.IsNotFound(err) {
			return "", true, nil
		}
		if err != nil {
			return "", false, fmt.Errorf("reading the global datastore: %w", err)
		}
		staying := stayingBeside(primary, live)
		if len(staying) > 0 && time.Since(start) >= staysFor {
			return "", false, fmt.Errorf("it is the primary of the global datastore %s, which still replicates to %s. Nothing was changed. "+
				"Delete each secondary or detach it (aws elasticache disassociate-global-replication-group), and destroy again",
				id, sentence.List(staying))
		}
		return "still members", len(live.Members) <= 1, nil
	})
}

// stayingBeside names the other members that are not on their way out.
func stayingBeside(primary member, live *datastore) (names []string) {
	for _, entry := range live.Members {
		if memberOf(entry) != primary && inLowerCase(entry.Status) != statusLeaving {
			names = append(names, memberOf(entry).String())
		}
	}
	return names
}
