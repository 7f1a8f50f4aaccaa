package match

import (
	"time"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

const (
	day = 24 * time.Hour
	// longOpen is twice the time in which most vacancies are filled.
	longOpen = 90 * day
	// oftenReposted is the number of reposts from which they are worth a mention.
	oftenReposted = 2
	// noVacancy puts a talent pool behind an equal job that has a vacancy.
	noVacancy = -5.0
	// hostile makes an attempt to game the ranking cost more than stuffing keywords can gain.
	hostile = -weightSkills
)

// vacancyPoints notes the signs that a job may not be real. Age and reposts cost no points: they are for the person to weigh.
func (m *Matcher) vacancyPoints(j *job.Job, s *sheet) float64 {
	since := j.Since()
	if most := m.profile.MaxAgeDays; most > 0 && m.now.Sub(since) > time.Duration(most)*day {
		s.drop(GateAge, "posted on %s, more than %d days ago", date(since), most)
	}
	if s.explains() {
		// Only a source's later word shows that a job stayed open; a file says nothing of the time since it was saved.
		switch age := m.now.Sub(since); {
		case age < longOpen:
		case j.LastSeenAt.After(j.FirstSeenAt):
			s.tradeoff("open since %s (%d months)", date(since), j.LastSeenAt.Sub(since)/(30*day))
		default:
			s.tradeoff("posted %s (%d months ago)", date(since), age/(30*day))
		}
		if j.Status(m.now) == job.Unconfirmed {
			s.tradeoff("unconfirmed: last seen listed on %s", date(j.LastSeenAt))
		}
		if j.Reposts >= oftenReposted {
			s.tradeoff("reposted %d times, last on %s", j.Reposts, date(since))
		}
	}
	points := 0.0
	if j.Facts.TalentPool {
		s.tradeoff("a talent pool: it names no vacancy")
		points += noVacancy
	}
	if sanitize.Hostile(j.Findings) {
		s.tradeoff("its text held an instruction, a command or a request for secrets, which was removed")
		points += hostile
	}
	return points
}
