package rank

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/store"
)

// Deterministic gates and scores the store's jobs. It costs no tokens.
func Deterministic(ctx context.Context, st *store.Reader, request Request) (*Ranking, error) {
	started, m := time.Now(), match.New(request.Profile, request.Knowledge)
	total, err := st.CountGated(ctx, "open OR closed")
	ns := request.Only
	if err == nil && ns == nil {
		ns, err = st.Gated(ctx, m.Query())
	}
	if err != nil {
		return nil, err
	}
	jobs, err := st.Jobs(ctx, ns)
	ranking := &Ranking{ModeUsed: ModeDeterministic, Funnel: Funnel{Total: total}}
	dropped := map[match.Gate]int{match.GateLineOfWork: total - len(jobs)}
	for _, j := range jobs {
		if v := m.Judge(j); v.DroppedBy != nil {
			dropped[v.DroppedBy.Gate]++
		} else {
			ranking.Results = append(ranking.Results, Result{Summary: j.Summary(request.Now), Score: v.Score, Reasons: v.Reasons, Factors: v.Factors, Job: j})
		}
	}
	for _, gate := range match.Gates {
		total -= dropped[gate]
		ranking.Funnel.Gates = append(ranking.Funnel.Gates, GateCount{gate, dropped[gate], total})
	}
	ranking.Funnel.Passed = total
	slices.SortStableFunc(ranking.Results, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) })
	ranking.Results = ranking.Results[:min(request.Top, total)]
	ranking.Stages = []job.Stage{{Name: "score", In: len(jobs), Out: len(ranking.Results), DurationMS: Millis(time.Since(started))}}
	return ranking, err
}

// Explain judges one job as a ranking would.
func Explain(_ context.Context, _ *store.Reader, request Request, j *job.Job) (match.Verdict, error) {
	return match.New(request.Profile, request.Knowledge).Judge(j), nil
}
