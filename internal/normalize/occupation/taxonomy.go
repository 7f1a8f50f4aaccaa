package occupation

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/language"
)

// Taxonomy is a compiled outside list of occupations, such as O*NET. It is read in place, so opening it costs next to nothing.
type Taxonomy struct {
	// keys are the sorted hashes of titles' features; row i of concepts lists the concepts that have feature i.
	keys     []byte
	concepts rows
	// Row n of neighbours lists the concepts nearest to concept n, and that of tokens its typical index tokens, with spaces between.
	neighbours, tokens rows
}

// rows is a list of byte strings: their 32-bit ends, and their bytes.
type rows struct{ ends, bytes []byte }

var order = binary.LittleEndian

func (r rows) len() int { return len(r.ends) / 4 }

func (r rows) at(i int) []byte {
	start := uint32(0)
	if i > 0 {
		start = order.Uint32(r.ends[4*i-4:])
	}
	return r.bytes[start:order.Uint32(r.ends[4*i:])]
}

func (r *rows) add(row []byte) {
	r.bytes = append(r.bytes, row...)
	r.ends = order.AppendUint32(r.ends, uint32(len(r.bytes)))
}

// A cell is a use in three bytes: the concept, and the square root of a strength from 0 to 1.
const cellSize = 3

// MaxConcepts is the most occupations that a taxonomy may have.
const MaxConcepts = math.MaxUint16

func (r *rows) addCells(uses []use) {
	row := make([]byte, 0, cellSize*len(uses))
	for _, u := range uses {
		row = append(order.AppendUint16(row, uint16(u.n)), byte(math.Round(255*math.Sqrt(min(u.strength, 1)))))
	}
	r.add(row)
}

func (r rows) eachCell(i int, visit func(n int, strength float32)) {
	for row := r.at(i); len(row) > 0; row = row[cellSize:] {
		visit(int(order.Uint16(row)), float32(row[2])*float32(row[2])/(255*255))
	}
}

func (t *Taxonomy) sections() []*[]byte {
	return []*[]byte{
		&t.keys, &t.concepts.ends, &t.concepts.bytes, &t.neighbours.ends, &t.neighbours.bytes, &t.tokens.ends, &t.tokens.bytes,
	}
}

// compiledForm changes when the code reads titles, or lays a taxonomy out, in another way.
const compiledForm = "4"

// fingerprint tells the vocabulary apart from other releases', whose terms differ.
var fingerprint = sync.OnceValue(func() []byte {
	digest := xxhash.New()
	_, _ = digest.WriteString(compiledForm)
	for _, e := range titles.Entries(language.Any) {
		_, _ = digest.WriteString(e.Value)
		_, _ = digest.WriteString(e.Phrase)
	}
	return digest.Sum(nil)
})

// Bytes gives the taxonomy in the form that OpenTaxonomy reads.
func (t *Taxonomy) Bytes() []byte {
	out := slices.Clone(fingerprint())
	for _, section := range t.sections() {
		out = append(order.AppendUint32(out, uint32(len(*section))), *section...)
	}
	return order.AppendUint64(out, xxhash.Sum64(out))
}

// OpenTaxonomy reads what Bytes gave. It gives nil if that is damaged or from another release: compile it again.
func OpenTaxonomy(compiled []byte) *Taxonomy {
	start := len(fingerprint())
	end := len(compiled) - 8
	if end < start || !slices.Equal(compiled[:start], fingerprint()) || xxhash.Sum64(compiled[:end]) != order.Uint64(compiled[end:]) {
		return nil
	}
	t, rest := &Taxonomy{}, compiled[start:end]
	for _, section := range t.sections() {
		size := 4 + order.Uint32(rest)
		*section, rest = rest[4:size], rest[size:]
	}
	return t
}

// features visits the hash and force of each term of a title, each pair of its terms, and the whole.
func (r reading) features(visit func(key uint32, force float64)) {
	const mostPaired = 7
	var keys [maxTerms]uint64
	whole := uint64(0)
	for i, p := range r.terms {
		keys[i] = xxhash.Sum64String(p.text)
		visit(uint32(keys[i]), p.force)
		for j := 0; j < i && i < mostPaired; j++ {
			visit(uint32((keys[i]+keys[j])>>32), p.force*r.terms[j].force)
		}
		whole += keys[i]
	}
	if len(r.terms) > 0 {
		visit(uint32(whole>>16), 1)
	}
}

const conceptsOfTitle = 8

// place gives the concepts that a title may mean, with shares that add up to 1. scores is scratch, all zero before and after.
func (t *Taxonomy) place(title reading, scores []float32) []use {
	touched := make([]int, 0, 256)
	title.features(func(key uint32, force float64) {
		i, found := sort.Find(len(t.keys)/4, func(i int) int { return cmp.Compare(key, order.Uint32(t.keys[4*i:])) })
		if !found {
			return
		}
		t.concepts.eachCell(i, func(n int, strength float32) {
			if scores[n] == 0 {
				touched = append(touched, n)
			}
			scores[n] += float32(force) * strength
		})
	})
	best := make([]use, 0, conceptsOfTitle+1)
	for _, n := range touched {
		u := use{n, float64(scores[n])}
		at := len(best)
		scores[n] = 0
		for at > 0 && best[at-1].strength < u.strength {
			at--
		}
		if at < conceptsOfTitle && u.strength > 0 {
			best = slices.Insert(best, at, u)
			best = best[:min(len(best), conceptsOfTitle)]
		}
	}
	sum := 0.0
	for i := range best {
		best[i].strength *= best[i].strength
		sum += best[i].strength
	}
	for i := range best {
		best[i].strength /= sum
	}
	return best
}

// view is a taxonomy as seen from the wanted titles.
type view struct {
	*Taxonomy
	// near gives each concept's nearness, by wanted title.
	near    [][]float32
	scratch sync.Pool
}

func (t *Taxonomy) view(wanted []wantedTitle) *view {
	v := &view{Taxonomy: t}
	v.scratch.New = func() any { return new(make([]float32, t.neighbours.len())) }
	for _, w := range wanted {
		near := make([]float32, t.neighbours.len())
		own := v.locate(w.reading)
		for _, u := range own {
			t.neighbours.eachCell(u.n, func(n int, strength float32) { near[n] += float32(u.strength) * strength })
		}
		if self := float32(nearnessOf(own, near)); self > 0 {
			for n := range near {
				near[n] = min(1, near[n]/self)
			}
		}
		v.near = append(v.near, near)
	}
	return v
}

func (v *view) locate(title reading) []use {
	scores := v.scratch.Get().(*[]float32)
	defer v.scratch.Put(scores)
	return v.place(title, *scores)
}

func nearnessOf(concepts []use, near []float32) float64 {
	sum := 0.0
	for _, u := range concepts {
		sum += u.strength * float64(near[u.n])
	}
	return sum
}

// reachOfTokens tells what a job can expect from each token of the concepts that are near a wanted title.
func (v *view) reachOfTokens(wanted int, raise func(token string, nearness float64)) {
	const leastNearness = 0.2
	near, done := v.near[wanted], map[string]bool{}
	for n, nearness := range near {
		if nearness < leastNearness {
			continue
		}
		for token := range strings.FieldsSeq(string(v.tokens.at(n))) {
			if strings.Contains(token, "_") {
				raise(token, float64(nearness))
			} else if !done[token] {
				done[token] = true
				raise(token, nearnessOf(v.locate(reading{terms: []placed{{term: &term{text: token}, force: 1}}}), near))
			}
		}
	}
}
