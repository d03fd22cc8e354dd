package elasticache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	clusterEnabled        = "cluster-enabled"
	databases             = "databases"
	renameCommands        = "rename-commands"
	reservedMemory        = "reserved-memory"
	reservedMemoryPercent = "reserved-memory-percent"
)

// The service has fewer parameters than it takes to fill three pages, so each catalogue is padded with made-up ones.
const paddingParameters = 250

type parameter struct {
	name, preset, allowed, since string
	fixed, needsReboot           bool
}

// catalogues holds the parameters of each family, by name.
var catalogues = func() map[string]map[string]parameter {
	all := map[string]map[string]parameter{}
	for _, r := range slices.Backward(releases) {
		if all[r.family] == nil {
			all[r.family] = catalogueUpTo(r)
		}
	}
	return all
}()

func isRedis2(family string) bool { return strings.HasPrefix(family, "redis2.") }

// catalogueUpTo takes the newest release of a family.
func catalogueUpTo(newest release) map[string]parameter {
	oldest, eras := oldestIn(newest.family), redisEras
	if newest.engine == memcached {
		eras = memcachedEras
	}
	parameters := map[string]parameter{}
	add := func(entry, since string) {
		p := parseParameter(entry)
		p.since = since
		if oldest.atLeast(since) {
			p.since = oldest.full
		}
		parameters[p.name] = p
	}
	for _, e := range eras {
		ended := e.until != "" && oldest.atLeast(e.until)
		if newest.atLeast(e.since) && !ended {
			for entry := range strings.FieldsSeq(e.parameters) {
				add(entry, e.since)
			}
		}
	}
	for i := range paddingParameters {
		add(fmt.Sprintf("simulated-parameter-%03d=0", i+1), oldest.full)
	}
	return parameters
}

func parseParameter(entry string) parameter {
	name, rest, _ := strings.Cut(strings.TrimLeft(entry, "!#"), "=")
	preset, allowed, stated := strings.Cut(rest, ":")
	switch {
	case stated:
	case preset == "yes" || preset == "no":
		allowed = "yes,no"
	default:
		allowed = "0-"
	}
	return parameter{
		name:        name,
		preset:      preset,
		allowed:     allowed,
		fixed:       entry[0] == '#',
		needsReboot: entry[0] == '!',
	}
}

var (
	numberRange   = regexp.MustCompile(`^([\d.]+)-([\d.]*)$`)
	numberFormats = map[string]*regexp.Regexp{
		"integer": regexp.MustCompile(`^-?\d+$`),
		"float":   regexp.MustCompile(`^\d+(\.\d+)?$`),
	}
)

func (p parameter) dataType() string {
	switch {
	case numberFormats["integer"].MatchString(p.preset):
		return "integer"
	case numberFormats["float"].MatchString(p.preset):
		return "float"
	}
	return "string"
}

// isFreeText holds for rename-commands too: it lists the commands that its value may name, in pairs with new names.
func (p parameter) isFreeText() bool { return p.allowed == "" || p.name == renameCommands }

func (p parameter) accepts(value string) bool {
	choices := strings.Split(p.allowed, ",")
	if p.isFreeText() || slices.Contains(choices, value) {
		return true
	}
	format := numberFormats[p.dataType()]
	if format == nil || !format.MatchString(value) {
		return false
	}
	return slices.ContainsFunc(choices, func(choice string) bool { return inRange(value, choice) })
}

// inRange takes a range whose top may be open, or "-" for any number.
func inRange(number, choice string) bool {
	bounds := numberRange.FindStringSubmatch(choice)
	if bounds == nil {
		return choice == "-"
	}
	parse := func(text string) float64 {
		n, _ := strconv.ParseFloat(text, 64) // each has matched a format
		return n
	}
	return parse(bounds[1]) <= parse(number) && parse(number) <= parse(cmp.Or(bounds[2], "Inf"))
}

// normalise spells a value as the engine would.
func (p parameter) normalise(value string) string {
	if p.name == "notify-keyspace-events" {
		const order = "Ag$lshzxetdnKEm"
		flags := []rune(value)
		slices.SortStableFunc(flags, func(a, b rune) int { return strings.IndexRune(order, a) - strings.IndexRune(order, b) })
		return string(flags)
	}
	if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	if !p.isFreeText() {
		return strings.ToLower(value)
	}
	return value
}

type parameterView struct {
	ParameterName                             string
	ParameterValue, AllowedValues             string `xml:",omitempty"`
	Description, Source, DataType, ChangeType string
	IsModifiable                              bool
	MinimumEngineVersion                      string
}

func (p parameter) view(value, source string) parameterView {
	v := parameterView{
		ParameterName:        p.name,
		ParameterValue:       value,
		AllowedValues:        p.allowed,
		Description:          "The engine's " + p.name + " setting.",
		Source:               source,
		DataType:             p.dataType(),
		MinimumEngineVersion: p.since,
		ChangeType:           "immediate",
		IsModifiable:         !p.fixed,
	}
	if p.needsReboot {
		v.ChangeType = "requires-reboot"
	}
	return v
}
