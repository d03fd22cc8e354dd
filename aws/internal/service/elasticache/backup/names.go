package backup

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/internal/resource"
)

// longestName is the limit that AWS's guide gives for the name of a snapshot.
const longestName = 40

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// nameFor makes a name such as sessions-final-1a2b3c4d. The digest tells apart what the shortened start does not.
// A create finds snapshots that an earlier release has named, so the form must stay.
func nameFor(subject, purpose string, distinctions ...string) string {
	digest := crc32.ChecksumIEEE([]byte(strings.Join(append(distinctions, subject), "\n")))
	end := fmt.Sprintf("-%s-%08x", purpose, digest)
	start := cmp.Or(strings.TrimLeft(notInNames.ReplaceAllString(subject, "-"), "-0123456789"), "cache")
	return strings.TrimRight(start[:min(len(start), longestName-len(end))], "-") + end
}

func moment(at time.Time) string { return at.UTC().Format(time.RFC3339Nano) }

// finalName is another for each cache that has had the id.
func (k *Keeper) finalName(id string, created time.Time) string {
	return nameFor(id, "final", k.Noun, moment(created))
}

// FinalNameOf gives the attribute replacement_snapshot_name, for a cache whose reply may not say when it was created.
func (k *Keeper) FinalNameOf(id string, created *time.Time) resource.Field {
	if created == nil {
		return DefaultFinalName.IfShown(nil)
	}
	return DefaultFinalName.Is(k.finalName(id, *created))
}

func (k *Keeper) handOverName(id string) string { return nameFor(id, "handover", k.Noun) }

// spareName is for the snapshot that stands by while a hand-over is renewed.
func (k *Keeper) spareName(id string) string { return nameFor(id, "spare", k.Noun) }

// keptName is for a hand-over that is no longer to be restored, but may hold the only copy of its data.
func keptName(id string, handOver Snapshot) string {
	return nameFor(id, "kept", handOver.Name, moment(handOver.TakenAt))
}

func copyName(backup string) string { return nameFor(strings.TrimPrefix(backup, "automatic."), "copy") }
