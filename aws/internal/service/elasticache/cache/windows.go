package cache

import (
	"cmp"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

type windowParser func(string) (steps.Window, error)

func checkWindow(parse windowParser) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func standardWindow(parse windowParser) func(string) string {
	return func(text string) string {
		window, _ := parse(text)
		return window.String()
	}
}

// windows are a cache's two windows, which AWS does not let overlap.
type windows struct{ maintenance, snapshot steps.Window }

func parseWindows(maintenance, snapshot string) (w windows) {
	w.maintenance, _ = steps.ParseMaintenanceWindow(maintenance)
	w.snapshot, _ = steps.ParseSnapshotWindow(snapshot)
	return w
}

func storedWindows(state resource.Values) windows {
	return parseWindows(maintenanceWindow.In(state), snapshotWindow.In(state))
}

// after returns the windows that a change leaves. One that AWS picked moves out of the way of a configured one.
func (w windows) after(c resource.Change) windows {
	maintenance, movesMaintenance := maintenanceWindow.Wanted(c)
	snapshot, movesSnapshot := snapshotWindow.Wanted(c)
	w = parseWindows(cmp.Or(maintenance, w.maintenance.String()), cmp.Or(snapshot, w.snapshot.String()))
	switch {
	case !w.maintenance.Overlaps(w.snapshot):
	case movesMaintenance && !c.Configured(snapshotWindow):
		w.snapshot = w.snapshot.MovedPast(w.maintenance)
	case movesSnapshot && !c.Configured(maintenanceWindow):
		w.maintenance = w.maintenance.MovedPast(w.snapshot)
	}
	return w
}

// withRoomMade adds to the wanted settings a window that has to give way.
func withRoomMade(wanted settings, c resource.Change, now resource.Values) settings {
	before := storedWindows(now)
	after := before.after(c)
	if after.maintenance != before.maintenance {
		wanted = wanted.With(maintenanceWindow, maintenanceWindow.Is(after.maintenance.String()))
	}
	if after.snapshot != before.snapshot {
		wanted = wanted.With(snapshotWindow, snapshotWindow.Is(after.snapshot.String()))
	}
	return wanted
}

func planWindows(p *resource.Plan) {
	before := storedWindows(p.Old)
	after := before.after(p.Change)
	p.About(maintenanceWindow, snapshotWindow).Refuse(after.maintenance.Overlaps(after.snapshot),
		"maintenance_window %s overlaps the daily snapshot_window %s, which AWS refuses even with backups off; move one of them",
		after.maintenance, after.snapshot)
	p.Expect(maintenanceGivesWay, p.Unknown(snapshotWindow) || after.maintenance != before.maintenance)
	p.Expect(backupWindowGivesWay, p.Unknown(maintenanceWindow) || after.snapshot != before.snapshot)
}
