package occupation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// How much a word speaks for reading a title in a language. A listed word counts 1, and a guessed one less.
const (
	// alsoEnglish keeps "Personal Trainer" English, although Personal is German for staff.
	alsoEnglish = 0.9
	// asPhrase puts a phrase before the same words read one by one.
	asPhrase    = 0.1
	linkWord    = 0.3
	ignoredWord = 0.15
	// closeBehind is how far a language may trail on listed words and still be tried on the others.
	closeBehind = 0.5
)

// attempt is a text read with one language and English.
type attempt struct {
	*dictionary
	// senses has partEnd after each part, and nil for a word that is not understood.
	senses  []*sense
	score   float64
	unknown int
}

var partEnd = sense{kind: aside}

// sensesOf reads the parts of a text in the one language that, with English, explains most of its words.
// The title decides, not the posting around it: a German posting may have an English title, and a wanted title has no posting.
func (l *lexicon) sensesOf(parts ...string) []*sense {
	split := l.splitAll(parts)
	english := l.attempt(l.english, split, listedOnly)
	if english.unknown == 0 {
		return english.senses
	}
	attempts := []attempt{english}
	top := english.score
	for _, d := range l.foreign {
		a := l.attempt(d, split, listedOnly)
		attempts = append(attempts, a)
		top = max(top, a.score)
	}
	// An English word for a person, and nothing foreign, settles it.
	if top == english.score && slices.ContainsFunc(english.senses, func(s *sense) bool { return s != nil && s.role }) {
		attempts = attempts[:1]
	}
	best := attempt{score: -1}
	for _, a := range attempts {
		if a.score < top-closeBehind {
			continue
		}
		if a.unknown > 0 {
			effort := safeGuesses
			if a.dictionary == l.english || a.score > english.score {
				effort = allGuesses
			}
			a = l.attempt(a.dictionary, split, effort)
		}
		if a.score > best.score {
			best = a
		}
	}
	return best.senses
}

// falseFriend gives the senses of a title that opens with an English word for a person which, in the posting's language,
// is the word for another: a Spanish "Conductor" drives. It gives nil for any other title.
func (l *lexicon) falseFriend(code language.Code, parts []string) []*sense {
	at := slices.IndexFunc(l.foreign, func(d *dictionary) bool { return d.code == code })
	if at < 0 {
		return nil
	}
	split := l.splitAll(parts)
	if len(split[0]) == 0 {
		return nil
	}
	own, _ := l.foreign[at].lookup(split[0][:1])
	english, length := l.english.lookup(split[0])
	if own == nil || english == nil || length > 1 || !own.role || !english.role || slices.Equal(own.terms, english.terms) {
		return nil
	}
	return l.attempt(l.foreign[at], split, allGuesses).senses
}

func (l *lexicon) splitAll(parts []string) [][]string {
	split := make([][]string, len(parts))
	for i, part := range parts {
		split[i] = l.split(part)
	}
	return split
}

// effort says how hard an attempt tries to read a word that is not listed.
type effort int

const (
	listedOnly effort = iota
	// safeGuesses are those made when no listed word shows the title to be in the language.
	safeGuesses
	allGuesses
)

func (l *lexicon) attempt(d *dictionary, parts [][]string, e effort) attempt {
	a := attempt{dictionary: d, senses: make([]*sense, 0, 8)}
	for _, rest := range parts {
		// Small words count only beside a word for the work: "Los Angeles" makes no title Spanish.
		var ofContent, ofSmallWords float64
		for len(rest) > 0 {
			s, n, score := l.next(d, rest, e)
			switch {
			case s == nil:
				a.unknown++
			case s.kind == content:
				ofContent += score
			case s.kind == ignored && s.foreign && (n > 1 || len(rest[0]) > shortestStem):
				// "Vollzeit" and "H/F" show the language as well as any word.
				ofContent += float64(n) * alsoEnglish
			case s.kind == ignored:
				ofSmallWords += ignoredWord
			default:
				ofSmallWords += linkWord
			}
			a.senses = append(a.senses, s)
			rest = rest[n:]
		}
		if ofContent > 0 {
			a.score += ofContent + ofSmallWords
		}
		a.senses = append(a.senses, &partEnd)
	}
	return a
}

// next reads the word or phrase that opens a text, and gives its length in words and how much it speaks for the language.
func (l *lexicon) next(d *dictionary, text []string, e effort) (s *sense, length int, score float64) {
	s, length = d.lookup(text)
	if d != l.english {
		english, englishLength := l.english.lookup(text)
		switch {
		case english != nil && (s == nil || englishLength > length):
			return english, englishLength, float64(englishLength)
		case english != nil && english.kind == content && englishLength == length:
			return s, length, alsoEnglish * float64(length)
		}
	}
	switch word := text[0]; {
	case s != nil && s.foreign:
		return s, length, float64(length) + asPhrase*float64(length-1)
	case s != nil:
		return s, length, float64(length)
	case len(word) == 1 || word[0] <= '9':
		return &sense{kind: ignored}, 1, 0
	case e == listedOnly:
		return d.senses[d.listedForm(word, d.has)], 1, inflectedScore
	}
	g := l.guess(d, text[0], e)
	return g.sense, 1, g.score
}

// parts cuts a title at commas, brackets and spaced dashes, and drops gender endings such as (a), /in and :in.
func (l *lexicon) parts(title string) []string {
	var found []string
	var part strings.Builder
	before := ' '
	for i := 0; i < len(title); {
		if n := l.genderEnding(title[i:]); n > 0 && unicode.IsLetter(before) {
			i += n
			part.WriteByte(' ')
			continue
		}
		r, size := utf8.DecodeRuneInString(title[i:])
		i += size
		spacedDash := r == '-' && (before == ' ' || strings.HasPrefix(title[i:], " "))
		if spacedDash || strings.ContainsRune(",()[]|:;–—•·@（）、", r) {
			found = append(found, part.String())
			part.Reset()
		} else {
			part.WriteRune(r)
		}
		before = r
	}
	return append(found, part.String())
}

// genderEnding gives the length of the gender ending that opens text, or 0.
func (l *lexicon) genderEnding(text string) int {
	sign, size := utf8.DecodeRuneInString(text)
	if !strings.ContainsRune("(/:*_.·", sign) {
		return 0
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(text[size:], " "), "-")
	token := words.Next(rest, 0)
	// After a space only a slash goes on with the word: "Vendeur / euse".
	spaced := strings.HasPrefix(text[size:], " ")
	if token.Start > 0 || spaced && sign != '/' || !slices.Contains(l.genders, words.Fold(rest[:token.End])) {
		return 0
	}
	return len(text) - len(strings.TrimPrefix(rest[token.End:], ")"))
}
