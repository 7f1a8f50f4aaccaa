package rank

import (
	"context"
	"math/rand/v2"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
)

// sampleSize gives an estimated share a standard error of at most 1.6 points in a hundred.
const sampleSize = 1000

func funnelOf(total int, dropped map[match.Gate]int) Funnel {
	funnel := Funnel{Total: total, Passed: total}
	for _, gate := range match.Gates {
		funnel.Passed -= dropped[gate]
		funnel.Gates = append(funnel.Gates, GateCount{gate, dropped[gate], funnel.Passed})
	}
	return funnel
}

// sample picks jobs evenly across the store, the same ones every time.
func (s *scan) sample(ctx context.Context) (ns []int64, closed int, err error) {
	lastN, closed, err := s.st.Extent(ctx)
	stride := max(1, lastN/sampleSize)
	random := rand.New(rand.NewPCG(1, 1))
	for n := int64(1); n <= lastN; n += stride {
		ns = append(ns, n+random.Int64N(stride))
	}
	return ns, closed, err
}

// estimate adds to the counts of the jobs that were judged an estimate, from a sample, of those that were not.
func (s *scan) estimate(ctx context.Context, total int) (Funnel, error) {
	ns, closed, err := s.sample(ctx)
	if err != nil {
		return Funnel{}, err
	}
	sampled, size := map[match.Gate]int{}, 0
	err = s.st.Cards(ctx, ns, func(j *job.Job) {
		if _, seen := slices.BinarySearch(s.seen, j.N); !seen && j.ClosedAt.IsZero() {
			_, gate := s.matcher.Ceiling(j)
			sampled[gate]++
			size++
		}
	})
	unread := total - closed - len(s.seen)
	left := unread
	for gate, count := range sampled {
		share := unread * count / size
		s.dropped[gate] += share
		left -= share
	}
	s.dropped[match.GateLineOfWork] += left
	s.dropped[match.GateClosed] = closed
	funnel := funnelOf(total, s.dropped)
	funnel.Estimated = unread > 0
	return funnel, err
}
