package occupation

// specialise narrows a generic occupation to the specialism that the rest of the title names, as in
// "Software Engineer, Backend", or else to those that the skills point to.
func specialise(found []candidate, fit skillFit) []candidate {
	top := found[0]
	named, most := false, 0.0
	claim := func(c candidate) float64 {
		if !c.isKindOf(top.occupation) || c.matched == 0 || c.covered&^top.covered == 0 {
			return 0
		}
		return c.score
	}
	for _, c := range found {
		most = max(most, claim(c))
	}
	for i, c := range found {
		if score := claim(c); score > 0 {
			found[i].weight = max(c.weight, top.weight*score/most*score/most)
			named = true
		}
	}
	if named {
		found[0].weight *= 0.7
		return found
	}
	for _, child := range top.specialisms {
		most = max(most, fit.of(child))
	}
	for _, child := range top.specialisms {
		if fit.of(child) == 0 {
			continue
		}
		relative := fit.of(child) / most
		weight := 0.95 * top.weight * relative * relative * min(1, most/clearFit)
		if at := indexOf(found, child); at >= 0 {
			found[at].weight = max(found[at].weight, weight)
		} else {
			found = append(found, candidate{occupation: child, weight: weight})
		}
	}
	return found
}
