package occupation

import (
	"slices"
	"strings"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// term is one meaning: the English word that its synonyms, inflections and translations all become.
type term struct {
	text string
	// weight is how much the term tells about a line of work, from commonWeight to 1.
	weight float64
	// broader is the term that this one may stand in for, as director does for manager.
	broader *term
	// generic marks a role, such as specialist, that takes its line of work from the words around it.
	generic bool
	// assists marks a role, such as helper, of someone who assists in the work that the words around it name.
	assists bool
	// known is false for a word that the vocabulary lacks.
	known bool
	// uses are the occupations that the term hints at, and patterns those in which it is the rarest term.
	uses     []use
	patterns []*pattern
}

type wordKind uint8

const (
	content wordKind = iota
	// ignored words tell the level, the contract or nothing.
	ignored
	// link words end the head of a title and keep what follows with it, as in "Director of Sales".
	link
	// aside words open a qualifier, as in "Recruiter for Sales".
	aside
)

var wordKinds = map[string]wordKind{"ignored": ignored, "trainee": ignored, "link": link, "aside": aside}

// sense is what a word or phrase means.
type sense struct {
	terms []*term
	kind  wordKind
	// role marks a word for a person, such as designer, as against design.
	role bool
	// foreign marks a word that is not English.
	foreign bool
	// loose marks a compound with a part that was only guessed.
	loose bool
}

// ending says that a word which ends in from may be a form of the one that ends in to.
type ending struct{ from, to string }

// dictionary maps one language's words and phrases, folded and singular, to their senses.
type dictionary struct {
	code   language.Code
	senses map[string]*sense
	// longest gives, for each word that opens a phrase, the most words in such a phrase.
	longest   map[string]int
	inPhrases map[string]bool
	// forms lead from a feminine or a plural to the listed word, and derivations from a word to its kin.
	forms, derivations []ending
	// joints may stand between the parts of a compound. A language without compounds has none.
	joints []string
	index  spellingIndex
	// guesses holds the readings of words that are not listed.
	guesses memo[guess]
}

func newDictionary(code language.Code) *dictionary {
	return &dictionary{code: code, senses: make(map[string]*sense, 3000), longest: map[string]int{}, inPhrases: map[string]bool{}}
}

func (d *dictionary) has(word string) bool { return d.senses[word] != nil }

// lookup gives the sense of the longest phrase that opens text, and its length in words.
func (d *dictionary) lookup(text []string) (*sense, int) {
	found, length := d.senses[text[0]], 1
	if len(text) == 1 {
		return found, length
	}
	key := d.inPhrase(text[0])
	for i, left := 1, d.longest[key]-1; i < len(text) && left > 0; i++ {
		if d.isSkipped(text[i]) {
			continue
		}
		left--
		key += " " + d.inPhrase(text[i])
		if s := d.senses[key]; s != nil {
			found, length = s, i+1
		}
	}
	return found, length
}

// put lists a word or a phrase. In English a later line may correct an earlier one; elsewhere the first sense stays.
func (d *dictionary) put(phrase []string, s *sense) {
	keys := []string{phrase[0]}
	for _, word := range phrase[1:] {
		if !d.isSkipped(word) {
			keys = append(keys, word)
		}
	}
	if len(keys) > 1 {
		for i, word := range keys {
			keys[i] = d.withoutEnding(word)
			d.inPhrases[keys[i]] = true
		}
		d.longest[keys[0]] = max(d.longest[keys[0]], len(keys))
	}
	key := strings.Join(keys, " ")
	if d.code == language.English || d.senses[key] == nil && (len(keys) > 1 || len(phrase) == 1) {
		d.senses[key] = s
	}
}

// isSkipped reports whether a phrase is the same without a word: "employé de libre-service" is "employé libre-service".
func (d *dictionary) isSkipped(word string) bool {
	return d.code != language.English && d.senses[word] != nil && d.senses[word].kind == link
}

// withoutEnding takes off the vowels that tell gender and number, so that "empleada de hogar" is "empleado de hogar".
func (d *dictionary) withoutEnding(word string) string {
	if stem := strings.TrimRight(word, "aeio"); d.code != language.English && len(stem) >= shortestStem {
		return stem
	}
	return word
}

// inPhrase gives the form in which the listed phrases have a word: "conductrice de ligne" meets "conducteur de ligne".
func (d *dictionary) inPhrase(word string) string {
	if stem := d.withoutEnding(word); d.code == language.English || d.inPhrases[stem] {
		return stem
	}
	if form := d.listedForm(word, func(form string) bool { return d.inPhrases[d.withoutEnding(form)] }); form != "" {
		return d.withoutEnding(form)
	}
	return word
}

// lexicon is the dictionaries of all languages, with what holds for a title before its language is known.
type lexicon struct {
	english *dictionary
	foreign []*dictionary
	// plurals are English ones, taken off every word so that a list need not hold both numbers.
	plurals []ending
	// activities and agents are the endings of words for the work (engineering) and for the worker (engineer).
	activities, agents []string
	// genders are the endings that a title may add after a sign, as in Koch/in.
	genders []string
	// trainees name a person but no line of work, and employers end the name of a company.
	trainees, employers []string
	sounds              sounds
}

// split gives the words of text in the form that the dictionaries are keyed by.
func (l *lexicon) split(text string) []string {
	all := words.Split(text)
	for i, word := range all {
		all[i] = l.singular(word)
	}
	return all
}

func (l *lexicon) singular(word string) string {
	const shortestSingular = 3
	for _, e := range l.plurals {
		if stem, ok := strings.CutSuffix(word, e.from); ok && (len(stem) >= shortestSingular || e.from == e.to) {
			return stem + e.to
		}
	}
	return word
}

func endsIn(word string, endings []string) bool {
	return slices.ContainsFunc(endings, func(end string) bool { return strings.HasSuffix(word, end) })
}

// learn gives the terms of an English phrase from the vocabulary, making new terms of new words, and the sense of its head.
func (l *lexicon) learn(text []string) (terms []*term, head *sense) {
	linked := false
	for len(text) > 0 {
		s, n := l.english.lookup(text)
		if s == nil {
			s = &sense{terms: []*term{{text: text[0], known: true, weight: 1}}}
			l.english.senses[text[0]] = s
		}
		linked = linked || s.kind >= link
		if !linked && s.kind == content {
			head = s
		}
		for _, t := range s.terms {
			if !slices.Contains(terms, t) {
				terms = append(terms, t)
			}
		}
		text = text[n:]
	}
	return terms, head
}

// choices gives the words of a phrase once for each choice that it offers: "a|b c" is "a c" and "b c".
func (l *lexicon) choices(phrase string) [][]string {
	bar := strings.IndexByte(phrase, '|')
	if bar < 0 {
		return [][]string{l.split(phrase)}
	}
	start := strings.LastIndexByte(phrase[:bar], ' ') + 1
	end := len(phrase)
	if space := strings.IndexByte(phrase[bar:], ' '); space >= 0 {
		end = bar + space
	}
	var all [][]string
	for choice := range strings.SplitSeq(phrase[start:end], "|") {
		all = append(all, l.choices(phrase[:start]+choice+phrase[end:])...)
	}
	return all
}
