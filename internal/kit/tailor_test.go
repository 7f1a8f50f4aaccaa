package kit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/requirement"
	"jobsift/internal/typeset"
)

func engineersCareer() job.Career {
	return job.Career{
		Identity: job.Identity{Name: "Noor Haddad", Emails: []string{"noor@example.com"}}, Language: "en",
		Roles: []job.Role{{
			Title: "Backend Engineer", Employer: "Parcelly", Dates: job.Dates{Text: "2021 – present", Start: "2021", Current: true}, Intro: 1,
			Bullets: []string{
				"Tracking for online shops.",
				"Organised the summer party.",
				"Partitioned a 2 TB PostgreSQL table, cutting the bill by 30%.",
				"Moved carrier imports to Kafka with no downtime.",
			},
		}, {
			Title: "Cashier", Employer: "Greenmart", Dates: job.Dates{Text: "2016 – 2018", Start: "2016", End: "2018"},
			Bullets: []string{"Balanced the till each night."},
		}, {
			Title: "Helper", Employer: "St Mary's Church", Kind: job.RoleVolunteer, Bullets: []string{"Served meals."},
		}},
		Skills: []job.SkillGroup{{Items: []string{"Excel", "Docker", "Kafka"}}},
	}
}

func pairWith(t *testing.T, career job.Career, asked ...string) *Pairing {
	t.Helper()
	var requirements []job.Requirement
	for _, text := range asked {
		r := requirement.Typed("Engineer", text)
		r.Must = true
		requirements = append(requirements, r)
	}
	j := &job.Job{ID: "j1", Title: "Data Engineer (m/f/d)", Company: "Acme Inc."}
	p, err := Pair(j, requirements, job.Profile{Career: &career}, time.Date(2026, 3, 5, 12, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func tailored(t *testing.T, p *Pairing, options ResumeOptions) *Resume {
	t.Helper()
	out, err := p.Tailor(options)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestProofsComeFirstAndGapsStayGaps(t *testing.T) {
	t.Parallel()
	own := engineersCareer().Roles[0].Bullets
	for asked, first := range map[string]string{"Experience with Kafka": own[3], "Experience with Postgres": own[2]} {
		p := pairWith(t, engineersCareer(), asked, "Experience with Kubernetes")
		out := tailored(t, p, ResumeOptions{})
		bullets := out.Career.Roles[0].Bullets
		if len(bullets) != len(own) || bullets[0] != own[0] || bullets[1] != first {
			t.Errorf("%s: the bullets are %q", asked, bullets)
		}
		if change := out.Changes[0]; change.Kind != Moved || !strings.Contains(change.Why.String(), asked) {
			t.Errorf("%s: the first change is %+v", asked, change)
		}
		if gaps := p.Gaps(); len(gaps) != 1 || strings.Contains(string(typeset.Markdown(out.Document)), "Kubernetes") {
			t.Errorf("%s: the gaps are %v, or the resume covers one up", asked, gaps)
		}
	}
}

func TestSkillsThatAreAskedForComeFirst(t *testing.T) {
	out := tailored(t, pairWith(t, engineersCareer(), "Experience with Kafka"), ResumeOptions{})
	if got := out.Career.Skills[0].Items; !slices.Equal(got, []string{"Kafka", "Excel", "Docker"}) {
		t.Errorf("got %q", got)
	}
}

func TestThePostingsWordsAreOnlyThoseThatAreTrue(t *testing.T) {
	got := pairWith(t, engineersCareer(), "Postgres or MongoDB", "Kafka").Words()
	if !slices.Equal(got, []Word{{Posting: "Postgres", Yours: "PostgreSQL"}}) {
		t.Errorf("got %v", got)
	}
}

func TestALongResumeLosesWeakBulletsAndNoRole(t *testing.T) {
	t.Parallel()
	career := engineersCareer()
	for year := 2015; year > 2010; year-- {
		role := job.Role{Title: "Clerk", Employer: fmt.Sprint("Firm ", year), Dates: job.Dates{Text: fmt.Sprint(year), Start: fmt.Sprint(year)}}
		for range 9 {
			role.Bullets = append(role.Bullets, strings.Repeat("Filed the day's papers. ", 7))
		}
		career.Roles = append(career.Roles, role)
	}
	oldest := &career.Roles[len(career.Roles)-1]
	oldest.Bullets = append(oldest.Bullets, "Wrote Terraform modules.")
	p := pairWith(t, career, "Experience with Terraform")
	for asked, want := range map[int]int{0: 2, 1: 1, 2: 2} {
		out := tailored(t, p, ResumeOptions{Pages: asked})
		text := string(typeset.Markdown(out.Document))
		if out.Pages != want || !strings.Contains(text, "Terraform") {
			t.Errorf("asked for %d pages: got %d, or the proof is gone", asked, out.Pages)
		}
		kept := 0
		for _, role := range out.Career.Roles {
			kept += len(role.Bullets)
			if !strings.Contains(text, role.Employer) || !strings.Contains(text, role.Dates.Text) || len(role.Bullets) == 0 {
				t.Errorf("%s is not whole", role.Employer)
			}
		}
		cut := slices.DeleteFunc(out.Changes, func(c Change) bool { return c.Kind != Cut })
		if kept+len(cut) != len(p.Lines) {
			t.Errorf("of %d bullets, %d are kept and %d reported as cut", len(p.Lines), kept, len(cut))
		}
	}
}

func TestMissingHeadingsAreInTheResumesLanguage(t *testing.T) {
	career := engineersCareer()
	career.Language = "de"
	career.Headings = []job.Heading{{Text: "WERDEGANG", Part: job.PartExperience}}
	text := string(typeset.Markdown(tailored(t, pairWith(t, career), ResumeOptions{}).Document))
	if !strings.Contains(text, "## WERDEGANG") || !strings.Contains(text, "## KENNTNISSE") {
		t.Error(text)
	}
}

func TestJSONResumeHoldsTheRoles(t *testing.T) {
	body, err := JSONResume(engineersCareer())
	var got jsonResume
	if err != nil || json.Unmarshal(body, &got) != nil {
		t.Fatal(err, string(body))
	}
	if got.Basics.Email != "noor@example.com" || len(got.Work) != 2 || len(got.Volunteer) != 1 {
		t.Fatalf("got %s", body)
	}
	if first := got.Work[0]; first.StartDate != "2021" || first.EndDate != "" || len(first.Highlights) != 3 {
		t.Errorf("got %+v", first)
	}
}
