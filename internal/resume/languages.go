package resume

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
)

// readLanguages reads a list of languages. What is said of one stands in its own entry, or up to the next name.
func (r *reader) readLanguages(lines []line) {
	for _, l := range lines {
		if len(skill.Find(l.text)) > len(normalize.Languages(l.text)) && !r.book.Has("fluency", l.text) {
			r.readSkills([]line{l}) // "Languages: Go, Python"
		} else if !r.addLanguages(l.text) {
			r.addOther([]line{l})
		}
	}
}

// addLanguages reports whether a line names a language, or gives the level of the one above it.
func (r *reader) addLanguages(text string) bool {
	spoken := &r.career.Languages
	label, value := cutLabel(text)
	shared := job.Fluency("")
	if label != "" && len(normalize.Languages(label)) == 0 {
		shared = r.fluencyIn(label) // "Mother tongue: Italian"
		text = value
	}
	read := false
	for _, sentence := range sentences(text) {
		for _, item := range r.languageEntries(sentence) {
			names := normalize.Languages(item)
			level := r.fluencyIn(item)
			if last := len(*spoken) - 1; len(names) == 0 && last >= 0 && (read || level != "" && (*spoken)[last].Level == "") {
				(*spoken)[last].Text += ", " + item
				(*spoken)[last].Level = r.fluencyIn((*spoken)[last].Text)
				read = true
			}
			for _, name := range names {
				entry := job.SpokenLanguage{Text: item, Name: name, Level: level}
				if level == "" && shared != "" {
					entry.Text = item + " (" + label + ")"
					entry.Level = shared
				}
				*spoken = append(*spoken, entry)
				read = true
			}
		}
	}
	return read
}

// languageEntries cuts a list at its signs, and "native Spanish and basic English" at its "and".
func (r *reader) languageEntries(text string) []string {
	var entries []string
	for _, item := range splitOutsideBrackets(strings.TrimSuffix(text, "."), ",;|·•") {
		first := r.before("and", item)
		rest := r.without("and", strings.TrimPrefix(item, first))
		if r.fluencyIn(first) != "" && r.fluencyIn(rest) != "" && len(normalize.Languages(rest)) > 0 {
			entries = append(entries, first, rest)
		} else {
			entries = append(entries, item)
		}
	}
	return entries
}

var fluencies = []job.Fluency{job.FluencyBasic, job.FluencyIntermediate, job.FluencyFluent, job.FluencyNative}

// fluencyIn gives the level that a text states. Of several, as for reading and speaking, it is the middle one.
func (r *reader) fluencyIn(text string) job.Fluency {
	s := r.book.Read(text)
	if s.Has("lacks") {
		return job.FluencyBasic
	}
	var levels []int
	for _, hit := range s.Longest() {
		if hit.Kind == "fluency" {
			levels = append(levels, slices.Index(fluencies, job.Fluency(hit.Value)))
		}
	}
	if len(levels) == 0 {
		return ""
	}
	slices.Sort(levels)
	return fluencies[levels[(len(levels)-1)/2]]
}
