package api

import (
	"time"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
)

// At returns an element of a list that a reply may have cut short.
func At[T any](list []T, i int) (element T) {
	if i >= 0 && i < len(list) {
		return list[i]
	}
	return element
}

// OrZero stands in for a part of a reply that is missing.
func OrZero[T any](part *T) *T {
	if part == nil {
		return new(T)
	}
	return part
}

// ListOrNil leaves an empty list out of a request, where the SDK would send it.
func ListOrNil(list []string) []*string {
	if len(list) == 0 {
		return nil
	}
	return aws.StringSlice(list)
}

// Agrees reports whether a reply has what a request asked for. Either may leave a value out.
func Agrees(asked, shown *string) bool {
	return asked == nil || shown == nil || resource.AnyCase(*asked) == resource.AnyCase(*shown)
}

// Timestamp writes a time in RFC 3339 form, or "" for none.
func Timestamp(moment *time.Time) string {
	if moment == nil {
		return ""
	}
	return moment.UTC().Format(time.RFC3339)
}

// Int reads a number, which may be missing.
func Int(number *int64) int { return int(aws.Int64Value(number)) }

// Int64 is a number for a request.
func Int64(number int) *int64 { return aws.Int64(int64(number)) }
