package occupation

import (
	"math"
	"slices"
	"strings"

	"jobsift/internal/words"
)

const (
	maxTitleBytes = 300
	// maxTerms fits a set of a title's terms into a uint32.
	maxTerms = 24
	// qualifierForce is how much a term counts outside the main part of a title.
	qualifierForce = 0.5
)

// placed is a term where it stands in a title.
type placed struct {
	*term
	part  int
	force float64
	role  bool
	// linked marks a term after a link word, which cannot be the head.
	linked bool
}

// reading is a title as terms. Its head is the word for the person: manager in "Product Manager, Payments".
type reading struct {
	terms []placed
	// head is an index into terms, or -1.
	head int
	// main holds a bit for each term of the main part.
	main uint32
}

func (l *lexicon) read(title string) reading {
	return l.readSenses(l.sensesOf(l.parts(words.Clip(title, maxTitleBytes))...))
}

func (l *lexicon) readSenses(senses []*sense) reading {
	r := reading{terms: make([]placed, 0, len(senses)), head: -1}
	part, linked := 0, false
	for _, s := range senses {
		switch s.kind {
		case aside:
			part++
			linked = false
		case link:
			linked = len(r.terms) > 0 && r.terms[len(r.terms)-1].part == part
		case content, ignored:
		}
		for i, t := range s.terms {
			if len(r.terms) < maxTerms && !slices.ContainsFunc(r.terms, func(p placed) bool { return p.text == t.text && p.part == part }) {
				r.terms = append(r.terms, placed{t, part, 1, s.role && i == len(s.terms)-1, linked})
			}
		}
		// Outside English a title opens with its head, as in "Técnico Mecânico".
		linked = linked || s.foreign && s.role
	}
	r.findHead()
	return r
}

// findHead takes the first part that names a person as the main one. A main part that is only a generic
// role, as in "Director, Sales", takes in the next.
func (r *reading) findHead() {
	if len(r.terms) == 0 {
		return
	}
	main := r.terms[max(slices.IndexFunc(r.terms, func(p placed) bool { return p.role }), 0)].part
	last, bare := main, true
	for i, p := range r.terms {
		if p.part == main {
			bare = bare && p.generic && p.role
			if p.role && (!p.linked || r.head < 0) {
				r.head = i
			}
		} else if bare && p.part > main && last == main {
			last = p.part
		}
	}
	for i, p := range r.terms {
		if p.part < main || p.part > last {
			r.terms[i].force = qualifierForce
		} else {
			r.main |= 1 << i
		}
	}
}

// standInForce is how much a term counts as its broader one.
const standInForce = 0.85

// overlap is the cosine of two titles' weighted terms.
func (r reading) overlap(other reading) float64 {
	shared := 0.0
	for _, a := range r.terms {
		best := 0.0
		for _, b := range other.terms {
			best = max(best, alike(a.term, b.term)*b.weight*b.force)
		}
		shared += best * a.weight * a.force
	}
	if shared == 0 {
		return 0
	}
	return min(1, shared/(r.length()*other.length()))
}

func (r reading) length() float64 {
	sum := 0.0
	for _, p := range r.terms {
		sum += p.weight * p.force * p.weight * p.force
	}
	return math.Sqrt(sum)
}

// alike says how far two terms mean the same. Words outside the vocabulary are compared by their letters.
func alike(a, b *term) float64 {
	switch {
	case a.text == b.text:
		return 1
	case a.known && b.known:
		if a.broader == b || b.broader == a || a.broader != nil && a.broader == b.broader {
			return standInForce
		}
		return sharedStem(a.text, b.text)
	}
	return max(sharedStem(a.text, b.text), sharedGrams(a.text, b.text))
}

// sharedStem tells two words that differ only in a short ending, as engrave and engraver do.
func sharedStem(a, b string) float64 {
	same := sharedStart(a, b)
	if same >= 5 && min(len(a), len(b))-same <= 2 && max(len(a), len(b))-same <= 4 {
		return 0.7
	}
	return 0
}

// sharedGrams is the share of two words' runs of four bytes that they have in common, or 0 if it is small.
func sharedGrams(a, b string) float64 {
	const n = 4
	if len(a) <= n || len(b) <= n {
		return 0
	}
	shared := 0
	for i := 0; i+n <= len(a); i++ {
		if strings.Contains(b, a[i:i+n]) {
			shared++
		}
	}
	if share := 2 * float64(shared) / float64(len(a)+len(b)-2*(n-1)); share >= 0.4 {
		return min(share, standInForce)
	}
	return 0
}
