package match

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// Rarity counts, of a store's jobs, how many name each skill. The zero value makes all skills equal.
type Rarity struct {
	Jobs    int
	BySkill map[string]int
}

// weight is a skill's inverse frequency, flattened so that the rarest skill counts about three times the commonest.
func (r Rarity) weight(name string) float64 {
	const prior = 20
	return min(3, 0.5+0.5*math.Log(float64(r.Jobs+10*prior)/float64(r.BySkill[name]+prior)))
}

const (
	// enoughSkills is how many of a person's skills a posting must ask for to match in full: few postings name more.
	enoughSkills = 5
	// transferable is the credit for a skill that is related to, or implied by, one of the person's.
	transferable = 0.4
	// phraseWeight is the worth of one of the profile's own phrases; phraseCap, their most of the factor beside known skills.
	phraseWeight = 1.5
	phraseCap    = 0.3
	maxPhrases   = 64
	allPhrases   = math.MaxUint64
)

// skillSet is a person's skills: those in the vocabulary, and phrases of their own.
type skillSet struct {
	rarity Rarity
	names  []string
	// credit is 1 for the person's skills, and less for those that come with them.
	credit  map[string]float64
	implied map[string]bool
	phrases []phrase
	// enough is the matched weight that counts as a full match.
	enough float64
}

type phrase struct {
	text  string
	words []string
}

func newSkillSet(entries []string, rarity Rarity) skillSet {
	set := skillSet{rarity: rarity, credit: map[string]float64{}, implied: map[string]bool{}}
	var weights []float64
	for _, entry := range entries {
		names := skill.Resolve(entry)
		if split := words.Split(entry); len(names) == 0 && len(split) > 0 && len(set.phrases) < maxPhrases {
			set.phrases, weights = append(set.phrases, phrase{entry, split}), append(weights, phraseWeight)
		}
		for _, name := range names {
			if set.credit[name] == 0 && !skill.Soft(name) {
				set.names, set.credit[name], weights = append(set.names, name), 1, append(weights, rarity.weight(name))
			}
		}
	}
	for _, name := range set.names {
		implied := skill.Implied(name)
		for _, other := range slices.Concat(implied, skill.Related(name)) {
			set.credit[other] = max(set.credit[other], transferable)
			set.implied[other] = set.implied[other] || slices.Contains(implied, other)
		}
	}
	for _, weight := range weights {
		set.enough += weight * min(1, enoughSkills/float64(len(weights)))
	}
	return set
}

func (set *skillSet) matters() bool { return set.enough > 0 }

// phrasesIn gives a bit for each phrase that the text holds. Once is all that counts.
func (set *skillSet) phrasesIn(title, description string) (found uint64) {
	if len(set.phrases) == 0 {
		return 0
	}
	text := words.Fold(title + "\n" + description)
	var all []string
	for i, p := range set.phrases {
		if slices.ContainsFunc(p.words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if all == nil {
			all = words.Split(text)
		}
		if words.HasPhrase(all, p.words) {
			found |= 1 << i
		}
	}
	return found
}

func needWeight(s job.Skill) float64 {
	switch {
	case s.Need == job.Required || s.Declared:
		return 1
	case s.Need == job.Preferred:
		return 0.5
	}
	return 0.75
}

// skillsFit asks two things: how much of what the person offers the job wants, and how much of what it
// wants they have. The second makes a long list of keywords cost a posting more than it gains.
func (m *Matcher) skillsFit(j *job.Job, s *sheet) float64 {
	set := &m.skills
	var wanted, met, used, transferred float64
	for _, asked := range j.Facts.Skills {
		if skill.Soft(asked.Name) {
			continue
		}
		weight, credit := needWeight(asked)*set.rarity.weight(asked.Name), set.credit[asked.Name]
		wanted += weight
		switch {
		case credit == 1:
			met, used = met+weight, used+weight
		case set.implied[asked.Name]:
			met, transferred = met+weight, transferred+weight*credit
		default:
			met, transferred = met+weight*credit, transferred+weight*credit
		}
	}
	phrased := 0.0
	for i := range set.phrases {
		phrased += phraseWeight * float64(s.phrases>>i&1)
	}
	if len(set.names) > 0 {
		phrased = min(phrased, phraseCap*set.enough)
	}
	if s.explains() {
		set.describe(j, s)
	}
	offered := min(1, (used+min(transferred, 0.3*set.enough)+phrased)/set.enough)
	if wanted == 0 {
		s.detail("names no skill that jobsift knows")
		return 0.3 + 0.7*offered
	}
	// A profile lists a person's main skills, not all: meeting half of a posting's list is as good as it gets.
	return 0.7*math.Sqrt(offered) + 0.3*min(1, 2*met/wanted)
}

func (set *skillSet) describe(j *job.Job, s *sheet) {
	asked := slices.Clone(j.Facts.Skills)
	slices.SortStableFunc(asked, func(a, b job.Skill) int { return cmp.Compare(needWeight(b), needWeight(a)) })
	var have, lack []string
	for _, a := range asked {
		switch credit := set.credit[a.Name]; {
		case credit == 1:
			have = append(have, a.Name)
		case credit == 0 && needWeight(a) == 1 && !skill.Soft(a.Name):
			lack = append(lack, a.Name)
		}
	}
	for i, p := range set.phrases {
		if s.phrases>>i&1 == 1 {
			have = append(have, p.text)
		}
	}
	if len(have) > 0 {
		s.reason("asks for your %s", some(have, 5))
	} else if len(asked) > 0 {
		s.tradeoff("names none of your skills")
	}
	if len(lack) > 0 {
		s.tradeoff("also wants %s", some(lack, 3))
	}
}
