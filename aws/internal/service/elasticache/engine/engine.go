// Package engine holds the rules about engines and their versions. It makes no calls.
package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The engines, as AWS spells them.
const (
	Redis     = "redis"
	Valkey    = "valkey"
	Memcached = "memcached"
)

// open stands for a part of a version that was left to AWS.
const open = -1

// Version is a version as a user or AWS writes it: 6.x, 7.1 or 7.0.7. The zero
// Version is none.
type Version struct{ major, minor, patch int }

var versionPattern = regexp.MustCompile(`^v?([1-9]\d{0,2})(?:\.(x|\d{1,3})(?:\.(x|\d{1,3}))?)?$`)

// Parse reads a version, and says what is wrong with one that AWS never takes.
func Parse(text string) (Version, error) {
	match := versionPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return Version{}, fmt.Errorf(`%q is not a version such as "7.1", "6.x" or "1.6.22"`, text)
	}
	part := func(digits string) int {
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
		return open
	}
	v := Version{part(match[1]), part(match[2]), part(match[3])}
	isSixDotX := v == Version{6, open, open}
	switch {
	case match[2] == "":
		return Version{}, fmt.Errorf(`%q has no minor version; write it in quotes, as in "%d.0", since the number %[2]d.0 loses its ".0"`,
			text, v.major)
	case v.minor == open && !isSixDotX:
		return Version{}, fmt.Errorf(`%q is not a version: only "6.x" leaves the minor version open; name one, as in "%d.0"`, text, v.major)
	case v.major < 6 && v.patch == open:
		return Version{}, fmt.Errorf(`%q needs its third part, as in "5.0.6" or "1.6.22"`, text)
	}
	return v, nil
}

// Lenient is Parse for text that was validated or comes from AWS. It gives the
// zero Version for anything else.
func Lenient(text string) Version {
	v, _ := Parse(text)
	return v
}

// IsZero reports whether there is no version.
func (v Version) IsZero() bool { return v == Version{} }

// String gives the form that requests take. From 6 on AWS picks the patch
// number, and refuses a request that names one.
func (v Version) String() string {
	switch {
	case v.IsZero():
		return ""
	case v.minor == open:
		return fmt.Sprintf("%d.x", v.major)
	case v.major >= 6:
		return fmt.Sprintf("%d.%d", v.major, v.minor)
	}
	return fmt.Sprintf("%d.%d.%d", v.major, v.minor, v.patch)
}

// Compare orders versions by the parts that a request can choose, so 6.x equals
// every version 6, and 7.0 equals 7.0.7.
func (v Version) Compare(other Version) int {
	switch {
	case v.major != other.major:
		return cmp.Compare(v.major, other.major)
	case v.minor == open || other.minor == open:
		return 0
	case v.minor != other.minor || v.major >= 6:
		return cmp.Compare(v.minor, other.minor)
	}
	return cmp.Compare(v.patch, other.patch)
}

// Below reports whether the version is known to be older than a minimum. One
// that AWS will pick, or an open patch number, is taken to be the newest.
func (v Version) Below(minimum string) bool {
	floor := Lenient(minimum)
	if order := v.Compare(floor); v.IsZero() || order != 0 {
		return !v.IsZero() && order < 0
	}
	return v.patch != open && v.patch < floor.patch
}

// Spelling returns what state should say for a running version: the earlier
// text if that still describes it, else the form that requests take.
func Spelling(running, earlier string) string {
	v := Lenient(running)
	switch {
	case v.IsZero():
		return running
	case v.Compare(Lenient(earlier)) == 0:
		return earlier
	}
	return v.String()
}

// Of returns the engine that a version belongs to. Their ranges do not overlap:
// Redis ends at 7.1 in ElastiCache, and Valkey begins at 7.2.
func Of(v Version) string {
	switch {
	case v.major == 1:
		return Memcached
	case v.Below("7.2"):
		return Redis
	}
	return Valkey
}

// Release is an engine at a version.
type Release struct {
	Engine  string
	Version Version
}

func (r Release) String() string { return strings.TrimSpace(r.Engine + " " + r.Version.String()) }

// Same reports whether no request would tell two releases apart.
func (r Release) Same(other Release) bool {
	return r.Engine == other.Engine && r.Version.Compare(other.Version) == 0
}

// CanBecome reports whether AWS can move a cache to another release in place.
// The only way back is from Valkey 7.2 to Redis 7.1.
func (r Release) CanBecome(to Release) bool {
	if r.Engine == Valkey && to.Engine == Redis {
		return r.Version.String() == "7.2" && to.Version.String() == "7.1"
	}
	return (r.Engine == Memcached) == (to.Engine == Memcached) && to.Version.Compare(r.Version) >= 0
}

// Nearest returns the release that a change of engine lands on when no version is named.
func Nearest(name string) Release {
	return Release{name, Lenient(map[string]string{Redis: "7.1", Valkey: "7.2"}[name])}
}

// Family returns the release's parameter group family, or "" without a version.
func (r Release) Family() string {
	switch v := r.Version; {
	case v.IsZero():
		return ""
	case v.major >= 7:
		return fmt.Sprintf("%s%d", r.Engine, v.major)
	case v.major == 6:
		return r.Engine + "6.x"
	default:
		return fmt.Sprintf("%s%d.%d", r.Engine, v.major, v.minor)
	}
}

// Familiar reports whether the version is in a line that AWS was known to offer
// when this was written. The list ages, so it may only cause a warning.
func (v Version) Familiar() bool {
	lines := []string{"1.4", "1.5", "1.6", "2.6", "2.8", "3.2", "4.0", "5.0", "6.0", "6.2", "7.0", "7.1", "7.2", "8.0", "8.1", "8.2", "9.0", "9.1"}
	return v.minor == open || slices.Contains(lines, fmt.Sprintf("%d.%d", v.major, v.minor))
}

// OfServerless gives the release of a node-based cache whose rules a serverless one follows. The major version may be "".
func OfServerless(name, major string) Release {
	if major == "7" && name != Memcached {
		return Nearest(name)
	}
	return Release{name, Lenient(major + ".0")}
}
