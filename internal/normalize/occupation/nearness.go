package occupation

import "slices"

// How near two occupations are by their places in the vocabulary. Shared terms add to each.
const (
	toSpecialism = 0.85
	toGeneric    = 0.68
	toNeighbour  = 0.55
	inGroup      = 0.38
	toNearGroup  = 0.17
	inField      = 0.14
	// sharedTermsForce is the part of the remaining distance that wholly shared terms would close.
	sharedTermsForce = 0.6
)

// nearness gives how near each occupation is for someone who wants this one.
func (v *vocabulary) nearness(from *occupation) []float64 {
	near := make([]float64, len(v.all))
	for _, h := range from.bag {
		for _, u := range h.uses {
			near[u.n] += h.strength * h.weight * u.strength * h.weight
		}
	}
	for n, to := range v.all {
		kin := from.kinship(to)
		near[n] = kin + (1-kin)*sharedTermsForce*near[n]/(from.length*to.length)
	}
	return near
}

func (o *occupation) kinship(to *occupation) float64 {
	switch {
	case o == to:
		return 1
	case to.parent == o && o.group == to.group:
		return toSpecialism
	case to.parent == o || o.parent == to && o.group == to.group:
		return toGeneric
	case o.parent == to || slices.Contains(o.near, to):
		return toNeighbour
	case o.group == to.group:
		return inGroup
	}
	kin := 0.0
	if o.group.field == to.group.field {
		kin = inField
	}
	if slices.Contains(o.group.near, to.group) {
		kin += (1 - kin) * toNearGroup
	}
	return kin
}
