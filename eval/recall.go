package eval

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// FirstPage is the cut-off of precision and nDCG.
const FirstPage = 10

// Trial is one profile's evaluation.
type Trial struct {
	Name       string
	Request    rank.Request
	Judgements []Judgement
	// Top is the last cut-off of recall; GatesOnly stops before any.
	Top       int
	GatesOnly bool
	// Marks, if not 0, also measures what labelling the first so many rows teaches.
	Marks int
	// Refine, if set, runs the model stages on the ranking.
	Refine func(context.Context, rank.Request, *rank.Ranking) error
}

// Report says how well one profile was served, or gives the mean of several.
type Report struct {
	Profile string `json:"profile"`
	// Relevant counts the postings that recall is taken over: those graded 2, or 1 where none is.
	Relevant  int       `json:"relevant"`
	Stages    []Recall  `json:"stages"`
	Precision *float64  `json:"precision_at_10,omitempty"`
	NDCG      *float64  `json:"ndcg_at_10,omitempty"`
	Learning  *Learning `json:"learning,omitempty"`
	Lost      []Lost    `json:"lost"`
	Warnings  []string  `json:"warnings,omitempty"`
}

// Recall is what was left after a stage.
type Recall struct {
	Stage  string  `json:"stage"`
	Kept   int     `json:"kept"`
	Recall float64 `json:"recall"`
	// Best is the most recall that so many postings could hold.
	Best float64 `json:"best_possible"`
}

// Learning compares nDCG@10 on the rows that were not marked, without and with the marks.
type Learning struct {
	Marks  int     `json:"marks"`
	Before float64 `json:"ndcg_before"`
	After  float64 `json:"ndcg_after"`
}

// Lost is a relevant posting that did not reach the last stage.
type Lost struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Company string `json:"company"`
	// Gate is a gate's name, or the stage that cut it, or not_in_store.
	Gate string `json:"gate"`
	Why  string `json:"why"`
}

// Run ranks for the trial's profile and holds the result against its judgements. The ranking learns
// from no label, so none can score itself.
func (t Trial) Run(ctx context.Context, st *store.Reader) (Report, error) {
	t.Request.Grades, t.Request.Top = nil, math.MaxInt32
	ranking, err := rank.Deterministic(ctx, st, t.Request)
	if err != nil {
		return Report{}, err
	}
	ranked, err := postingsOf(ctx, st, ranking.Results)
	if err != nil {
		return Report{}, err
	}
	g, least := t.grades()
	report := Report{Profile: t.Name, Relevant: g.hits(slices.Collect(maps.Keys(g)), least)}
	// cutBy holds the stage at which each posting that passed the gates left the list.
	kept, cutBy := ranked, map[string]string{}
	stage := func(name string, left []string) {
		for _, id := range kept {
			cutBy[id] = name
		}
		for _, id := range left {
			delete(cutBy, id)
		}
		kept = left
		report.Stages = append(report.Stages, Recall{name, len(left), ratio(g.hits(left, least), report.Relevant), min(1, ratio(len(left), report.Relevant))})
	}
	stage("gates", ranked)
	if !t.GatesOnly {
		for _, top := range slices.Compact([]int{max(t.Top, 1000), t.Top}) {
			stage(fmt.Sprintf("top %d", top), ranked[:min(top, len(ranked))])
		}
		if t.Marks > 0 {
			if report.Learning, err = t.learn(ctx, st, ranking.Results, g); err != nil {
				return report, err
			}
		}
		order := ranked
		if t.Refine != nil {
			var read []string
			if order, read, err = t.refine(ctx, st, ranking); err != nil {
				return report, err
			}
			stage("model", read)
		}
		report.Precision, report.NDCG = new(ratio(g.hits(order[:min(FirstPage, len(order))], job.GradeMaybe), FirstPage)), new(g.ndcg(order, FirstPage))
	}
	report.Warnings = ranking.Warnings
	report.Lost, err = t.lost(ctx, st, least, ranked, kept, cutBy)
	return report, err
}

// grades gives the judgements by posting, and the least grade that counts as relevant.
func (t Trial) grades() (grades, job.Grade) {
	g, least := grades{}, job.GradeMaybe
	for _, j := range t.Judgements {
		// A posting that the store lacks still counts: no ranking can find it.
		g[j.PostingID+j.Problem], least = j.Grade, max(least, j.Grade)
	}
	return g, least
}

// postingsOf lists the postings behind some rows; folded copies follow the row that stands for them.
func postingsOf(ctx context.Context, st *store.Reader, rows []rank.Result) ([]string, error) {
	var ids []string
	for _, row := range rows {
		ids = append(append(ids, row.ID), row.Also...)
	}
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
	}
	return postings, err
}

// refine gives the order after the model stages, and the postings that the model read.
func (t Trial) refine(ctx context.Context, st *store.Reader, ranking *rank.Ranking) (order, read []string, err error) {
	if err := t.Refine(ctx, t.Request, ranking); err != nil {
		return nil, nil, err
	}
	if ranking.FallbackUsed {
		return nil, nil, job.Errorf(job.ModelUnavailable, "the model stages cannot be measured: %s", ranking.FallbackReason).WithHint("Check the endpoint, and run it again.")
	}
	if order, err = postingsOf(ctx, st, ranking.Results); err == nil {
		read, err = postingsOf(ctx, st, slices.DeleteFunc(slices.Clone(ranking.Results), func(r rank.Result) bool { return r.Model == nil }))
	}
	return order, read, err
}

// learn marks the first rows as a person would, and measures only on the rest: the marked rows and their copies leave both lists.
func (t Trial) learn(ctx context.Context, st *store.Reader, rows []rank.Result, g grades) (*Learning, error) {
	marked := rows[:min(t.Marks, len(rows))]
	rest, taught := maps.Clone(g), map[string]bool{}
	t.Request.Grades = map[int64]job.Grade{}
	for i, row := range marked {
		postings, err := postingsOf(ctx, st, marked[i:i+1])
		if err != nil {
			return nil, err
		}
		for _, id := range postings {
			t.Request.Grades[row.Job.N], taught[id] = max(t.Request.Grades[row.Job.N], g[id]), true
			delete(rest, id)
		}
	}
	learned, err := rank.Deterministic(ctx, st, t.Request)
	if err != nil {
		return nil, err
	}
	var scores [2]float64
	for i, list := range [][]rank.Result{rows, learned.Results} {
		postings, err := postingsOf(ctx, st, list)
		if err != nil {
			return nil, err
		}
		scores[i] = rest.ndcg(slices.DeleteFunc(postings, func(id string) bool { return taught[id] }), FirstPage)
	}
	return &Learning{len(marked), scores[0], scores[1]}, nil
}

func (t Trial) lost(ctx context.Context, st *store.Reader, least job.Grade, ranked, kept []string, cutBy map[string]string) ([]Lost, error) {
	m, err := rank.NewMatcher(ctx, st, t.Request)
	if err != nil {
		return nil, err
	}
	var all []Lost
	for _, judgement := range t.Judgements {
		id := judgement.PostingID
		switch {
		case judgement.Grade < least || slices.Contains(kept, id):
			continue
		case id == "":
			all = append(all, Lost{Gate: "not_in_store", Why: judgement.Problem})
			continue
		}
		j, err := st.JobByN(ctx, judgement.JobN)
		if err != nil {
			return nil, err
		}
		lost := Lost{ID: j.ID, Title: j.Title, Company: j.Company, Gate: cutBy[id], Why: fmt.Sprintf("ranked %d", slices.Index(ranked, id)+1)}
		if drop := m.Judge(j, "").DroppedBy; drop != nil {
			lost.Gate, lost.Why = string(drop.Gate), drop.Why
		} else if lost.Gate == "" {
			lost.Gate, lost.Why = "prefilter", "the index did not offer it"
		}
		all = append(all, lost)
	}
	return all, nil
}

// Mean averages reports, each profile counting alike. Counts are summed.
func Mean(reports []Report) Report {
	mean, n := Report{Profile: "mean"}, float64(len(reports))
	add := func(sum **float64, value *float64) {
		if value != nil && *sum == nil {
			*sum = new(0.0)
		}
		if value != nil {
			**sum += *value / n
		}
	}
	for _, r := range reports {
		mean.Relevant += r.Relevant
		for i, s := range r.Stages {
			if i == len(mean.Stages) {
				mean.Stages = append(mean.Stages, Recall{Stage: s.Stage})
			}
			sum := &mean.Stages[i]
			sum.Kept, sum.Recall, sum.Best = sum.Kept+s.Kept, sum.Recall+s.Recall/n, sum.Best+s.Best/n
		}
		add(&mean.Precision, r.Precision)
		add(&mean.NDCG, r.NDCG)
		if l := r.Learning; l != nil {
			if mean.Learning == nil {
				mean.Learning = &Learning{}
			}
			*mean.Learning = Learning{max(mean.Learning.Marks, l.Marks), mean.Learning.Before + l.Before/n, mean.Learning.After + l.After/n}
		}
	}
	return mean
}
