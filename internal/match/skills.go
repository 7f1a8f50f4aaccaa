package match

import (
	"cmp"
	"math"
	"slices"

	"jobsift/internal/job"
)

const (
	// transferable is the credit for a skill that is akin to one of the person's.
	transferable = 0.4
	// indirectCap is the most of a full match that akin skills can give, and that the profile's own phrases can.
	indirectCap = 0.3
	// With no skill in common, the fit falls from unknownSkills, where a posting names none, towards learnable. It is
	// halfway there when the skills named weigh fewSkills, as about three do.
	unknownSkills, learnable, fewSkills = 0.7, 1.0 / 3, 5.0
)

func needWeight(s job.Skill) float64 {
	switch {
	case s.Need == job.Required || s.Declared:
		return 1
	case s.Need == job.Preferred:
		return 0.5
	}
	return 0.75
}

// skillsFit says how much of what the person offers the job would use, in its duties as much as in its requirements.
// What the job needs and the person lacks is for the requirements to say. Here it counts only a little, so that a long
// list of keywords costs a posting more than it gains.
func (m *Matcher) skillsFit(j *job.Job, n *notes) float64 {
	set := &m.skills
	var wanted, met, used, transferred float64
	for _, asked := range j.Facts.Skills {
		known := set.lookUp(asked.Name)
		weight := needWeight(asked) * known.weight
		switch known.relation {
		case soft:
			continue
		case own:
			met += weight
			used += weight
		case shown:
			met += weight
			transferred += weight * transferable
		case narrower, related:
			met += weight * transferable
			transferred += weight * transferable
		case foreign:
		}
		wanted += weight
	}
	phrases := set.phrases
	if n.text != nil {
		phrases = set.phrasesIn(j.Title, n.text.Description)
	}
	phrased := phraseWeight * float64(len(phrases))
	if len(set.names) > 0 {
		phrased = min(phrased, indirectCap*set.enough)
	}
	if n.explains() {
		set.describe(j, phrases, n)
	}
	offered := min(1, (used+min(transferred, indirectCap*set.enough)+phrased)/set.enough)
	// A profile lists a person's main skills, not all: meeting half of a posting's list is as good as it gets.
	fit := math.Sqrt(offered)
	if wanted > 0 {
		fit = 0.7*fit + 0.3*min(1, 2*met/wanted)
	}
	// Tools that a posting leaves out say little against a person, and the less the fewer it names.
	return fit + (1-fit)*(learnable+(unknownSkills-learnable)*fewSkills/(fewSkills+wanted))
}

func (set *skillSet) describe(j *job.Job, phrases []phrase, n *notes) {
	asked := slices.Clone(j.Facts.Skills)
	slices.SortStableFunc(asked, func(a, b job.Skill) int { return cmp.Compare(needWeight(b), needWeight(a)) })
	var have, akin list
	for _, a := range asked {
		switch set.lookUp(a.Name).relation {
		case own:
			have = append(have, a.Name)
		case shown, narrower:
			akin = append(akin, a.Name)
		case foreign, related, soft:
		}
	}
	for _, p := range phrases {
		have = append(have, p.text)
	}
	switch {
	case len(have) > 0:
		n.reason("you have %s", have)
	case len(akin) > 0:
		n.reason("your skills are close to %s", akin)
	case len(asked) > 0:
		n.tradeoff("names none of your skills")
	default:
		n.detail("names no skill that jobsift knows")
	}
}
