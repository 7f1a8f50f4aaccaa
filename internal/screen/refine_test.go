package screen_test

import (
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

func TestRefine(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	n := 0
	for changes, want := range map[string]string{
		"+php -kubernetes ?machine learning":  "must-have: PHP; dropped: Kubernetes; nice-to-have: Machine Learning",
		"-go, -php":                           "dropped: Go; avoid: PHP",
		"+kafka +RN +spanish +c++":            "must-have: Kafka; must-have: RN; must-have: Spanish; must-have: C++",
		"+2 years":                            "must-have: 2 years, in place of “5+ years of experience”",
		"+3 years of Python":                  "must-have: 3 years of Python",
		"-5 years -degree":                    "dropped: 5+ years of experience; dropped: Bachelor's degree in computing",
		"-acquiring banks +ward rounds":       "dropped: Experience with acquiring banks; must-have: ward rounds",
		"!german !terraform":                  "knock-out: Fluent German; knock-out: Terraform",
		"we need Terraform, but no Kafka":     "must-have: Terraform; dropped: Kafka",
		"3 years of Python and ideally Redis": "must-have: 3+ years of Python; nice-to-have: Redis",
		"sem Kafka, mas Redis é desejável":    "dropped: Kafka; nice-to-have: Redis",
		"ohne Kafka, Terraform zwingend":      "dropped: Kafka; knock-out: Terraform",
		"+female":                             "never counts",
		"+php +under 30":                      "never counts",
		"+":                                   "names nothing",
		"someone a bit more exciting, please": "no skill",
	} {
		n++
		f.screen(fmt.Sprint(backendJob, "\nAbout us\nReference ", n))
		out, err := recruiter.RefineReview.Call(t.Context(), f.App, owner, recruiter.RefineInput{Changes: changes})
		if got := strings.Join(message.Strings(out.Changes), "; "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v", changes, got, err)
		}
	}
}

func TestYearsOfANamedThingCountOnlyThere(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{
		"long.txt": "Zelda Quillon" + strongWork,
		"late.txt": "Una Vale\nExperience\nBackend Engineer, Initech | Jan 2026 - Present\n- Wrote services in Python\n" +
			"Backend Engineer, Globex | 2010 - 2025\n- Wrote services in Java",
	})
	f.screen(backendJob)
	out := do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "+3 years of Python"}).ScreenOutput
	wantAll(t, checksOf(f.row(out, "long.txt")), "3 years of Python [must_have] met")
	wantAll(t, checksOf(f.row(out, "late.txt")), "5+ years of experience [must_have] met")
	wantNone(t, checksOf(f.row(out, "late.txt")), "3 years of Python [must_have] met")
}

func TestTheKnockedOutStayListedWithTheReason(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	f.screen(backendJob)
	out := do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "!php"}).ScreenOutput
	zelda := f.row(out, "zelda.txt")
	if order(out) != "late/otto.md zelda.txt nia.txt" || zelda.Verdict != job.VerdictNo || fmt.Sprint(zelda.KnockedOut) != "[PHP]" {
		t.Errorf("got %s, and %+v", order(out), zelda)
	}
	wantAll(t, zelda.Summary.String(), "knocked out: PHP")
	lifted := do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "+php"}).ScreenOutput
	if zelda := f.row(lifted, "zelda.txt"); zelda.Rank != 1 || len(zelda.KnockedOut) > 0 {
		t.Errorf("as a plain must-have: %+v", zelda)
	}
}
