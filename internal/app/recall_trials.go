package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"jobsift/eval/recall"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/words"
)

// evaluation is one call of EvalRecall: its labels, and what it could not measure.
type evaluation struct {
	app        *App
	in         RecallInput
	top        int
	judgements []recall.Judgement
	// shortlists holds the job ids of the past runs that take part, and rows the length of the shortest.
	shortlists map[string][]string
	rows       int

	// missed tells of labels that are in no figure.
	missed, warnings []message.Message
	modelStages      []job.Stage
}

func (a *App) newEvaluation(ctx context.Context, in RecallInput) (e *evaluation, err error) {
	e = &evaluation{app: a, in: in, shortlists: map[string][]string{}}
	if _, e.top, err = (Page{Limit: in.Top}).Bounds(ctx, 100); err != nil {
		return nil, err
	}
	if in.Relevant < 0 {
		return nil, job.Errorf(job.InvalidArgument, "the least relevant grade cannot be %d", in.Relevant).WithHint("Give 1 or more.")
	}
	if err := e.loadRun(ctx, in.Run); err != nil {
		return nil, err
	}
	if in.Against != nil {
		if err := e.loadRun(ctx, in.Against.Run); err != nil {
			return nil, err
		}
	}
	if err := e.loadJudgements(ctx); err != nil {
		return nil, err
	}
	if only := e.in.ProfileName; only != "" {
		e.judgements = slices.DeleteFunc(e.judgements, func(j recall.Judgement) bool { return j.Profile != only })
	}
	if !slices.ContainsFunc(e.judgements, func(j recall.Judgement) bool { return j.Grade > 0 && j.PostingID != "" }) {
		return nil, job.Errorf(job.NotFound, "no stored job is labelled yes or maybe for %s", cmp.Or(e.in.ProfileName, "any known profile")).
			WithHint("Label some with %s, or import the postings that %s grades.",
				message.Do("label_job").With("grade", "yes"), message.Argument("set", ""))
	}
	return e, nil
}

// loadRun reads a past run's shortlist. Unless a profile is named, the labels are those of the run's.
func (e *evaluation) loadRun(ctx context.Context, id string) error {
	if id == "" {
		return nil
	}
	run, err := e.app.recordedRun(ctx, id)
	if err != nil {
		return err
	}
	shortlist := run.JobIDs()
	if len(shortlist) == 0 {
		return job.Errorf(job.NotFound, "no run with a shortlist has the id %q", words.Clip(id, 60)).
			WithHint("Find a ranking's id with %s.", message.Do("list_runs"))
	}
	e.shortlists[id] = shortlist
	e.rows = min(len(shortlist), cmp.Or(e.rows, len(shortlist)))
	e.in.ProfileName = cmp.Or(e.in.ProfileName, run.Run.Profile, job.DefaultProfile)
	e.warnings = append(e.warnings, message.New("run %s may have learnt from the labels that it is measured on", id))
	return nil
}

func (e *evaluation) loadJudgements(ctx context.Context) error {
	st := &e.app.Store.Reader
	if e.in.Set != "" {
		qrels, err := os.ReadFile(filepath.Join(e.in.Set, "qrels.tsv"))
		if err != nil {
			return job.Errorf(job.NotFound, "cannot read the set: %w", err).WithHint("A set is a folder with qrels.tsv and profiles/NAME.json.")
		}
		e.judgements, e.missed, err = recall.ReadQrels(ctx, st, string(qrels))
		return err
	}
	names, err := st.LabelledProfiles(ctx)
	if err != nil {
		return err
	}
	for _, name := range names {
		judgements, err := recall.StoredJudgements(ctx, st, name)
		if err != nil {
			return err
		}
		e.judgements = append(e.judgements, judgements...)
	}
	return nil
}

// trials gives one for each profile that has a good job among its labels, by name.
func (e *evaluation) trials() []recall.Trial {
	byProfile := map[string][]recall.Judgement{}
	var names []string
	for _, j := range e.judgements {
		byProfile[j.Profile] = append(byProfile[j.Profile], j)
		if j.Grade > 0 && !slices.Contains(names, j.Profile) {
			names = append(names, j.Profile)
		}
	}
	slices.Sort(names)
	trials := make([]recall.Trial, len(names))
	for i, name := range names {
		trials[i] = recall.Trial{
			Name: name, Judgements: byProfile[name], Relevant: e.in.Relevant,
			Top: e.top, GatesOnly: e.in.PrefilterOnly, Rows: e.rows, Marks: max(e.in.Learn, 0),
		}
	}
	return trials
}

// measure gives a contender's report for each profile. A profile that cannot be found is left out, unless all are.
func (e *evaluation) measure(ctx context.Context, c Contender) (reports []recall.Report, err error) {
	var notFound error
	for _, trial := range e.trials() {
		report, err := e.run(ctx, c, trial)
		switch {
		case job.HasCode(err, job.NotFound):
			notFound = err
			e.missed = append(e.missed, message.New("%s is left out: %s", trial.Name, err))
		case err != nil:
			return nil, err
		default:
			reports = append(reports, report)
		}
	}
	if len(reports) == 0 {
		return nil, notFound
	}
	return reports, nil
}

func (e *evaluation) run(ctx context.Context, c Contender, trial recall.Trial) (report recall.Report, err error) {
	st := &e.app.Store.Reader
	if c.Run != "" {
		return trial.RunPast(ctx, st, e.shortlists[c.Run])
	}
	ref, err := e.profileOf(ctx, c, trial.Name)
	if err != nil {
		return report, err
	}
	if trial.Request, _, err = e.app.rankRequest(ctx, ref); err != nil {
		return report, err
	}
	if c.Mode == rank.ModeStaged && !e.in.PrefilterOnly {
		wanted := cmp.Or(e.in.Top, recall.FirstPage)
		refine, _, err := e.app.staged(0, wanted)
		if err != nil {
			return report, err
		}
		trial.Refine = func(ctx context.Context, request rank.Request, ranking *rank.Ranking) error {
			before := len(ranking.Stages)
			err := refine(ctx, request, ranking, wanted)
			e.modelStages = append(e.modelStages, ranking.Stages[before:]...)
			return err
		}
	}
	return trial.Run(ctx, st)
}

// profileOf is the profile that ranks for the labels of a name: the contender's own, else the set's or the store's of that name.
func (e *evaluation) profileOf(ctx context.Context, c Contender, name string) (ProfileRef, error) {
	if c.Profile != nil || c.ProfileName != "" && c.ProfileName != name {
		return c.ProfileRef, nil
	}
	if e.in.Set == "" {
		return ProfileRef{ProfileName: name}, nil
	}
	path := filepath.Join(e.in.Set, "profiles", filepath.Base(name)+".json")
	if _, err := os.Stat(path); err != nil {
		return ProfileRef{}, job.Errorf(job.NotFound, "the set has no %s", path).WithHint("Each profile that qrels.tsv names needs such a file.")
	}
	ref, err := e.app.ProfileFrom(ctx, path)
	ref.whole = true
	return ref, err
}

// compare holds the reports against the other side, if one was asked for.
func (e *evaluation) compare(ctx context.Context, reports []recall.Report) (changes []recall.Change, err error) {
	before := e.in.Baseline
	if e.in.Against != nil {
		other := *e.in.Against
		// The other side differs only in what it names.
		other.Mode = cmp.Or(other.Mode, e.in.Mode)
		if other.ProfileRef == (ProfileRef{}) {
			other.ProfileRef = e.in.ProfileRef
		}
		if before, err = e.measure(ctx, other); err != nil {
			return nil, err
		}
	}
	if before == nil {
		return nil, nil
	}
	return recall.Compare(before, reports)
}
