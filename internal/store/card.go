package store

import (
	"context"
	"encoding/binary"
	"math"
	mathbits "math/bits"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// A card holds the fields of a job that gates and scores read, packed so that decoding allocates
// once. Its layout is part of the file format: new fields go at the end, where old cards read as zero.

// cardsPerQuery bounds the memory of a scan.
const cardsPerQuery = 500

// Cards visits the jobs with these row numbers, as far as a score reads them: no link, location text or
// history. The Job is reused between visits, so a visitor copies what it keeps.
func (r *Reader) Cards(ctx context.Context, ns []int64, visit func(*job.Job)) error {
	var card decodedCard
	var rows []gen.JobCard
	visitRows := func() {
		for _, row := range rows {
			card.decode(row.N, string(row.Card))
			visit(&card.Job)
		}
	}
	// One core fetches the next cards while another visits the last.
	for chunk := range slices.Chunk(ns, cardsPerQuery) {
		var next []gen.JobCard
		var fetching errgroup.Group
		fetching.Go(func() (err error) {
			next, err = r.q.Cards(ctx, list(chunk))
			return err
		})
		visitRows()
		if err := fetching.Wait(); err != nil {
			return err
		}
		rows = next
	}
	visitRows()
	return nil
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
		b = appendText(appendText(appendFloat(appendFloat(b, f.Pay.Min), f.Pay.Max), f.Pay.Currency), string(f.Pay.Period))
	}
	b = appendPlaces(b, f.Places)
	b = appendCount(b, len(f.Occupations))
	for _, o := range f.Occupations {
		b = appendFloat(appendText(b, o.Name), o.Weight)
	}
	b = appendCount(b, len(f.Skills))
	for _, s := range f.Skills {
		b = append(appendText(b, s.Name), bits(s.Need == job.Required, s.Need == job.Preferred, s.Declared))
	}
	for _, texts := range [][]string{f.ExcludedCountries, f.Languages, f.Licences} {
		b = appendCount(b, len(texts))
		for _, text := range texts {
			b = appendText(b, text)
		}
	}
	b = appendCount(b, len(j.Findings))
	for _, finding := range j.Findings {
		b = appendText(b, string(finding.Kind))
	}
	return appendPlaces(appendText(b, f.HintedCountry), f.Territory)
}

func appendPlaces(b []byte, places []job.Place) []byte {
	b = appendCount(b, len(places))
	for _, p := range places {
		b = appendText(appendText(appendText(appendText(b, p.City), p.Region), p.Country), p.Area)
		b = append(appendFloat(appendFloat(b, p.Lat), p.Lon), bits(p.Remote))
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

func (c *decodedCard) decode(n int64, card string) {
	r, f := cardReader(card), &c.Facts
	c.N, c.ID, c.FirstSeenAt, c.ClosedAt = n, r.text(), r.time(), r.time()
	c.Title, c.Company, c.RoleKey = r.text(), r.text(), r.text()
	f.Workplace, f.Seniority, f.EmploymentType = job.Workplace(r.text()), job.Level(r.text()), job.EmploymentType(r.text())
	c.PostedAt = r.time()
	flags := r.byte()
	f.YearsMin, f.Sponsorship, f.Pay, f.TalentPool = nil, nil, nil, flags&16 != 0
	if flags&1 != 0 {
		c.years, f.YearsMin = int(r.number()), &c.years
	}
	if flags&2 != 0 {
		c.sponsors, f.Sponsorship = flags&4 != 0, &c.sponsors
	}
	if flags&8 != 0 {
		c.pay, f.Pay = job.Pay{Min: r.float(), Max: r.float(), Currency: r.text(), Period: job.Period(r.text())}, &c.pay
	}
	f.Places, f.Occupations, f.Skills = r.places(f.Places[:0]), f.Occupations[:0], f.Skills[:0]
	for range r.count() {
		f.Occupations = append(f.Occupations, job.Occupation{Name: r.text(), Weight: r.float()})
	}
	for range r.count() {
		name, flags := r.text(), r.byte()
		f.Skills = append(f.Skills, job.Skill{Name: name, Need: [...]job.Need{"", job.Required, job.Preferred, ""}[flags&3], Declared: flags&4 != 0})
	}
	for _, texts := range [...]*[]string{&f.ExcludedCountries, &f.Languages, &f.Licences} {
		*texts = (*texts)[:0]
		for range r.count() {
			*texts = append(*texts, r.text())
		}
	}
	c.Findings = c.Findings[:0]
	for range r.count() {
		c.Findings = append(c.Findings, job.Finding{Kind: job.FindingKind(r.text())})
	}
	f.HintedCountry, f.Territory = r.text(), r.places(f.Territory[:0])
}

func bits(flags ...bool) (b byte) {
	for i, set := range flags {
		b |= byte(flag(set)) << i
	}
	return b
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, text string) []byte { return append(appendCount(b, len(text)), text...) }

// appendFloat is exact, and short for round numbers, whose low bytes are zero.
func appendFloat(b []byte, value float64) []byte {
	return binary.AppendUvarint(b, mathbits.ReverseBytes64(math.Float64bits(value)))
}

func appendTime(b []byte, t time.Time) []byte {
	if t.IsZero() {
		return append(b, 0)
	}
	return binary.AppendUvarint(b, uint64(t.Unix()))
}

// cardReader reads zeros past the end, so a damaged card cannot make it panic.
type cardReader string

func (r *cardReader) byte() byte {
	if len(*r) == 0 {
		return 0
	}
	b := (*r)[0]
	*r = (*r)[1:]
	return b
}

func (r *cardReader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *cardReader) count() int {
	n := r.number()
	return int(min(n, uint64(len(*r))))
}

func (r *cardReader) text() string {
	n := r.count()
	text := (*r)[:n]
	*r = (*r)[n:]
	return string(text)
}

func (r *cardReader) places(into []job.Place) []job.Place {
	for range r.count() {
		into = append(into, job.Place{
			City: r.text(), Region: r.text(), Country: r.text(), Area: r.text(), Lat: r.float(), Lon: r.float(), Remote: r.byte() != 0,
		})
	}
	return into
}

func (r *cardReader) float() float64 {
	return math.Float64frombits(mathbits.ReverseBytes64(r.number()))
}

func (r *cardReader) time() time.Time {
	if seconds := r.number(); seconds != 0 {
		return time.Unix(int64(seconds), 0).UTC()
	}
	return time.Time{}
}
