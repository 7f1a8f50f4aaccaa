package occupation

import (
	"cmp"
	"maps"
	"slices"
)

// Tier is a set of index tokens, and the highest Similarity of a job that has none of an earlier tier's.
type Tier struct {
	Tokens []string
	Best   float64
}

// Tiers lists the index tokens of the jobs worth scoring, nearest first. A job whose Tokens hold none
// of them has a Similarity below Floor.
func (t *Target) Tiers() []Tier { return t.tiers }

// tierBounds are the tiers' bounds. Similarity caps each job by its first tier, so they hold by construction.
var tierBounds = []float64{1, 0.8, 0.62, 0.45, 0.3}

// headroom allows for what shared words add to the nearness of a job's occupation.
const headroom = 1.3

// arrangeTiers puts each token into the last tier whose bound covers what a job with that token can expect.
func (t *Target) arrangeTiers() {
	reach := map[string]float64{}
	raise := func(token string, similarity float64) {
		if similarity >= Floor && similarity > reach[token] {
			reach[token] = similarity
		}
	}
	for i, w := range t.wanted {
		added := map[string]float64{}
		for _, v := range t.views {
			v.reachOfTokens(i, func(token string, nearness float64) { added[token] = max(added[token], taxonomyForce*nearness) })
		}
		for text, share := range w.usage.terms {
			added[text] = max(added[text], associationForce*share)
		}
		for token, similarity := range added {
			raise(token, similarity)
		}
		for n, near := range w.near {
			raise(t.all[n].token, headroom*(near+(1-near)*added[t.all[n].token]))
			raise(t.all[n].maybe, headroom*near*strongWeight)
		}
		w.reachOfTerms(raise)
	}
	byBound := make([][]string, len(tierBounds))
	for _, token := range slices.Sorted(maps.Keys(reach)) {
		i := len(tierBounds) - 1
		for i > 0 && tierBounds[i] < reach[token] {
			i--
		}
		byBound[i] = append(byBound[i], token)
	}
	t.tierOf = make(map[string]int, len(reach))
	for i, tokens := range byBound {
		for _, token := range tokens {
			t.tierOf[token] = len(t.tiers)
		}
		if len(tokens) > 0 {
			t.tiers = append(t.tiers, Tier{tokens, tierBounds[i]})
		}
	}
}

// reachOfTerms tells what a job can expect from each of the wanted title's own terms. The rarest stands for the
// whole title, unless the title's occupation does that better. A generic role alone brings nothing.
func (w wantedTitle) reachOfTerms(raise func(string, float64)) {
	if len(w.terms) == 0 {
		return
	}
	rarest := slices.MaxFunc(w.terms, func(a, b placed) int { return cmp.Compare(a.weight*a.force, b.weight*b.force) })
	for _, p := range w.terms {
		switch {
		case p.term == rarest.term && (w.sure < strongWeight || p.weight > 0.8):
			raise(p.text, 1)
		case !p.generic:
			raise(p.text, 0.6*p.weight*p.force)
		}
	}
}

func (t *Target) tierOfOccupation(o *occupation, weight float64) int {
	if tier, ok := t.tierOf[o.tokenAt(weight)]; ok {
		return tier
	}
	return len(t.tiers)
}

// capped keeps a similarity within its tier's bound. The last tenth below the bound takes all that would
// exceed it, in order, so that capped jobs do not tie.
func (t *Target) capped(similarity float64, tier int) float64 {
	bound := 0.99 * Floor
	if tier < len(t.tiers) {
		bound = t.tiers[tier].Best
	}
	knee := 0.9 * bound
	if similarity <= knee {
		return similarity
	}
	return min(bound, knee+(bound-knee)*(similarity-knee)/(1-knee))
}
