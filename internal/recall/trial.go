// Package recall ranks for a profile and holds the result against its labels, stage by stage.
package recall

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"jobsift/eval"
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
	report := Report{Profile: t.Name, Relevant: g.Hits(slices.Collect(maps.Keys(g)), least)}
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
		report.Stages = append(report.Stages, Stage{name, len(left), ratio(g.Hits(left, least), report.Relevant), min(1, ratio(len(left), report.Relevant))})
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
		report.Precision, report.NDCG = new(ratio(g.Hits(order[:min(FirstPage, len(order))], int(job.GradeMaybe)), FirstPage)), new(g.NDCG(order, FirstPage))
	}
	report.Warnings = ranking.Warnings
	report.Lost, err = t.lost(ctx, st, least, ranked, kept, cutBy)
	return report, err
}

// grades gives the judgements by posting, and the least grade that counts as relevant.
func (t Trial) grades() (eval.Grades, int) {
	g, least := eval.Grades{}, int(job.GradeMaybe)
	for _, j := range t.Judgements {
		// A posting that the store lacks still counts: no ranking can find it.
		g[j.PostingID+j.Problem], least = int(j.Grade), max(least, int(j.Grade))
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
func (t Trial) learn(ctx context.Context, st *store.Reader, rows []rank.Result, g eval.Grades) (*Learning, error) {
	marked := rows[:min(t.Marks, len(rows))]
	rest, taught := maps.Clone(g), map[string]bool{}
	t.Request.Grades = map[int64]job.Grade{}
	for i, row := range marked {
		postings, err := postingsOf(ctx, st, marked[i:i+1])
		if err != nil {
			return nil, err
		}
		for _, id := range postings {
			t.Request.Grades[row.Job.N], taught[id] = max(t.Request.Grades[row.Job.N], job.Grade(g[id])), true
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
		scores[i] = rest.NDCG(slices.DeleteFunc(postings, func(id string) bool { return taught[id] }), FirstPage)
	}
	return &Learning{len(marked), scores[0], scores[1]}, nil
}

func (t Trial) lost(ctx context.Context, st *store.Reader, least int, ranked, kept []string, cutBy map[string]string) ([]Lost, error) {
	m, err := rank.NewMatcher(ctx, st, t.Request)
	if err != nil {
		return nil, err
	}
	var all []Lost
	for _, judgement := range t.Judgements {
		id := judgement.PostingID
		switch {
		case int(judgement.Grade) < least || slices.Contains(kept, id):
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
