package occupation

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Concept is an occupation of an outside taxonomy. Concepts with one Code are one occupation in several languages.
type Concept struct {
	Code string `json:"code"`
	// Group is the code of its place in the hierarchy; the longer two groups' common start, the nearer they are.
	Group string `json:"group,omitempty"`
	// Titles starts with the preferred one.
	Titles      []string `json:"titles"`
	Description string   `json:"description,omitempty"`
	Tools       []string `json:"tools,omitempty"`
	// Related holds the codes of neighbouring concepts.
	Related []string `json:"related,omitempty"`
}

const (
	// These bound the work of placing a title, and the size of a compiled taxonomy.
	conceptsOfFeature   = 48
	neighboursOfConcept = 120
	tokensOfConcept     = 6
	// A preferred title counts as several titles, and a word of a description as a part of one.
	preferredCount   = 3.0
	descriptionCount = 0.25
	// sizePower keeps a concept with thousands of titles from drawing every title to itself.
	sizePower = 0.15
	// The forces are the part of the remaining distance that one group, or a stated relation, closes.
	groupForce   = 0.2
	relatedForce = 0.15
)

// compiler gathers the counts of a taxonomy's features and terms, by concept.
type compiler struct {
	*vocabulary
	codes     map[string]int
	documents []*conceptCounts
}

type conceptCounts struct {
	group    string
	related  []string
	titles   float64
	features map[uint32]float64
	terms    map[string]float64
	tokens   []string
}

// Compile indexes a taxonomy's titles and works out which of its occupations are near each other.
// Concepts past MaxConcepts are left out.
func Compile(concepts []Concept) *Taxonomy {
	c := compiler{vocabulary: builtIn(), codes: map[string]int{}}
	for _, concept := range concepts {
		n, ok := c.codes[concept.Code]
		if !ok {
			n = len(c.documents)
			if n == MaxConcepts {
				continue
			}
			c.codes[concept.Code] = n
			c.documents = append(c.documents, &conceptCounts{group: concept.Group, features: map[uint32]float64{}, terms: map[string]float64{}})
		}
		c.count(c.documents[n], concept)
	}
	t := &Taxonomy{}
	c.indexFeatures(t)
	c.findNeighbours(t)
	for _, d := range c.documents {
		t.tokens.add([]byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(d.tokens))), " ")))
	}
	return t
}

func (c *compiler) count(d *conceptCounts, concept Concept) {
	d.related = append(d.related, concept.Related...)
	typical := map[string]float64{}
	for i, title := range concept.Titles {
		r := c.read(title)
		count := 1.0
		if i == 0 {
			count = preferredCount
			if own := c.place(r, reading{}, nil); len(own) > 0 && own[0].Weight >= strongWeight {
				d.tokens = append(d.tokens, c.byName[own[0].Name].token)
			}
		}
		d.titles += count
		r.features(func(key uint32, force float64) { d.features[key] += count * force })
		for _, p := range r.terms {
			d.terms[p.text] += count
			if !p.generic {
				typical[p.text] += count * p.weight
			}
		}
	}
	ranked := slices.SortedFunc(maps.Keys(typical), func(a, b string) int {
		return cmp.Or(cmp.Compare(typical[b], typical[a]), cmp.Compare(a, b))
	})
	d.tokens = append(d.tokens, ranked[:min(len(ranked), tokensOfConcept)]...)
	for _, text := range append([]string{concept.Description}, concept.Tools...) {
		for _, s := range c.sensesOf(text) {
			for _, t := range s.terms {
				d.terms[t.text]++
				d.features[uint32(xxhash.Sum64String(t.text))] += descriptionCount
			}
		}
	}
}

func strongestFirst(a, b use) int {
	return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.n, b.n))
}

// indexFeatures weighs a feature for a concept by how many of its titles have it, and by how few concepts do.
func (c *compiler) indexFeatures(t *Taxonomy) {
	index := map[uint32][]use{}
	for n, d := range c.documents {
		for key, count := range d.features {
			index[key] = append(index[key], use{n, math.Sqrt(count) / math.Pow(max(d.titles, 1), sizePower)})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(index)) {
		uses := index[key]
		slices.SortFunc(uses, strongestFirst)
		spread := 0.0
		for _, u := range uses {
			spread += u.strength * u.strength / (uses[0].strength * uses[0].strength)
		}
		scale := c.rarity(spread) * c.rarity(spread) / (1 + uses[0].strength)
		uses = uses[:min(len(uses), conceptsOfFeature)]
		for i := range uses {
			uses[i].strength *= scale
		}
		t.keys = order.AppendUint32(t.keys, key)
		t.concepts.addCells(uses)
	}
}

// rarity is the inverse document frequency, from 0 to 1, of what so many concepts have.
func (c *compiler) rarity(concepts float64) float64 {
	all := float64(len(c.documents))
	return math.Log(1+all/concepts) / math.Log(1+all)
}

// findNeighbours takes the cosine of two concepts' terms, and adds what the publisher says of them.
func (c *compiler) findNeighbours(t *Taxonomy) {
	index := map[string][]use{}
	for n, d := range c.documents {
		for text := range d.terms {
			index[text] = append(index[text], use{n: n})
		}
	}
	texts := make([][]string, len(c.documents))
	for n, d := range c.documents {
		length := 0.0
		texts[n] = slices.Sorted(maps.Keys(d.terms))
		for _, text := range texts[n] {
			d.terms[text] = math.Log(1+d.terms[text]) * c.rarity(float64(len(index[text])))
			length += d.terms[text] * d.terms[text]
		}
		for text := range d.terms {
			d.terms[text] /= math.Sqrt(length)
		}
	}
	for text, uses := range index {
		for i, u := range uses {
			uses[i].strength = c.documents[u.n].terms[text]
		}
	}
	near := make([]float64, len(c.documents))
	for n, d := range c.documents {
		clear(near)
		for _, text := range texts[n] {
			own := d.terms[text]
			for _, u := range index[text] {
				near[u.n] += own * u.strength
			}
		}
		for _, code := range d.related {
			if other, ok := c.codes[code]; ok {
				near[other] += (1 - near[other]) * relatedForce
			}
		}
		var uses []use
		for other, nearness := range near {
			nearness += (1 - nearness) * groupForce * sharedGroup(d.group, c.documents[other].group)
			if nearness > 0.05 {
				uses = append(uses, use{other, nearness})
			}
		}
		slices.SortFunc(uses, strongestFirst)
		t.neighbours.addCells(uses[:min(len(uses), neighboursOfConcept)])
	}
}

// sharedGroup is 1 for the same group, and falls fast as two groups part earlier.
func sharedGroup(a, b string) float64 {
	share := float64(sharedStart(a, b)) / float64(max(len(a), len(b), 1))
	return share * share * share
}
