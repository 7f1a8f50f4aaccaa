package rank

import (
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// Fates judges each of the latest ExactUpTo jobs, whether or not a ranking would read it.
func Fates(ctx context.Context, st *store.Reader, request Request) ([]store.Fate, error) {
	m, err := NewMatcher(ctx, st, request)
	if err != nil {
		return nil, err
	}
	ns, err := st.LatestJobs(ctx, ExactUpTo)
	if err != nil {
		return nil, err
	}
	slices.Reverse(ns)
	var fates []store.Fate
	var passed []int64
	err = st.Cards(ctx, ns, func(j *job.Job) {
		if drop := m.Drop(j); drop != nil {
			fates = append(fates, store.Fate{JobN: j.N, Gate: string(drop.Gate), Why: drop.Why.String()})
		} else {
			passed = append(passed, j.N)
		}
	})
	if err != nil {
		return nil, err
	}
	for chunk := range slices.Chunk(passed, textsAtOnce) {
		texts, err := Texts(ctx, st, m, chunk)
		if err != nil {
			return nil, err
		}
		err = st.Cards(ctx, chunk, func(j *job.Job) {
			judged := m.Judge(j, texts[j.N])
			fates = append(fates, store.Fate{JobN: j.N, Score: &judged.Score, Verdict: judged.Verdict})
		})
		if err != nil {
			return nil, err
		}
	}
	return fates, nil
}
