package occupation

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Knowledge is what a store adds to the built-in vocabulary: loaded taxonomies and its own postings' titles. Nil is none.
type Knowledge struct {
	Taxonomies []*Taxonomy
	// Postings are some whose titles have the SearchWords of a wanted title.
	Postings []Posting
	// targets remembers what was made with this knowledge, each with the titles that it has compared.
	targets memo[*Target]
}

// Posting is a stored job, as far as it shows what a title means.
type Posting struct {
	Title, Company string
	Occupations    []job.Occupation
}

// SearchWords gives the folded words of a title that say what the work is.
func SearchWords(title string) []string {
	return slices.DeleteFunc(words.Split(words.Clip(title, maxTitleBytes)), func(word string) bool {
		v := builtIn()
		s := v.english.senses[v.singular(word)]
		// Another language's small words, such as "de", are passed over unless they mean something in English.
		for _, d := range v.foreign {
			s = cmp.Or(s, d.senses[v.singular(word)])
		}
		return s != nil && s.kind != content
	})
}

// usage is how employers use a title: the share of them whose postings of that title have an occupation, or another term.
// Each employer has one voice, so that no one can teach a meaning by repeating it.
type usage struct{ occupations, terms map[string]float64 }

// leastEmployers is how many must agree on a term for it to count.
const leastEmployers = 2

func (v *vocabulary) usageOf(title reading, postings []Posting) usage {
	type voice struct{ company, name string }
	u := usage{map[string]float64{}, map[string]float64{}}
	heard := map[voice]bool{}
	hear := func(tally map[string]float64, company, name string, weight float64) {
		if !heard[voice{company, name}] {
			heard[voice{company, name}] = true
			tally[name] += weight
		}
	}
	employers := map[string]bool{}
	for _, posting := range postings {
		r := v.read(posting.Title)
		if len(title.terms) == 0 || slices.ContainsFunc(title.terms, func(p placed) bool { return !r.has(p.text) }) {
			continue
		}
		employers[posting.Company] = true
		for _, o := range posting.Occupations {
			if v.byName[o.Name] != nil {
				hear(u.occupations, posting.Company, o.Name, o.Weight)
			}
		}
		for _, p := range r.terms {
			if !p.generic && !title.has(p.text) {
				hear(u.terms, posting.Company, p.text, 1)
			}
		}
	}
	// One more employer than were heard keeps a share low while the evidence is thin.
	voices := float64(len(employers) + 1)
	for name := range u.occupations {
		u.occupations[name] /= voices
	}
	for text, count := range u.terms {
		u.terms[text] /= voices
		if count < leastEmployers {
			delete(u.terms, text)
		}
	}
	return u
}

func (r reading) has(text string) bool {
	return slices.ContainsFunc(r.terms, func(p placed) bool { return p.text == text })
}

// settle adds to a title's own occupations those that its postings have, the more the less sure the title is by itself.
func (u usage) settle(own []job.Occupation) []job.Occupation {
	doubt := 1.0
	if len(own) > 0 {
		doubt = max(0.3, 1-own[0].Weight*own[0].Weight)
	}
	for name, share := range u.occupations {
		if at := slices.IndexFunc(own, func(o job.Occupation) bool { return o.Name == name }); at >= 0 {
			own[at].Weight += (1 - own[at].Weight) * doubt * share
		} else if doubt*share >= leastWeight {
			own = append(own, job.Occupation{Name: name, Weight: doubt * share})
		}
	}
	slices.SortFunc(own, func(a, b job.Occupation) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Name, b.Name))
	})
	return own
}

// association is how much a job's title consists of the terms that employers put beside the wanted one.
func (u usage) association(title reading) float64 {
	best := 0.0
	for _, p := range title.terms {
		best = max(best, u.terms[p.text]*p.weight*p.force)
	}
	return best
}
