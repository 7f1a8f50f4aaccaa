package rank

import (
	"context"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
)

// nearMisses keeps the dropped jobs that came closest: those stopped by the fewest gates, then by score.
type nearMisses struct {
	most int
	// gate, if set, admits only the jobs that it dropped.
	gate  match.Gate
	found []candidate
	// copies keeps every job of a role, where the jobs were named and all have room.
	copies bool
}

func (n *nearMisses) wants(gate match.Gate) bool {
	return n.most > 0 && (n.gate == "" || n.gate == gate)
}

func missOf(m *match.Matcher, j *job.Job) candidate {
	score, gates := m.Miss(j)
	return candidateOf(j, score-100*float64(gates))
}

func (n *nearMisses) best() []candidate {
	if !n.copies {
		return bestOfEachRole(n.found, n.most)
	}
	slices.SortFunc(n.found, better)
	return n.found[:min(n.most, len(n.found))]
}

// missesOutsideIndex looks among the latest jobs for those that the index itself turned away, when their gate is the one asked about.
func (s *scan) missesOutsideIndex(ctx context.Context) error {
	query := map[match.Gate]string{match.GateClosed: match.ClosedJobs, match.GateLineOfWork: match.OpenJobs}[s.misses.gate]
	if query == "" {
		return nil
	}
	ns, err := s.st.LatestGated(ctx, query, math.MaxInt64, ExactUpTo)
	if err != nil {
		return err
	}
	return s.st.Cards(ctx, ns, func(j *job.Job) {
		if _, seen := slices.BinarySearch(s.seen, j.N); !seen {
			if _, gate := s.matcher.Ceiling(j); s.misses.wants(gate) {
				s.misses.found = append(s.misses.found, missOf(s.matcher, j))
			}
		}
	})
}
