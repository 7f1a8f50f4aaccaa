package kit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

// Wording is a sentence that a model or an agent wrote, and the lines of the resume that it rests on.
type Wording struct {
	Lines []string `json:"lines" jsonschema:"The ids of the resume's lines that it rests on"`
	Text  string   `json:"text"`
}

// plainWords lists, for each language, the words that claim nothing, and the negations.
var plainWords = language.NewTopic("kit-words")

// figure matches a number with the signs that change its meaning, as in "$1.3M", "40%" or "3x".
var figure = regexp.MustCompile(`[\p{Sc}#]?\d+(?:[.,]\d+)*(?:\s?[%\p{Sc}]|\+|\pL{1,2}\b)?`)

const (
	longestWording = 600
	mostCitedLines = 3
)

// Check refuses a wording that says more than the lines that it cites. It allows only the words of those lines and of their
// roles' headings, in any inflection; other names of the skills that they show; and a list of plain words. So no new figure,
// employer, skill, degree or link gets through, nor any word of a posting. Its error is written for whoever wrote the sentence.
func (p *Pairing) Check(w Wording) error {
	var lines, headings []string
	for _, id := range w.Lines {
		l := p.line(id)
		if l == nil || !p.isWork(*l) {
			return job.Errorf(job.InvalidArgument, "the resume has no line %q", words.Clip(id, 20))
		}
		lines = append(lines, l.Text)
		headings = append(headings, p.entryOf(l.source))
	}
	source := strings.Join(lines, "\n")
	switch {
	case len(lines) == 0 || len(lines) > mostCitedLines:
		return job.Errorf(job.InvalidArgument, "it must cite 1 to %d lines of the resume", mostCitedLines)
	case len(words.Split(w.Text)) == 0 || len(w.Text) > max(longestWording, len(source)) || !isPlainLine(w.Text, source):
		return job.Errorf(job.InvalidArgument, "it must be one line of plain text, of at most %d bytes", longestWording)
	case resume.WithoutContacts(w.Text) != w.Text || len(added(dotted.FindAllString(w.Text, -1), source, strings.Join(headings, " "))) > 0:
		return job.Errorf(job.InvalidArgument, "it holds a link, an address or a phone number")
	}
	code := language.Code(p.Career.Language)
	if isNegative(code, source) != isNegative(code, w.Text) {
		return job.Errorf(job.InvalidArgument, "it adds or drops a negation")
	}
	source += "\n" + strings.Join(headings, "\n")
	if figures := newFigures(w.Text, source); len(figures) > 0 {
		return job.Errorf(job.InvalidArgument, "its lines do not hold the figure %s; write figures as they do", strings.Join(figures, ", "))
	}
	rest, skills := withoutShownSkills(w.Text, source)
	if len(skills) > 0 {
		return job.Errorf(job.InvalidArgument, "its lines do not show %s", strings.Join(skills, ", "))
	}
	if unknown := newWords(code, rest, source); len(unknown) > 0 {
		return job.Errorf(job.InvalidArgument, "its lines do not hold the words %s", words.Clip(strings.Join(unknown, ", "), 200))
	}
	return nil
}

// CheckAll checks several wordings, and names every one that fails.
func (p *Pairing) CheckAll(wordings []Wording) error {
	var faults []message.Message
	for _, w := range wordings {
		if err := p.Check(w); err != nil {
			faults = append(faults, message.New("“%s”: %s", words.Clip(sanitize.Printable(w.Text), 50), err))
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return job.Errorf(job.InvalidArgument, "the wording says more than the resume. %s", message.Join("; ", faults...)).
		WithHint("Nothing was written. Keep to the cited lines' own words and plain connecting ones. What is true but missing " +
			"belongs in the resume: ask the person, and save it again.")
}

// dotted matches what could be a web address made of allowed words, such as "tracking.services".
var dotted = regexp.MustCompile(`\pL{2,}(?:[.@]\pL{2,})+`)

// added gives the parts that no source holds.
func added(parts []string, sources ...string) []string {
	all := strings.ToLower(strings.Join(sources, "\n"))
	return slices.DeleteFunc(parts, func(part string) bool { return strings.Contains(all, strings.ToLower(part)) })
}

// isPlainLine allows letters, digits, ordinary punctuation, and the signs that the source has.
func isPlainLine(text, source string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		plain := words.InWord(r) || strings.ContainsRune(` .,;:'’"“”()-–—/&`, r)
		return r == '\n' || !plain && !strings.ContainsRune(source, r)
	})
}

func newFigures(text, source string) []string {
	key := func(written string) string { return strings.ToLower(strings.Join(strings.Fields(written), "")) }
	known := figure.FindAllString(source, -1)
	return slices.DeleteFunc(figure.FindAllString(text, -1), func(written string) bool {
		return slices.ContainsFunc(known, func(own string) bool { return key(own) == key(written) })
	})
}

// withoutShownSkills blanks out the skills that the source shows under any name, and gives the other skills.
func withoutShownSkills(text, source string) (rest string, unshown []string) {
	var shown []string
	for _, name := range skillsIn(source) {
		shown = append(append(shown, name), skill.Implied(name)...)
	}
	blanked := []byte(text)
	for _, mention := range skill.Find(text) {
		written := text[mention.Start:mention.End]
		switch {
		case slices.Contains(shown, mention.Name):
			copy(blanked[mention.Start:], strings.Repeat(" ", len(written)))
		case len(added([]string{written}, source)) > 0:
			unshown = append(unshown, written)
		}
	}
	return string(blanked), unshown
}

func newWords(code language.Code, text, source string) (unknown []string) {
	stemCode := cmp.Or(code, language.English)
	own := map[string]bool{}
	for _, token := range words.Tokens(nil, source) {
		own[language.Stem(stemCode, source[token.Start:token.End])] = true
	}
	plain := map[string]bool{}
	for _, word := range slices.Concat(wordsOfKind(code, "plain"), wordsOfKind(code, "negation")) {
		plain[word] = true
	}
	for _, token := range words.Tokens(nil, text) {
		word := text[token.Start:token.End]
		// "AS" or "MA" may be a degree, though "as" and "ma" are plain.
		isAbbreviation := len(word) > 1 && !strings.ContainsFunc(word, unicode.IsLower)
		allowed := own[language.Stem(stemCode, word)] || plain[words.Fold(word)]
		if isAbbreviation {
			allowed = strings.Contains(source, word)
		}
		if !allowed && !slices.Contains(unknown, word) {
			unknown = append(unknown, word)
		}
	}
	return unknown
}

func isNegative(code language.Code, text string) bool {
	negations := wordsOfKind(code, "negation")
	return slices.ContainsFunc(words.Split(text), func(word string) bool { return slices.Contains(negations, word) })
}

// wordsOfKind gives one language's words alone: "no" denies in English, and means "in the" in Portuguese.
func wordsOfKind(code language.Code, kind string) (list []string) {
	code = cmp.Or(code, language.English)
	for _, entry := range plainWords.Entries(code) {
		if entry.Kind == kind && entry.Language == code {
			list = append(list, words.Split(entry.Phrase)...)
		}
	}
	return list
}
