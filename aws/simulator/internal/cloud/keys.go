package cloud

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
)

// KeyARN resolves a KMS key id, alias or alias ARN to a key ARN. Every key and alias exists, and an alias starts with
// a key of its own.
func (r *Region) KeyARN(key string) string {
	if _, alias, isAlias := strings.Cut(key, "alias/"); isAlias {
		key = cmp.Or(r.aliasTargets["alias/"+alias], UUID(alias))
	}
	if key == "" || strings.HasPrefix(key, "arn:") {
		return key
	}
	return r.ARN("kms", "key/"+key)
}

// PointAlias makes a name such as alias/caches stand for a key.
func (r *Region) PointAlias(alias, key string) {
	if r.aliasTargets == nil {
		r.aliasTargets = map[string]string{}
	}
	r.aliasTargets[alias] = r.KeyARN(key)
}

// UUID makes the same id for the same text.
func UUID(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
