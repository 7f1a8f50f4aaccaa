package app

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"jobsift/db"
	"jobsift/internal/config"
	"jobsift/internal/job"
)

func (s *testApp) diagnose(repair bool) map[string]string {
	s.t.Setenv("XDG_CONFIG_HOME", s.t.TempDir())
	statuses := map[string]string{}
	for _, check := range got(s, atTerminal, Doctor, DoctorInput{Repair: repair}).Checks {
		if statuses[check.Name] = check.Status; check.Status != CheckOK && check.Fix.IsZero() {
			s.t.Errorf("%+v names no fix", check)
		}
	}
	return statuses
}

func (s *testApp) tamper(statement string) {
	handle, err := db.Open(s.t.Context(), s.Store.Path())
	if err == nil {
		_, err = handle.Exec(statement)
		_ = handle.Close()
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

func TestPruneRemovesOnlyOldClosedJobsThatNobodyMarked(t *testing.T) {
	s := newTestApp(t)
	s.seek(job.Profile{})
	for _, company := range []string{"Old", "Labelled", "Tracked", "Recent", "Open"} {
		s.put(listing("Cook", company, "Leeds, UK", "You know food safety."))
	}
	got(s, atTerminal, LabelJob, LabelInput{JobID: "Labelled", Grade: "no"})
	got(s, atTerminal, TrackJob, TrackInput{JobID: "Tracked", Stage: "applied"})
	for _, company := range []string{"Old", "Labelled", "Tracked"} {
		s.takeDown(company)
	}
	s.now = s.now.AddDate(1, 0, 0)
	s.takeDown("Recent")
	for _, in := range []PruneInput{{DryRun: true}, {Compact: true}} {
		if out := got(s, atTerminal, Prune, in); out.Removed != 1 || out.Kept != 2 {
			t.Errorf("%+v: %+v", in, out)
		}
	}
	if left := employersListed(got(s, atTerminal, ListJobs, ListInput{IncludeClosed: true})); left != "Open Recent Tracked Labelled" {
		t.Errorf("left: %s", left)
	}
	if statuses := s.diagnose(false); statuses["tables"] != CheckOK || statuses["indexes"] != CheckOK {
		t.Errorf("after pruning: %v", statuses)
	}
}

func TestDoctorFindsAndMendsAnIndexThatIsOutOfStep(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", ""))
	s.seek(job.Profile{Locations: []string{"Xqzzyplace"}})
	s.tamper(`UPDATE job SET title = 'Baker'; DELETE FROM skill_count`)
	_ = os.Chmod(s.Store.Path(), 0o644)
	if statuses := s.diagnose(false); statuses["indexes"] != CheckFailed || statuses["tables"] != CheckOK || statuses["profile"] != CheckWarning ||
		runtime.GOOS != "windows" && statuses["file"] != CheckWarning {
		t.Errorf("before: %v", statuses)
	}
	s.diagnose(true)
	if statuses := s.diagnose(false); statuses["indexes"] != CheckOK || statuses["file"] != CheckOK {
		t.Errorf("after: %v", statuses)
	}
	if found := employersListed(got(s, atTerminal, SearchJobs, SearchInput{Query: "baker"})); found != "Crumb" {
		t.Errorf("found %q", found)
	}
	s.tamper(`DELETE FROM posting_record`)
	if statuses := s.diagnose(true); statuses["tables"] != CheckFailed {
		t.Errorf("with a record gone: %v", statuses)
	}
}

func TestABackupIsAStore(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", ""))
	out := got(s, atTerminal, Backup, BackupInput{})
	if filepath.Base(out.Path) != "store.db.20260601-000000.bak" {
		t.Errorf("the copy is %s", out.Path)
	}
	copied, err := Open(t.Context(), config.Config{DB: out.Path})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = copied.Close() }()
	if found, err := SearchJobs.Call(t.Context(), copied, atTerminal, SearchInput{Query: "cook"}); err != nil || employersListed(found) != "Crumb" {
		t.Errorf("%+v, %v", found, err)
	}
}
