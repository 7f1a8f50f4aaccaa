package skill

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

const (
	// maxSkills keeps a posting that lists every skill from matching every profile.
	maxSkills = 40
	// maxDeclared and maxEntry bound what is read of a source's own list.
	maxDeclared = 100
	maxEntry    = 1000
)

// wishes holds the words that say how much a sentence wants something.
var wishes = language.NewTopic("common", "facts/wishes")

// OfOutline gives a posting's skills, each once, with how much the description wants it.
// Those of the title and the source's own list come first, then required, preferred and merely named ones.
func OfOutline(title string, declared []string, description document.Outline) []job.Skill {
	found := mentionsIn(title, language.Any, inTitle)
	for i := range found {
		found[i].need = job.Required
	}
	for _, entry := range declared[:min(len(declared), maxDeclared)] {
		found = append(found, mentionsIn(words.Clip(entry, maxEntry), language.Any, inList)...)
	}
	for i := range found {
		found[i].declared = true
	}
	var skills []job.Skill
	for _, m := range settle(append(found, described(description)...)) {
		at := slices.IndexFunc(skills, func(known job.Skill) bool { return known.Name == m.skill.name })
		switch {
		case at < 0:
			skills = append(skills, job.Skill{Name: m.skill.name, Need: m.need, Declared: m.declared})
		case m.need == job.Required || skills[at].Need == "":
			skills[at].Need = m.need
		}
	}
	slices.SortStableFunc(skills, func(a, b job.Skill) int { return cmp.Compare(weight(b), weight(a)) })
	return skills[:min(len(skills), maxSkills)]
}

func weight(s job.Skill) int {
	switch {
	case s.Declared:
		return 3
	case s.Need == job.Required:
		return 2
	case s.Need == job.Preferred:
		return 1
	}
	return 0
}

// described gives the mentions in a description, but for those in its boilerplate and those of the employer's own name.
func described(description document.Outline) []mention {
	r := newReader(description.Language)
	defer readers.Put(r)
	var found, inBoilerplate []mention
	var employers []*entry
	structured := false
	for _, line := range description.Lines {
		structured = structured || line.Section != "" && !line.Section.Boilerplate()
		where := inProse
		if line.Bullet {
			where = inItem
		}
		r.read(line.Body(), where)
		employers = append(employers, r.employers()...)
		switch {
		case len(r.found) == 0:
		case line.Section.Boilerplate():
			inBoilerplate = append(inBoilerplate, r.needed(line.Section, description.Language)...)
		default:
			found = append(found, r.needed(line.Section, description.Language)...)
		}
	}
	// A posting with no heading that ends its boilerplate would lose all its skills.
	if !structured && len(found) < len(inBoilerplate) {
		found = append(found, inBoilerplate...)
	}
	return slices.DeleteFunc(found, func(m mention) bool { return slices.Contains(employers, m.skill) })
}

// employers gives the tools of the line that are the employer's name, as in "At Figma, we...".
func (r *reader) employers() []*entry {
	var found []*entry
	for _, c := range r.found {
		start, _ := r.span(&c)
		proper := r.line[start] >= 'A' && r.line[start] <= 'Z' && c.end-c.first == 1 && c.skill.name != strings.ToUpper(c.skill.name)
		opens := c.first == 1 || c.first > 1 && strings.Contains(r.gap(c.first-1), ". ")
		if proper && opens && r.cueAt(c.first-1)&cueEmployer != 0 {
			found = append(found, c.skill)
		}
	}
	return found
}

// needed gives the mentions of the line that was read, each with how much its sentence wants it.
func (r *reader) needed(section document.Section, code language.Code) []mention {
	var found []mention
	rest := r.found
	for _, sentence := range wishes.In(code).Scan(r.line, nil) {
		start, end := sentence.Span(0, len(sentence.Tokens))
		asksNothing := section != document.Required && section != document.Preferred && r.hasNoise(start, end)
		for ; len(rest) > 0 && r.tokens[rest[0].first].Start < end; rest = rest[1:] {
			m := r.mention(&rest[0], 0)
			m.need = need(&sentence, m, section)
			if !asksNothing {
				found = append(found, m)
			}
		}
	}
	return found
}

func (r *reader) hasNoise(start, end int) bool {
	for i, token := range r.tokens {
		if token.Start >= start && token.Start < end && r.cues[i]&cueNoise != 0 {
			return true
		}
	}
	return false
}

// need says how much a sentence wants a skill in it. The first word after the skill decides: "SQL required, Python a plus".
func need(s *language.Sentence, m mention, section document.Section) job.Need {
	var wishBefore, mustBefore bool
	var after string
	for _, h := range s.Hits {
		start, _ := s.Span(h.From, h.To)
		switch {
		case h.Kind != "wish" && h.Kind != "must":
		case start < m.start:
			wishBefore = wishBefore || h.Kind == "wish" && h.Value == "before"
			mustBefore = mustBefore || h.Kind == "must"
		case after == "" && h.Value != "before" && !inLaterBrackets(s, m, h):
			after = h.Kind
		}
	}
	switch {
	case section == document.Preferred || wishBefore && after != "must" || after == "wish":
		return job.Preferred
	case section == document.Required || mustBefore || after == "must":
		return job.Required
	}
	return ""
}

// inLaterBrackets reports whether a hit speaks of something else in brackets after the skill: "SQL (Snowflake is a plus)".
func inLaterBrackets(s *language.Sentence, m mention, h language.Hit) bool {
	for at := h.From; at > 0; at-- {
		if start, _ := s.Span(at, at+1); start < m.end || strings.Contains(s.Gap(at), ")") {
			return false
		}
		if strings.Contains(s.Gap(at), "(") {
			return at < h.From
		}
	}
	return false
}
