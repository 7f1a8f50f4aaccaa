package occupation

import (
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

const (
	// unknownWeight is that of a word outside the vocabulary, which is as often a name as a trade.
	unknownWeight = 0.7
	maxWordLength = 48
	maxRemembered = 50_000
)

// memo is a bounded cache that is safe for concurrent use.
type memo[V any] struct {
	mu     sync.RWMutex
	values map[string]V
}

func (m *memo[V]) get(key string, compute func(string) V) V {
	m.mu.RLock()
	value, ok := m.values[key]
	m.mu.RUnlock()
	if ok {
		return value
	}
	key = strings.Clone(key)
	value = compute(key)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) >= maxRemembered {
		m.values = map[string]V{}
	}
	m.values[key] = value
	return value
}

// guesses holds what reading unknown words needs; it is built when the first is met.
type guesses struct {
	once     sync.Once
	bySound  map[string]string
	byLetter map[byte][]spelling
	made     memo[*sense]
}

// spelling is a known word, with the set of its letters to rule out most comparisons.
type spelling struct {
	word    string
	letters uint32
}

func lettersOf(word string) (set uint32) {
	for i := range len(word) {
		set |= 1 << (word[i] & 31)
	}
	return set
}

// guess reads a word that the lexicon lacks as an inflection, a cognate, a compound or a typo, in that order.
func (l *lexicon) guess(word string) *sense {
	l.guesses.once.Do(l.indexSpellings)
	return l.guesses.made.get(word, func(word string) *sense {
		if len(word) == 1 || word[0] <= '9' {
			return &sense{kind: ignored}
		}
		if len(word) <= maxWordLength {
			for _, read := range []func(string) *sense{l.inflected, l.derived, l.cognate, l.compound, l.misspelt, l.partly} {
				if s := read(word); s != nil {
					return s
				}
			}
		}
		return &sense{terms: []*term{unknown(word)}}
	})
}

func unknown(word string) *term { return &term{text: sound(word), weight: unknownWeight} }

func (l *lexicon) indexSpellings() {
	g := &l.guesses
	g.bySound, g.byLetter = make(map[string]string, len(l.senses)), map[byte][]spelling{}
	for word := range maps.Keys(l.senses) {
		if len(word) < 5 || strings.Contains(word, " ") {
			continue
		}
		g.byLetter[word[0]] = append(g.byLetter[word[0]], spelling{word, lettersOf(word)})
		key := sound(word)
		if old, ok := g.bySound[key]; !ok || word < old {
			g.bySound[key] = word
		}
	}
}

// inflections turn feminine and plural forms into the ones that the data files list, and derivations a word into its kin.
var (
	inflections = [][2]string{
		{"innen", ""}, {"in", ""}, {"in", "e"}, {"frau", "mann"}, {"leute", "mann"}, {"ora", "or"}, {"a", "o"}, {"euse", "eur"}, {"trice", "teur"},
		{"ienne", "ien"}, {"elle", "el"}, {"aux", "al"}, {"oe", "ao"}, {"ais", "al"}, {"e", ""}, {"en", ""}, {"n", ""}, {"y", "ie"},
		{"woman", "man"}, {"men", "man"}, {"person", "man"},
	}
	derivations = [][2]string{
		{"ive", "if"}, {"er", ""}, {"er", "e"}, {"ing", "er"}, {"ing", "or"}, {"ing", ""}, {"ing", "e"}, {"er", "ing"}, {"ion", "or"}, {"or", "ion"}, {"ed", "ing"},
		{"ist", "y"}, {"y", "ist"}, {"al", ""}, {"ung", "er"}, {"er", "ung"},
	}
)

func (l *lexicon) inflected(word string) *sense { return l.withEnding(word, inflections) }

// asInPhrases gives the form in which the listed phrases have a word, so that "aide-soignante" meets "aide soignant".
func (l *lexicon) asInPhrases(word string) string {
	if l.senses[word] != nil || l.inPhrases[word] {
		return word
	}
	for _, ending := range inflections {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok && len(stem) >= 4 && l.inPhrases[stem+ending[1]] {
			return stem + ending[1]
		}
	}
	return word
}

// derived finds a word's kin. A word for the work does not name a person, even if its kin does.
func (l *lexicon) derived(word string) *sense {
	s := l.withEnding(word, derivations)
	if s == nil || s.kind != content {
		return nil
	}
	return &sense{terms: s.terms, foreign: s.foreign, role: !isActivity(word) && (s.role || strings.HasSuffix(word, "r") || strings.HasSuffix(word, "ist"))}
}

func (l *lexicon) withEnding(word string, endings [][2]string) *sense {
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok && len(stem) >= 4 {
			if s := l.senses[stem+ending[1]]; s != nil {
				return s
			}
		}
	}
	return nil
}

var sounds = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("ph", "f", "th", "t", "ch", "c", "qu", "c", "k", "c", "z", "c", "y", "i", "ae", "a", "oe", "o", "ue", "u",
		"ction", "cion", "tion", "cion", "cao", "cion", "coe", "cion", "dade", "t", "dad", "t", "ct", "t", "esp", "sp", "est", "st")
})

// sound spells a word so that its cognates agree: technology, tecnologia and Technologie are all tecnolog.
func sound(word string) string {
	if len(word) < 5 {
		return word
	}
	key := slices.Compact([]rune(sounds().Replace(word)))
	for len(key) > 4 && strings.ContainsRune("aeio", key[len(key)-1]) {
		key = key[:len(key)-1]
	}
	text := string(key)
	for _, ending := range [][2]string{{"ical", "ic"}, {"isc", "ic"}, {"iscer", "ic"}, {"icu", "ic"}, {"logist", "log"}, {"logic", "log"}, {"eur", "or"}, {"dor", "tor"}, {"ing", ""}} {
		if stem, ok := strings.CutSuffix(text, ending[0]); ok && len(stem) > 3 {
			text = stem + ending[1]
		}
	}
	return text
}

func (l *lexicon) cognate(word string) *sense {
	if len(word) < 6 {
		return nil
	}
	if known, ok := l.guesses.bySound[sound(word)]; ok {
		return l.senses[known]
	}
	if stem, ok := strings.CutSuffix(word, "in"); ok {
		return l.cognate(stem)
	}
	return nil
}

// piece reads one part of a compound, which may end in a linking letter or have lost its last one.
func (l *lexicon) piece(text string, last bool) *sense {
	s := l.senses[singular(text)]
	switch {
	case s != nil:
	case last:
		s = l.inflected(text)
	case len(text) > 3:
		for _, other := range []string{strings.TrimSuffix(text, "s"), strings.TrimSuffix(text, "n"), strings.TrimSuffix(text, "en"), text + "e"} {
			if s == nil && len(other) > 3 {
				s = l.senses[other]
			}
		}
	}
	if s == nil && len(text) > 6 {
		s = l.cognate(text)
	}
	if s != nil && s.abroad != nil {
		s = s.abroad
	}
	if s == nil || s.kind >= link || len(text) < 4 && (!s.foreign || s.kind != content) {
		return nil
	}
	return s
}

func join(first, last *sense) *sense {
	return &sense{terms: slices.Concat(first.terms, last.terms), role: last.role, foreign: first.foreign || last.foreign}
}

// compound splits a word wholly into known ones, as Lagermitarbeiterin.
func (l *lexicon) compound(word string) *sense { return l.pieces(word, 3) }

func (l *lexicon) pieces(word string, cuts int) *sense {
	if len(word) < 7 || cuts == 0 {
		return nil
	}
	for cut := len(word) - 3; cut >= 3; cut-- {
		first := l.piece(word[:cut], false)
		if first == nil {
			continue
		}
		rest := l.piece(word[cut:], true)
		if rest == nil {
			rest = l.pieces(word[cut:], cuts-1)
		}
		if rest != nil {
			return join(first, rest)
		}
	}
	return nil
}

// partly reads a long compound of which only the end or the start is known.
func (l *lexicon) partly(word string) *sense {
	for cut := 3; cut <= len(word)-5; cut++ {
		if last := l.piece(word[cut:], true); last != nil && (last.foreign || len(word)-cut > 6) {
			first := l.misspelt(word[:cut])
			if first == nil {
				first = &sense{terms: []*term{unknown(singular(word[:cut]))}}
			}
			return join(first, last)
		}
	}
	for cut := len(word) - 3; cut >= 6; cut-- {
		if first := l.piece(word[:cut], false); first != nil && len(first.terms) > 0 && !strings.HasSuffix(word, "tion") {
			return &sense{terms: first.terms, foreign: first.foreign}
		}
	}
	return nil
}

// misspelt finds the known word one slip away, or two in a long word. Short words are too easily other words.
func (l *lexicon) misspelt(word string) *sense {
	if len(word) < 6 {
		return nil
	}
	allowed, letters := 1, lettersOf(word)
	if len(word) >= 13 {
		allowed = 2
	}
	best, least := "", allowed+1
	for _, known := range l.guesses.byLetter[word[0]] {
		gap := len(known.word) - len(word)
		// In a word of middling length, another letter is more often another word: tracking is not trucking.
		if other := bits.OnesCount32(known.letters ^ letters); max(gap, -gap) > allowed || other > 2*allowed || len(word) < 9 && gap == 0 && other > 0 {
			continue
		}
		if d := words.Distance(word, known.word); d < least || d == least && known.word < best {
			best, least = known.word, d
		}
	}
	return l.senses[best]
}
