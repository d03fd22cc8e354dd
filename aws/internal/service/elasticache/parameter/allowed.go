package parameter

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads AllowedValues. AWS documents no grammar for it, so a form that is not understood allows anything.

const numberPattern = `-?\d+(?:\.\d+)?`

var (
	number = regexp.MustCompile(`^` + numberPattern + `$`)
	// numberRange may be open at the top.
	numberRange = regexp.MustCompile(`^(` + numberPattern + `)-(` + numberPattern + `)?$`)
	word        = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
)

// anyNumber is a range that is open at both ends.
const anyNumber = "-"

func (d definition) allows(value string) bool {
	choices := strings.Split(d.allowed, ",")
	var isAllowedBy func(choice string) bool
	switch d.dataType {
	case "integer", "float":
		isAllowedBy = func(choice string) bool { return d.numberFits(value, choice) }
	case "string", "boolean":
		isAllowedBy = func(choice string) bool {
			mayBePattern := len(choices) == 1 || !word.MatchString(choice)
			return mayBePattern || strings.EqualFold(choice, value)
		}
	default:
		return true
	}
	return slices.ContainsFunc(choices, func(choice string) bool { return isAllowedBy(strings.TrimSpace(choice)) })
}

func (d definition) numberFits(value, choice string) bool {
	hasFraction := strings.Contains(value, ".")
	if d.dataType == "integer" && hasFraction {
		return d.allowed == ""
	}
	isNumber := number.MatchString(strings.TrimPrefix(value, "+"))
	switch bounds := numberRange.FindStringSubmatch(choice); {
	case choice == anyNumber:
		return isNumber
	case bounds != nil:
		return isNumber && asNumber(bounds[1]) <= asNumber(value) && asNumber(value) <= asNumber(cmp.Or(bounds[2], "Inf"))
	case number.MatchString(choice):
		return isNumber && asNumber(choice) == asNumber(value)
	}
	return true
}

func asNumber(text string) float64 {
	parsed, _ := strconv.ParseFloat(text, 64) // it has matched a pattern
	return parsed
}
