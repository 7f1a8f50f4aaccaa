package duplicate

import (
	"math"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

const (
	// fewestWords is the shortest text that tells one vacancy from another.
	fewestWords = 20
	// teaserWords is the longest text that may be a board's own summary of a longer one.
	teaserWords = 60
	// openingWords is how much of a text's start is the same in a copy that was cut short.
	openingWords = 12
	// One employer's different roles often share half their text, so a copy must share clearly more.
	copyOverlap = 0.7
	// closeOverlap is asked for where the title or the employer's name differs.
	closeOverlap = 0.82
	// A board that shows only part of the text has about this much of that part in the whole.
	excerptShare = 0.7
)

// Text is the fingerprint of a description.
type Text struct {
	Words int32
	// Language is the hash of its code, and Opening that of its first words.
	Language, Opening uint16
	// NamesEmployer says that the posting's employer is named in it.
	NamesEmployer bool
	// Least holds the lowest hash of a run of words in each half of the bins. A close copy most likely has the same.
	Least [2]uint32
	// Bins is a MinHash of its runs of three words, with one permutation and a byte a bin; 0 is an empty bin.
	Bins [128]byte
}

var tokenBuffers = sync.Pool{New: func() any { return new([]words.Token) }}

// readText fills in the fingerprint's Text, and the Marks that the text gives.
func (f *Fingerprint) readText(text string, employer []string) {
	buffer := tokenBuffers.Get().(*[]words.Token)
	defer tokenBuffers.Put(buffer)
	*buffer = words.Tokens((*buffer)[:0], text)
	tokens := *buffer
	f.Text.fill(tokens)
	f.Marks.readText(text, tokens)
	if len(employer) > 0 {
		first := words.Next(employer[0], 0).Hash
		f.Text.NamesEmployer = slices.ContainsFunc(tokens, func(t words.Token) bool {
			return t.Hash == first && text[t.Start:t.End] != strings.ToLower(text[t.Start:t.End])
		})
	}
}

func (t *Text) fill(tokens []words.Token) {
	t.Words = int32(len(tokens))
	var least [len(t.Bins)]uint64
	var second, third, opening uint64
	for i, token := range tokens {
		if i < openingWords {
			opening = words.Chain(opening, token.Hash)
		}
		run := words.Chain(words.Chain(third, second), token.Hash)
		run = (run ^ run>>32) * 0x9e3779b97f4a7c15
		third = second
		second = token.Hash
		if bin := run >> 57; least[bin] == 0 || run < least[bin] {
			least[bin] = run
			t.Bins[bin] = byte(run>>16%math.MaxUint8) + 1
		}
	}
	if len(tokens) >= openingWords {
		t.Opening = uint16(opening>>32) | 1
	}
	for half, bins := range [][]uint64{least[:len(least)/2], least[len(least)/2:]} {
		if at := slices.IndexFunc(bins, func(run uint64) bool { return run != 0 }); at >= 0 {
			t.Least[half] = uint32(bins[at] >> 20)
		}
	}
}

// distinctive reports whether the text has enough different runs of words to stand for one vacancy by itself.
func (t *Text) distinctive() bool {
	filled := 0
	for _, bin := range t.Bins {
		if bin != 0 {
			filled++
		}
	}
	return filled >= fewestWords
}

// overlap estimates the share of the two texts' runs that both hold.
func (t *Text) overlap(other *Text) float64 {
	var same, used int
	for i, bin := range t.Bins {
		if bin|other.Bins[i] != 0 {
			used++
		}
		if bin != 0 && bin == other.Bins[i] {
			same++
		}
	}
	return float64(same) / float64(max(used, 1))
}

// isCloseTo reports whether two texts are nearly the same, and say enough for that to count.
func (t *Text) isCloseTo(other *Text) bool {
	return t.distinctive() && other.distinctive() && t.overlap(other) >= closeOverlap
}

func (t *Text) isTranslationOf(other *Text) bool {
	return t.Language != other.Language && t.Language != 0 && other.Language != 0
}

// compare is silent where a text is missing, is only a teaser, or is in another language.
func (t *Text) compare(other *Text) agreement {
	fewer := float64(min(t.Words, other.Words))
	more := float64(max(t.Words, other.Words))
	if fewer == 0 || fewer < fewestWords && more >= 2*fewestWords {
		return silent
	}
	overlap := t.overlap(other)
	share := overlap * (fewer + more) / (1 + overlap) / fewer
	cutShort := t.Opening != 0 && t.Opening == other.Opening && more >= 1.25*fewer
	switch {
	case overlap >= copyOverlap, more >= 2*fewer && share >= excerptShare, cutShort && share >= 0.9:
		return agrees
	case t.isTranslationOf(other), more >= 3*fewer && (cutShort || fewer <= teaserWords):
		return silent
	}
	return differs
}
