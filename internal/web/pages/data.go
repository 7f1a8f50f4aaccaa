package pages

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

type dataPage struct {
	store.Stats
	File string
	// Checks is empty until they are asked for: they read the whole file.
	Checks []app.Check
	Broken bool
	Ages   []choice
}

var dataView = newView[dataPage]("data.html")

func showData(v *visit) error { return renderData(v, nil) }

func renderData(v *visit, checks []app.Check) error {
	stats, err := call(v, app.CorpusStats, struct{}{})
	// A store too damaged to be counted must still show its checks.
	if err != nil {
		v.refuse(err)
	}
	page := dataPage{Stats: stats.Stats, File: v.App.Store.Path(), Checks: checks, Ages: ageChoices(usualAge)}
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

type prunePage struct {
	app.Pruned
	Ages []choice
}

var pruneView = newView[prunePage]("prune.html")

// countOldJobs names the jobs that would go. Its button removes those and no others.
func countOldJobs(v *visit) error {
	age := cmp.Or(v.field("older_than"), usualAge)
	out, err := call(v, app.Prune, app.PruneInput{OlderThan: age, DryRun: true})
	if err != nil {
		return err
	}
	return pruneView.render(v, "Remove old jobs", prunePage{out, ageChoices(age)})
}

const usualAge = "180d"

func ageChoices(chosen string) []choice { return choices([]string{"30d", usualAge, "1y"}, chosen) }

func prune(v *visit) error {
	in := app.PruneInput{OlderThan: v.field("closed_before"), Counted: v.field("counted"), Compact: true}
	if in.Counted == "" {
		return job.Errorf(job.InvalidArgument, "the old jobs were not counted").WithHint("Count them first.")
	}
	return start(v, "Removing old jobs", app.Prune, in, func(v *visit, out app.Pruned, err error) error {
		if err != nil {
			return stopped(v, err, "/app/data")
		}
		v.say("Removed %s.", plural(out.Removed, "closed job"))
		return v.redirect("/app/data")
	})
}

func restoreBackup(v *visit) error {
	file, err := v.upload("file")
	if err != nil {
		return err
	}
	if file == nil {
		return job.Errorf(job.InvalidArgument, "no file was given").WithHint("Choose a backup that you downloaded here.")
	}
	return start(v, "Restoring the backup", app.Restore, app.RestoreInput{File: *file}, func(v *visit, out app.Restored, err error) error {
		if err != nil {
			return stopped(v, err, "/app/data")
		}
		v.say("The backup is restored. What you had before is kept in %s; restore that file to undo this.", out.Previous)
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
