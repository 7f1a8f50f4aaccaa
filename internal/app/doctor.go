package app

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
)

// The states of a Check.
const (
	CheckOK      = "ok"
	CheckWarning = "warning"
	CheckFailed  = "failed"
)

// Check is one thing that the doctor looked at, and how to mend it.
type Check struct {
	Name   string          `json:"name"`
	Status string          `json:"status" jsonschema:"ok, warning or failed"`
	Detail string          `json:"detail"`
	Fix    message.Message `json:"fix,omitzero"`
}

// FailedCheck is an error as a Check.
func FailedCheck(name string, err error) Check {
	coded := job.AsError(err)
	return Check{name, CheckFailed, coded.Error(), coded.Hint}
}

// DoctorInput says whether to mend as well as look.
type DoctorInput struct {
	Repair bool `json:"repair,omitempty" jsonschema:"Rebuild broken indexes, and make the file private"`
	Model  bool `json:"model,omitempty" jsonschema:"Also send a few tokens to each model that is set"`
}

// Diagnosis lists the checks.
type Diagnosis struct {
	Checks []Check `json:"checks"`
}

// Doctor checks the file, its indexes, the settings and the sources. It reaches no network unless it is to check the model.
var Doctor = Define(Spec{Name: "doctor", Title: "Check the store", Description: "Checks the file, indexes, settings and sources, and says how to mend what it finds."},
	func(a *App, ctx context.Context, in DoctorInput) (out Diagnosis, _ error) {
		for _, c := range []struct {
			name  string
			check func(context.Context, bool) (Check, error)
		}{{"settings", a.checkSettings}, {"file", a.checkFile}, {"tables", a.checkTables}, {"indexes", a.checkIndexes}, {"profile", a.checkProfile}, {"sources", a.checkSources}} {
			check, err := c.check(ctx, in.Repair)
			if err != nil {
				check = FailedCheck(c.name, a.Store.Explain(err))
			}
			check.Name = c.name
			out.Checks = append(out.Checks, check)
		}
		if in.Model {
			out.Checks = append(out.Checks, a.checkModels(ctx)...)
		}
		return out, ctx.Err()
	})

func passed(format string, args ...any) Check {
	return Check{Status: CheckOK, Detail: fmt.Sprintf(format, args...)}
}

// exposed reports whether other users may read a file. Windows keeps that in access lists, where a user's folders are private.
func exposed(info os.FileInfo) bool {
	return runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0
}

func (a *App) checkSettings(context.Context, bool) (Check, error) {
	if _, err := a.ModelClient(0); err != nil {
		return Check{}, err
	}
	path := config.Path()
	body, _ := os.ReadFile(path)
	switch info, _ := os.Stat(path); {
	case info == nil:
		return passed("no %s, so the defaults apply", path), nil
	case exposed(info) && (strings.Contains(string(body), "key") || strings.Contains(string(body), "token") ||
		strings.Contains(string(body), "password")):
		return Check{Status: CheckWarning, Detail: path + " seems to hold a key, and other users can read it", Fix: message.New("Run: chmod 600 %s", path)}, nil
	}
	return passed("%s", path), nil
}

func (a *App) checkFile(_ context.Context, repair bool) (Check, error) {
	path := a.Store.Path()
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Check{}, err
	case exposed(info) && repair:
		return passed("%s is now private", path), os.Chmod(path, 0o600)
	case exposed(info):
		return Check{Status: CheckWarning, Detail: "other users can read " + path, Fix: message.New("Mend it with %s.", message.Do("doctor").With("repair", ""))}, nil
	}
	size := info.Size()
	if log, err := os.Stat(path + "-wal"); err == nil {
		size += log.Size()
	}
	return passed("%s, %.1f MB", path, float64(size)/1e6), nil
}

func (a *App) checkTables(ctx context.Context, _ bool) (Check, error) {
	fault, err := a.Store.CheckTables(ctx)
	if fault != "" {
		return Check{Status: CheckFailed, Detail: fault, Fix: message.New("Copy a backup over the file, or salvage it with the .recover command of sqlite3. Keep the damaged file until you have.")}, err
	}
	return passed("whole"), err
}

func (a *App) checkIndexes(ctx context.Context, repair bool) (Check, error) {
	broken, err := a.Store.CheckIndexes(ctx)
	switch {
	case err != nil || len(broken) == 0:
		return passed("they agree with the tables"), err
	case repair:
		return passed("rebuilt"), a.Store.RebuildIndexes(ctx)
	}
	return Check{Status: CheckFailed, Detail: "out of step with the tables: " + strings.Join(broken, ", "), Fix: message.New("Mend it with %s; that loses nothing.", message.Do("doctor").With("repair", ""))}, nil
}

func (a *App) checkProfile(ctx context.Context, _ bool) (Check, error) {
	profiles, err := a.Store.Profiles(ctx)
	if len(profiles) == 0 {
		return Check{Status: CheckWarning, Detail: "none is stored", Fix: message.New("Store a resume or a profile with %s.", message.Do("save_profile"))}, err
	}
	for _, p := range profiles {
		for _, warning := range match.New(p.Profile, match.Setting{}).Warnings() {
			return Check{Status: CheckWarning, Detail: p.Name + ": " + warning, Fix: message.New("Correct it with %s.", message.Do("edit_profile"))}, nil
		}
	}
	return passed("%d stored", len(profiles)), nil
}

func (a *App) checkSources(ctx context.Context, _ bool) (Check, error) {
	sources, err := a.Store.Sources(ctx)
	if err != nil || len(sources) == 0 {
		return Check{Status: CheckWarning, Detail: "none, so nothing keeps the jobs current", Fix: noSources()}, err
	}
	rows, err := a.sourceHealth(ctx, sources)
	var failing []SourceHealth
	latest := ""
	for _, row := range rows {
		latest = max(latest, row.SyncedAt)
		if row.LastError != nil {
			failing = append(failing, row)
		}
	}
	switch {
	case len(failing) > 0:
		first := failing[0]
		return Check{
			Status: CheckWarning, Detail: fmt.Sprintf("%d of %d are failing; %s: %s", len(failing), len(rows), first.Name, first.LastError.Message),
			Fix: message.New("%s See them all with %s.", first.LastError.Hint, message.Do("list_sources")),
		}, err
	case a.Now().Sub(job.Unstamp(latest)) > job.UnconfirmedAfter/4:
		return Check{Status: CheckWarning, Detail: "none has been synced for a week", Fix: message.New("Fetch the postings with %s.", message.Do("sync_sources"))}, err
	}
	return passed("%d healthy, last synced %s", len(rows), latest), err
}
