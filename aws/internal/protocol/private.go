package protocol

import (
	"encoding/json"

	"terraform-provider-elasticache/aws/internal/attr"
)

const (
	appliedKey = "elasticache_applied"
	// unfinishedKey holds what a failed apply left for the next one.
	unfinishedKey = "elasticache_unfinished"
	// protectedKey travels only from the first plan request of a replacement to
	// the second, which is how -replace becomes visible.
	protectedKey = "elasticache_protected"
)

// private is the opaque data that Terraform stores beside a resource's state.
// The SDK keeps its own keys in the same JSON object.
type private map[string]json.RawMessage

func decodePrivate(data []byte) private {
	var p private
	if json.Unmarshal(data, &p) != nil || p == nil {
		return private{} // the SDK reports data that is malformed
	}
	return p
}

func (p private) encode() []byte {
	data, _ := json.Marshal(p) // holds only JSON that was parsed or generated
	return data
}

func (p private) applied() map[string]string {
	var values map[string]string
	_ = json.Unmarshal(p[appliedKey], &values) // absent until the first apply
	return values
}

func (p private) remember(config attr.Object, keys []string) {
	values := map[string]string{}
	for _, key := range keys {
		if config.Has(key) {
			values[key] = attr.Fingerprint(config.Value(key))
		}
	}
	p[appliedKey], _ = json.Marshal(values)
}

// carry keeps our part of the earlier data, which the SDK drops.
func (p private) carry(earlier private) {
	for _, key := range []string{appliedKey, unfinishedKey} {
		if value, ok := earlier[key]; ok {
			p[key] = value
		}
	}
}
