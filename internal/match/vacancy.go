package match

import (
	"time"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

const (
	day   = 24 * time.Hour
	month = 30 * day
	// Most vacancies are filled within fresh. From then on a posting loses more each day, up to staleLoss of its score at stale.
	fresh     = 45 * day
	stale     = 180 * day
	staleLoss = 0.08
	// longOpen is the age from which it is worth a mention.
	longOpen = 2 * fresh
	// closingSoon is how near a deadline must be to be worth one.
	closingSoon = 7 * day
	// oftenReposted is the number of reposts from which they are.
	oftenReposted = 2
	// noVacancy puts a talent pool behind an equal job that has a vacancy.
	noVacancy = -5.0
	// hostile makes an attempt to game the ranking cost more than stuffing keywords can gain.
	hostile = -20.0
)

// vacancyPoints lowers a job that may not be real, or may be filled.
func (m *Matcher) vacancyPoints(j *job.Job, n *notes) float64 {
	since := j.Since()
	age := m.setting.Now.Sub(since)
	if most := m.profile.MaxAgeDays; most > 0 && age > time.Duration(most)*day {
		n.drop(GateAge, "posted on %s, more than %d days ago", date(since), most)
	}
	if n.explains() {
		m.describeAge(j, n)
	}
	points := 0.0
	// A posting that names a deadline still to come is open, however old.
	if age > fresh && j.Facts.ClosesAt == "" {
		points = -n.total * staleLoss * min(1, float64(age-fresh)/float64(stale-fresh))
	}
	if j.Facts.TalentPool {
		n.tradeoff("a talent pool: it names no vacancy")
		points += noVacancy
	}
	if sanitize.Hostile(j.Findings) {
		n.tradeoff("its text held an instruction, a command or a request for secrets, which was removed")
		points += hostile
	}
	return points
}

func (m *Matcher) describeAge(j *job.Job, n *notes) {
	now := m.setting.Now
	since := j.Since()
	// Only a source's later word shows that a job stayed open; a file says nothing of the time since it was saved.
	switch age := now.Sub(since); {
	case age <= fresh:
	case age < longOpen:
		n.detail("posted %s (%d days ago)", date(since), age/day)
	case j.LastSeenAt.Sub(j.FirstSeenAt) > day:
		n.tradeoff("open since %s (%d months)", date(since), j.LastSeenAt.Sub(since)/month)
	default:
		n.tradeoff("posted %s (%d months ago)", date(since), age/month)
	}
	if j.Status(now) == job.Unconfirmed {
		n.tradeoff("unconfirmed: last seen listed on %s", date(j.LastSeenAt))
	}
	if j.Reposts >= oftenReposted {
		n.tradeoff("reposted %d times, last on %s", j.Reposts, date(since))
	}
	if j.Status(now) != job.Closed && j.Expired(now.Add(closingSoon)) {
		n.tradeoff("apply by %s", job.LocalDay(j.Facts.ClosesAt))
	}
}
