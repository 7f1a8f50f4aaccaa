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
	s := &scan{st: st, matcher: m, top: request.Top, dropped: map[match.Gate]int{}}
	s.misses = nearMisses{most: request.NearMisses, gate: request.Gate}
	ranking := &Ranking{ModeUsed: ModeDeterministic, Warnings: m.Warnings()}
	switch {
	case request.Only != nil:
		total = len(request.Only)
		s.misses.copies = total <= request.NearMisses
		ranking.Funnel, err = s.only(ctx, request.Only)
	case total <= exactUpTo || request.Exhaustive:
		ranking.Funnel, err = s.exact(ctx, total)
	default:
		ranking.Funnel, err = s.pruned(ctx, total)
	}
	if err != nil {
		return nil, err
	}
	ranking.Funnel.Candidates = len(s.seen)
	ranking.Prefilter = Prefilter{queries: s.queries, only: request.Only}
	gated := time.Now()
	if err := s.fill(ctx, ranking, request); err != nil {
		return nil, err
	}
	ranking.Stages = []job.Stage{
		{Name: "prefilter", In: total, Out: len(s.seen), DurationMS: Millis(gated.Sub(started) - s.judging)},
		{Name: "gates", In: len(s.seen), Out: s.passed, DurationMS: Millis(s.judging)},
		{Name: "score", In: s.passed, Out: len(ranking.Results), DurationMS: Millis(time.Since(gated))},
	}
	return ranking, nil
}

// fill gives a ranking its rows and its near misses.
func (s *scan) fill(ctx context.Context, ranking *Ranking, request Request) error {
	best, err := s.best(ctx)
	if err != nil {
		return err
	}
	if ranking.Results, err = s.results(ctx, best, request.Now); err != nil {
		return err
	}
	if err := s.foldCopies(ctx, ranking.Results, request.Only); err != nil {
		return err
	}
	ranking.Dropped, err = s.results(ctx, s.misses.best(), request.Now)
	return err
}

// Explain judges one job as a ranking would.
func Explain(ctx context.Context, st *store.Reader, request Request, j *job.Job) (match.Judgement, error) {
	m, err := NewMatcher(ctx, st, request)
	if err != nil {
		return match.Judgement{}, err
	}
	texts, err := Texts(ctx, st, m, []int64{j.N})
	return m.Judge(j, texts[j.N]), err
}

// Rejudge judges rows again for a request that has changed, as by gaining a Similarity, and sorts them anew.
func Rejudge(ctx context.Context, st *store.Reader, request Request, rows []Result) error {
	m, err := NewMatcher(ctx, st, request)
	if err != nil {
		return err
	}
	if err := judgeRows(ctx, st, m, rows); err != nil {
		return err
	}
	slices.SortStableFunc(rows, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	return nil
}

// NewMatcher gives the matcher that a ranking of this store would use.
func NewMatcher(ctx context.Context, st *store.Reader, request Request) (*match.Matcher, error) {
	m, _, err := newMatcher(ctx, st, request)
	return m, err
}

func newMatcher(ctx context.Context, st *store.Reader, request Request) (m *match.Matcher, jobs int, err error) {
	setting := match.Setting{
		Now: request.Now, Knowledge: request.Knowledge, Keeps: request.Keeps, Applied: request.Applied, Shown: request.Shown, Similarity: request.Similarity,
		HideApplications: request.HideApplications, HideDescriptions: request.HideDescriptions,
	}
	if setting.Rarity.Jobs, setting.Rarity.BySkill, err = st.SkillCounts(ctx); err != nil {
		return nil, 0, err
	}
	marked, err := st.Jobs(ctx, slices.Sorted(maps.Keys(request.Grades)))
	for _, j := range marked {
		setting.Marks = append(setting.Marks, match.Mark{Job: j, Grade: request.Grades[j.N]})
	}
	return match.New(request.Profile, setting), setting.Rarity.Jobs, err
}

// Texts loads, by row number, what a matcher needs of some jobs beside their cards.
func Texts(ctx context.Context, st *store.Reader, m *match.Matcher, ns []int64) (map[int64]match.Text, error) {
	requirements, err := st.RequirementsOf(ctx, ns)
	if err != nil {
		return nil, err
	}
	texts := make(map[int64]match.Text, len(ns))
	for _, n := range ns {
		text := match.Text{Requirements: requirements[n]}
		if m.NeedsDescription() {
			if text.Description, err = st.Description(ctx, n); err != nil {
				return nil, err
			}
		}
		texts[n] = text
	}
	return texts, nil
}

// results loads the chosen jobs in full, and has the matcher explain each.
func (s *scan) results(ctx context.Context, chosen []candidate, now time.Time) ([]Result, error) {
	ns := make([]int64, len(chosen))
	for i, c := range chosen {
		ns[i] = c.n
	}
	jobs, err := s.st.Jobs(ctx, ns)
	if err != nil {
		return nil, err
	}
	rows := make([]Result, len(jobs))
	for i, j := range jobs {
		rows[i] = Result{Summary: j.Summary(now), Job: j}
	}
	return rows, judgeRows(ctx, s.st, s.matcher, rows)
}

func judgeRows(ctx context.Context, st *store.Reader, m *match.Matcher, rows []Result) error {
	ns := make([]int64, len(rows))
	for i := range rows {
		ns[i] = rows[i].Job.N
	}
	texts, err := Texts(ctx, st, m, ns)
	if err != nil {
		return err
	}
	for i := range rows {
		row := &rows[i]
		judged := m.Judge(row.Job, texts[row.Job.N])
		row.Score = judged.Score
		row.Verdict = judged.Verdict
		row.Reasons = judged.Reasons
		row.Tradeoffs = judged.Tradeoffs
		row.Factors = judged.Factors
		row.DroppedBy = judged.DroppedBy
		row.Requirements = judged.Requirements
		if grade, labelled := m.Label(row.Job); labelled {
			row.Label = &grade
		}
	}
	return nil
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
				row.Also = append(row.Also, j.ID)
				scores[j.ID] = score
			}
		})
		if err != nil {
			return err
		}
		slices.SortStableFunc(row.Also, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	}
	return nil
}
