package skill

import (
	"slices"
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// cue is a set of the kinds of small word in skills.txt.
type cue uint16

const (
	cueNothing cue = 1 << iota
	cueBefore
	cueAfter
	cueJoiner
	cueEmployer
	cueNoise
)

var cueNames = []string{"nothing", "before", "after", "joiner", "employer", "noise"}

// candidate is a spelling in a line: its tokens are those from first up to end.
type candidate struct {
	phrase
	first, end int
	accepted   bool
}

// reader finds the skills and cues of one line at a time. Its slices are reused.
type reader struct {
	*vocabulary
	line   string
	tokens []words.Token
	// cues holds, for each token, the cues of the phrases that start there.
	cues  []cue
	found []candidate
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// newReader takes a reader from the pool, to which the caller returns it.
func newReader(code language.Code) *reader {
	r := readers.Get().(*reader)
	r.vocabulary = vocabularyIn(code)
	return r
}

// setting says what kind of text a line is, and so how much doubt it settles.
type setting int

const (
	inProse setting = iota
	// inItem is prose behind a bullet.
	inItem
	inTitle
	inList
)

// read leaves the line's skills in found.
func (r *reader) read(line string, where setting) {
	r.line = line
	r.tokens = tokenize(r.tokens[:0], line)
	r.cues = r.cues[:0]
	r.found = r.found[:0]
	taken := 0
	for first := range r.tokens {
		var longest candidate
		var cues cue
		var hash uint64
		for i := first; i < len(r.tokens) && (i == first || r.continues(i)); i++ {
			hash = words.Chain(hash, r.tokens[i].Hash)
			p := r.phrases[hash]
			cues |= p.cues
			if p.skill != nil || p.cues&cueNothing != 0 {
				longest = candidate{phrase: p, first: first, end: i + 1}
			}
			if !p.longer {
				break
			}
		}
		r.cues = append(r.cues, cues)
		if longest.end > 0 && first >= taken {
			taken = longest.end
			if longest.skill != nil && !r.inAddress(&longest) {
				r.found = append(r.found, longest)
			}
		}
	}
	for i := range r.found {
		r.found[i].accepted = r.standsAlone(&r.found[i], where)
	}
	// A list vouches for its entries in both directions, each accepted one for the next.
	for i := 1; i < len(r.found); i++ {
		r.vouch(&r.found[i-1], &r.found[i])
	}
	for i := len(r.found) - 1; i > 0; i-- {
		r.vouch(&r.found[i-1], &r.found[i])
	}
	r.found = slices.DeleteFunc(r.found, func(c candidate) bool { return !c.accepted })
}

// gap is the text between a token and the one before it, or the line's end when there is no such token.
func (r *reader) gap(token int) string {
	from := 0
	to := len(r.line)
	if token > 0 {
		from = r.tokens[token-1].End
	}
	if token < len(r.tokens) {
		to = r.tokens[token].Start
	}
	return r.line[from:to]
}

// continues reports whether a token may belong to the same phrase as the one before it.
func (r *reader) continues(token int) bool {
	switch r.gap(token) {
	case " ", "", "-", "/", ".", "'", "’", "_", "(", "–", " / ":
		return true
	}
	return false
}

func (r *reader) span(c *candidate) (start, end int) {
	return r.tokens[c.first].Start, r.tokens[c.end-1].End
}

// inAddress reports whether a spelling is part of an e-mail address, a domain name or a tag.
func (r *reader) inAddress(c *candidate) bool {
	start, end := r.span(c)
	rest := r.line[end:]
	if strings.HasPrefix(rest, "@") || strings.HasPrefix(rest, ".com") || strings.HasSuffix(r.line[:start], "@") {
		return true
	}
	return r.tokens[c.first].Hash == hashDot && c.first > 0 && r.gap(c.first) == "" && r.tokens[c.first-1].Hash > hashDot
}

func (r *reader) inCase(c *candidate) bool {
	start, end := r.span(c)
	text := r.line[start:end]
	if c.plural {
		return strings.TrimSuffix(text, "s") == c.spelling
	}
	return text == c.spelling || len(text) > 2 && text == strings.ToUpper(c.spelling)
}

func (r *reader) cueAt(token int) cue {
	if token < 0 || token >= len(r.cues) {
		return 0
	}
	return r.cues[token]
}

// parted reports whether an entry of a list may end before this token and another start.
func (r *reader) parted(token int) bool {
	return token == 0 || token == len(r.tokens) || strings.ContainsAny(r.gap(token), ",;:/|()•·") ||
		strings.Contains(r.gap(token), ". ") || (r.cueAt(token)|r.cueAt(token-1))&cueJoiner != 0 ||
		r.tokens[token].Hash == hashPlus || r.tokens[token-1].Hash == hashPlus
}

func (r *reader) standsAlone(c *candidate, where setting) bool {
	whole := c.first == 0 && c.end == len(r.tokens)
	switch {
	case c.doubt == sure:
		return true
	case c.doubt == listed:
		isItem := whole && (where == inItem || strings.HasPrefix(r.line, "- "))
		return isItem || where >= inTitle && (len(c.spelling) > 3 || where == inList || r.inCase(c))
	case where == inList && (c.doubt == cased || r.parted(c.first) && r.parted(c.end)):
		return true
	case r.hyphenated(c) && c.doubt == ambiguous:
		return false
	}
	after := r.cueAt(c.end)&cueAfter != 0 && len(r.gap(c.end)) == 1
	if !r.inCase(c) {
		return after && where == inTitle
	}
	if c.doubt == cased {
		opens := c.first == 0 || strings.ContainsAny(r.gap(c.first), ".!?")
		return !opens || after || r.parted(c.end) || where >= inTitle || c.spelling == strings.ToUpper(c.spelling)
	}
	before := r.cueAt(c.first-1)&cueBefore != 0 && r.gap(c.first) == " " && !r.capitalAt(c.end)
	return after || before || whole && len(c.spelling) > 1 || where >= inTitle && r.parted(c.first) && r.parted(c.end)
}

// hyphenated reports whether a spelling is only part of a longer word, as in "Go-Kart" and "T.I.R.".
func (r *reader) hyphenated(c *candidate) bool {
	return c.end < len(r.tokens) && (r.gap(c.end) == "-" && r.cueAt(c.end)&cueAfter == 0 ||
		r.gap(c.end) == "." && r.tokens[c.end].Hash != hashDot) ||
		c.first > 0 && (r.gap(c.first) == "-" || r.gap(c.first) == "." && r.tokens[c.first-1].End-r.tokens[c.first-1].Start == 1)
}

// capitalAt reports whether a name or a date goes on at this token, as in "Spring Valley" and "Spring 2026".
func (r *reader) capitalAt(token int) bool {
	return token < len(r.tokens) && r.gap(token) == " " && r.line[r.tokens[token].Start] <= 'Z' && r.tokens[token].Hash != hashAnd
}

// vouch accepts either of two neighbours in a list if the other is accepted, or both if both are in their own letter case.
func (r *reader) vouch(a, b *candidate) {
	if a.accepted && b.accepted || b.first-a.end > 2 || !r.parted(a.end) || strings.Contains(r.gap(a.end), ". ") {
		return
	}
	for between := a.end; between < b.first; between++ {
		if r.cues[between]&cueJoiner == 0 && r.tokens[between].Hash != hashPlus {
			return
		}
	}
	aCased := r.inCase(a)
	bCased := r.inCase(b)
	fits := func(c *candidate, inCase bool) bool {
		return c.doubt != listed && !r.hyphenated(c) && (inCase || !c.plural && r.parted(c.first) && r.parted(c.end))
	}
	aFits := fits(a, aCased)
	bFits := fits(b, bCased)
	// A word in lower case is vouched for only by a name: in "budgeting, outreach, and events" it is just a word.
	pair := aFits && bFits && aCased && bCased
	a.accepted = a.accepted || pair || aFits && b.accepted && (aCased || r.isName(b))
	b.accepted = b.accepted || pair || bFits && a.accepted && (bCased || r.isName(a))
}

// isName reports whether a skill has one word for its usual spelling, as tools do, and is written so.
func (r *reader) isName(c *candidate) bool {
	name := c.skill.name
	start, end := r.span(c)
	text := r.line[start:end]
	return !strings.Contains(name, " ") && !strings.HasSuffix(name, "ing") && text == strings.ToLower(text)
}
