package duplicate

import (
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

// Marks are the few words that tell apart two vacancies with one text: a shift, a unit, a language, a requisition number.
type Marks struct{ Shifts, Languages, Licences, Hours, Units, Numbers wordSet }

// wordSet has one bit for each word in it.
type wordSet uint64

func (s *wordSet) add(word string) { *s |= 1 << (xxhash.Sum64String(words.Fold(word)) % 64) }

// conflicts reports whether each set has a word that the other lacks. A copy that only says less does not conflict.
func (s wordSet) conflicts(other wordSet) bool { return s&^other != 0 && other&^s != 0 }

// conflict leaves out the marks that are the text's own words if one text is a translation.
func (m *Marks) conflict(other *Marks, translated bool) bool {
	return m.Shifts.conflicts(other.Shifts) || m.Languages.conflicts(other.Languages) || m.Numbers.conflicts(other.Numbers) ||
		!translated && (m.Licences.conflicts(other.Licences) || m.Hours.conflicts(other.Hours) || m.Units.conflicts(other.Units))
}

func (m *Marks) readFacts(facts *job.Facts) {
	for _, shift := range facts.Shifts {
		m.Shifts.add(shift)
	}
	for _, name := range facts.Languages {
		m.Languages.add(name)
	}
	for _, licence := range facts.Licences {
		m.Licences.add(licence)
	}
}

// cue says what a word introduces.
type cue struct{ shiftLabel, unitLabel, number, unitBefore, unitAfter, small bool }

// cues holds them by the hash of a token.
var cues = sync.OnceValue(func() map[uint64]cue {
	all := map[uint64]cue{}
	for _, entry := range topic.Entries(language.Any) {
		hash := words.Next(entry.Phrase, 0).Hash
		c := all[hash]
		switch strings.TrimSpace(entry.Kind + " " + entry.Value) {
		case "label shift":
			c.shiftLabel = true
		case "label unit":
			c.unitLabel = true
		case "number":
			c.number = true
		case "unit before":
			c.unitBefore = true
		case "unit after":
			c.unitAfter = true
		case "small":
			c.small = true
		default:
			continue
		}
		all[hash] = c
	}
	return all
})

func (m *Marks) readText(text string, tokens []words.Token) {
	known := cues()
	word := func(i int) string { return text[tokens[i].Start:tokens[i].End] }
	gap := func(i int) string { return text[tokens[i-1].End:tokens[i].Start] }
	for i, token := range tokens {
		c, ok := known[token.Hash]
		if !ok {
			continue
		}
		if c.unitBefore && i > 0 && gap(i) == " " && !known[tokens[i-1].Hash].small {
			m.Units.add(word(i - 1))
		}
		labelled := i+1 < len(tokens) && strings.Contains(gap(i+1), ":")
		// What a cue introduces is in the next three words, before the phrase ends.
		for next := i + 1; next < len(tokens) && next <= i+3; next++ {
			if (!labelled || next != i+1) && strings.ContainsAny(gap(next), ",;\n") || gap(next) == ". " && next > i+2 {
				break
			}
			switch {
			case known[tokens[next].Hash].small:
			case c.number && hasID(word(next), 3):
				m.Numbers.add(word(next))
			case c.shiftLabel && labelled:
				m.Hours.add(strings.Repeat(">", next-i) + word(next)) // "7am to 7pm" is not "7pm to 7am".
			case c.unitLabel && labelled, c.unitAfter && !strings.Contains(text[token.End:tokens[next].Start], "."):
				m.Units.add(word(next))
			}
		}
	}
}
