package pages

import (
	"os"
	"path/filepath"
	"strconv"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/store"
)

type dataPage struct {
	store.Stats
	File string
	// Checks is empty until they are asked for: they read the whole file.
	Checks []app.Check
	Broken bool
}

var dataView = newView[dataPage]("data.html")

func showData(v *visit) error { return renderData(v, nil) }

func renderData(v *visit, checks []app.Check) error {
	stats, err := call(v, app.CorpusStats, struct{}{})
	// A store too damaged to be counted must still show its checks.
	if err != nil {
		v.refuse(err)
	}
	page := dataPage{Stats: stats.Stats, File: v.App.Store.Path(), Checks: checks}
	for _, check := range checks {
		page.Broken = page.Broken || check.Status != app.CheckOK && (check.Name == "file" || check.Name == "indexes")
	}
	return dataView.render(v, "Your data", page)
}

func checkStore(v *visit) error {
	out, err := call(v, app.Doctor, app.DoctorInput{Repair: v.r.Method == "POST"})
	if err != nil {
		return err
	}
	return renderData(v, out.Checks)
}

// downloadBackup makes the copy beside the store, since the system's temporary folder may be small or shared.
func downloadBackup(v *visit) error {
	folder, err := os.MkdirTemp(filepath.Dir(v.App.Store.Path()), "download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	out, err := call(v, app.Backup, app.BackupInput{Path: folder})
	if err != nil {
		return err
	}
	file, err := os.Open(out.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	v.w.Header().Set("Content-Length", strconv.FormatInt(out.Bytes, 10))
	return v.download("jobsift-"+v.App.Now().Format(time.DateOnly)+".db", "application/vnd.sqlite3", file)
}

func prune(v *visit) error {
	in := app.PruneInput{OlderThan: v.field("older_than"), DryRun: v.checked("dry_run"), Compact: true}
	return start(v, "Looking for old jobs", app.Prune, in, func(v *visit, out app.Pruned, err error) error {
		if err != nil {
			return stopped(v, err, "/app/data")
		}
		verb := "Removed"
		if out.DryRun {
			verb = "This would remove"
		}
		v.say("%s %s; %d as old stay because they are labelled or tracked.", verb, plural(out.Removed, "closed job"), out.Kept)
		return v.redirect("/app/data")
	})
}

func reread(v *visit) error {
	return start(v, "Reading the postings again", app.Reread, struct{}{}, func(v *visit, out app.RereadOutput, err error) error {
		if err != nil {
			return stopped(v, err, "/app/data")
		}
		v.say("Read %s again; all are now up to date.", plural(out.Postings, "posting"))
		return v.redirect("/app/data")
	})
}
