package ingest

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

// maxCandidates is the most postings that a new one is compared with for each of its keys, which keeps an import linear.
const maxCandidates = 16

// duplicateIndex files postings under their keys and finds a new one's duplicates. It remembers what one transaction has read.
type duplicateIndex struct {
	tx *store.Tx
	// used says, for the low end of each widest range that it knows, whether a posting is filed there.
	used     map[int64]bool
	overfull map[[2]int64]bool
	postings map[int64]indexed
	jobs     map[int64]*job.Job
	// last is the latest lookup, which a new row needs twice.
	last lookup
}

type lookup struct {
	entry        *entry
	neighbours   []int64
	rivalsUnseen bool
}

type indexed struct {
	fingerprint *duplicate.Fingerprint
	id          string
	jobN        int64
}

// candidate is a job that a new posting may belong to.
type candidate struct {
	jobN    int64
	verdict duplicate.Verdict
	// oneSource says that it has a posting from the new one's source; sibling, one that is surely another vacancy.
	oneSource, sibling bool
}

// newDuplicateIndex asks at once which of the entries have any neighbour; most have none.
func newDuplicateIndex(ctx context.Context, tx *store.Tx, entries []*entry) (*duplicateIndex, error) {
	x := &duplicateIndex{tx: tx, used: map[int64]bool{}, overfull: map[[2]int64]bool{}, postings: map[int64]indexed{}, jobs: map[int64]*job.Job{}}
	var lows []int64
	for _, e := range entries {
		for _, key := range e.keys {
			low, _ := key.Range(duplicate.Widths[0])
			lows = append(lows, low)
			x.used[low] = false
		}
	}
	slices.Sort(lows)
	used, err := tx.UsedKeyRanges(ctx, slices.Compact(lows), 1<<duplicate.Widths[0]-1)
	for _, low := range used {
		x.used[low] = true
	}
	return x, err
}

// put writes a posting, its record and its keys.
func (x *duplicateIndex) put(ctx context.Context, e *entry, p store.Posting) error {
	e.describe(&p)
	if err := x.tx.PutPosting(ctx, &p); err != nil {
		return err
	}
	for _, key := range e.keys {
		if err := x.tx.AddPostingKey(ctx, int64(key), p.N); err != nil {
			return err
		}
		low, _ := key.Range(duplicate.Widths[0])
		x.used[low] = true
	}
	x.postings[p.N] = indexed{e.fingerprint, p.ID, p.JobN}
	return x.tx.PutRecord(ctx, p.N, e.packed, e.encodedFingerprint)
}

// remove takes a posting's keys out, before put gives it new ones.
func (x *duplicateIndex) remove(ctx context.Context, postingN int64) error {
	if err := x.load(ctx, postingN); err != nil {
		return err
	}
	for _, key := range x.postings[postingN].fingerprint.Keys() {
		if err := x.tx.DeletePostingKey(ctx, int64(key), postingN); err != nil {
			return err
		}
	}
	return nil
}

// load makes sure that the index holds these postings. One that is gone gets a fingerprint that matches nothing.
func (x *duplicateIndex) load(ctx context.Context, ns ...int64) error {
	var missing []int64
	for _, n := range ns {
		if _, known := x.postings[n]; !known {
			missing = append(missing, n)
			x.postings[n] = indexed{fingerprint: new(duplicate.Fingerprint)}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	fingerprints, err := x.tx.Fingerprints(ctx, missing)
	for _, p := range fingerprints {
		x.postings[p.N] = indexed{duplicate.Read(p.Encoded), p.ID, p.JobN}
	}
	return err
}

func (x *duplicateIndex) job(ctx context.Context, n int64) (j *job.Job, err error) {
	j = x.jobs[n]
	if j == nil {
		j, err = x.tx.JobByN(ctx, n)
		x.jobs[n] = j
	}
	return j, err
}

// near gives the postings in the widest range around a key that is not overfull, and how often it had to narrow.
func (x *duplicateIndex) near(ctx context.Context, key duplicate.Key) (ns []int64, narrowed int, err error) {
	for step, width := range duplicate.Widths {
		low, high := key.Range(width)
		if used, known := x.used[low]; step == 0 && known && !used {
			return nil, 0, nil
		}
		if width > 0 && x.overfull[[2]int64{low, high}] {
			continue
		}
		if ns, err = x.tx.PostingsInKeyRange(ctx, low, high, maxCandidates+1); err != nil || len(ns) <= maxCandidates {
			return ns, step, err
		}
		x.overfull[[2]int64{low, high}] = true
	}
	return ns, len(duplicate.Widths), nil
}

// neighbours gives and loads the postings under an entry's keys. rivalsUnseen says that there were too many to see them all.
func (x *duplicateIndex) neighbours(ctx context.Context, e *entry) (neighbours []int64, rivalsUnseen bool, err error) {
	if x.last.entry == e {
		return x.last.neighbours, x.last.rivalsUnseen, nil
	}
	for _, key := range e.keys {
		ns, narrowed, err := x.near(ctx, key)
		if err != nil {
			return nil, false, err
		}
		neighbours = append(neighbours, ns...)
		// The first two steps leave out other employers and other cities, which are no rivals.
		rivalsUnseen = rivalsUnseen || narrowed > 2
	}
	slices.Sort(neighbours)
	neighbours = slices.Compact(neighbours)
	x.last = lookup{e, neighbours, rivalsUnseen}
	return neighbours, rivalsUnseen, x.load(ctx, neighbours...)
}

// matches gives the jobs that an entry may belong to, the surest first and then the latest.
func (x *duplicateIndex) matches(ctx context.Context, e *entry) ([]candidate, error) {
	neighbours, rivalsUnseen, err := x.neighbours(ctx, e)
	if err != nil {
		return nil, err
	}
	var jobs []candidate
	for _, n := range neighbours {
		other := x.postings[n]
		at := slices.IndexFunc(jobs, func(f candidate) bool { return f.jobN == other.jobN })
		if at < 0 {
			at = len(jobs)
			jobs = append(jobs, candidate{jobN: other.jobN})
		}
		f := &jobs[at]
		verdict := duplicate.Compare(e.fingerprint, other.fingerprint)
		f.verdict = max(f.verdict, verdict)
		f.oneSource = f.oneSource || other.fingerprint.Source == e.fingerprint.Source
		f.sibling = f.sibling || verdict == duplicate.Sibling || verdict == duplicate.Revised
	}
	// A posting with no text or no city matches many, and must not be the bridge between two vacancies.
	jobs = slices.DeleteFunc(jobs, func(f candidate) bool {
		return f.verdict < duplicate.Revised || f.verdict == duplicate.Likely && (f.sibling || rivalsUnseen)
	})
	slices.SortFunc(jobs, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.verdict, a.verdict), cmp.Compare(b.jobN, a.jobN))
	})
	return jobs, nil
}
