package app

import (
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestAPastedPostingIsCorrectedAndRemoved(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", ""))
	pasted := AddInput{Text: "St Luke's Hospice\nStaff Nurse\nLeeds, UK\n\nYou will care for our patients on the ward."}
	added := got(s, atTerminal, AddPosting, pasted)
	if added.Title != "Staff Nurse" || added.Company != "St Luke's Hospice" {
		t.Errorf("read as %+v", added.Summary)
	}
	want := added.Summary
	want.Location = "York, UK"
	if corrected := got(s, atTerminal, CorrectPosting, CorrectInput{JobID: added.ID, Location: "York, UK"}); corrected != want {
		t.Errorf("corrected to %+v", corrected)
	}
	if again := got(s, atTerminal, AddPosting, pasted); again.Summary != want {
		t.Errorf("pasting it again gives %+v", again.Summary)
	}
	got(s, atTerminal, RemovePosting, RemovePostingInput{JobID: added.ID})
	left := got(s, atTerminal, ListJobs, ListInput{})
	if employersListed(left) != "Crumb" {
		t.Fatalf("left: %s", employersListed(left))
	}
	if _, err := RemovePosting.Call(t.Context(), s.App, atTerminal, RemovePostingInput{JobID: left.Results[0].ID}); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("removing a board's job: %v", err)
	}
	got(s, atTerminal, AddPosting, pasted)
	got(s, atTerminal, LabelJob, LabelInput{JobID: added.ID, Grade: "yes", ProfileRef: ProfileRef{Profile: &job.Profile{}, ProfileName: "me"}})
	if _, err := RemovePosting.Call(t.Context(), s.App, atTerminal, RemovePostingInput{JobID: added.ID}); err == nil || !strings.Contains(err.Error(), "label") {
		t.Errorf("removing a labelled job: %v", err)
	}
}

func TestAddingASourceAgainKeepsItsOptions(t *testing.T) {
	s := newTestApp(t)
	add := func(in AddSourcesInput) (AddedSource, SourceHealth) {
		in.Sources = []string{"adzuna"}
		return got(s, atTerminal, AddSources, in).Sources[0], got(s, atTerminal, ListSources, Page{}).Sources[0]
	}
	add(AddSourcesInput{Titles: []string{"nurse"}, Places: []string{"Leeds"}, Endpoint: "http://127.0.0.1:1"})
	added, stored := add(AddSourcesInput{Places: []string{"York"}})
	if got := strings.Join(append(stored.Titles, stored.Places[0], stored.Endpoint), " "); got != "nurse York http://127.0.0.1:1" {
		t.Errorf("kept %q", got)
	}
	if strings.Join(added.Changed, " ") != "places" {
		t.Errorf("said to have changed %q", added.Changed)
	}
	if _, stored = add(AddSourcesInput{Replace: true}); len(stored.Titles) > 0 || stored.Endpoint != "" {
		t.Errorf("replacing leaves %+v", stored)
	}
}
