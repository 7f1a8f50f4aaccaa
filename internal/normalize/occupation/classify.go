package occupation

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

const (
	maxOccupations = 4
	leastWeight    = 0.15
	// hintForce is how much a term counts for an occupation whose bag merely holds it.
	hintForce = 0.3
	// wholeForce favours a pattern that leaves nothing of the title's main part unexplained.
	wholeForce = 1.3
	// assistantWeight is how far someone who assists in an occupation belongs to it.
	assistantWeight = 0.45
)

// candidate is an occupation that a title may mean.
type candidate struct {
	*occupation
	// matched is the score of its best pattern, and score that with every hint added.
	matched, score float64
	// covered holds a bit for each of the title's terms that the pattern has, and hinted for each that the bag has.
	covered, hinted uint32
	// standsIn marks a match through a broader term.
	standsIn bool
	// sure is how far the kind of match settles the matter, whatever else the title says.
	sure   float64
	weight float64
}

// classify gives the occupations that a title may mean, likeliest first.
func (v *vocabulary) classify(title, department reading, skills []string) []candidate {
	found := v.candidates(title)
	if len(found) == 0 {
		return nil
	}
	fit := v.fitOf(skills)
	for i := range found {
		c := &found[i]
		context := 2 * fit.family(c.occupation)
		for _, p := range department.terms {
			context += 0.25 * p.weight * c.strength(p.term)
		}
		c.score *= 1 + min(context, 1)
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	top := found[0]
	sure := top.sure + (1-top.sure)*title.share(top.covered|top.hinted)
	switch {
	case title.assistsIn(top):
		sure = min(sure, assistantWeight)
	case top.matched == 0:
		sure *= 0.7
	case len(skills) > 0:
		sure += (1 - sure) * min(1, 2*fit.family(top.occupation))
	}
	for i := range found {
		found[i].weight = sure * math.Pow(found[i].score/top.score, 2.5)
	}
	found = specialise(found, fit)
	found = slices.DeleteFunc(found, func(c candidate) bool { return c.weight < leastWeight })
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	return found[:min(len(found), maxOccupations)]
}

// assistsIn reports whether a title is that of an assistant to the person whom a candidate names, as "Architect's Assistant" is.
// An occupation that lists the title, as Marketing Manager does "Marketing Assistant", takes it in.
func (r reading) assistsIn(c candidate) bool {
	if !r.isAssistant() || c.covered&(1<<r.head) != 0 {
		return false
	}
	for i, p := range r.terms {
		if c.covered&(1<<i) != 0 && p.role && !p.generic {
			return true
		}
	}
	return false
}

// candidates scores the occupations by the title alone, and keeps those within reach of the best.
func (v *vocabulary) candidates(title reading) []candidate {
	hints := make([]float32, len(v.all))
	hinted := make([]uint32, len(v.all))
	var found []candidate
	for i, p := range title.terms {
		force := p.force
		for t := p.term; t != nil; t, force = t.broader, force*standInForce {
			for _, u := range t.uses {
				if hinted[u.n]&(1<<i) == 0 {
					hints[u.n] += float32(hintForce * force * p.weight * u.strength)
					hinted[u.n] |= 1 << i
				}
			}
			for _, pattern := range t.patterns {
				c := title.match(pattern)
				if c.matched == 0 {
					continue
				}
				if at := indexOf(found, c.occupation); at < 0 {
					found = append(found, c)
				} else if c.matched > found[at].matched {
					found[at] = c
				}
			}
		}
	}
	best := float64(slices.Max(hints))
	for i := range found {
		c := &found[i]
		c.score = c.matched + float64(hints[c.n])
		c.hinted = hinted[c.n]
		hints[c.n] = 0
		// "Sales Engineer" says nothing for an occupation that is called just "Engineer".
		if slices.ContainsFunc(found, func(o candidate) bool {
			return (o.covered != c.covered || c.standsIn && !o.standsIn) && o.covered&c.covered == c.covered && o.matched > c.matched
		}) {
			c.score *= 0.7
		}
		best = max(best, c.score)
	}
	for n, hint := range hints {
		if float64(hint) > 0.45*best {
			found = append(found, candidate{occupation: v.all[n], score: float64(hint), hinted: hinted[n]})
		}
	}
	return found
}

func indexOf(found []candidate, o *occupation) int {
	return slices.IndexFunc(found, func(c candidate) bool { return c.occupation == o })
}

// match scores a pattern against a title; the score is 0 unless the title has all its terms.
func (r reading) match(p *pattern) candidate {
	c := candidate{occupation: p.of}
	generic, least := true, 1.0
	for _, t := range p.terms {
		at, force := r.find(t)
		if at < 0 {
			return candidate{}
		}
		c.matched += t.weight * force
		c.covered |= 1 << at
		c.standsIn = c.standsIn || r.terms[at].term != t
		generic = generic && t.generic
		least = min(least, r.terms[at].force)
	}
	c.matched *= p.strength * (1 + least) / 2
	if c.covered&r.main == r.main && len(p.terms) > 1 {
		c.matched *= wholeForce
	}
	if run := c.covered >> bits.TrailingZeros32(c.covered); run&(run+1) != 0 {
		c.matched *= 0.8
	}
	switch headed := r.head >= 0 && c.covered&(1<<r.head) != 0; {
	case generic && len(p.terms) == 1:
		c.sure = 0.1
		if !headed {
			c.matched *= 0.5
		}
	case headed && !p.domain:
		c.sure = 0.85
		c.matched += 0.15 * p.strength
	case (r.head < 0 || r.terms[r.head].generic) && !r.assistsIn(c):
		c.sure = 0.55
		c.matched *= 0.7
	default:
		c.sure = 0.4
		c.matched *= 0.45
	}
	return c
}

// find gives the place in the title where a term counts most, itself or through one that stands in for it.
func (r reading) find(wanted *term) (at int, force float64) {
	at = -1
	for i, p := range r.terms {
		f := p.force
		for t := p.term; t != nil; t, f = t.broader, f*standInForce {
			if t == wanted && f > force {
				at, force = i, f
			}
		}
	}
	return at, force
}

// share is how much of the title's weight a set of its terms holds.
func (r reading) share(set uint32) float64 {
	in, all := 0.0, 0.0
	for i, p := range r.terms {
		weight := p.weight * p.force * p.force
		all += weight
		if set&(1<<i) != 0 {
			in += weight
		}
	}
	return in / all
}

func (o *occupation) isKindOf(generic *occupation) bool {
	return o.parent != nil && (o.parent == generic || o.parent.isKindOf(generic))
}

func (o *occupation) strength(t *term) float64 {
	for _, h := range o.bag {
		if h.term == t {
			return h.strength
		}
	}
	return 0
}
