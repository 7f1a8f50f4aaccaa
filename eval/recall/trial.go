// Package recall ranks for a profile and holds the result against its labels, stage by stage.
package recall

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"jobsift/eval"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

const (
	// FirstPage is the cut-off of precision and nDCG.
	FirstPage = 10
	// depth is how far down a list MAP and MRR look, as is the custom at TREC.
	depth = 1000
	// Below so many relevant postings, or so large a judged share of the first page, the figures mean little.
	fewRelevant = 5
	fewJudged   = 0.5
)

// Trial is one profile's evaluation.
type Trial struct {
	Name       string
	Request    rank.Request
	Judgements []Judgement
	// Relevant, if not 0, is the least grade that counts as relevant. Otherwise recall counts only the best grade
	// that the profile gave, and the other figures count from 1.
	Relevant int
	// Top is the last cut-off of recall; GatesOnly stops before any.
	Top       int
	GatesOnly bool
	// Rows, if not 0, cuts the ranking to so many rows, to hold it against a past run.
	Rows int
	// Marks, if not 0, also measures what labelling the first so many rows teaches.
	Marks int
	// Refine, if set, runs the model stages on the ranking.
	Refine func(context.Context, rank.Request, *rank.Ranking) error
}

// measurement is a report in the making.
type measurement struct {
	Report
	grades eval.Grades
	// kept holds the postings after the latest stage, and cutBy the stage at which each other one left the list.
	kept  []string
	cutBy map[string]string
}

func (t Trial) start() *measurement {
	m := &measurement{Report: Report{Profile: t.Name}, grades: eval.Grades{}, cutBy: map[string]string{}}
	best := 1
	for _, j := range t.Judgements {
		// A posting that the store lacks still counts: no ranking can find it.
		m.grades[cmp.Or(j.PostingID, "absent "+j.Name)] = j.Grade
		best = max(best, j.Grade)
	}
	m.RecallFrom = cmp.Or(t.Relevant, best)
	m.PrecisionFrom = cmp.Or(t.Relevant, 1)
	m.Relevant = m.grades.Relevant(m.RecallFrom)
	return m
}

func (m *measurement) addStage(name string, left []string) {
	for _, id := range m.kept {
		m.cutBy[id] = name
	}
	for _, id := range left {
		delete(m.cutBy, id)
	}
	m.kept = left
	m.Stages = append(m.Stages, Stage{
		Stage: name, Kept: len(left), Recall: m.grades.Recall(left, m.RecallFrom),
		Best: min(1, eval.Ratio(len(left), m.Relevant)), Judged: m.grades.Judged(left, len(left)),
	})
}

func (m *measurement) measureOrder(order []string) {
	m.order = order
	m.Precision = new(m.grades.Precision(order, FirstPage, m.PrecisionFrom))
	m.NDCG = new(m.grades.NDCG(order, FirstPage, eval.Exponential))
	m.LinearNDCG = new(m.grades.NDCG(order, FirstPage, eval.Linear))
	m.MAP = new(m.grades.AveragePrecision(order, m.PrecisionFrom))
	m.MRR = new(m.grades.ReciprocalRank(order, m.PrecisionFrom))
	m.Judged = new(m.grades.Judged(order, FirstPage))
	if *m.Judged < fewJudged && len(order) > 0 {
		m.warn(message.New("only %.0f%% of the first %d have a grade, and the rest count as no", 100**m.Judged, FirstPage))
	}
	if m.Relevant < fewRelevant {
		m.warn(message.New("with %d relevant postings, one more or less moves every figure", m.Relevant))
	}
}

func (m *measurement) warn(warning message.Message) {
	m.Warnings = append(m.Warnings, message.New("%s: %s", m.Profile, warning))
}

// Run ranks for the trial's profile and holds the result against its judgements. The ranking learns
// from no label, so none can score itself.
func (t Trial) Run(ctx context.Context, st *store.Reader) (Report, error) {
	t.Request.Grades = nil
	t.Request.Top = math.MaxInt32
	t.Request.Exhaustive = true
	ranking, err := rank.Deterministic(ctx, st, t.Request)
	if err != nil {
		return Report{}, err
	}
	ranked, err := postingsOfRows(ctx, st, ranking.Results)
	if err != nil {
		return Report{}, err
	}
	m := t.start()
	m.addStage("gates", ranked)
	if !t.GatesOnly {
		if err := t.runOrder(ctx, st, m, ranking, ranked); err != nil {
			return Report{}, err
		}
	}
	for _, warning := range ranking.Warnings {
		m.warn(message.New("%s", warning))
	}
	m.Lost, err = t.lost(ctx, st, m, ranked)
	return m.Report, err
}

// runOrder measures the stages after the gates.
func (t Trial) runOrder(ctx context.Context, st *store.Reader, m *measurement, ranking *rank.Ranking, ranked []string) (err error) {
	deepest := max(t.Top, depth)
	for _, top := range slices.Compact([]int{deepest, t.Top}) {
		m.addStage(fmt.Sprintf("top %d", top), eval.First(ranked, top))
	}
	if t.Marks > 0 {
		if err := t.learn(ctx, st, ranking.Results, m); err != nil {
			return err
		}
	}
	if t.Refine != nil {
		if ranked, err = t.runModel(ctx, st, m, ranking); err != nil {
			return err
		}
	}
	if t.Rows > 0 {
		var ids []string
		for _, row := range eval.First(ranking.Results, t.Rows) {
			ids = append(ids, row.ID)
		}
		return m.measureShortlist(ctx, st, ids, t.Rows)
	}
	m.measureOrder(eval.First(ranked, deepest))
	return nil
}

// runModel adds the stage of the postings that the model read, and gives the order after it.
func (t Trial) runModel(ctx context.Context, st *store.Reader, m *measurement, ranking *rank.Ranking) ([]string, error) {
	if err := t.Refine(ctx, t.Request, ranking); err != nil {
		return nil, err
	}
	if ranking.FallbackUsed {
		return nil, job.Errorf(job.ModelUnavailable, "the model stages cannot be measured: %s", ranking.FallbackReason).
			WithHint("Check the endpoint, and run it again.")
	}
	unread := func(r rank.Result) bool { return r.Model == nil }
	read, err := postingsOfRows(ctx, st, slices.DeleteFunc(slices.Clone(ranking.Results), unread))
	if err != nil {
		return nil, err
	}
	m.addStage("model", read)
	return postingsOfRows(ctx, st, ranking.Results)
}

// RunPast holds a recorded shortlist against the judgements, down to t.Rows.
func (t Trial) RunPast(ctx context.Context, st *store.Reader, jobIDs []string) (Report, error) {
	m := t.start()
	err := m.measureShortlist(ctx, st, eval.First(jobIDs, t.Rows), t.Rows)
	return m.Report, err
}

// measureShortlist measures rows without the copies that were folded into them, which a run does not record.
func (m *measurement) measureShortlist(ctx context.Context, st *store.Reader, jobIDs []string, rows int) error {
	postings, err := postingsOfJobs(ctx, st, jobIDs)
	m.addStage(fmt.Sprintf("first %d rows", rows), postings)
	m.measureOrder(postings)
	return err
}

// postingsOfRows lists the postings behind some rows; folded copies follow the row that stands for them.
func postingsOfRows(ctx context.Context, st *store.Reader, rows []rank.Result) ([]string, error) {
	var ids []string
	for _, row := range rows {
		ids = append(ids, row.ID)
		ids = append(ids, row.Also...)
	}
	return postingsOfJobs(ctx, st, ids)
}

func postingsOfJobs(ctx context.Context, st *store.Reader, ids []string) ([]string, error) {
	founders, err := st.PostingsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	ns := make([]int64, len(ids))
	for i, id := range ids {
		ns[i] = founders[id].JobN
	}
	byJob, err := st.PostingIDs(ctx, ns)
	var postings []string
	for _, n := range ns {
		postings = append(postings, byJob[n]...)
		delete(byJob, n) // two jobs of a past run may have been merged since
	}
	return postings, err
}
