package occupation

import (
	"slices"
	"strings"

	"jobsift/internal/language"
)

const (
	// unknownWeight is that of a word outside the vocabulary, which is as often a name as a trade.
	unknownWeight  = 0.7
	maxWordLength  = 48
	shortestStem   = 4
	inflectedScore = 0.85
	// loosePiece is what a compound loses when one of its parts is only a cognate.
	loosePiece = 0.1
)

// guess is a reading of a word that is not listed. Its score, below 1, says how good the reading is.
type guess struct {
	*sense
	score float64
	// effort is the least at which the guess is made.
	effort effort
}

// guess reads a word that a language and English lack. A word that nothing explains stays a term of its own.
func (l *lexicon) guess(d *dictionary, word string, e effort) guess {
	g := d.guesses.get(word, func(word string) guess {
		if len(word) > maxWordLength {
			return guess{}
		}
		for _, way := range []struct {
			read   func(*dictionary, string) *sense
			score  float64
			effort effort
		}{
			{l.inflected, inflectedScore, safeGuesses},
			{l.derived, 0.7, safeGuesses},
			{l.compound, 0.75, safeGuesses},
			{l.cognate, 0.6, safeGuesses},
			{l.misspelt, 0.45, allGuesses},
			{l.byItsEnd, 0.4, safeGuesses},
			{l.byItsStart, 0.3, allGuesses},
		} {
			switch s := way.read(d, word); {
			case s == nil:
			case s.loose:
				return guess{s, way.score - loosePiece, way.effort}
			default:
				return guess{s, way.score, way.effort}
			}
		}
		return guess{}
	})
	if g.sense == nil || g.effort > e {
		return guess{sense: l.unknown(word)}
	}
	return g
}

func (l *lexicon) unknown(word string) *sense {
	return &sense{terms: []*term{{text: l.sounds.of(word), weight: unknownWeight}}}
}

// listedForm gives the listed word of which a word is a form by the language's endings; "" if there is none.
func (d *dictionary) listedForm(word string, isListed func(string) bool) string {
	for _, e := range d.forms {
		stem, ok := strings.CutSuffix(word, e.from)
		if ok && len(stem) >= shortestStem-1 && len(stem+e.to) >= shortestStem && isListed(stem+e.to) {
			return stem + e.to
		}
	}
	return ""
}

// base is listedForm, or else a listed word with the same stem.
func (d *dictionary) base(word string) string {
	if form := d.listedForm(word, d.has); form != "" {
		return form
	}
	// English stems join too much: engine and engineer, account and accountant.
	if d.code == language.English || len(word) <= shortestStem {
		return ""
	}
	const longestEnding = 3
	best, longest := "", 0
	for _, known := range d.spellings().byLetter[word[0]] {
		shared := sharedStart(word, known.word)
		if shared > longest && shared >= max(shortestStem, len(word)-longestEnding, len(known.word)-longestEnding) &&
			language.Stem(d.code, known.word) == language.Stem(d.code, word) {
			best, longest = known.word, shared
		}
	}
	return best
}

func sharedStart(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	return same
}

func (l *lexicon) inflected(d *dictionary, word string) *sense {
	if s := d.senses[d.base(word)]; s != nil {
		return s
	}
	// A borrowed word for a person takes the language's endings: Managerin.
	isRole := func(known string) bool { return l.english.has(known) && l.english.senses[known].role }
	return l.english.senses[d.listedForm(word, isRole)]
}

// derived finds a word's kin. A word for the work does not name a person, even if its kin does.
func (l *lexicon) derived(d *dictionary, word string) *sense {
	for _, in := range []*dictionary{d, l.english} {
		for _, e := range in.derivations {
			stem, ok := strings.CutSuffix(word, e.from)
			if s := in.senses[stem+e.to]; ok && len(stem) >= shortestStem && s != nil && s.kind == content {
				return &sense{terms: s.terms, foreign: s.foreign, role: !endsIn(word, l.activities) && (s.role || endsIn(word, l.agents))}
			}
		}
	}
	return nil
}

// piece reads one part of a compound, which may end in a joint or have lost its last letter.
func (l *lexicon) piece(d *dictionary, text string, last bool) *sense {
	listed := func(word string) *sense {
		if s := d.senses[word]; s != nil {
			return s
		}
		return l.english.senses[word]
	}
	s := listed(l.singular(text))
	if s == nil && last {
		s = l.inflected(d, text)
	}
	for _, joint := range d.joints {
		if s == nil && !last && len(text) >= shortestStem {
			s = listed(text + joint)
		}
		if stem, ok := strings.CutSuffix(text, joint); s == nil && !last && ok && len(stem) >= shortestStem-1 {
			s = listed(stem)
		}
	}
	if s == nil && len(text) > 6 && d != l.english {
		if like := l.cognate(d, text); like != nil {
			s = &sense{terms: like.terms, kind: like.kind, role: like.role, loose: true}
		}
	}
	if s == nil || s.kind >= link || len(text) < shortestStem && !s.foreign {
		return nil
	}
	return s
}

func join(first, last *sense) *sense {
	return &sense{
		terms: slices.Concat(first.terms, last.terms), role: last.role,
		foreign: first.foreign || last.foreign, loose: first.loose || last.loose,
	}
}

// compound splits a word wholly into known ones, as Lagermitarbeiterin.
func (l *lexicon) compound(d *dictionary, word string) *sense {
	const mostCuts = 3
	return l.pieces(d, word, mostCuts)
}

func (l *lexicon) pieces(d *dictionary, word string, cuts int) *sense {
	if len(word) < 7 || cuts == 0 || d.joints == nil {
		return nil
	}
	for cut := len(word) - 3; cut >= 2; cut-- {
		first := l.piece(d, word[:cut], false)
		if first == nil || cut == 2 && first.kind != content {
			continue
		}
		rest := l.piece(d, word[cut:], true)
		if rest == nil {
			rest = l.pieces(d, word[cut:], cuts-1)
		}
		if rest != nil && rest.kind == content {
			return join(first, rest)
		}
	}
	return nil
}

// byItsEnd reads a compound of which only the last part is known, which is the part that says what it is.
func (l *lexicon) byItsEnd(d *dictionary, word string) *sense {
	for cut := 3; d.joints != nil && cut <= len(word)-5; cut++ {
		if last := l.piece(d, word[cut:], true); last != nil && last.kind == content && (last.foreign || len(word)-cut > 6) {
			return join(l.unknown(l.singular(word[:cut])), last)
		}
	}
	return nil
}

// byItsStart reads a compound of which only the first part is known, if that is a word of the title's own language.
func (l *lexicon) byItsStart(d *dictionary, word string) *sense {
	for cut := len(word) - shortestStem; d.joints != nil && cut >= 6; cut-- {
		if first := l.piece(d, word[:cut], false); first != nil && first.foreign && first.kind == content {
			return &sense{terms: first.terms, foreign: true}
		}
	}
	return nil
}
