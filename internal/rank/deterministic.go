package rank

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/store"
)

// ExactUpTo is the size of store up to which every job in the person's line of work is judged, and the
// funnel is exact. Above it, jobs that cannot reach the shortlist are never read, and the funnel is estimated.
const ExactUpTo = 20_000

// Deterministic gates and scores the store's jobs. It costs no tokens.
func Deterministic(ctx context.Context, st *store.Reader, request Request) (*Ranking, error) {
	return deterministic(ctx, st, request, ExactUpTo)
}

func deterministic(ctx context.Context, st *store.Reader, request Request, exactUpTo int) (*Ranking, error) {
	started := time.Now()
	m, total, err := newMatcher(ctx, st, request)
	if err != nil {
		return nil, err
	}
	s := &scan{st: st, matcher: m, top: request.Top, dropped: map[match.Gate]int{}, misses: nearMisses{most: request.NearMisses, gate: request.Gate}}
	ranking := &Ranking{ModeUsed: ModeDeterministic, Warnings: m.Warnings()}
	switch {
	case request.Only != nil:
		total, s.misses.copies = len(request.Only), len(request.Only) <= request.NearMisses
		ranking.Funnel, err = s.only(ctx, request.Only)
	case total <= exactUpTo || request.Exhaustive:
		ranking.Funnel, err = s.exact(ctx, total)
	default:
		ranking.Funnel, err = s.pruned(ctx, total)
	}
	if err != nil {
		return nil, err
	}
	gated := time.Now()
	best, err := s.best(ctx)
	if err == nil {
		ranking.Results, err = s.results(ctx, best, request)
	}
	if err == nil {
		err = s.foldCopies(ctx, ranking.Results, request.Only)
	}
	if err == nil {
		ranking.Dropped, err = s.results(ctx, s.misses.best(), request)
	}
	ranking.Stages = []job.Stage{
		{Name: "prefilter", In: total, Out: len(s.seen), DurationMS: Millis(gated.Sub(started) - s.judging)},
		{Name: "gates", In: len(s.seen), Out: len(s.passed), DurationMS: Millis(s.judging)},
		{Name: "score", In: len(s.passed), Out: len(ranking.Results), DurationMS: Millis(time.Since(gated))},
	}
	return ranking, err
}

// Explain judges one job as a ranking would.
func Explain(ctx context.Context, st *store.Reader, request Request, j *job.Job) (match.Verdict, error) {
	m, err := NewMatcher(ctx, st, request)
	if err != nil {
		return match.Verdict{}, err
	}
	description, err := st.Description(ctx, j.N)
	return m.Judge(j, description), err
}

// NewMatcher gives the matcher that a ranking of this store would use.
func NewMatcher(ctx context.Context, st *store.Reader, request Request) (*match.Matcher, error) {
	m, _, err := newMatcher(ctx, st, request)
	return m, err
}

func newMatcher(ctx context.Context, st *store.Reader, request Request) (m *match.Matcher, jobs int, err error) {
	setting := match.Setting{Now: request.Now, Knowledge: request.Knowledge}
	if setting.Rarity.Jobs, setting.Rarity.BySkill, err = st.SkillCounts(ctx); err != nil {
		return nil, 0, err
	}
	marked, err := st.Jobs(ctx, slices.Sorted(maps.Keys(request.Grades)))
	for _, j := range marked {
		setting.Marks = append(setting.Marks, match.Mark{Job: j, Grade: request.Grades[j.N]})
	}
	return match.New(request.Profile, setting), setting.Rarity.Jobs, err
}

// results loads the chosen jobs in full, and has the scoring function explain each.
func (s *scan) results(ctx context.Context, chosen []candidate, request Request) ([]Result, error) {
	ns := make([]int64, len(chosen))
	for i, c := range chosen {
		ns[i] = c.n
	}
	jobs, err := s.st.Jobs(ctx, ns)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(jobs))
	for i, j := range jobs {
		description, err := s.description(ctx, j.N)
		if err != nil {
			return nil, err
		}
		v := s.matcher.Judge(j, description)
		results[i] = Result{
			Summary: j.Summary(request.Now), Score: v.Score, Reasons: v.Reasons, Tradeoffs: v.Tradeoffs, Factors: v.Factors, DroppedBy: v.DroppedBy, Job: j,
		}
		if grade, labelled := request.Grades[j.N]; labelled {
			results[i].Label = &grade
		}
	}
	return results, nil
}

// foldCopies lists on each row the employer's other copies of the role that pass the gates, best first.
func (s *scan) foldCopies(ctx context.Context, results []Result, only []int64) error {
	allowed := map[int64]bool{}
	for _, n := range only {
		allowed[n] = true
	}
	for i := range results {
		row := &results[i]
		if row.Job.RoleKey == "" {
			continue
		}
		ns, err := s.st.RoleCopies(ctx, row.Job.RoleKey)
		if err != nil {
			return err
		}
		ns = slices.DeleteFunc(ns, func(n int64) bool { return n == row.Job.N || only != nil && !allowed[n] })
		scores := map[string]float64{}
		err = s.st.Cards(ctx, ns, func(j *job.Job) {
			if score, gate := s.matcher.Ceiling(j); gate == "" {
				row.Also, scores[j.ID] = append(row.Also, j.ID), score
			}
		})
		if err != nil {
			return err
		}
		slices.SortStableFunc(row.Also, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	}
	return nil
}
