package app

import (
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

const privateResume = `Emma Walker
Leeds, UK | emma@example.com
Summary
Born 1988, married, returning after cancer treatment. A devout cook.
Experience
Cook, Crumb | 2019 - 2024
- Ran the grill`

var withSetup = Caller{Brief: true, Toolsets: []Toolset{ToolsetJobs, ToolsetSetup}}

func TestAClientGetsNoNameAndNoFreeText(t *testing.T) {
	secrets := []string{"Emma", "Walker", "emma@", "1988", "cancer", "devout"}
	check := func(s *testApp, tool, arguments string) {
		t.Helper()
		out, err := s.tool(withSetup, tool, arguments)
		if err != nil || !strings.Contains(out, "Cook") {
			t.Errorf("%s: %s, %v", tool, out, err)
		}
		for _, secret := range secrets {
			if strings.Contains(out, secret) {
				t.Errorf("%s gives %q: %s", tool, secret, out)
			}
		}
	}
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", "Requirements\n- A devoted cook who ran a grill"))
	// A profile as format 10 stored it: the name as a title, and the resume's summary.
	s.seek(job.Profile{TargetTitles: []string{"Emma Walker", "Cook"}, Summary: "Born 1988, returning after cancer treatment."})
	for _, tool := range []string{"get_candidate_profile", "rank_jobs"} {
		check(s, tool, `{}`)
	}
	check(s, "save_profile", `{"profile": {"max_age_days": 900}}`)
	got(s, Caller{Owner: true}, SaveProfile, SaveProfileInput{ResumeText: privateResume})
	check(s, "get_candidate_profile", `{}`)
	check(s, "rank_jobs", `{}`)
	check(s, "explain_match", `{"job_id": "Crumb"}`)
	if _, err := s.tool(withSetup, "get_career", `{}`); err == nil {
		t.Error("a client got the career")
	}
}

func TestAClientChangesOnlyTheKeysThatItSends(t *testing.T) {
	s := newTestApp(t)
	s.seek(job.Profile{Skills: []string{"Go"}, Avoid: []string{"PHP"}, RemoteRequired: true, Summary: "Calm."})
	if _, err := s.tool(withSetup, "save_profile", `{"profile": {"remote_required": false, "avoid": []}}`); err != nil {
		t.Fatal(err)
	}
	p := got(s, Caller{Owner: true}, GetProfile, ProfileName{}).Profile
	if p.RemoteRequired || len(p.Avoid) > 0 || len(p.Skills) != 1 || p.Summary != "Calm." {
		t.Errorf("got %+v", p)
	}
}

func TestForgettingACareerErasesWhatModelsSaidOfThePerson(t *testing.T) {
	s := newTestApp(t)
	owner := Caller{Owner: true}
	got(s, owner, SaveProfile, SaveProfileInput{ResumeText: privateResume})
	err := s.Store.Write(t.Context(), func(tx *store.Tx) error {
		for key, subject := range map[string]string{"read": "job1", "letter": "profile", "embedding": "job1"} {
			if err := tx.PutCached(t.Context(), store.CacheEntry{Key: key, Kind: key, Subject: subject, Value: []byte("x")}, s.Now()); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	forgotten := got(s, owner, ForgetCareer, ProfileName{})
	if !forgotten.HadCareer || forgotten.ModelAnswers != 2 || got(s, owner, GetProfile, ProfileName{}).HasCareer {
		t.Errorf("got %+v", forgotten)
	}
}
