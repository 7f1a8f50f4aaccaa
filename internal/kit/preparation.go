package kit

import (
	"fmt"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// Preparation is all that helps a person prepare for the interview for one job.
type Preparation struct {
	Job       job.Summary     `json:"job"`
	Verdict   job.Verdict     `json:"verdict"`
	Questions []Question      `json:"questions" jsonschema:"What the person is likely to be asked"`
	Gaps      []InterviewGap  `json:"gaps"`
	ToAsk     []QuestionToAsk `json:"questions_to_ask"`
	Pay       PayComparison   `json:"pay"`
	// OtherJobs are the latest few of the employer's other open jobs, of OtherJobCount in all.
	OtherJobs     []OtherJob `json:"other_jobs"`
	OtherJobCount int        `json:"other_job_count"`
}

// OtherJob is another job of the same employer.
type OtherJob struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Location string `json:"location,omitempty"`
}

// Markdown writes the preparation as a document to print or keep.
func (p Preparation) Markdown() string {
	var b strings.Builder
	safe := sanitize.Markdown
	fmt.Fprintf(&b, "# Interview: %s\n\n", safe(strings.TrimSuffix(p.Job.Title+", "+p.Job.Company, ", ")))
	b.WriteString("## What they may ask\n")
	for i, q := range p.Questions {
		fmt.Fprintf(&b, "\n### %d. %s\n\n", i+1, safe(q.Question.String()))
		if q.Story != nil {
			fmt.Fprintf(&b, "> %s\n\n", safe(strings.TrimSuffix(q.Story.Quote+" ("+q.Story.From+")", " ()")))
		}
		fmt.Fprintf(&b, "%s\n", safe(q.Advice.String()))
	}
	if len(p.Gaps) > 0 {
		b.WriteString("\n## How to speak of each gap\n\n")
	}
	for _, gap := range p.Gaps {
		fmt.Fprintf(&b, "- **%s** %s", safe(gap.Requirement), safe(gap.Advice.String()))
		if gap.Nearest != "" {
			fmt.Fprintf(&b, " Nearest in your resume: “%s”", safe(gap.Nearest))
		}
		b.WriteString("\n")
	}
	b.WriteString("\n## What to ask them\n\n")
	for _, q := range p.ToAsk {
		fmt.Fprintf(&b, "- **%s** %s\n", safe(q.Question.String()), safe(q.Why.String()))
	}
	fmt.Fprintf(&b, "\n## Pay\n\n%s\n", safe(p.Pay.Summary.String()))
	if p.OtherJobCount > 0 {
		fmt.Fprintf(&b, "\n## The employer's other open jobs (%d)\n\n", p.OtherJobCount)
	}
	for _, other := range p.OtherJobs {
		fmt.Fprintf(&b, "- %s\n", safe(strings.TrimSuffix(other.Title+", "+other.Location, ", ")))
	}
	return b.String()
}
