package steps

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	hour = 60 // windows are counted in minutes
	day  = 24 * hour
	week = 7 * day
)

var (
	weekdays      = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
	momentPattern = regexp.MustCompile(`^(?:(sun|mon|tue|wed|thu|fri|sat):)?([01]?\d|2[0-3]):([0-5]\d)$`)
)

// Window is a weekly maintenance window or a daily snapshot window, in UTC.
type Window struct{ start, length, period int }

// ParseMaintenanceWindow reads ddd:hh:mm-ddd:hh:mm.
func ParseMaintenanceWindow(text string) (Window, error) {
	return parseWindow(text, week, "sun:05:00-sun:06:00")
}

// ParseSnapshotWindow reads hh:mm-hh:mm.
func ParseSnapshotWindow(text string) (Window, error) { return parseWindow(text, day, "03:00-04:00") }

func parseWindow(text string, period int, example string) (Window, error) {
	ends := strings.Split(strings.ToLower(text), "-")
	var minutes []int
	for _, end := range ends {
		if minute, ok := parseMoment(strings.TrimSpace(end), period); ok {
			minutes = append(minutes, minute)
		}
	}
	if len(ends) != 2 || len(minutes) != 2 {
		return Window{}, fmt.Errorf("%q is not a window in UTC such as %q", text, example)
	}
	w := Window{start: minutes[0], length: (minutes[1] - minutes[0] + period) % period, period: period}
	if w.length < hour {
		return Window{}, fmt.Errorf("%q lasts %d minutes, and AWS needs at least 60", text, w.length)
	}
	return w, nil
}

// parseMoment returns the minute of the day, or of the week.
func parseMoment(text string, period int) (minute int, ok bool) {
	match := momentPattern.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	weekday := slices.Index(weekdays, match[1])
	hours, _ := strconv.Atoi(match[2])
	minutes, _ := strconv.Atoi(match[3])
	minute = hours*hour + minutes
	if period == day {
		return minute, weekday < 0
	}
	return weekday*day + minute, weekday >= 0
}

// String gives the spelling that AWS stores, or "" for the zero Window.
func (w Window) String() string {
	if w.period == 0 {
		return ""
	}
	moment := func(minute int) string {
		minute %= w.period
		clock := fmt.Sprintf("%02d:%02d", minute%day/hour, minute%hour)
		if w.period == week {
			return weekdays[minute/day] + ":" + clock
		}
		return clock
	}
	return moment(w.start) + "-" + moment(w.start+w.length)
}

// Overlaps reports whether two windows ever share a minute.
func (w Window) Overlaps(other Window) bool {
	if w.period == 0 || other.period == 0 {
		return false
	}
	gap := ((other.start-w.start)%day + day) % day
	return gap < w.length || day-gap < other.length
}

// MovedPast returns the hour that follows the other window, on w's own day.
func (w Window) MovedPast(other Window) Window {
	return Window{start: w.start/day*day + (other.start+other.length)%day, length: hour, period: w.period}
}
