package screen

import (
	"context"
	"errors"
	"slices"

	"jobsift/internal/kit"
	"jobsift/internal/llm"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

type modelPoint struct {
	Text  string `json:"text"`
	Quote string `json:"quote,omitempty" jsonschema:"The resume's exact words, if any"`
}

type modelReading struct {
	Assessment string       `json:"assessment" jsonschema:"Two or three sentences"`
	Strengths  []modelPoint `json:"strengths" jsonschema:"At most 3"`
	Concerns   []modelPoint `json:"concerns" jsonschema:"At most 3"`
}

// Assess adds a model's reading to those that Read gave. A point whose quote is not in the resume is dropped.
func (r *Ranking) Assess(ctx context.Context, client *llm.Client, meter *llm.Meter, candidates []*Candidate, readings []Reading, market string) error {
	q := eachQuestion[modelReading]{kind: "resume_reading", candidates: candidates}
	q.System = "You help a recruiter. Read the resume closely against the job, and say what a checklist would miss. " +
		"Quote the resume exactly."
	if market != "" {
		q.User = fenced("market", llm.Clip(market, client.Room()/8))
	}
	q.take = func(i int, answer modelReading) {
		sent := words.Split(candidates[i].scored.anonymous())
		readings[i].Assessment = safeLine(answer.Assessment, 700)
		readings[i].Strengths = append(readings[i].Strengths, verified(answer.Strengths, sent)...)
		readings[i].Concerns = append(readings[i].Concerns, verified(answer.Concerns, sent)...)
	}
	return q.ask(ctx, r, client, meter)
}

func verified(points []modelPoint, resume []string) (kept []Point) {
	for _, p := range points[:min(len(points), 3)] {
		if p.Quote == "" || words.HasPhrase(resume, words.Split(p.Quote)) {
			kept = append(kept, Point{message.New("model: %s", safeLine(p.Text, 300)), safeLine(p.Quote, quoteBytes)})
		}
	}
	return kept
}

// Interview gives the questions to put to a candidate.
func (r *Ranking) Interview(c *Candidate) []kit.Question {
	wanted, _ := r.Job.forMatcher()
	return kit.Interview{Title: r.Job.Title, Requirements: wanted, Fit: c.fit, Career: &c.scored.Career}.ForInterviewer()
}

type modelQuestions struct {
	Questions []struct {
		Requirement string `json:"requirement"`
		Question    string `json:"question"`
		Why         string `json:"why"`
	} `json:"questions" jsonschema:"5 to 8, the most telling first"`
}

// TailorInterview has a model write the questions for a candidate.
func (r *Ranking) TailorInterview(ctx context.Context, client *llm.Client, meter *llm.Meter, c *Candidate) ([]kit.Question, error) {
	gaps := slices.Concat(c.labels(Must, match.NotMet), c.labels(Must, match.NotShown), c.labels(Must, match.Partly),
		c.labels(Nice, match.NotShown))
	var questions []kit.Question
	q := eachQuestion[modelQuestions]{kind: "resume_interview", candidates: []*Candidate{c}}
	q.System = "You help a recruiter. Write interview questions for this candidate that probe the gaps between the resume and the job."
	q.User = fenced("job", "Gaps: "+listOf(gaps))
	q.Check = func(answer *modelQuestions) error {
		if len(answer.Questions) == 0 {
			return errors.New("questions is empty")
		}
		return nil
	}
	q.take = func(_ int, answer modelQuestions) {
		for _, written := range answer.Questions[:min(len(answer.Questions), kit.MaxQuestions)] {
			questions = append(questions, kit.Question{
				Requirement: safeLine(written.Requirement, 160),
				Question:    message.Text(safeLine(written.Question, 400)),
				Why:         message.Text(safeLine(written.Why, 200)),
			})
		}
	}
	err := q.ask(ctx, r, client, meter)
	return questions, err
}

type changeList struct {
	Changes []Change `json:"changes"`
}

// Interpret has a model turn a recruiter's plain words into changes.
func (r *Ranking) Interpret(ctx context.Context, client *llm.Client, meter *llm.Meter, wish string) ([]Change, error) {
	list, _, err := llm.Ask(ctx, client, meter, llm.Question[changeList]{
		System: "You help a recruiter. Turn their wish into the fewest changes to the job's requirements. " +
			"To drop one, repeat its text exactly. " + groundRules,
		User: r.prompt(client.Room()) + "The wish: " + r.byRank(wish),
		Check: func(list *changeList) error {
			for i, change := range list.Changes {
				list.Changes[i].What = safeLine(change.What, 400)
			}
			trial := *r.Job
			_, err := trial.Apply(list.Changes)
			return err
		},
	})
	return list.Changes, err
}
