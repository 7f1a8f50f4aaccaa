package rank

import (
	"context"
	"slices"

	"jobsift/internal/job"
)

// textsAtOnce bounds the jobs whose requirements are held in memory.
const textsAtOnce = 512

// best gives the top candidates with exact scores, one for each role.
func (s *scan) best(ctx context.Context) ([]candidate, error) {
	slices.SortFunc(s.unsure, better)
	for step := max(s.top, 16); ; step = max(step, min(2*step, textsAtOnce)) {
		rivals := s.takeRivals(step)
		if len(rivals) == 0 {
			return s.leaders, nil
		}
		if err := s.settle(ctx, rivals); err != nil {
			return nil, err
		}
		s.leaders = bestOfEachRole(slices.Concat(s.leaders, rivals), s.top)
	}
}

// takeRivals gives at most so many candidates whose ceilings could make them leaders.
// Leaders only get better, so once one ceiling is too low, all that follow it are dropped.
func (s *scan) takeRivals(most int) (rivals []candidate) {
	leaderOf := make(map[uint64]candidate, len(s.leaders))
	for _, leader := range s.leaders {
		leaderOf[leader.role] = leader
	}
	for len(s.unsure) > 0 && len(rivals) < most {
		c := s.unsure[0]
		if len(s.leaders) == s.top && (s.top == 0 || better(s.leaders[s.top-1], c) < 0) {
			s.unsure = nil
			break
		}
		s.unsure = s.unsure[1:]
		if leader, taken := leaderOf[c.role]; !taken || better(c, leader) < 0 {
			rivals = append(rivals, c)
		}
	}
	return rivals
}

// settle replaces the ceilings of some candidates with their scores.
func (s *scan) settle(ctx context.Context, candidates []candidate) error {
	ns := make([]int64, len(candidates))
	for i, c := range candidates {
		ns[i] = c.n
	}
	texts, err := Texts(ctx, s.st, s.matcher, ns)
	if err != nil {
		return err
	}
	return s.st.CardsAtOnce(ctx, ns, func(i int, j *job.Job) { candidates[i].score, _ = s.matcher.Score(j, texts[j.N]) })
}

// bestOfEachRole sorts candidates, and gives at most so many of them, no two of one role.
func bestOfEachRole(all []candidate, most int) (best []candidate) {
	slices.SortFunc(all, better)
	roles := map[uint64]bool{}
	for _, c := range all {
		if len(best) < most && !roles[c.role] {
			best = append(best, c)
			roles[c.role] = true
		}
	}
	return best
}
