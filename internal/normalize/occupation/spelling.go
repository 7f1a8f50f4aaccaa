package occupation

import (
	"maps"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

// spellingIndex holds what reading unknown words needs. Each part is built when the first such word is met.
type spellingIndex struct {
	lettersOnce, soundsOnce sync.Once
	byLetter                map[byte][]spelling
	bySound                 map[string]string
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

// spellings lists the single words in alphabetical order, so that a tie is always settled alike.
func (d *dictionary) spellings() *spellingIndex {
	d.index.lettersOnce.Do(func() {
		d.index.byLetter = map[byte][]spelling{}
		all := slices.DeleteFunc(slices.Collect(maps.Keys(d.senses)), func(word string) bool {
			return len(word) < shortestStem || strings.Contains(word, " ")
		})
		slices.Sort(all)
		for _, word := range all {
			d.index.byLetter[word[0]] = append(d.index.byLetter[word[0]], spelling{word, lettersOf(word)})
		}
	})
	return &d.index
}

// sounds are the spellings that differ between cognates, from every language's titles.txt.
type sounds struct {
	letters, endings []ending
	once             sync.Once
	replacer         *strings.Replacer
}

// of spells a word so that its cognates agree: technology, tecnologia and Technologie are all tecnolog.
func (s *sounds) of(word string) string {
	if len(word) <= shortestStem {
		return word
	}
	s.once.Do(func() {
		// The longest spelling is tried first: zion before z.
		slices.SortStableFunc(s.letters, func(a, b ending) int { return len(b.from) - len(a.from) })
		var pairs []string
		for _, e := range s.letters {
			pairs = append(pairs, e.from, e.to)
		}
		s.replacer = strings.NewReplacer(pairs...)
	})
	key := slices.Compact([]rune(s.replacer.Replace(word)))
	for len(key) > shortestStem && strings.ContainsRune("aeio", key[len(key)-1]) {
		key = key[:len(key)-1]
	}
	text := string(key)
	for _, e := range s.endings {
		if stem, ok := strings.CutSuffix(text, e.from); ok && len(stem) >= shortestStem {
			text = stem + e.to
		}
	}
	return text
}

// cognate finds the English word that sounds like a word, or like its masculine form: Dermatologin is dermatologist.
func (l *lexicon) cognate(d *dictionary, word string) *sense {
	const shortest = 6
	index := l.english.spellings()
	index.soundsOnce.Do(func() {
		index.bySound = map[string]string{}
		for _, group := range index.byLetter {
			for _, known := range group {
				key := l.sounds.of(known.word)
				if old, ok := index.bySound[key]; !ok || known.word < old {
					index.bySound[key] = known.word
				}
			}
		}
	})
	forms := []string{word}
	for _, e := range d.forms {
		if stem, ok := strings.CutSuffix(word, e.from); ok {
			forms = append(forms, stem+e.to)
		}
	}
	for _, form := range forms {
		if known, ok := index.bySound[l.sounds.of(form)]; ok && len(form) >= shortest {
			return l.english.senses[known]
		}
	}
	return nil
}

// misspelt finds the known word one slip away, or two in a long word. Short words are too easily other words.
func (l *lexicon) misspelt(d *dictionary, word string) *sense {
	const shortest, middling, long = 6, 9, 13
	if len(word) < shortest {
		return nil
	}
	allowed := 1
	if len(word) >= long {
		allowed = 2
	}
	letters := lettersOf(word)
	var best *sense
	least := allowed + 1
	for _, in := range slices.Compact([]*dictionary{d, l.english}) {
		for _, known := range in.spellings().byLetter[word[0]] {
			gap := len(known.word) - len(word)
			otherLetters := bits.OnesCount32(known.letters ^ letters)
			// In a word of middling length, another letter is more often another word: tracking is not trucking.
			if max(gap, -gap) > allowed || otherLetters > 2*allowed || len(word) < middling && gap == 0 && otherLetters > 0 {
				continue
			}
			if distance := words.Distance(word, known.word); distance < least {
				best, least = in.senses[known.word], distance
			}
		}
	}
	return best
}
