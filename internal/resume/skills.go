package resume

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// longestSkill is the most words of an entry that is a skill's name and no sentence.
const longestSkill = 5

// entryEnd parts entries as a comma does. The word before it is too long to be an abbreviation.
var entryEnd = regexp.MustCompile(`(\pL{5}|[A-Z]{3})\. (\p{Lu})`)

func (r *reader) readSkills(lines []line) {
	groups := &r.career.Skills
	for i, l := range lines {
		if len(normalize.Languages(l.text)) > 0 && len(skill.Find(l.text)) == 0 && !r.isProse(l) && r.addLanguages(l.text) {
			continue
		}
		group := job.SkillGroup{}
		text := r.withoutPrivate(l.text)
		label, value := cutLabel(text)
		first, _, _ := strings.Cut(value, ",")
		// In "Excel: advanced" the label is the skill.
		if label != "" && wordCount(label) <= longestSkill && !strings.ContainsAny(label, ",(") && !r.isGrade(first) {
			group.Label = label
			text = value
		}
		group.Items = splitOutsideBrackets(entryEnd.ReplaceAllString(strings.TrimSuffix(text, "."), "$1; $2"), ",;|·•●▪、，")
		if slices.ContainsFunc(group.Items, func(item string) bool { return wordCount(item) > proseWords }) {
			group.Items = []string{text}
		}
		last := len(*groups) - 1
		switch {
		case group.Label == "" && i > 0 && last >= 0 && ((*groups)[last].Label == "" || len(group.Items) == 1 || len((*groups)[last].Items) == 0):
			(*groups)[last].Items = append((*groups)[last].Items, group.Items...)
		case group.Label != "" || len(group.Items) > 0:
			*groups = append(*groups, job.SkillGroup{Label: group.Label, Items: append([]string{}, group.Items...)})
		}
	}
}

// splitOutsideBrackets cuts a text at some signs, but keeps "AWS (S3, EC2)" whole.
func splitOutsideBrackets(text, signs string) []string {
	depth := 0
	var items []string
	for _, item := range strings.FieldsFunc(text, func(c rune) bool {
		switch c {
		case '(':
			depth++
		case ')':
			depth = max(0, depth-1)
		}
		return depth == 0 && strings.ContainsRune(signs, c)
	}) {
		if hasWord(item) {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// isGrade reports whether a text only says how well something is known: "advanced", "5 years".
func (r *reader) isGrade(text string) bool {
	return hasWord(text) && !hasWord(r.without("fluency", r.without("grade", text)))
}

// Skills gives the skills that a career shows: those of its lists in their own spelling, then the known ones in its
// other lines. A wish, a denial ("no experience with X") and "currently learning X" show none.
func Skills(c job.Career) []string {
	r := newReader(language.Code(c.Language), time.Time{})
	skills := r.listedSkills(c)
	covered := map[string]bool{}
	for _, entry := range skills {
		for _, name := range skill.Resolve(entry) {
			covered[name] = true
		}
	}
	for _, name := range r.mentionedSkills(c) {
		if !covered[name] && !skill.Soft(name) {
			covered[name] = true
			skills = append(skills, name)
		}
	}
	return skills
}

var listMarks = strings.NewReplacer(",", "|", "(", "|", ")", "|", ":", "|", "★", "|", "☆", "|", "○", "|", "⭐", "|")

func (r *reader) listedSkills(c job.Career) []string {
	var listed []string
	seen := map[string]bool{"": true}
	for _, group := range c.Skills {
		if r.book.Has("learning", group.Label+":") || r.book.Has("lacks", group.Label) {
			continue
		}
		if len(group.Items) == 0 {
			group.Items = []string{group.Label}
		}
		for _, item := range group.Items {
			if r.book.Has("lacks", item) || r.book.Has("learning", item) || wordCount(item) > proseWords || r.isDeed(item) {
				continue
			}
			for _, piece := range pieces(listMarks.Replace(item)) {
				name := r.skillName(piece)
				if key := words.Key(name); !seen[key] {
					seen[key] = true
					listed = append(listed, name)
				}
			}
		}
	}
	return listed
}

// isDeed reports whether an entry of a list tells of work done, as "Led a team of 5" does.
func (r *reader) isDeed(item string) bool {
	return r.lowerWords(item) > 0 && wordCount(item) > 2 && r.book.Has("deed", item)
}

// skillName takes "Proficient in" and "5 years" off an entry of a list; "" if no skill is left.
func (r *reader) skillName(entry string) string {
	s := r.book.Read(entry)
	if hit, ok := s.First("filler", 0, 1); ok && hit.To < len(s.Tokens) {
		_, end := s.Span(hit.From, hit.To)
		entry = trim(entry[end:])
	}
	if plain := r.without("grade", entry); len(skill.Resolve(plain)) > 0 && slices.Equal(skill.Resolve(plain), skill.Resolve(entry)) {
		entry = plain
	}
	entry = strings.TrimRight(entry, ". ")
	switch {
	case entry == "" || wordCount(entry) > longestSkill || len(entry) > longestEntry:
		return ""
	case len(skill.Resolve(entry)) > 0:
		return entry
	case len(entry) == 1 || !hasWord(notDigitsOnly(entry)) || r.isGrade(entry) || r.field(entry) != "" || r.book.Has("trait", entry):
		return ""
	case len(normalize.Languages(entry)) > 0 || r.book.Is("noise", entry) || r.book.Has("certificate", entry):
		return ""
	}
	return entry
}

func notDigitsOnly(text string) string { return strings.Trim(text, "0123456789./ %") }

// mentionedSkills gives the known skills in the lines about work: of the main jobs first, and latest first.
func (r *reader) mentionedSkills(c job.Career) []string {
	var names []string
	add := func(texts ...string) {
		for _, text := range texts {
			for _, mention := range skill.Find(text) {
				if lead := clauseBefore(text, mention.Start); !r.book.Has("lacks", lead) && !r.book.Has("learning", lead) {
					names = append(names, mention.Name)
				}
			}
		}
	}
	add(c.Summary)
	for _, group := range c.Skills {
		if !r.book.Has("learning", group.Label+":") && !r.book.Has("lacks", group.Label) {
			add(slices.DeleteFunc(slices.Clone(group.Items), func(item string) bool { return r.book.Has("learning", item) })...)
		}
	}
	for _, role := range c.Roles {
		if role.Kind != job.RoleBreak {
			add(role.Title)
			add(role.Bullets...)
		}
	}
	for _, project := range c.Projects {
		add(project.Name)
		add(project.Bullets...)
	}
	// Courses speak for a person who has had no job yet.
	if len(mainRoles(c.Roles)) == 0 {
		for _, e := range c.Education {
			add(e.Bullets...)
		}
	}
	for _, licence := range c.Licences {
		if !licence.NotHeld {
			add(licence.Text)
		}
	}
	for _, other := range c.Other {
		add(other.Lines...)
	}
	return names
}

// clauseBefore gives the text from the start of a clause up to an offset.
func clauseBefore(text string, offset int) string {
	text = text[:offset]
	for _, end := range []string{"\n", ". ", "; ", " but ", " | "} {
		if at := strings.LastIndex(text, end); at >= 0 {
			text = text[at+len(end):]
		}
	}
	return text
}
