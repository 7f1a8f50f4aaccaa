package screen

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// addSkills adds the skills that the description asks for. Those that it only mentions are welcome, unless it asks for none.
func (b *Brief) addSkills(skills []job.Skill, lines []jobLine, plain bool) {
	asks := slices.ContainsFunc(skills, func(s job.Skill) bool { return s.Need == job.Required && !s.Declared && !skill.Soft(s.Name) })
	var choices [][]string
	named := map[string]bool{}
	for _, line := range lines {
		mentions := skill.Find(line.text)
		for _, mention := range mentions {
			named[mention.Name] = true
		}
		if line.part != "duties" {
			choices = append(choices, choicesIn(line.text, mentions)...)
		}
	}
	for _, mention := range skill.Find(b.Title) {
		named[mention.Name] = true
	}
	hasRole, ofTitle := len(b.Requirements) > 0 && b.Requirements[0].Kind == KindRole, skill.OfPosting(b.Title, nil, "")
	for _, s := range skills {
		// A broad skill of the title, such as Nursing or Backend Development, is the role over again.
		isRole := hasRole && slices.ContainsFunc(ofTitle, func(t job.Skill) bool { return t.Name == s.Name }) && (!named[s.Name] || strings.HasSuffix(s.Name, " Development"))
		if skill.Soft(s.Name) && !plain || isRole || !named[s.Name] && !s.Declared {
			continue
		}
		r := Requirement{Text: s.Name, Kind: KindSkill, Need: Nice, Any: []string{s.Name}}
		if s.Need == job.Required || s.Need == "" && (!asks || s.Declared) {
			r.Need = Must
		}
		if at := slices.IndexFunc(choices, func(choice []string) bool { return slices.Contains(choice, s.Name) }); at >= 0 && (!s.Declared || plain) {
			r.Any, r.Text = choices[at], strings.Join(choices[at], job.Or)
		}
		b.add(r)
	}
}

// choicesIn gives the runs of skills of which a line wants any one: "Go, Java or Rust", "a database such as MySQL, Oracle".
func choicesIn(text string, mentions []skill.Mention) [][]string {
	var choices [][]string
	for start, end := 0, 1; start < len(mentions); start, end = end, end+1 {
		lead := words.Split(text[:mentions[start].Start])
		either := jobPhrases().Has("example", lead[max(0, len(lead)-4):])
		run := []string{mentions[start].Name}
		for ; end < len(mentions) && mentions[end].Start >= mentions[end-1].End; end++ {
			gap := text[mentions[end-1].End:mentions[end].Start]
			between := words.Key(gap)
			if or := jobPhrases().Is("or", between); or || between == "" && strings.ContainsAny(gap, ",/") || either && between == "and" {
				if either = either || or; !slices.Contains(run, mentions[end].Name) {
					run = append(run, mentions[end].Name)
				}
			} else {
				break
			}
		}
		if either && len(run) > 1 {
			choices = append(choices, run)
		}
	}
	return choices
}

// addStatements adds a degree, and the asked-for lines that no vocabulary covers. Under unknown headings every list item may be one.
func (b *Brief) addStatements(lines []jobLine) {
	headed := slices.ContainsFunc(lines, func(line jobLine) bool { return line.part == "must" || line.part == "nice" })
	count := 0
	for _, line := range lines {
		need := Must
		if line.part == "nice" || !headed || jobPhrases().Has("nice", line.split) {
			need = Nice
		}
		asked := line.part == "must" || line.part == "nice" || !headed && line.bullet
		if degree := resume.DegreeIn(line.split); degree > 0 && (asked || !headed) {
			if jobPhrases().Has("equivalent", line.split) {
				need = Nice
			}
			if degree > 1 {
				b.add(Requirement{Text: "Degree: " + resume.Degrees[degree-1], Kind: KindDegree, Need: need, Least: degree})
			}
			continue
		}
		terms := statementTerms(line.text)
		// A language that stands alone among the requirements is one to speak.
		if languages := normalize.Languages(line.text); asked && len(terms) == 1 && len(languages) == 1 {
			b.add(Requirement{Text: languages[0], Kind: KindLanguage, Need: need, Any: languages})
			continue
		}
		if asked && count < maxStatements && len(terms) > 0 && len(terms) <= 25 && !b.covers(line, len(terms)) && !resume.NamesTrait(line.text) {
			count++
			b.add(Requirement{Text: words.Clip(strings.TrimRight(line.text, ".;"), 160), Kind: KindStatement, Need: need})
		}
	}
}

// covers reports whether a line is already checked as a skill, a licence, a language or years.
func (b *Brief) covers(line jobLine, terms int) bool {
	if _, _, years := normalize.YearsRequired(line.text); years && terms <= 2 || len(skill.Find(line.text)) > 0 {
		return true
	}
	named := slices.Concat(normalize.Licences(line.text), normalize.Languages(line.text))
	return slices.ContainsFunc(b.Requirements, func(r Requirement) bool {
		return slices.ContainsFunc(r.Any, func(name string) bool { return slices.Contains(named, name) })
	})
}

// statementTerms are the terms of a requirement without those that every requirement has.
func statementTerms(text string) []term {
	return distinct(termsOf(slices.DeleteFunc(words.Split(text), func(word string) bool { return jobPhrases().Is("filler", word) })))
}
