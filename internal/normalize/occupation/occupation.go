// Package occupation tells which line of work a job title belongs to, and how near two are.
//
// A title in any of the vocabulary's languages is first read as English terms. Those are matched with the
// titles and words of the listed occupations, and two titles are as near as their occupations and terms.
package occupation

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

// Classify gives the built-in occupations that a job may belong to, likeliest first. Skills and the
// department settle a title that says little or has several meanings.
func Classify(title, department string, skills []job.Skill) []job.Occupation {
	v := builtIn()
	return v.place(v.read(title), v.read(department), skillNames(skills))
}

func skillNames(skills []job.Skill) []string {
	names := make([]string, len(skills))
	for i, s := range skills {
		names[i] = s.Name
	}
	return names
}

// place falls back from the title to the department, and from that to the skills.
func (v *vocabulary) place(title, department reading, skills []string) []job.Occupation {
	found := v.classify(title, department, skills)
	trust := 1.0
	if len(found) == 0 {
		found = v.classify(department, reading{}, skills)
		trust = 0.5
	}
	if len(found) == 0 {
		found = v.bySkills(skills)
		trust = 1
	}
	var occupations []job.Occupation
	for _, c := range found {
		occupations = append(occupations, job.Occupation{Name: c.name, Weight: math.Round(100*trust*c.weight) / 100})
	}
	return occupations
}

// strongWeight is the weight from which an occupation is indexed as a job's own, and not only as a possible one.
const strongWeight = 0.6

// Tokens gives the index tokens of a job's line of work: lower case, with no space or punctuation but _ + #.
func Tokens(title string, occupations []job.Occupation) []string {
	v := builtIn()
	r := v.read(title)
	if len(occupations) == 0 {
		occupations = v.place(r, reading{}, nil)
	}
	var tokens []string
	for _, given := range occupations {
		if o := v.byName[given.Name]; o != nil {
			tokens = append(tokens, o.tokenAt(given.Weight))
		}
	}
	for _, p := range r.terms {
		if !slices.Contains(tokens, p.text) {
			tokens = append(tokens, p.text)
		}
	}
	return tokens
}

func (o *occupation) tokenAt(weight float64) string {
	if weight < strongWeight {
		return o.maybe
	}
	return o.token
}

// IsTitle reports whether a short line reads as a job title, as against an employer, a place or a sentence.
func IsTitle(line string) bool {
	text := words.Split(line)
	isSentence := len(text) > 12 || len(text) > 5 && strings.HasSuffix(line, ".")
	if len(text) == 0 || isSentence || slices.Contains(builtIn().employers, text[len(text)-1]) {
		return false
	}
	// A sentence of a resume opens with a verb in the past.
	if len(text) > 3 && strings.HasSuffix(text[0], "ed") && builtIn().english.senses[text[0]] == nil {
		return false
	}
	r := builtIn().read(line)
	if r.head < 0 {
		return slices.ContainsFunc(text, func(word string) bool { return slices.Contains(builtIn().trainees, word) }) && len(text) <= 6
	}
	// In an English title the head ends its part, or a link word follows it.
	after := 0
	for _, p := range r.terms[r.head+1:] {
		if p.part == r.terms[r.head].part && !p.linked {
			after++
		}
	}
	return after == 0 || after <= 2 && r.share(builtIn().bestCover(r)) > 0.6
}

// bestCover gives the terms of a title that its likeliest occupation accounts for.
func (v *vocabulary) bestCover(r reading) uint32 {
	if found := v.classify(r, reading{}, nil); len(found) > 0 {
		return found[0].covered | found[0].hinted
	}
	return 0
}

// IsWord reports whether a word is in the vocabulary of titles, as it stands or as a plural or a feminine.
func IsWord(word string) bool {
	v := builtIn()
	key := v.singular(words.Fold(word))
	return slices.ContainsFunc(append([]*dictionary{v.english}, v.foreign...), func(d *dictionary) bool {
		return d.has(key) || d.listedForm(key, d.has) != ""
	})
}

// IsBroader reports whether a title's occupation has the other title's as a specialism, as Software Engineer has Backend Engineer.
func IsBroader(title, other string) bool {
	broad := Classify(title, "", nil)
	narrow := Classify(other, "", nil)
	return len(broad) > 0 && len(narrow) > 0 && builtIn().byName[narrow[0].Name].isKindOf(builtIn().byName[broad[0].Name])
}

// TitleIn gives the first title that a language lists for an occupation, and else its English name.
func TitleIn(code language.Code, name string) string {
	return cmp.Or(titles.Phrase(code, "title", name), name)
}
