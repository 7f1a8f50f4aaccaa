package resume

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/phrasebook"
	"jobsift/internal/words"
)

// Strength says how far a resume bears out that the person has something.
type Strength int

// The strengths, weakest first.
const (
	// Denied is what the resume itself says that the person lacks, has only the basics of, or has let lapse.
	Denied Strength = iota + 1
	// Named is what stands in a list, and Used what stands in a sentence about work done.
	Named
	Used
)

// Claim is a skill, a language or a licence, with the line that speaks best for it.
type Claim struct {
	Name     string   `json:"name"`
	Strength Strength `json:"strength"`
	Line     int      `json:"line"`
}

type claims []Claim

func (c *claims) add(name string, strength Strength, line int) {
	at := slices.IndexFunc(*c, func(claim Claim) bool { return claim.Name == name })
	if at < 0 {
		*c = append(*c, Claim{name, strength, line})
	} else if strength > (*c)[at].Strength {
		(*c)[at] = Claim{name, strength, line}
	}
}

// Skills gives the vocabulary's skills that the resume names, in the order in which it first does.
func (r *Resume) Skills() []Claim {
	var found claims
	for i, line := range r.Lines {
		strength := Used
		if line.IsList() {
			strength = Named
		}
		if label, _ := labelled(line.Text); label == "learning" {
			continue
		}
		for _, mention := range skill.Find(line.Text) {
			switch lead := clauseBefore(line.Text, mention.Start); {
			case phrases().Has("lacks", lead):
				found.add(mention.Name, Denied, i)
			case !phrases().Has("learning", lead):
				found.add(mention.Name, strength, i)
			}
		}
		// A title shows broad skills too, such as Accounting.
		for _, role := range r.Roles {
			if role.Line == i && line.Text != "" {
				for _, s := range skill.OfPosting(role.Title, nil, "") {
					found.add(s.Name, Used, i)
				}
			}
		}
		// In a list, "go" and "excel" can only be skills.
		for _, entry := range entriesOf(line) {
			if split := words.Split(entry); len(split) <= 2 {
				for _, name := range skill.Resolve(entry) {
					found.add(name, Named, i)
				}
			}
		}
	}
	return found
}

// clauseBefore gives the words from the start of a clause up to an offset.
func clauseBefore(text string, offset int) []string {
	text = text[:offset]
	for _, end := range []string{". ", "; ", " but ", " | "} {
		if at := strings.LastIndex(text, end); at >= 0 {
			text = text[at+len(end):]
		}
	}
	return words.Split(text)
}

// Denies reports whether a line speaks of what the person lacks or has yet to learn.
func (l Line) Denies() bool {
	return slices.ContainsFunc(phrases().Find(l.Words), func(f phrasebook.Found) bool { return f.Kinds[0] == "lacks" || f.Kinds[0] == "learning" })
}

// IsList reports whether a line only names things, as against saying what was done with them.
func (l Line) IsList() bool {
	small := 0
	for _, word := range l.Words {
		if IsSmall(word) {
			small++
		}
	}
	separators := strings.Count(l.Text, ",") + strings.Count(l.Text, "|") + strings.Count(l.Text, "·") + strings.Count(l.Text, ";")
	return l.Section == Skills || len(l.Words) <= 3 && len(l.Text) < 30 && len(skill.Find(l.Text)) > 0 || separators >= 3 && separators*3 > len(l.Words) && small*8 < len(l.Words) && !hasYear(l.Text) ||
		small == 0 && len(l.Words) >= 4 && len(skill.Find(l.Text))*2 > len(l.Words)
}

// Languages gives the languages that the resume says something of, by English name.
func (r *Resume) Languages() []Claim {
	var found claims
	for i, line := range r.Lines {
		if line.Section != Languages && line.Section != Skills && !phrases().Has("speaks", line.Words) && !phrases().Has("lacks", line.Words) {
			continue
		}
		// What is said of a language stands between its name and the next one, or before it in its own entry.
		clauses := strings.FieldsFunc(line.Text, func(r rune) bool { return strings.ContainsRune(",;|·•.", r) })
		for n, clause := range clauses {
			split := words.Split(clause)
			if n+1 < len(clauses) && len(normalize.Languages(clauses[n+1])) == 0 {
				split = append(split, words.Split(clauses[n+1])...)
			}
			strength := Named
			if phrases().Has("basic", split) && !phrases().Has("speaks", split) || phrases().Has("lacks", split) {
				strength = Denied
			}
			for _, name := range normalize.Languages(clause) {
				found.add(name, strength, i)
			}
		}
	}
	return found
}

// Licences gives the licences and certifications that the resume names, by their usual abbreviations.
func (r *Resume) Licences() []Claim {
	var found claims
	for i, line := range r.Lines {
		// A sentence about the work may name other people's licences.
		if line.Section == Experience && (line.Bullet || isSentence(line)) && !phrases().Has("holds", line.Words) {
			continue
		}
		for _, piece := range strings.Split(line.Text, ";") {
			for _, name := range normalize.Licences(piece) {
				strength := Named
				if split := words.Split(piece); slices.ContainsFunc([]string{"lapsed", "lacks", "learning", "unfinished"}, func(kind string) bool { return phrases().Has(kind, split) }) {
					strength = Denied
				}
				found.add(name, strength, i)
			}
		}
	}
	return found
}

// Degrees lists the levels of education, lowest first; a level's number is its place, counted from 1.
var Degrees = []string{"school", "associate", "bachelor", "master", "doctorate"}

// degreesIn gives the numbers of the degrees that some words name.
func degreesIn(split []string) []int {
	var levels []int
	for _, found := range phrases().Find(split) {
		if level := slices.Index(Degrees, found.Kinds[0]) + 1; level > 0 {
			levels = append(levels, level)
		}
	}
	return levels
}

// DegreeIn gives the number of the lowest degree that some words name; 0 for none.
func DegreeIn(split []string) int {
	if levels := degreesIn(split); len(levels) > 0 {
		return slices.Min(levels)
	}
	return 0
}

// Degree gives the number of the highest finished degree, and its line; 0 for none.
func (r *Resume) Degree() (level, line int) {
	for i, l := range r.Lines {
		if (l.Section == Education || l.Section == Top || l.Section == Summary || l.Section == Credentials) && !phrases().Has("unfinished", l.Words) {
			if levels := degreesIn(l.Words); len(levels) > 0 && slices.Max(levels) > level {
				level, line = slices.Max(levels), i
			}
		}
	}
	return level, line
}

// StatedYears gives the years of experience that the opening lines claim, and the line; 0 for none.
func (r *Resume) StatedYears() (years, line int) {
	for i, l := range r.Lines[:min(len(r.Lines), headLines)] {
		for at := 1; at < len(l.Words) && (l.Section == Top || l.Section == Summary); at++ {
			if number, err := strconv.Atoi(cmp.Or(strings.TrimPrefix(dateWords().Kind(l.Words[at-1]), "number "), strings.TrimSuffix(l.Words[at-1], "+"))); err == nil && number < 60 && dateWords().Is("years", l.Words[at]) {
				return number, i
			}
		}
	}
	return 0, 0
}
