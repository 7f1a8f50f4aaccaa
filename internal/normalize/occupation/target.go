package occupation

import (
	"fmt"
	"math"

	"jobsift/internal/job"
)

// Floor is the similarity below which a job is in another line of work.
const Floor = 0.1

// Target is the work that a person wants. It is safe for concurrent use.
type Target struct {
	*vocabulary
	wanted []wantedTitle
	views  []*view
	tiers  []Tier
	// tierOf gives each token's index in tiers.
	tierOf map[string]int
	seen   memo[*seenTitle]
	placed memo[[]job.Occupation]
}

// wantedTitle is one title that the person wants.
type wantedTitle struct {
	reading
	usage     usage
	likeliest *occupation
	// sure is the weight of its likeliest occupation, and near its nearness to every occupation.
	sure float64
	near []float64
	// subject gives how strongly its occupations hold each term.
	subject map[*term]float64
	// informed says that some taxonomy can place it.
	informed bool
}

// seenTitle is what a job's title says, whatever its occupations.
type seenTitle struct {
	byWanted []evidence
	tier     int
}

// evidence is what speaks for a title beside its occupations: shared terms, the subject, the taxonomies, and employers' usage.
type evidence struct {
	overlap, subject, taxonomy, association float64
	// across says that one of the two titles is an assistant to the other.
	across bool
	// informed says that some taxonomy can place the wanted title.
	informed bool
}

// NewTarget reads a person's wanted titles, and their skills in the vocabulary's spelling.
func NewTarget(titles, skills []string, knowledge *Knowledge) *Target {
	if knowledge == nil {
		return newTarget(titles, skills, &Knowledge{})
	}
	return knowledge.targets.get(fmt.Sprintf("%q%q", titles, skills), func(string) *Target { return newTarget(titles, skills, knowledge) })
}

func newTarget(titles, skills []string, knowledge *Knowledge) *Target {
	t := &Target{vocabulary: builtIn()}
	if len(titles) == 0 {
		titles = []string{""}
	}
	for _, title := range titles {
		t.wanted = append(t.wanted, t.readWanted(t.read(title), skills, knowledge.Postings))
	}
	for _, taxonomy := range knowledge.Taxonomies {
		v := taxonomy.view(t.wanted)
		t.views = append(t.views, v)
		for i, w := range t.wanted {
			t.wanted[i].informed = w.informed || len(v.locate(w.reading)) > 0
		}
	}
	t.arrangeTiers()
	return t
}

func (v *vocabulary) readWanted(title reading, skills []string, postings []Posting) wantedTitle {
	w := wantedTitle{reading: title, usage: v.usageOf(title, postings), near: make([]float64, len(v.all))}
	own := w.usage.settle(v.place(title, reading{}, skills))
	if len(own) == 0 {
		return w
	}
	w.sure = own[0].Weight
	w.likeliest = v.byName[own[0].Name]
	blends := make([]blend, len(v.all))
	w.subject = map[*term]float64{}
	for _, o := range own {
		for _, h := range v.byName[o.Name].bag {
			w.subject[h.term] = max(w.subject[h.term], o.Weight*h.strength)
		}
		for n, near := range v.nearness(v.byName[o.Name]) {
			blends[n].add(o.Weight/w.sure, near)
		}
	}
	for n, b := range blends {
		w.near[n] = b.value()
	}
	// A job that is placed just as the wanted title is counts as the same work.
	self := v.closeness(w, own) / w.sure
	for n := range w.near {
		w.near[n] = min(1, w.near[n]/self) * (1 + w.sure) / 2
	}
	return w
}

// blend joins the nearness of several weighted occupations: half the best of them, half their mean.
type blend struct{ best, sum, weights, sure float64 }

func (b *blend) add(weight, near float64) {
	b.best = max(b.best, weight*near)
	b.sure = max(b.sure, weight)
	b.sum += weight * weight * near
	b.weights += weight * weight
}

func (b *blend) value() float64 {
	if b.weights == 0 {
		return 0
	}
	return (b.best + b.sure*b.sum/b.weights) / 2
}

func (v *vocabulary) closeness(w wantedTitle, occupations []job.Occupation) float64 {
	var b blend
	for _, given := range occupations {
		if o := v.byName[given.Name]; o != nil {
			b.add(min(given.Weight, 1), w.near[o.n])
		}
	}
	return b.value()
}

// Similarity says how near a job is to the target, from 0 to 1. Words of level do not count.
// 0.9 and more is the same occupation, about 0.6 a close neighbour, about 0.3 the same field.
// With no occupations given, the title is classified by itself.
func (t *Target) Similarity(title string, occupations []job.Occupation) float64 {
	if len(occupations) == 0 {
		occupations = t.placed.get(title, func(title string) []job.Occupation { return Classify(title, "", nil) })
	}
	seen := t.seen.get(title, t.see)
	tier, sure := seen.tier, 0.0
	for _, given := range occupations {
		if o := t.byName[given.Name]; o != nil {
			tier = min(tier, t.tierOfOccupation(o, given.Weight))
			sure = max(sure, min(given.Weight, 1))
		}
	}
	best := 0.0
	for i, w := range t.wanted {
		similarity := seen.byWanted[i].join(t.closeness(w, occupations), sure*w.sure)
		if seen.byWanted[i].across || t.isAcross(w.likeliest, occupations) {
			similarity *= acrossProfession
		}
		best = max(best, similarity)
	}
	return t.capped(best, tier)
}

const (
	// sameWork is the similarity of two titles of one occupation that have nothing else in common.
	sameWork = 0.9
	// The forces are the part of the remaining distance that each kind of evidence can close.
	subjectForce     = 0.3
	taxonomyForce    = 0.7
	associationForce = 0.5
	// overlapDoubt is how much shared words lose where both titles are surely placed, and apart.
	overlapDoubt = 0.6
	// taxonomyDoubt is how much a neighbour loses if the taxonomies see no link. The same occupation loses
	// nothing, as they lack many recent titles.
	taxonomyDoubt = 0.6
)

// join lets each kind of evidence close a part of the distance that the occupations leave. sure is how surely both titles are placed.
func (e evidence) join(work, sure float64) float64 {
	trust := max(work, 1-overlapDoubt*sure)
	shared := trust * e.overlap * math.Sqrt(e.overlap)
	if e.informed {
		work *= 1 - taxonomyDoubt*(1-e.taxonomy)*(1-work*work*work*work)
	}
	return 1 - (1-sameWork*work)*(1-shared)*(1-subjectForce*trust*e.subject)*
		(1-taxonomyForce*e.taxonomy)*(1-associationForce*e.association)
}

// onSubject is how much of a title's weight lies in the terms of the wanted title's occupations, generic roles aside.
func (w wantedTitle) onSubject(title reading) float64 {
	on, all := 0.0, 0.0
	for _, p := range title.terms {
		weight := p.weight * p.weight * p.force
		all += weight
		if !p.generic {
			on += weight * w.subject[p.term]
		}
	}
	return on / max(all, 1)
}

func (t *Target) see(title string) *seenTitle {
	r := t.read(title)
	seen := &seenTitle{byWanted: make([]evidence, len(t.wanted)), tier: len(t.tiers)}
	for i, w := range t.wanted {
		seen.byWanted[i] = evidence{
			overlap: w.overlap(r), subject: w.onSubject(r), association: w.usage.association(r),
			informed: w.informed, across: r.assists(w.reading) || w.assists(r),
		}
	}
	for _, v := range t.views {
		concepts := v.locate(r)
		for i, near := range v.near {
			seen.byWanted[i].taxonomy += nearnessOf(concepts, near) / float64(len(t.views))
		}
	}
	for _, p := range r.terms {
		if tier, ok := t.tierOf[p.text]; ok {
			seen.tier = min(seen.tier, tier)
		}
	}
	return seen
}
