package occupation

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"jobsift/internal/normalize/skill"
)

// clearFit is the fit at which skills alone place a job.
const clearFit = 0.3

// typical holds the occupations' skills in the skill vocabulary's spelling.
type typical struct {
	of [][]string
	// users gives, for each skill, its share in each occupation's unit vector; rare skills weigh more.
	users map[string][]use
}

var typicalSkills = sync.OnceValue(func() typical {
	all := builtIn().all
	t := typical{of: make([][]string, len(all)), users: map[string][]use{}}
	resolved := map[string][]string{}
	for _, o := range all {
		for _, entry := range o.skills {
			names, ok := resolved[entry]
			if !ok {
				names = skill.Resolve(entry)
				resolved[entry] = names
			}
			for _, name := range names {
				if !slices.Contains(t.of[o.n], name) {
					t.of[o.n] = append(t.of[o.n], name)
					t.users[name] = append(t.users[name], use{n: o.n})
				}
			}
		}
	}
	// A list shorter than usual counts as of usual length, so that one shared skill never makes a fit.
	const shortest = 4
	lengths := make([]float64, len(all))
	for n, names := range t.of {
		for _, name := range names {
			lengths[n] += rarity(t.users[name]) * rarity(t.users[name])
		}
	}
	for _, users := range t.users {
		for i, u := range users {
			users[i].strength = rarity(users) / math.Sqrt(max(lengths[u.n], shortest))
		}
	}
	return t
})

func rarity(users []use) float64 { return 1 / (1 + 0.35*math.Log(float64(len(users)))) }

// skillFit is the cosine of a set of skills with each occupation's typical ones. Nil is no skills.
type skillFit []float32

func (v *vocabulary) fitOf(skills []string) skillFit {
	if len(skills) == 0 {
		return nil
	}
	fit := make(skillFit, len(v.all))
	length := 0.0
	for _, name := range skills {
		users := typicalSkills().users[name]
		if len(users) == 0 {
			continue
		}
		weight := rarity(users)
		length += weight * weight
		for _, u := range users {
			fit[u.n] += float32(weight * u.strength)
		}
	}
	scale := float32(1 / math.Sqrt(max(length, 2)))
	for n := range fit {
		fit[n] *= scale
	}
	return fit
}

func (f skillFit) of(o *occupation) float64 {
	if f == nil {
		return 0
	}
	return float64(f[o.n])
}

// family is the best fit of an occupation or one of its specialisms.
func (f skillFit) family(o *occupation) float64 {
	best := f.of(o)
	for _, child := range o.specialisms {
		best = max(best, f.of(child))
	}
	return best
}

// bySkills places a job whose title says nothing. It is never sure, as a description can list any skills.
func (v *vocabulary) bySkills(skills []string) []candidate {
	var found []candidate
	for n, fit := range v.fitOf(skills) {
		if fit >= clearFit {
			found = append(found, candidate{occupation: v.all[n], weight: min(float64(fit), 0.5)})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	return found[:min(len(found), 2)]
}

// Load reads the vocabulary now, instead of at its first use.
func Load() { typicalSkills() }
