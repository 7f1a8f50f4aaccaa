package app

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/recall"
	"jobsift/internal/store"
)

// RecallInput says which labels to measure the ranking against.
type RecallInput struct {
	ProfileRef
	Set           string    `json:"set,omitempty" jsonschema:"A folder with qrels.tsv and profiles/NAME.json; the store's labels unless given"`
	Top           int       `json:"top,omitempty" jsonschema:"The last cut-off; 100 unless given"`
	PrefilterOnly bool      `json:"prefilter_only,omitempty"`
	Learn         int       `json:"learn,omitempty" jsonschema:"Also measure what labelling this many rows teaches"`
	Mode          rank.Mode `json:"mode,omitempty"`
}

// RecallOutput holds each profile's figures and their mean.
type RecallOutput struct {
	Profiles []recall.Report `json:"profiles"`
	Mean     recall.Report   `json:"mean"`
	// Recall is the mean recall after the last stage.
	Recall   float64  `json:"recall"`
	Warnings []string `json:"warnings,omitempty"`
}

// EvalRecall measures what the ranking keeps and loses.
var EvalRecall = Define(Spec{Name: "eval_recall", Title: "Measure the ranking", Description: "Measures recall, precision and nDCG against labels."}, (*App).evalRecall)

func (a *App) evalRecall(ctx context.Context, in RecallInput) (out RecallOutput, err error) {
	_, top, err := Page{Limit: in.Top}.Bounds(ctx, 100)
	if err != nil {
		return out, err
	}
	judgements, skipped, err := a.judgements(ctx, in.Set)
	if err != nil {
		return out, err
	}
	out.Warnings = skipped
	byProfile := map[string][]recall.Judgement{}
	var names []string
	for _, j := range judgements {
		if byProfile[j.Profile] == nil && (in.ProfileName == "" || in.ProfileName == j.Profile) {
			names = append(names, j.Profile)
		}
		byProfile[j.Profile] = append(byProfile[j.Profile], j)
	}
	slices.Sort(names)
	for _, name := range names {
		trial := recall.Trial{Name: name, Judgements: byProfile[name], Top: top, GatesOnly: in.PrefilterOnly, Marks: max(in.Learn, 0)}
		if !slices.ContainsFunc(trial.Judgements, func(j recall.Judgement) bool { return j.Grade > job.GradeNo && j.PostingN > 0 }) {
			out.Warnings = append(out.Warnings, name+" is left out: no job in the store is labelled yes or maybe for it")
			continue
		}
		report, err := a.runTrial(ctx, in, trial)
		if job.HasCode(err, job.NotFound) && len(names) > 1 {
			out.Warnings = append(out.Warnings, name+" is left out: "+err.Error())
			continue
		} else if err != nil {
			return out, err
		}
		out.Profiles = append(out.Profiles, report)
	}
	if len(out.Profiles) == 0 {
		return out, job.Errorf(job.NotFound, "no stored job is labelled yes or maybe for %s", cmp.Or(in.ProfileName, "any known profile")).
			WithHint("Label some with %s, or import the postings that %s grades.",
				message.Do("label_job").With("grade", "yes"), message.Argument("set", ""))
	}
	out.Mean = recall.Mean(out.Profiles)
	out.Recall = out.Mean.Stages[len(out.Mean.Stages)-1].Recall
	return out, nil
}

func (a *App) runTrial(ctx context.Context, in RecallInput, trial recall.Trial) (report recall.Report, err error) {
	ref := ProfileRef{Profile: in.Profile, ProfileName: trial.Name}
	if in.Set != "" && in.Profile == nil {
		path := filepath.Join(in.Set, "profiles", filepath.Base(trial.Name)+".json")
		if _, err := os.Stat(path); err != nil {
			return report, job.Errorf(job.NotFound, "the set has no %s", path).WithHint("Each profile that qrels.tsv names needs such a file.")
		}
		if ref, err = a.ProfileFrom(ctx, path); err != nil {
			return report, err
		}
	}
	if trial.Request, _, err = a.rankRequest(ctx, ref); err != nil {
		return report, err
	}
	if in.Mode == rank.ModeStaged && !in.PrefilterOnly {
		refine, _, err := a.staged(0, recall.FirstPage)
		if err != nil {
			return report, err
		}
		trial.Refine = func(ctx context.Context, request rank.Request, ranking *rank.Ranking) error {
			return refine(ctx, request, ranking, recall.FirstPage)
		}
	}
	trial.Request.Exhaustive = true
	return trial.Run(ctx, &a.Store.Reader)
}

// judgements reads a set's qrels, or with no set the store's labels, where a job's grade holds for each of its postings.
func (a *App) judgements(ctx context.Context, set string) (all []recall.Judgement, skipped []string, err error) {
	if set != "" {
		qrels, err := os.ReadFile(filepath.Join(set, "qrels.tsv"))
		if err != nil {
			return nil, nil, job.Errorf(job.NotFound, "cannot read the set: %w", err).WithHint("A set is a folder with qrels.tsv and profiles/NAME.json.")
		}
		return recall.ReadQrels(ctx, &a.Store.Reader, string(qrels))
	}
	names, err := a.Store.LabelledProfiles(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		grades, err := a.Store.Grades(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		ns := slices.Sorted(maps.Keys(grades))
		postings, err := a.Store.PostingIDs(ctx, ns)
		if err != nil {
			return nil, nil, err
		}
		for _, n := range ns {
			for _, id := range postings[n] {
				all = append(all, recall.Judgement{Profile: name, Grade: grades[n], Document: store.Document{PostingN: n, JobN: n, PostingID: id}})
			}
		}
	}
	return all, nil, nil
}

// RankExhaustively ranks with no pruning, however large the store: the measure that a pruned ranking must equal.
func (a *App) RankExhaustively(ctx context.Context, profile job.Profile, top int) (*rank.Ranking, error) {
	request, _, err := a.rankRequest(ctx, ProfileRef{Profile: &profile})
	if err != nil {
		return nil, err
	}
	request.Top, request.Exhaustive = top, true
	return rank.Deterministic(ctx, &a.Store.Reader, request)
}
