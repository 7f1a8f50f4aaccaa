package rank

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/store"
)

// scan finds the best jobs while reading as little as it can: the index picks the cards, a card gives
// a ceiling on the score, and requirements are read only where the ceiling could make the shortlist.
type scan struct {
	st      *store.Reader
	matcher *match.Matcher
	top     int

	// queries are those that the index was asked.
	queries []string
	// seen holds, in ascending order, the row numbers of the jobs whose cards were read.
	seen []int64
	// passed counts the jobs that passed the gates. unsure holds those that have only a ceiling, and leaders the best of the rest.
	passed          int
	unsure, leaders []candidate
	dropped         map[match.Gate]int
	misses          nearMisses
	judging         time.Duration
}

// candidate is a job that passed the gates. Its score is a ceiling until it is settled.
type candidate struct {
	n     int64
	role  uint64
	score float64
	since int64
	id    [12]byte
}

var roleSeed = maphash.MakeSeed()

func candidateOf(j *job.Job, score float64) candidate {
	c := candidate{n: j.N, role: maphash.String(roleSeed, cmp.Or(j.RoleKey, j.ID)), score: score, since: j.Since().Unix()}
	copy(c.id[:], j.ID)
	return c
}

// better orders by score, then the newer job, then the id, so that the order of import never matters.
func better(a, b candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(b.since, a.since), slices.Compare(a.id[:], b.id[:]))
}

// judge gates the jobs among ns, which ascend, that have not been seen.
func (s *scan) judge(ctx context.Context, ns []int64) error {
	started := time.Now()
	ns = slices.DeleteFunc(ns, func(n int64) bool {
		_, seen := slices.BinarySearch(s.seen, n)
		return seen
	})
	s.seen = append(s.seen, ns...)
	slices.Sort(s.seen)
	type judged struct {
		candidate
		gate match.Gate
	}
	all := make([]judged, len(ns))
	err := s.st.CardsAtOnce(ctx, ns, func(i int, j *job.Job) {
		score, gate := s.matcher.Ceiling(j)
		switch {
		case gate == "":
			all[i].candidate = candidateOf(j, score)
		case s.misses.wants(gate):
			all[i].candidate = missOf(s.matcher, j)
		}
		all[i].gate = gate
	})
	for _, j := range all {
		if j.gate != "" {
			s.dropped[j.gate]++
		}
		switch {
		case j.n == 0:
		case j.gate == "":
			s.passed++
			s.unsure = append(s.unsure, j.candidate)
		default:
			s.misses.found = append(s.misses.found, j.candidate)
		}
	}
	s.judging += time.Since(started)
	return err
}

func (s *scan) judgeQuery(ctx context.Context, query string) error {
	s.queries = append(s.queries, query)
	ns, err := s.st.Gated(ctx, query)
	if err != nil {
		return err
	}
	return s.judge(ctx, ns)
}

// only judges the given jobs, and no others.
func (s *scan) only(ctx context.Context, ns []int64) (Funnel, error) {
	ns = slices.Compact(slices.Sorted(slices.Values(ns)))
	err := s.judge(ctx, ns)
	return funnelOf(len(s.seen), s.dropped), err
}

// exact judges every job that the index puts in the person's line of work.
func (s *scan) exact(ctx context.Context, total int) (Funnel, error) {
	for _, band := range s.matcher.Bands(false) {
		if err := s.judgeQuery(ctx, band.Query); err != nil {
			return Funnel{}, err
		}
	}
	_, closed, err := s.st.Extent(ctx)
	if err != nil {
		return Funnel{}, err
	}
	s.dropped[match.GateClosed] = closed
	s.dropped[match.GateLineOfWork] += total - closed - len(s.seen)
	return funnelOf(total, s.dropped), s.missesOutsideIndex(ctx)
}

// rounding allows for a ceiling and a score that are the same sum in another order.
const rounding = 1e-9

// pruned judges band after band, until no job in the next could displace one on the shortlist.
func (s *scan) pruned(ctx context.Context, total int) (Funnel, error) {
	// A near miss is most often in another place or at another level, so the search for them cannot skip those.
	for _, band := range s.matcher.ByAge(s.matcher.Bands(s.misses.most == 0)) {
		best, err := s.best(ctx)
		if err != nil {
			return Funnel{}, err
		}
		if len(best) > 0 && len(best) == s.top && best[s.top-1].score > band.Ceiling+rounding {
			break
		}
		if err := s.judgeQuery(ctx, band.Query); err != nil {
			return Funnel{}, err
		}
	}
	funnel, err := s.estimate(ctx, total)
	if err == nil {
		err = s.missesOutsideIndex(ctx)
	}
	return funnel, err
}
