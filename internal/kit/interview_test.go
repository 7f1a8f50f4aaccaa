package kit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/match"
	"jobsift/internal/requirement"
	"jobsift/internal/resume"
)

const (
	wardJob = `Requirements
- RN license
- BLS certification
- ACLS certification
- Bachelor of Science in Nursing
- 2 years of ICU experience
- Wound care
- Epic
- Willing to work weekends
Nice to have
- Fluent Spanish
- Experience with dialysis`

	wardResume = `Ria Vos
ria@example.com
Experience
Staff Nurse, Medical ICU, Harbour Hospital | 2019 - Present
- Led wound care rounds for 24 beds, and cut pressure injuries by a third
- Trained six new graduates
Education
Bachelor of Science in Nursing, 2018
Licenses
RN, BLS
Skills
Epic`
)

func interviewOf(title, description, resumeText string) kit.Interview {
	career := resume.Read(resumeText)
	in := kit.Interview{Title: title, Company: "Elm Court", Requirements: requirement.Read(title, description), Career: &career}
	in.Fit = match.NewPerson(job.Profile{Career: &career}, time.Date(2026, 6, 15, 0, 0, 0, 0, time.UTC)).Fit(in.Requirements)
	return in
}

func asked(questions []kit.Question) string {
	var lines []string
	for _, q := range questions {
		lines = append(lines, q.Question.String())
	}
	return strings.Join(lines, "\n")
}

func TestEachKindOfRequirementGetsAFittingQuestion(t *testing.T) {
	t.Parallel()
	in := interviewOf("ICU Nurse", wardJob, wardResume)
	for side, questions := range map[string]string{"interviewer": asked(in.ForInterviewer()), "candidate": asked(in.ForCandidate())} {
		for _, want := range []string{"“ACLS certification”. Do you hold that today?", "You list Epic", "“2 years of ICU experience”"} {
			if !strings.Contains(questions, want) {
				t.Errorf("the %s lacks %q:\n%s", side, want, questions)
			}
		}
		for _, silly := range []string{"RN license", "BLS", "Bachelor", "Spanish", "weekends”. What"} {
			if strings.Contains(questions, silly) {
				t.Errorf("the %s has a question on %q:\n%s", side, silly, questions)
			}
		}
	}
	if first := in.ForInterviewer()[0]; !strings.Contains(first.Requirement, "ACLS") || !first.Advice.IsZero() {
		t.Errorf("the interviewer starts with %+v", first)
	}
}

func TestEveryStoryIsTheResumesOwnAndToldOnce(t *testing.T) {
	t.Parallel()
	told := map[string]bool{}
	for _, q := range interviewOf("ICU Nurse", wardJob, wardResume).ForCandidate() {
		if q.Advice.IsZero() {
			t.Errorf("%s has no advice", q.Question)
		}
		if q.Story == nil {
			continue
		}
		if !strings.Contains(wardResume, q.Story.Quote) || !strings.Contains(q.Story.From, "Staff Nurse") || told[q.Story.Quote] {
			t.Errorf("%s has the story %+v", q.Question, q.Story)
		}
		told[q.Story.Quote] = true
	}
	if len(told) == 0 {
		t.Error("no story is told")
	}
}

func TestAJobWithNoRequirementsStillHasAnInterview(t *testing.T) {
	t.Parallel()
	for _, in := range []kit.Interview{interviewOf("Nurse", "Join us.", wardResume), {Title: "Nurse"}} {
		if questions := in.ForCandidate(); len(questions) != 6 {
			t.Errorf("got:\n%s", asked(questions))
		}
	}
}

func TestALegalGapComesFirstAndIsNotPaperedOver(t *testing.T) {
	t.Parallel()
	gaps := interviewOf("ICU Nurse", wardJob, strings.Replace(wardResume, "Staff Nurse", "Nursing Assistant", 1)[:strings.Index(wardResume, "Education")]).Gaps()
	if len(gaps) == 0 || gaps[0].Requirement != "RN license" || !strings.Contains(gaps[0].Advice.String(), "cannot legally") {
		t.Errorf("got %+v", gaps)
	}
}

func TestQuestionsToAskFollowWhatThePostingLeavesOpen(t *testing.T) {
	t.Parallel()
	person := job.Profile{NeedsSponsorship: true}
	silent := fmt.Sprint(kit.Interview{}.QuestionsToAsk(&job.Job{}, person))
	stated := fmt.Sprint(kit.Interview{}.QuestionsToAsk(&job.Job{Facts: job.Facts{
		Pay: &job.Pay{Min: 60000, Max: 66000, Currency: "EUR", Period: job.Year}, EmploymentType: job.FullTime, Sponsorship: new(true),
	}}, person))
	for _, open := range []string{"pay range", "permanent", "visa"} {
		if !strings.Contains(silent, open) || strings.Contains(stated, open) {
			t.Errorf("%s: a silent posting gives %s, and a full one %s", open, silent, stated)
		}
	}
}

func TestPayIsComparedOnlyWithEnoughOfItsOwnCurrency(t *testing.T) {
	t.Parallel()
	market := insight.Report{Pay: []insight.Pay{
		{Currency: "USD", Period: job.Year, Spread: insight.Spread{Sample: 12, P25: 70000, Median: 80000, P75: 90000}},
		{Currency: "EUR", Period: job.Year, Spread: insight.Spread{Sample: 2, P25: 1, Median: 2, P75: 3}},
	}}
	for want, offered := range map[string]*job.Pay{
		"in the lowest quarter":    {Min: 25, Max: 30, Currency: "USD", Period: job.Hour},
		"within that middle half":  {Min: 75000, Max: 95000, Currency: "USD", Period: job.Year},
		"Too few stored jobs":      {Min: 50000, Max: 60000, Currency: "EUR", Period: job.Year},
		"no pay. Of 12 stored job": nil,
	} {
		if got := kit.ComparePay(offered, market).Summary.String(); !strings.Contains(got, want) {
			t.Errorf("%v: %s", offered, got)
		}
	}
}
