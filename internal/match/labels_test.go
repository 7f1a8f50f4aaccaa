package match

import (
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/job"
)

// The person's profile says nothing of it, but they like every job with Kafka and none with SAP.
func TestTenOfferedLabelsTeachATasteThatTheProfileLacks(t *testing.T) {
	tools := []string{"Kafka", "SAP", "Redis", "Terraform"}
	var jobs []*job.Job
	for i := range 32 {
		j := posting("Backend Engineer", asks(job.Required, "Go", tools[i/8]))
		j.N = int64(i + 1)
		j.Company = fmt.Sprint("Employer ", i)
		jobs = append(jobs, j)
	}
	p := profile{TargetTitles: []string{"Backend Engineer"}, Skills: []string{"Go"}}
	var marks []Mark
	offered := map[int]bool{}
	for _, i := range New(p, Setting{Now: today}).MostTelling(jobs, 10) {
		offered[i/8] = true
		marks = append(marks, Mark{jobs[i], []job.Grade{job.GradeYes, job.GradeNo, job.GradeMaybe, job.GradeMaybe}[i/8]})
	}
	if len(offered) != len(tools) {
		t.Fatalf("the offered jobs are of %d kinds", len(offered))
	}
	m := New(p, Setting{Now: today, Marks: marks})
	judge := func(tool string) Judgement {
		j := posting("Backend Engineer", asks(job.Required, "Go", tool))
		j.N = 99
		return m.Judge(j, Text{})
	}
	liked := judge("Kafka")
	disliked := judge("SAP")
	if other := judge("Redis").Score; liked.Score <= other || disliked.Score >= other-2 {
		t.Errorf("Kafka scores %g, Redis %g and SAP %g", liked.Score, other, disliked.Score)
	}
	if said := fmt.Sprint(disliked.Tradeoffs); !strings.Contains(said, "your labels speak against SAP") {
		t.Error(said)
	}
}
