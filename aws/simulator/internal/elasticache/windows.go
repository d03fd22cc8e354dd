package elasticache

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const minutesPerDay = 24 * 60

var (
	weekdays          = strings.Fields("sun mon tue wed thu fri sat")
	maintenanceFormat = regexp.MustCompile(`^(sun|mon|tue|wed|thu|fri|sat):([01]\d|2[0-3]):([0-5]\d)-(sun|mon|tue|wed|thu|fri|sat):([01]\d|2[0-3]):([0-5]\d)$`)
	snapshotFormat    = regexp.MustCompile(`^()([01]\d|2[0-3]):([0-5]\d)-()([01]\d|2[0-3]):([0-5]\d)$`)
)

// window is a span in minutes. Its start is the time of day, since a daily window meets a weekly one on any day.
type window struct{ start, length int }

func parseWindow(name, text string, format *regexp.Regexp, days int) (window, error) {
	match := format.FindStringSubmatch(text)
	if match == nil {
		return window{}, badValue("Invalid %s window format: %q", name, text)
	}
	minute := func(parts []string) int {
		hours, _ := strconv.Atoi(parts[1]) // the format admits only digits
		minutes, _ := strconv.Atoi(parts[2])
		return max(slices.Index(weekdays, parts[0]), 0)*minutesPerDay + hours*60 + minutes
	}
	start, period := minute(match[1:]), days*minutesPerDay
	w := window{start % minutesPerDay, (minute(match[4:]) - start + period) % period}
	if w.length < 60 {
		return w, badValue("The %s window must be at least 60 minutes.", name)
	}
	return w, nil
}

func (w window) covers(minute int) bool {
	return (minute-w.start+minutesPerDay)%minutesPerDay < w.length
}

// checkWindows checks each window that is set, and that they keep apart.
func checkWindows(maintenance, snapshot string) error {
	var weekly, daily window
	var err error
	if maintenance != "" {
		if weekly, err = parseWindow("maintenance", maintenance, maintenanceFormat, 7); err != nil {
			return err
		}
	}
	if snapshot != "" {
		if daily, err = parseWindow("snapshot", snapshot, snapshotFormat, 1); err != nil {
			return err
		}
	}
	overlap := weekly.covers(daily.start) || daily.covers(weekly.start)
	if maintenance != "" && snapshot != "" && overlap {
		return badCombination("The snapshot window and maintenance window must not overlap.")
	}
	return nil
}

// chooseWindows fills in the windows that a create left out, from 03:00 on, by a draw that depends only on the id.
func (s *settings) chooseWindows(id string, backups bool) {
	draw := int(sha256.Sum256([]byte(id))[0])
	for i := range 24 {
		hour, day := (3+draw%4+i)%24, weekdays[draw%7]
		weekly := fmt.Sprintf("%s:%02d:00-%s:%02d:00", day, hour, day, hour+1)
		if s.maintenanceWindow == "" && checkWindows(weekly, s.snapshotWindow) == nil {
			s.maintenanceWindow = weekly
		}
		daily := fmt.Sprintf("%02d:00-%02d:00", (hour+4)%24, (hour+5)%24)
		if backups && s.snapshotWindow == "" && checkWindows(s.maintenanceWindow, daily) == nil {
			s.snapshotWindow = daily
		}
	}
}
