package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

const mostJuniorYears = 2

// TitleLevel is the level that a job title states, if any.
func TitleLevel(title string) job.Level { return scanFor(levelWords, language.Any, title).level() }

func (r *reading) readSeniority() {
	var claims []claim
	if level := r.title.level(); level != "" {
		claims = append(claims, claim{value: string(level), origin: job.Declared, quote: r.Title})
	}
	field := r.line("seniority", r.record.Seniority)
	if level := scan(spaced(field)).grade(); level != "" {
		c := claim{value: string(level), origin: job.Declared, quote: field}
		// "Entry level" is some boards' default.
		if years := r.Facts.YearsMin; level == job.Junior && years != nil && *years > mostJuniorYears {
			r.overrule("seniority", c)
		} else {
			claims = append(claims, c)
		}
	}
	if len(claims) == 0 && scan(spaced(r.employment)).level() == job.Intern {
		claims = append(claims, claim{value: string(job.Intern), origin: job.Declared, quote: r.employment})
	}
	for s, h := range r.body.hits("entry") {
		if !s.denied(h.To, 6) {
			claims = append(claims, s.claims(h, string(job.Junior), 0))
		}
	}
	r.Facts.Seniority = job.Level(r.settle("seniority", claims, 1))
}

// level reads a title. Levels that qualify each other give the highest ("Senior Staff"), a range the lowest ("Senior/Staff").
func (t text) level() job.Level {
	var level job.Level
	for i := range t {
		s := &t[i]
		var last language.Hit
		boss, serves := s.First("serves", 0, len(s.Tokens))
		for h := range s.All("level") {
			// In "Secretary to the Managing Director (Intern)" only the last is the job's own level.
			next := job.Level(h.Value)
			high := next.Leads() || next.Step() >= job.Senior.Step() && h.To < len(s.Tokens)
			if serves && h.From >= boss.To && h.From < s.clauseEnd(boss.To) && high {
				continue
			}
			if next == job.Senior && s.Gap(h.From) == "(" && s.Gap(h.To) == ")" && h.From == 0 {
				// "(Senior) Buyer" is open to those who are not yet.
				next = job.Mid
			}
			switch {
			case last.To > 0 && isInternOrGraduate(level, next) && (s.offersChoice(last, h) || s.Within("and", last.To, h.From)):
				level = job.Junior
			case level == job.Intern:
			case level == "" || next == job.Intern:
				level = next
			case last.To > 0 && s.offersChoice(last, h):
				level = slices.MinFunc([]job.Level{level, next}, byHeight)
			default:
				level = slices.MaxFunc([]job.Level{level, next}, byHeight)
			}
			last = h
		}
	}
	return level
}

// isInternOrGraduate is true of "Intern & New Grad", a posting that takes both.
func isInternOrGraduate(a, b job.Level) bool {
	return a == job.Intern && b == job.Junior || a == job.Junior && b == job.Intern
}

func byHeight(a, b job.Level) int { return slices.Index(job.Levels, a) - slices.Index(job.Levels, b) }

// offersChoice reports whether two levels of a title are alternatives.
func (s *sentence) offersChoice(a, b language.Hit) bool {
	if b.From < a.To {
		return false
	}
	if a.To == b.From && (s.Gap(b.From) == "-" || s.Gap(b.From) == ",") {
		return !job.Level(b.Value).Leads()
	}
	return strings.Contains(s.Gap(b.From), "/") || s.Within("level-joint", max(a.To, b.From-1), b.From)
}

// grade reads a board's own word for a level; of several, the lowest.
func (t text) grade() job.Level {
	var levels []job.Level
	for _, h := range t.hits("grade") {
		if h.Value == "none" {
			return ""
		}
		levels = append(levels, job.Level(h.Value))
	}
	for _, h := range t.hits("level") {
		levels = append(levels, job.Level(h.Value))
	}
	if len(levels) == 0 {
		return ""
	}
	return slices.MinFunc(levels, byHeight)
}

func (r *reading) readTalentPool() {
	var claims []claim
	for range r.title.hits("pool-title") {
		claims = append(claims, claim{value: "true", origin: job.Declared, quote: r.Title})
	}
	for range scan(r.employment).hits("pool-title") {
		claims = append(claims, claim{value: "true", origin: job.Declared, quote: r.employment})
	}
	for s, h := range r.body.hits("pool") {
		claims = append(claims, s.claims(h, "true", 0))
	}
	r.Facts.TalentPool = r.settle("talent_pool", claims, 0) != ""
}
