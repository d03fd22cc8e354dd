package elasticache

import "strings"

// mayBeSameKey reports whether two spellings can name one KMS key. AWS answers
// with the key's ARN, and only KMS could tell where an alias points.
func mayBeSameKey(a, b string) bool {
	if isKeyAlias(a) || isKeyAlias(b) {
		return true
	}
	return strings.EqualFold(keyID(a), keyID(b))
}

func isKeyAlias(key string) bool { return strings.Contains(key, "alias/") }

func keyID(key string) string { return strings.TrimSpace(key[strings.LastIndex(key, "/")+1:]) }
