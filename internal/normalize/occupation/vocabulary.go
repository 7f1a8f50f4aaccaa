package occupation

import (
	"cmp"
	"math"
	"slices"
)

// occupation is one entry of the vocabulary.
type occupation struct {
	n    int
	name string
	// token indexes the jobs that belong to it, and maybe those that might.
	token, maybe string
	group        *group
	// parent is the generic occupation of which this is a specialism.
	parent *occupation
	// specialisms holds its own, and theirs.
	specialisms []*occupation
	near        []*occupation
	// assists holds the professions that its people help with but do not practise.
	assists []*occupation
	// bag holds the terms of its titles and words, and length the bag's weighted length.
	bag    []held
	length float64
	skills []string
}

// group is a family of occupations within a field, which is one data file.
type group struct {
	name, field string
	near        []*group
}

// held is a term in an occupation's bag, and use the same seen from the term. Strength is from 0 to 1.
type (
	held struct {
		*term
		strength float64
	}
	use struct {
		n        int
		strength float64
	}
)

// pattern is a title or a domain phrase. It matches a title that has all its terms, in any order.
type pattern struct {
	of       *occupation
	terms    []*term
	strength float64
	// domain marks a phrase that names the subject of the work and not the worker.
	domain bool
}

type vocabulary struct {
	lexicon
	all    []*occupation
	byName map[string]*occupation
	// faults are the mistakes in the data files; a test holds that there are none.
	faults []string
	// readings remembers titles, which every import and every ranking meets again.
	readings memo[reading]
}

// read gives a title's terms, which the caller must not change.
func (v *vocabulary) read(title string) reading { return v.readings.get(title, v.lexicon.read) }

const (
	commonWeight = 0.3
	// doubtfulStrength is that of a title marked "sometimes", which more often means another occupation.
	doubtfulStrength = 0.75
	groupStrength    = 0.4
	taskStrength     = 0.4
)

// hold adds evidence that a term belongs to the occupation; each further use adds less.
func (o *occupation) hold(t *term, strength float64) {
	for i, h := range o.bag {
		if h.term == t {
			o.bag[i].strength += (1 - h.strength) * strength
			return
		}
	}
	o.bag = append(o.bag, held{t, strength})
}

// weigh gives each term its weight, by how many groups use it, and files each pattern under its rarest term.
func (l *loader) weigh() {
	var used []*term
	for _, o := range l.all {
		for _, h := range o.bag {
			if h.uses == nil {
				used = append(used, h.term)
			}
			h.uses = append(h.uses, use{o.n, h.strength})
		}
	}
	for _, t := range used {
		groups := 1.0
		for i := 1; i < len(t.uses); i++ {
			if l.all[t.uses[i].n].group != l.all[t.uses[i-1].n].group {
				groups++
			}
		}
		t.weight = max(commonWeight, 1-0.19*math.Log(groups))
		if t.generic {
			t.weight = min(t.weight, 1.3*commonWeight)
		}
	}
	for _, o := range l.all {
		for _, h := range o.bag {
			o.length += h.strength * h.weight * h.strength * h.weight
		}
		o.length = math.Sqrt(o.length)
	}
	for _, p := range l.patterns {
		rarest := slices.MinFunc(p.terms, func(a, b *term) int { return cmp.Compare(len(a.uses), len(b.uses)) })
		rarest.patterns = append(rarest.patterns, p)
	}
}
