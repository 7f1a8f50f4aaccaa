package app

import (
	"strings"
	"testing"
	"time"

	"jobsift/eval/recall"
	"jobsift/internal/job"
)

func TestTheSampleIsFreshAndWhollyGraded(t *testing.T) {
	s := newTestApp(t)
	s.now = s.now.AddDate(3, 0, 0)
	if err := s.LoadSample(t.Context()); err != nil {
		t.Fatal(err)
	}
	grades, skipped, err := recall.ReadQrels(t.Context(), &s.Store.Reader, string(sampleFile("qrels.tsv")))
	postings := strings.Count(string(sampleFile("postings.jsonl"))+string(sampleFile("copies.jsonl")), "\n")
	if err != nil || skipped != nil || postings < 150 || len(grades) != postings {
		t.Fatalf("%d postings, %d grades, %v, %v", postings, len(grades), skipped, err)
	}
	graded := map[int64]job.Grade{}
	for _, grade := range grades {
		if graded[grade.JobN] = job.Grade(grade.Grade); !grade.Problem.IsZero() {
			t.Error(grade.Problem)
		}
	}
	for _, row := range got(s, atTerminal, RankJobs, RankInput{Page: Page{Limit: 5}}).Results {
		if age := s.now.Sub(row.Job.PostedAt); row.Label != nil || graded[row.Job.N] == job.GradeNo || age <= 0 || age > 45*24*time.Hour {
			t.Errorf("%s at %s: label %v, grade %d, age %s", row.Title, row.Company, row.Label, graded[row.Job.N], age)
		}
	}
}
