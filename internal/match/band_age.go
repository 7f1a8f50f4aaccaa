package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
)

// undated marks a job whose age the index cannot tell, or that names a deadline and so does not go stale.
const undated = "d_none"

// dateToken gives the month in which a job was posted, as d_YYMM. A job is never younger than its token says.
func dateToken(j *job.Job) string {
	if century := j.PostedAt.UTC().Year() / 100; century != 20 || j.Facts.ClosesAt != "" {
		return undated
	}
	return monthToken(j.PostedAt)
}

func monthToken(t time.Time) string { return "d_" + t.UTC().Format("0601") }

// ByAge divides each band into the jobs that may be recent, and the stale ones, whose ceiling is lower.
func (m *Matcher) ByAge(bands []Band) []Band {
	now := m.setting.Now.UTC()
	if len(bands) == 0 || now.Add(-stale).Year()/100 != 20 {
		return bands
	}
	tokens := []string{undated}
	for at := now.Add(-stale); at.Year() <= now.Year(); at = at.Add(day) {
		tokens = append(tokens, monthToken(at))
	}
	recent := anyOf(tokens)
	divided := []Band{{laterYears(now), bands[0].Ceiling}}
	for _, band := range bands {
		loss := staleLoss * (band.Ceiling - m.gain())
		divided = append(divided, Band{AllOf(band.Query, recent), band.Ceiling}, Band{band.Query, band.Ceiling - loss})
	}
	slices.SortStableFunc(divided, func(a, b Band) int { return cmp.Compare(b.Ceiling, a.Ceiling) })
	return divided
}

// laterYears finds the jobs that are dated in a year still to come, by a source's mistake or under a clock that is behind.
func laterYears(now time.Time) string {
	var prefixes []string
	for year := now.Year()%100 + 1; year%10 != 0; year++ {
		prefixes = append(prefixes, fmt.Sprintf("d_%02d*", year))
	}
	for decade := now.Year()%100/10 + 1; decade < 10; decade++ {
		prefixes = append(prefixes, fmt.Sprintf("d_%d*", decade))
	}
	return cmp.Or(strings.Join(prefixes, " OR "), undated)
}
