package screen

import (
	"cmp"
	"math"
	"slices"
)

const (
	// mostLines is the number of lines beyond which a term gains nothing from standing in more.
	mostLines = 6
	// titleWeight multiplies the terms of the job's title, and of the titles that a person has held.
	titleWeight = 2.0
)

// corpus holds the resumes of one folder as TF-IDF vectors of length 1.
type corpus struct {
	index   map[term]int32
	rarity  []float64
	vectors [][]component
}

type component struct {
	at     int32
	weight float64
}

// newCorpus counts a term once a line, and in lists of keywords once in all, so that repeating it gains nothing.
func newCorpus(sketches []*sketch) *corpus {
	c := &corpus{index: map[term]int32{}, vectors: make([][]component, len(sketches))}
	var holders, lines, lastHolder []int32
	for n, s := range sketches {
		var held []int32
		for _, line := range s.lines {
			for _, t := range line.terms {
				at, known := c.index[t]
				if !known {
					at = int32(len(holders))
					c.index[t], holders, lines, lastHolder = at, append(holders, 0), append(lines, 0), append(lastHolder, -1)
				}
				if lastHolder[at] != int32(n) {
					held, lastHolder[at], lines[at] = append(held, at), int32(n), 0
					holders[at]++
				}
				if !line.list {
					lines[at]++
				}
			}
		}
		var titled []int32
		for _, t := range s.Titles[:min(len(s.Titles), 3)] {
			for _, word := range t.Terms {
				if at, ok := c.index[word]; ok {
					titled = append(titled, at)
				}
			}
		}
		c.vectors[n] = make([]component, len(held))
		for i, at := range held {
			if c.vectors[n][i] = (component{at, damped(min(int(lines[at]), mostLines))}); slices.Contains(titled, at) {
				c.vectors[n][i].weight *= math.Sqrt(titleWeight)
			}
		}
	}
	c.rarity = make([]float64, len(holders))
	for at, count := range holders {
		c.rarity[at] = math.Log(1 + float64(len(sketches)+1)/float64(count))
	}
	for _, vector := range c.vectors {
		length := 0.0
		for i := range vector {
			vector[i].weight *= c.rarity[vector[i].at]
			length += vector[i].weight * vector[i].weight
		}
		length = math.Sqrt(length)
		for i := range vector {
			vector[i].weight /= length
		}
	}
	return c
}

func damped(count int) float64 {
	if count <= 1 {
		return 1
	}
	return 1 + math.Log(float64(count))
}

// weight says how telling a term is. One that no resume has is as telling as the rarest.
func (c *corpus) weight(t term) float64 {
	if at, ok := c.index[t]; ok {
		return c.rarity[at]
	}
	return math.Log(float64(len(c.vectors) + 2))
}

// similarities gives each resume's cosine with a job's terms.
func (c *corpus) similarities(body, title []term) []float64 {
	counts := make([]int, len(c.rarity))
	for _, t := range slices.Concat(body, title) {
		if at, ok := c.index[t]; ok {
			counts[at]++
		}
	}
	query, length := make([]float64, len(counts)), 0.0
	for at, count := range counts {
		if count > 0 {
			query[at] = damped(count) * c.rarity[at]
		}
	}
	for _, t := range distinct(title) {
		if at, ok := c.index[t]; ok {
			query[at] *= titleWeight
		}
	}
	for _, weight := range query {
		length += weight * weight
	}
	cosines := make([]float64, len(c.vectors))
	for n := 0; n < len(cosines) && length > 0; n++ {
		cosines[n] = c.dot(n, query) / math.Sqrt(length)
	}
	return c.withFeedback(cosines)
}

func (c *corpus) dot(n int, dense []float64) (sum float64) {
	for _, part := range c.vectors[n] {
		sum += part.weight * dense[part.at]
	}
	return sum
}

// withFeedback mixes in each resume's likeness to the best ones, which finds those who say the same in other words.
// That helps when many fit and harms a lone good match, so it acts only as far as the best form a crowd.
func (c *corpus) withFeedback(cosines []float64) []float64 {
	const fewest, crowd, mostShare = 30, 10, 0.4
	if len(cosines) < fewest {
		return cosines
	}
	sorted := slices.SortedFunc(slices.Values(cosines), func(a, b float64) int { return cmp.Compare(b, a) })
	best, last, usual := sorted[0], sorted[crowd-1], sorted[len(sorted)*3/4]
	if last <= usual {
		return cosines
	}
	share := mostShare * min(1, max(0, ((last-usual)/(best-usual)-0.4)/0.25))
	centre, total := make([]float64, len(c.rarity)), 0.0
	for n, cosine := range cosines {
		if cosine >= last {
			total += cosine
			for _, part := range c.vectors[n] {
				centre[part.at] += cosine * part.weight
			}
		}
	}
	likeness := make([]float64, len(cosines))
	for n, cosine := range cosines {
		if likeness[n] = c.dot(n, centre) / total; cosine >= last {
			likeness[n] = max(0, likeness[n]*total-cosine) / (total - cosine) // no resume vouches for itself
		}
	}
	if most := slices.Max(likeness); most > 0 {
		for n := range cosines {
			cosines[n] = (1-share)*cosines[n] + share*likeness[n]*best/most
		}
	}
	return cosines
}
