package parameter

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	clusterEnabled = "cluster-enabled"
	databases      = "databases"
	keyspaceEvents = "notify-keyspace-events"
	renameCommands = "rename-commands"

	// A group holds one of these two. Setting either displaces the other.
	reservedBytes   = "reserved-memory"
	reservedPercent = "reserved-memory-percent"
	defaultPercent  = "25"
)

var displacedBy = map[string]string{reservedBytes: reservedPercent, reservedPercent: reservedBytes}

// Values are parameters by lower-case name.
type Values map[string]string

func (v Values) has(name string) bool {
	_, ok := v[name]
	return ok
}

// Holds reports whether a parameter is there with the value, in any spelling.
func (v Values) Holds(name, value string) bool {
	return v.has(name) && meaning(name, v[name]) == meaning(name, value)
}

// Includes reports whether v holds all of the others.
func (v Values) Includes(others Values) bool {
	for name, value := range others {
		if !v.Holds(name, value) {
			return false
		}
	}
	return true
}

// Displaces reports whether one of the values has taken a parameter's place.
func (v Values) Displaces(name string) bool {
	other, paired := displacedBy[name]
	return paired && v.has(other)
}

// Check says why no group can hold the values.
func (v Values) Check() error {
	if v.has(reservedBytes) && v.has(reservedPercent) {
		return errors.New("parameter: a group holds " + reservedBytes + " or " + reservedPercent + ", never both; keep one")
	}
	return nil
}

var keyword = regexp.MustCompile(`^[A-Za-z-]+$`)

// spelling gives a value in the form that requests take.
func spelling(name, value string) string {
	if value = strings.TrimSpace(value); name != keyspaceEvents && keyword.MatchString(value) {
		return strings.ToLower(value)
	}
	return value
}

func meaning(name, value string) string {
	switch value = spelling(name, value); name {
	case keyspaceEvents: // flags, in any order
		flags := []rune(value)
		slices.Sort(flags)
		return string(slices.Compact(flags))
	case renameCommands:
		return strings.Join(strings.Fields(value), " ")
	}
	if number, err := strconv.ParseInt(value, 10, 64); err == nil {
		return strconv.FormatInt(number, 10)
	}
	return value
}

// lacksPercent reports the families from before reserved-memory-percent.
func lacksPercent(family string) bool { return family == "redis2.6" || family == "redis2.8" }

// AsGoodAsUnset reports a default value that AWS may list as set, and that a
// reset does not, or cannot, take off that list.
func AsGoodAsUnset(family, name, value string) bool {
	switch spelling(name, value) {
	case "":
		return true
	case "no":
		return name == clusterEnabled
	case "0":
		return name == reservedBytes && lacksPercent(family)
	}
	return false
}
