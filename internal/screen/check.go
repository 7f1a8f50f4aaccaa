package screen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
)

const (
	// sameWork is the similarity of titles from which a role counts as the job's own.
	sameWork = 0.75
	// enoughWords is the share of a statement's weight that one line must hold to meet it.
	enoughWords = 0.6

	// A skill earns its full weight when the resume shows it in use, and these shares otherwise.
	creditListed  = 0.75
	creditRelated = 0.3

	noteListed = "listed, but not shown in use"
)

// checker holds one job against the resumes of one corpus.
type checker struct {
	brief  *Brief
	corpus *corpus
	now    time.Time
	target *occupation.Target
	title  []term
	// statements has the terms of each requirement that is one.
	statements [][]term
	// near and implied remember answers, as titles and skills recur.
	near    map[string]float64
	implied map[string][]string
}

func newChecker(b *Brief, c *corpus, knowledge *occupation.Knowledge, now time.Time) *checker {
	k := &checker{brief: b, corpus: c, now: now, title: distinct(textTerms(b.Title)), near: map[string]float64{}, implied: map[string][]string{}}
	var skills []string
	for _, r := range b.Requirements {
		var terms []term
		if r.Kind == KindStatement || r.Kind == KindSkill && len(r.Any) == 1 && shownByWords(r.Text) {
			terms = statementTerms(r.Text)
		}
		if r.Kind == KindSkill && r.Need != Avoid {
			skills = append(skills, r.Any...)
		}
		k.statements = append(k.statements, terms)
	}
	k.target = occupation.NewTarget([]string{b.Title}, skills, knowledge)
	return k
}

// shownByWords reports whether a resume may show a skill without the vocabulary noticing: an activity that is told
// as a verb ("negotiated" for Negotiation), or a broad one, such as Sales, that is never picked out of running text.
func shownByWords(name string) bool {
	return slices.ContainsFunc([]string{"tion", "ing", "ment"}, func(ending string) bool { return len(name) > 7 && strings.HasSuffix(name, ending) }) ||
		len(name) > 4 && len(skill.Find("Experience with "+name+" and SQL")) == 1
}

// nearness says how near a held title is to the job's, by the vocabulary or else by their words.
func (k *checker) nearness(t *title) float64 {
	if t.Title == "" {
		return 0
	}
	key := t.Title
	if len(t.Occupations) > 0 {
		key += "\n" + t.Occupations[0].Name
	}
	near, known := k.near[key]
	if !known {
		shared := k.share(k.title, t.Terms)
		near = max(k.target.Similarity(t.Title, t.Occupations), 0.7*shared*shared+0.2*shared*k.share(t.Terms, k.title))
		k.near[key] = near
	}
	return near
}

// share is how much of the weight of some terms a sorted list holds.
func (k *checker) share(wanted, held []term) float64 {
	found, all := 0.0, 0.0
	for _, t := range wanted {
		weight := k.corpus.weight(t)
		if all += weight; slices.Contains(held, t) {
			found += weight
		}
	}
	if found == 0 {
		return 0
	}
	return found / all
}

// lineOfWork gives the nearest title, and its worth: a role counts for more than a headline, and the latest for most.
func (k *checker) lineOfWork(s *sketch) (best *title, worth float64) {
	later := 0
	for i := range s.Titles {
		t, weight := &s.Titles[i], 0.9
		if !t.Headline {
			weight, later = max(0.7, 1-0.1*float64(later)), later+1
		}
		if t.Unpaid {
			weight = 0.6
		}
		if near := weight * k.nearness(t); near > worth {
			best, worth = t, near
		}
	}
	return best, worth
}

func (k *checker) checks(s *sketch) []Check {
	checks := make([]Check, len(k.brief.Requirements))
	for i, r := range k.brief.Requirements {
		c := &checks[i]
		*c = Check{Requirement: r.Text, Need: r.Need, Status: NotShown, line: noLine}
		switch r.Kind {
		case KindRole:
			k.checkRole(c, s)
		case KindYears:
			k.checkYears(c, s, r.Least)
		case KindLevel:
			k.checkLevel(c, s, r.Least)
		case KindDegree:
			checkDegree(c, s, r.Least)
		case KindSkill:
			if k.checkSkill(c, s, r.Any); c.Status == NotShown && c.credit == 0 && k.statements[i] != nil {
				k.checkStatement(c, s, k.statements[i])
			}
		case KindLicence:
			checkClaims(c, s.Licences, r.Any)
		case KindLanguage:
			if checkClaims(c, s.Languages, r.Any); c.Status == NotShown && slices.Contains(r.Any, s.WrittenIn) {
				c.set(Met, 1, noLine, "the resume is written in "+s.WrittenIn)
			}
		default:
			k.checkStatement(c, s, k.statements[i])
		}
	}
	return checks
}

func (c *Check) set(status Status, credit float64, line int, note string) {
	c.Status, c.credit, c.line, c.Note = status, credit, line, note
}

func (k *checker) checkRole(c *Check, s *sketch) {
	for i := range s.Titles {
		t := &s.Titles[i]
		if near := k.nearness(t); near >= sameWork && (c.Status != Met || c.Note != "") {
			if c.set(Met, near, t.Line, ""); t.Headline {
				c.Note = "the resume's own headline"
			}
		} else if c.Status != Met && near >= 0.3 && near > c.credit {
			c.set(NotShown, near, t.Line, "neighbouring work")
		}
	}
}

// checkYears counts the years in the job's field. More than were asked for earn nothing, so that age cannot.
func (k *checker) checkYears(c *Check, s *sketch, least int) {
	var inField []resume.Role
	line, dated := noLine, true
	for i := range s.Titles {
		if t := &s.Titles[i]; !t.Headline {
			if dated = dated && t.From > 0; t.Title == "" || k.brief.Title == "" || k.nearness(t) >= 0.25 {
				if inField = append(inField, t.Role); line == noLine {
					line = t.Line
				}
			}
		}
	}
	all := resume.Paid(s.roles())
	years, total := resume.Years(resume.Paid(inField), k.now), resume.Years(all, k.now)
	switch want := float64(least); {
	case years >= want-0.25:
		c.set(Met, 1, line, fmt.Sprintf("%g years in this field, by the dates", years))
	case len(all) == 0 && s.StatedYears >= least:
		c.set(Met, creditListed, s.StatedLine, "stated, with no dates")
	case len(all) == 0:
	case total < want-0.25 && s.StatedYears >= least:
		c.set(NotShown, 0.6*years/want, s.StatedLine, fmt.Sprintf("stated, but the dates add up to %g years", total))
	case total < want-0.25 && dated:
		c.set(NotMet, 0.6*years/want, s.Titles[len(s.Titles)-1].Line, fmt.Sprintf("%g years in all, by the dates", total))
	default:
		c.set(NotShown, 0.6*years/want, line, fmt.Sprintf("%g years in this field, of %g in all", years, total))
	}
}

func (k *checker) checkLevel(c *Check, s *sketch, least int) {
	roles := s.roles()
	level := resume.Level(roles, k.now)
	if level == "" {
		return
	}
	note := "reads as " + string(level)
	if normalize.TitleLevel(roles[0].Title) == "" && !roles[0].Unpaid {
		note += ", by the years worked"
	}
	switch {
	case level.Step() >= least:
		c.set(Met, 1, roles[0].Line, note)
	case level.Step() == least-1 || level == job.Senior:
		c.set(NotShown, 0.5, roles[0].Line, note)
	default:
		c.set(NotMet, 0, roles[0].Line, note)
	}
}

func checkDegree(c *Check, s *sketch, least int) {
	if s.Degree >= least {
		c.set(Met, 1, s.DegreeLine, "")
	} else if s.Degree > 0 {
		c.set(NotMet, 0.3, s.DegreeLine, "the highest named is: "+resume.Degrees[s.Degree-1])
	}
}

func checkClaims(c *Check, claims []resume.Claim, wanted []string) {
	for _, claim := range claims {
		covers := slices.ContainsFunc(wanted, func(name string) bool { return name == claim.Name || normalize.Covers(claim.Name, name) })
		if covers && claim.Strength > resume.Denied {
			c.set(Met, 1, claim.Line, "")
		} else if covers && c.Status != Met {
			c.set(NotMet, 0, claim.Line, "")
		}
	}
}

func (k *checker) checkSkill(c *Check, s *sketch, wanted []string) {
	isWanted := func(name string) bool { return slices.Contains(wanted, name) }
	denied := 0
	for _, claim := range s.Skills {
		implied, known := k.implied[claim.Name]
		if !known {
			implied = skill.Implied(claim.Name)
			k.implied[claim.Name] = implied
		}
		credit, note := 1.0, ""
		if claim.Strength == resume.Named {
			credit, note = creditListed, noteListed
		}
		switch {
		case claim.Strength == resume.Denied:
			if isWanted(claim.Name) {
				if denied++; denied == len(wanted) && c.Status != Met {
					c.set(NotMet, 0, claim.Line, "")
				}
			}
			continue
		case isWanted(claim.Name):
		case slices.ContainsFunc(implied, isWanted):
			credit, note = 0.95*credit, "through "+claim.Name
		default:
			continue
		}
		if credit > c.credit {
			c.set(Met, credit, claim.Line, note)
			c.focus = claim.Name
		}
	}
	for i := 0; i < len(wanted) && c.Status == NotShown && c.credit == 0; i++ {
		related := skill.Related(wanted[i])
		if at := slices.IndexFunc(s.Skills, func(claim resume.Claim) bool {
			return claim.Strength > resume.Denied && slices.Contains(related, claim.Name)
		}); at >= 0 {
			c.set(NotShown, creditRelated, s.Skills[at].Line, "has the related "+s.Skills[at].Name)
			c.focus = s.Skills[at].Name
		}
	}
}

// checkStatement looks for the one line that holds most of a statement's telling words.
func (k *checker) checkStatement(c *Check, s *sketch, wanted []term) {
	var filter [4]uint64
	for _, t := range wanted {
		filter[t>>6&3] |= 1 << (t & 63)
	}
	best := 0.0
	for i, line := range s.lines {
		shared := 0
		for _, t := range line.terms {
			if filter[t>>6&3]&(1<<(t&63)) != 0 && slices.Contains(wanted, t) {
				shared++
			}
		}
		if shared < min(2, len(wanted)) || shared == 0 || line.denies {
			continue
		}
		share := k.share(wanted, line.terms)
		credit := min(1, share/enoughWords)
		if line.list {
			credit *= creditListed
		}
		switch {
		case share >= enoughWords && (c.Status != Met || credit > best):
			c.set(Met, credit, i, "by its words")
			best = credit
		case c.Status != Met && credit > best && share >= enoughWords*2/3:
			c.set(NotShown, credit*credit, i, "some of its words")
			best = credit
		case c.line == noLine:
			c.credit = max(c.credit, credit*credit)
		}
	}
}
