package ingest

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

// crowd is the most postings that a new one is compared with for each of its keys, which keeps an import linear.
const crowd = 16

// shelf files postings under their keys and finds a new one's duplicates. It remembers what one transaction has read.
type shelf struct {
	tx *store.Tx
	// used says, for the low end of each widest range that it knows, whether a posting is filed there.
	used    map[int64]bool
	crowded map[[2]int64]bool
	filed   map[int64]filed
	jobs    map[int64]*job.Job
}

type filed struct {
	print *duplicate.Print
	jobN  int64
}

// found is a job that a new posting may belong to.
type found struct {
	jobN    int64
	verdict duplicate.Verdict
	// oneSource says that it has a posting from the new one's source; sibling, one that is surely another vacancy.
	oneSource, sibling bool
}

// newShelf asks at once which of the entries have any neighbour; most have none.
func newShelf(ctx context.Context, tx *store.Tx, entries []*entry) (*shelf, error) {
	s := &shelf{tx: tx, used: map[int64]bool{}, crowded: map[[2]int64]bool{}, filed: map[int64]filed{}, jobs: map[int64]*job.Job{}}
	var lows []int64
	for _, e := range entries {
		for _, key := range e.keys {
			low, _ := key.Range(duplicate.Widths[0])
			lows, s.used[low] = append(lows, low), false
		}
	}
	slices.Sort(lows)
	used, err := tx.UsedKeyRanges(ctx, slices.Compact(lows), 1<<duplicate.Widths[0]-1)
	for _, low := range used {
		s.used[low] = true
	}
	return s, err
}

// put writes a posting, its record and its keys.
func (s *shelf) put(ctx context.Context, e *entry, p store.Posting) error {
	e.describe(&p)
	if err := s.tx.PutPosting(ctx, &p); err != nil {
		return err
	}
	for _, key := range e.keys {
		if err := s.tx.AddPostingKey(ctx, int64(key), p.N); err != nil {
			return err
		}
		low, _ := key.Range(duplicate.Widths[0])
		s.used[low] = true
	}
	s.filed[p.N] = filed{e.print, p.JobN}
	return s.tx.PutRecord(ctx, p.N, e.packed, e.printed)
}

// remove takes a posting's keys out, before put gives it new ones.
func (s *shelf) remove(ctx context.Context, postingN int64) error {
	if err := s.load(ctx, postingN); err != nil {
		return err
	}
	for _, key := range s.filed[postingN].print.Keys() {
		if err := s.tx.DeletePostingKey(ctx, int64(key), postingN); err != nil {
			return err
		}
	}
	return nil
}

// load makes sure that filed holds these postings. One that is gone gets a fingerprint that matches nothing.
func (s *shelf) load(ctx context.Context, ns ...int64) error {
	var missing []int64
	for _, n := range ns {
		if _, known := s.filed[n]; !known {
			missing, s.filed[n] = append(missing, n), filed{print: new(duplicate.Print)}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	prints, err := s.tx.Prints(ctx, missing)
	for _, p := range prints {
		s.filed[p.N] = filed{duplicate.Read(p.Encoded), p.JobN}
	}
	return err
}

func (s *shelf) job(ctx context.Context, n int64) (j *job.Job, err error) {
	if j = s.jobs[n]; j == nil {
		j, err = s.tx.JobByN(ctx, n)
		s.jobs[n] = j
	}
	return j, err
}

// near gives the postings in the widest range around a key that is not crowded, and how often it had to narrow.
func (s *shelf) near(ctx context.Context, key duplicate.Key) (ns []int64, narrowed int, err error) {
	for step, width := range duplicate.Widths {
		low, high := key.Range(width)
		if used, known := s.used[low]; step == 0 && known && !used {
			return nil, 0, nil
		}
		if width > 0 && s.crowded[[2]int64{low, high}] {
			continue
		}
		if ns, err = s.tx.PostingsInKeyRange(ctx, low, high, crowd+1); err != nil || len(ns) <= crowd {
			return ns, step, err
		}
		s.crowded[[2]int64{low, high}] = true
	}
	return ns, len(duplicate.Widths), nil
}

// matches gives the jobs that an entry may belong to, the surest first and then the latest.
func (s *shelf) matches(ctx context.Context, e *entry) ([]found, error) {
	var neighbours []int64
	rivalsUnseen := false
	for _, key := range e.keys {
		ns, narrowed, err := s.near(ctx, key)
		if err != nil {
			return nil, err
		}
		// The first two steps leave out other employers and other cities, which are no rivals.
		neighbours, rivalsUnseen = append(neighbours, ns...), rivalsUnseen || narrowed > 2
	}
	if err := s.load(ctx, neighbours...); err != nil {
		return nil, err
	}
	var jobs []found
	for _, n := range neighbours {
		other := s.filed[n]
		at := slices.IndexFunc(jobs, func(f found) bool { return f.jobN == other.jobN })
		if at < 0 {
			at, jobs = len(jobs), append(jobs, found{jobN: other.jobN})
		}
		f, verdict := &jobs[at], duplicate.Compare(e.print, other.print)
		f.verdict = max(f.verdict, verdict)
		f.oneSource = f.oneSource || other.print.Source == e.print.Source
		f.sibling = f.sibling || verdict == duplicate.Sibling || verdict == duplicate.Revised
	}
	// A posting with no text or no city matches many, and must not be the bridge between two vacancies.
	jobs = slices.DeleteFunc(jobs, func(f found) bool {
		return f.verdict < duplicate.Revised || f.verdict == duplicate.Likely && (f.sibling || rivalsUnseen)
	})
	slices.SortFunc(jobs, func(a, b found) int { return cmp.Or(cmp.Compare(b.verdict, a.verdict), cmp.Compare(b.jobN, a.jobN)) })
	return jobs, nil
}
