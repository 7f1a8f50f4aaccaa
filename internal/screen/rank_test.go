package screen_test

import (
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/screen"
	"jobsift/labels"
)

func checksOf(c *screen.Candidate) string {
	var lines []string
	for _, check := range c.Checks {
		lines = append(lines, fmt.Sprintf("%s [%s] %s %s", check.Requirement, check.Need, check.Status, check.Grounds()))
	}
	return strings.Join(lines, "\n")
}

func TestEveryRequirementIsJudgedInTheResumesOwnWords(t *testing.T) {
	f := newFixture(t, applicants())
	out := f.screen(backendJob)
	if order(out) != "zelda.txt late/otto.md nia.txt" {
		t.Fatalf("got %s", order(out))
	}
	wantAll(t, checksOf(out.Results[0]), "5+ years of experience [must_have] met", "Fluent German [must_have] met",
		"Python or Go [must_have] met “Built the settlement ledger in Python on PostgreSQL”",
		"Bachelor's degree in computing [must_have] met “BSc Computing”", "Negotiation [must_have] met",
		"acquiring banks [must_have] met “Negotiated fees with three acquiring banks”", "Kafka [nice_to_have] met")
	wantAll(t, checksOf(out.Results[1]), "5+ years of experience [must_have] not_met", "Fluent German [must_have] not_met",
		"Kubernetes [must_have] not_met “I have no experience with Kubernetes", "(listed, but not shown in use)",
		"PostgreSQL [must_have] partly “Wrote order services in PHP on MySQL”")
	if out.Results[0].Verdict != job.VerdictStrong || out.Results[2].Verdict != job.VerdictNo {
		t.Errorf("the verdicts are %s and %s", out.Results[0].Verdict, out.Results[2].Verdict)
	}
	wantAll(t, checksOf(out.Results[2]), "Kubernetes [must_have] not_shown")
	wantNone(t, checksOf(out.Results[0]), "Salesforce")
	for _, c := range out.Results {
		sum := 0.0
		for _, factor := range c.Factors {
			sum += factor.Points
		}
		if math.Abs(sum-c.Score) > 0.01 || c.Score < 0 || c.Score > 100 {
			t.Errorf("%s scores %v from %v", c.File, c.Score, c.Factors)
		}
	}
}

func TestJobsOfAnyKindAndLanguage(t *testing.T) {
	files := applicants()
	files["pl-kucharz.txt"] = "Jan Wrona\nKucharz\nGotowanie dań kuchni polskiej, układanie jadłospisów i zamawianie towarów w restauracji."
	files["pl-spawacz.txt"] = "Ewa Sroka\nSpawaczka\nSpawanie konstrukcji stalowych i rurociągów, czytanie rysunków technicznych."
	files["zh-kuaiji.txt"] = "王小明\nwang@example.com\n工作经历\n负责公司财务报表编制和税务申报，熟悉成本核算。"
	files["zh-siji.txt"] = "李大力\nli@example.com\n工作经历\n驾驶货车运输货物，熟悉车辆保养。"
	f := newFixture(t, files)
	for job, want := range map[string]string{
		"senior python backend engineer":                                          "zelda.txt",
		"junior php developer":                                                    "late/otto.md",
		"ward nurse with an RN licence and 3 years of experience":                 "nia.txt",
		"Company news\nJob title: Staff Nurse\nYou will run triage.":              "nia.txt",
		"Spawacz\n- spawania konstrukcjami stalowymi\n- znajomość rysunku":        "pl-spawacz.txt",
		"Szukamy osoby do gotowania w restauracjach oraz do układania jadłospisu": "pl-kucharz.txt",
		"会计\n编制财务报表，处理税务申报":                                                       "zh-kuaiji.txt",
	} {
		if out := f.screen(job); out.Results[0].File != want || len(out.Results) != len(files) {
			t.Errorf("%s: got %s", job, order(out))
		}
	}
}

func TestTheStartOfAJobsIDIsAnID(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	do(f, app.AddPosting, app.AddInput{Title: "Ward Nurse", Text: "Requirements\n- Triage"})
	id := do(f, app.ListJobs, app.ListInput{}).Results[0].ID
	if out := f.screen(id[:4]); out.Title != "Ward Nurse" || out.Results[0].File != "nia.txt" {
		t.Errorf("%s gave the job %q, and %s", id[:4], out.Title, order(out))
	}
	_, err := recruiter.ScreenResumes.Call(t.Context(), f.App, owner, recruiter.ScreenInput{Job: "9z9z"})
	if !job.HasCode(err, job.NotFound) {
		t.Errorf("a mistyped id gave %v", err)
	}
}

// manyResumes makes n distinct resumes from the sample's ten.
func manyResumes(t testing.TB, n int) map[string]string {
	names, _ := fs.Glob(labels.FS, "resumes/*")
	files := map[string]string{}
	for i := range n {
		text, err := fs.ReadFile(labels.FS, names[i%len(names)])
		other, _ := fs.ReadFile(labels.FS, names[i/len(names)%len(names)])
		if err != nil {
			t.Fatal(err)
		}
		_, body, _ := strings.Cut(strings.ReplaceAll(string(text), "@", fmt.Sprint(i, "@")), "\n")
		_, more, _ := strings.Cut(strings.ReplaceAll(string(other), "@", " "), "\n")
		letters := strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%04d", i))
		files[fmt.Sprintf("%d-%s", i, filepath.Base(names[i%len(names)]))] = fmt.Sprintf("Pat Q%s\n%s\nProjects\n%s", letters, body, more)
	}
	return files
}

// BenchmarkNewJob reports the time to screen 1,000 indexed text resumes for a new job, as a share of the time to index them.
func BenchmarkNewJob(b *testing.B) {
	f := newFixture(b, manyResumes(b, 1000))
	newFixture(b, applicants()).screen(backendJob) // loads the vocabularies
	started := time.Now()
	do(f, recruiter.ScreenResumes, recruiter.ScreenInput{Job: "nurse"})
	indexing, n := time.Since(started), 0
	for b.Loop() {
		n++
		do(f, recruiter.ScreenResumes, recruiter.ScreenInput{Job: fmt.Sprint(backendJob, "\nReference ", n)})
	}
	b.ReportMetric(float64(b.Elapsed())/float64(n)/float64(indexing), "of-indexing")
}
