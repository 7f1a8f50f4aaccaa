package app

import (
	"context"
	"slices"

	"jobsift/eval"
	"jobsift/eval/recall"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
)

// Contender is a ranking to measure: that of a profile in a mode, or one that a run recorded.
type Contender struct {
	ProfileRef
	Mode rank.Mode `json:"mode,omitempty"`
	Run  string    `json:"run,omitempty" jsonschema:"A past run, whose shortlist is measured"`
}

// RecallInput says which ranking to measure against which labels.
type RecallInput struct {
	Contender
	Set           string `json:"set,omitempty" jsonschema:"A folder with qrels.tsv and profiles/NAME.json; the store's labels unless given"`
	Top           int    `json:"top,omitempty" jsonschema:"The last cut-off; 100 unless given, and 10 for what a model reads"`
	Relevant      int    `json:"relevant,omitempty" jsonschema:"The least grade that counts as relevant"`
	PrefilterOnly bool   `json:"prefilter_only,omitempty"`
	Learn         int    `json:"learn,omitempty" jsonschema:"Also measure what labelling this many rows teaches"`
	// Against is another ranking to measure on the same labels; Baseline holds the profiles of an earlier output instead.
	Against  *Contender      `json:"against,omitempty"`
	Baseline []recall.Report `json:"-"`
	// RunFile asks for the ranking as a TREC run.
	RunFile bool `json:"-"`
	recall.Checks
}

// RecallOutput holds each profile's figures and their mean.
type RecallOutput struct {
	RunID    string          `json:"run_id"`
	Profiles []recall.Report `json:"profiles"`
	Mean     recall.Report   `json:"mean"`
	// Recall is the mean recall after the last stage.
	Recall     float64                         `json:"recall"`
	Intervals  map[recall.Figure]eval.Interval `json:"intervals" jsonschema:"The 95% interval of each mean, over the profiles"`
	Comparison []recall.Change                 `json:"comparison,omitempty"`
	Failures   []message.Message               `json:"failures,omitempty" jsonschema:"The checks that were asked for and do not hold"`
	Warnings   []message.Message               `json:"warnings,omitempty"`
	RunFile    string                          `json:"-"`
}

// EvalRecall measures what the ranking keeps and loses.
var EvalRecall = Define(Spec{
	Name: "eval_recall", Title: "Measure the ranking",
	Description: "Measures recall, precision, nDCG, MAP and MRR against labels, and compares two rankings on them.",
}, (*App).evalRecall)

func (a *App) evalRecall(ctx context.Context, in RecallInput) (out RecallOutput, err error) {
	run := a.StartRun(ctx, "eval")
	defer func() { run.Finish(err) }()
	e, err := a.newEvaluation(ctx, in)
	if err != nil {
		return out, err
	}
	if out.Profiles, err = e.measure(ctx, in.Contender); err != nil {
		return out, err
	}
	out.Mean = recall.Mean(out.Profiles)
	out.Recall = *out.Mean.Value(recall.Recall)
	out.Intervals = recall.Intervals(out.Profiles)
	out.RunID = run.ID
	run.Profile = in.ProfileName
	run.Mode = string(in.Mode)
	run.Stages = slices.Concat(stagesOf(out.Mean), e.modelStages)

	if out.Comparison, err = e.compare(ctx, out.Profiles); err != nil {
		return out, err
	}
	out.Warnings = slices.Concat(e.missed, e.warnings)
	if in.Any() {
		// Figures of only some of the labels prove nothing of the rest.
		out.Failures = slices.Concat(e.missed, in.Failures(out.Profiles, out.Comparison))
	}
	if in.RunFile {
		out.RunFile, err = recall.RunFile(ctx, &a.Store.Reader, out.Profiles, e.judgements)
	}
	return out, err
}

// stagesOf gives a report's stages as a run records them. They count postings.
func stagesOf(report recall.Report) []job.Stage {
	var stages []job.Stage
	for i, stage := range report.Stages {
		stages = append(stages, job.Stage{Name: stage.Stage, In: report.Stages[max(i-1, 0)].Kept, Out: stage.Kept})
	}
	return stages
}

// RankExhaustively ranks with no pruning, however large the store: the measure that a pruned ranking must equal.
func (a *App) RankExhaustively(ctx context.Context, profile job.Profile, top int) (*rank.Ranking, error) {
	request, _, err := a.rankRequest(ctx, ProfileRef{Profile: &profile})
	if err != nil {
		return nil, err
	}
	request.Top = top
	request.Exhaustive = true
	return rank.Deterministic(ctx, &a.Store.Reader, request)
}
