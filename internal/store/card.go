package store

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"jobsift/internal/job"
)

// A card holds the fields of a job that gates and scores read, packed so that decoding allocates
// once. Its layout is part of the file format: new fields go at the end, where old cards read as zero.

// cardsPerQuery bounds the memory of a scan.
const cardsPerQuery = 500

// Cards visits the jobs with these row numbers, as far as a score reads them: no link, location text or
// history. The Job is reused between visits, so a visitor copies what it keeps.
func (r *Reader) Cards(ctx context.Context, ns []int64, visit func(*job.Job)) error {
	return r.visitCards(ctx, ns, 1, func(_ int, j *job.Job) { visit(j) })
}

// CardsAtOnce is Cards on every core, in no order. The visitor gets the job's index in ns.
func (r *Reader) CardsAtOnce(ctx context.Context, ns []int64, visit func(int, *job.Job)) error {
	return r.visitCards(ctx, ns, runtime.GOMAXPROCS(0), visit)
}

func (r *Reader) visitCards(ctx context.Context, ns []int64, cores int, visit func(int, *job.Job)) error {
	const leastShare = 8
	var visiting sync.WaitGroup
	var fault atomic.Value
	defer func() {
		visiting.Wait()
		// A visitor's panic goes on in the caller's goroutine, where the dispatcher can recover from it.
		if cause := fault.Load(); cause != nil {
			panic(cause)
		}
	}()
	for first := 0; first < len(ns); first += cardsPerQuery {
		// The next cards are fetched while the last are visited.
		cards, err := r.packedCards(ctx, ns[first:min(len(ns), first+cardsPerQuery)])
		if err != nil {
			return err
		}
		visiting.Wait()
		share := max(leastShare, (len(cards)+cores-1)/cores)
		for from := 0; from < len(cards); from += share {
			visiting.Go(func() {
				defer func() {
					if cause := recover(); cause != nil {
						fault.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
					}
				}()
				var card decodedCard
				for i := from; i < min(len(cards), from+share); i++ {
					if cards[i] != "" {
						card.decode(ns[first+i], cards[i])
						visit(first+i, &card.Job)
					}
				}
			})
		}
	}
	return nil
}

// packedCards gives "" for a number that names no job.
func (r *Reader) packedCards(ctx context.Context, ns []int64) ([]string, error) {
	return r.remembering().cards.get(ns, func(ns []int64) (map[int64]string, error) {
		rows, err := r.q.Cards(ctx, list(ns))
		cards := make(map[int64]string, len(rows))
		for _, row := range rows {
			cards[row.N] = string(row.Card)
		}
		return cards, err
	}, func(string) int { return 1 })
}

// SkillCounts gives the number of jobs, and how many of them name each skill.
func (r *Reader) SkillCounts(ctx context.Context) (int, map[string]int, error) {
	rows, err := r.q.SkillCounts(ctx)
	counts := make(map[string]int, len(rows))
	for _, row := range rows {
		counts[row.Skill] = int(row.Jobs)
	}
	return counts[""], counts, err
}

// Extent gives the highest row number of a job, and how many jobs are closed.
func (r *Reader) Extent(ctx context.Context) (lastN int64, closed int, err error) {
	if lastN, err = r.q.LastJobN(ctx); err != nil {
		return 0, 0, err
	}
	count, err := r.q.CountClosedJobs(ctx)
	return lastN, int(count), err
}

func cardHead(j *job.Job, room int) []byte {
	return appendTime(appendTime(appendText(make([]byte, 0, 32+room), j.ID), j.FirstSeenAt), j.ClosedAt)
}

func appendCardBody(b []byte, j *job.Job) []byte {
	f := &j.Facts
	for _, text := range []string{j.Title, j.Company, j.RoleKey, string(f.Workplace), string(f.Seniority), string(f.EmploymentType)} {
		b = appendText(b, text)
	}
	b = appendTime(b, j.PostedAt)
	b = append(b, bits(f.YearsMin != nil, f.Sponsorship != nil, f.Sponsorship != nil && *f.Sponsorship, f.Pay != nil, f.TalentPool))
	if f.YearsMin != nil {
		b = appendCount(b, *f.YearsMin)
	}
	if f.Pay != nil {
		b = appendPay(b, *f.Pay)
	}
	b = appendPlaces(b, f.Places)
	b = appendCount(b, len(f.Occupations))
	for _, o := range f.Occupations {
		b = appendText(b, o.Name)
		b = appendFloat(b, o.Weight)
	}
	b = appendCount(b, len(f.Skills))
	for _, s := range f.Skills {
		b = appendText(b, s.Name)
		b = append(b, bits(s.Need == job.Required, s.Need == job.Preferred, s.Declared))
	}
	b = appendTexts(b, f.ExcludedCountries)
	b = appendTexts(b, f.Languages)
	b = appendTexts(b, f.Licences)
	b = appendCount(b, len(j.Findings))
	for _, finding := range j.Findings {
		b = appendText(b, string(finding.Kind))
	}
	b = appendText(b, f.HintedCountry)
	b = appendPlaces(b, f.Territory)
	b = appendTexts(b, f.Shifts)
	b = appendPlaces(b, f.PossiblePlaces)
	b = appendPlaces(b, f.RequiredRegions)
	b = appendPlaces(b, f.ExcludedRegions)
	b = appendText(b, f.ClosesAt)
	b = appendCount(b, len(f.PayBands))
	for _, band := range f.PayBands {
		b = appendPlace(b, band.Place)
		b = appendPay(b, band.Pay)
	}
	return b
}

// decodedCard is a Job with the storage that its pointers and slices reuse.
type decodedCard struct {
	job.Job
	years    int
	sponsors bool
	pay      job.Pay
}

// decode reads the fields in the order of cardHead and appendCardBody.
func (c *decodedCard) decode(n int64, card string) {
	r := cardReader(card)
	f := &c.Facts
	c.N = n
	c.ID = r.text()
	c.FirstSeenAt = r.time()
	c.ClosedAt = r.time()
	c.Title = r.text()
	c.Company = r.text()
	c.RoleKey = r.text()
	f.Workplace = job.Workplace(r.text())
	f.Seniority = job.Level(r.text())
	f.EmploymentType = job.EmploymentType(r.text())
	c.PostedAt = r.time()
	c.decodeOptional(&r)
	f.Places = r.places(f.Places[:0])
	f.Occupations = f.Occupations[:0]
	for range r.count() {
		f.Occupations = append(f.Occupations, job.Occupation{Name: r.text(), Weight: r.float()})
	}
	f.Skills = f.Skills[:0]
	for range r.count() {
		name := r.text()
		flags := r.byte()
		need := [...]job.Need{"", job.Required, job.Preferred, ""}[flags&3]
		f.Skills = append(f.Skills, job.Skill{Name: name, Need: need, Declared: flags&4 != 0})
	}
	f.ExcludedCountries = r.texts(f.ExcludedCountries[:0])
	f.Languages = r.texts(f.Languages[:0])
	f.Licences = r.texts(f.Licences[:0])
	c.Findings = c.Findings[:0]
	for range r.count() {
		c.Findings = append(c.Findings, job.Finding{Kind: job.FindingKind(r.text())})
	}
	f.HintedCountry = r.text()
	f.Territory = r.places(f.Territory[:0])
	f.Shifts = r.texts(f.Shifts[:0])
	f.PossiblePlaces = r.places(f.PossiblePlaces[:0])
	f.RequiredRegions = r.places(f.RequiredRegions[:0])
	f.ExcludedRegions = r.places(f.ExcludedRegions[:0])
	f.ClosesAt = r.text()
	f.PayBands = f.PayBands[:0]
	for range r.count() {
		f.PayBands = append(f.PayBands, job.PayBand{Place: r.place(), Pay: r.pay()})
	}
}

// decodeOptional reads a byte of flags, and the facts that it says are there.
func (c *decodedCard) decodeOptional(r *cardReader) {
	const (
		hasYears = 1 << iota
		hasSponsorship
		sponsors
		hasPay
		talentPool
	)
	f := &c.Facts
	flags := r.byte()
	f.TalentPool = flags&talentPool != 0
	f.YearsMin = nil
	f.Sponsorship = nil
	f.Pay = nil
	if flags&hasYears != 0 {
		c.years = int(r.number())
		f.YearsMin = &c.years
	}
	if flags&hasSponsorship != 0 {
		c.sponsors = flags&sponsors != 0
		f.Sponsorship = &c.sponsors
	}
	if flags&hasPay != 0 {
		c.pay = r.pay()
		f.Pay = &c.pay
	}
}
