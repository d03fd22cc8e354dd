package reservation

import (
	"fmt"
	"regexp"
	"strconv"

	"terraform-provider-elasticache/aws/internal/resource"
)

const secondsInYear = 365 * 24 * 60 * 60

var yearsPattern = regexp.MustCompile(`^(?:p([1-9])y|([1-9]))$`)

// parseTerm gives the seconds of a term in ISO 8601, or in the years or seconds that AWS takes.
func parseTerm(text string) (int64, error) {
	term := resource.AnyCase(text)
	number, err := strconv.ParseInt(yearsPattern.ReplaceAllString(term, "$1$2"), 10, 64)
	switch {
	case yearsPattern.MatchString(term):
		return number * secondsInYear, nil
	case err == nil && number > 0 && number%secondsInYear == 0:
		return number, nil
	}
	return 0, fmt.Errorf("%q is not a term in whole years, such as P1Y or P3Y", text)
}

func checkTerm(text string) error {
	_, err := parseTerm(text)
	return err
}

// formatTerm writes seconds in ISO 8601.
func formatTerm(seconds int64) string {
	if seconds%secondsInYear == 0 {
		return fmt.Sprintf("P%dY", seconds/secondsInYear)
	}
	return fmt.Sprintf("PT%dS", seconds)
}
