package screen

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/requirement"
	"jobsift/internal/resume"
)

const (
	// mostLines is the number of a resume's lines beyond which a word gains nothing from standing in more.
	mostLines = 6
	// stemLetters is where a stem is cut, so that its forms agree also in a text whose language was not told.
	stemLetters = 6
	// titleWeight multiplies the words of the job's title.
	titleWeight = 4.0
	// fullCoverage is the share of a job's words that the resume of someone who does that very job has.
	fullCoverage = 0.45
)

// stemsOf gives the stems of a text's telling words, in order. Chinese, Japanese and Korean give pairs of characters.
func stemsOf(code language.Code, text string) []string {
	isCharacter := func(term string) bool {
		first, size := utf8.DecodeRuneInString(term)
		return size == len(term) && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	var stems []string
	terms := requirement.Terms(code, text)
	for i, term := range terms {
		switch {
		case !isCharacter(term):
			stems = append(stems, fmt.Sprintf("%.*s", stemLetters, term))
		case i+1 < len(terms) && isCharacter(terms[i+1]):
			stems = append(stems, term+terms[i+1])
		}
	}
	return stems
}

// resumeStems counts a word once a line, so that repeating it gains nothing.
func resumeStems(code language.Code, career job.Career) string {
	var all []string
	lines := append(resume.WorkLines(career), career.Headline, career.Summary)
	for _, section := range career.Other {
		lines = append(lines, section.Lines...)
	}
	for _, line := range lines {
		stems := stemsOf(code, line)
		slices.Sort(stems)
		all = append(all, slices.Compact(stems)...)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// jobWords weighs the stems of a job's telling words. The weights add up to 1.
type jobWords map[string]float64

func newJobWords(j *Job) jobWords {
	code := language.Detect(j.Title + "\n" + j.Text)
	text := j.Title + "\n"
	for line := range strings.Lines(j.Text) {
		if !resume.NamesTrait(line) {
			text += line
		}
	}
	for _, r := range j.Requirements {
		if r.Added && r.Need != Avoid {
			text += "\n" + r.Text
		}
	}
	weights := jobWords{}
	for _, stem := range stemsOf(code, text) {
		weights[stem]++
	}
	for _, stem := range stemsOf(code, strings.Join(j.Dropped, "\n")) {
		delete(weights, stem)
	}
	title := stemsOf(code, j.Title)
	total := 0.0
	for stem, count := range weights {
		weights[stem] = 1 + math.Log(count)
		if slices.Contains(title, stem) {
			weights[stem] *= titleWeight
		}
		total += weights[stem]
	}
	for stem := range weights {
		weights[stem] /= total
	}
	return weights
}

// similarity says how much of the job's wording a resume has, from 0 to 1. It is not divided by the resume's length,
// so a short resume has no edge, and it needs no other resume.
func (w jobWords) similarity(f *facts) float64 {
	lines := map[string]int{}
	covered := 0.0
	for stem := range strings.FieldsSeq(f.Stems) {
		if weight := w[stem]; weight > 0 && lines[stem] < mostLines {
			covered += weight * (credit(lines[stem]+1) - credit(lines[stem]))
			lines[stem]++
		}
	}
	return min(1, covered/fullCoverage)
}

// credit is what a word earns for standing in so many lines, from 0 to 1.
func credit(lines int) float64 { return math.Log1p(float64(lines)) / math.Log1p(mostLines) }
