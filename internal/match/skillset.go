package match

import (
	"math"
	"slices"
	"strings"
	"sync"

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
	// phraseWeight is the worth of one of the profile's own phrases.
	phraseWeight = 1.5
	maxPhrases   = 64
)

// relation says how a skill that a job names stands to the person's.
type relation int

const (
	foreign relation = iota
	// related is of one family with a skill of theirs, as MySQL is with PostgreSQL.
	related
	// narrower is a part of a skill of theirs, as AWS Lambda is of AWS.
	narrower
	// shown is implied by a skill of theirs, or named in their resume, titles or summary.
	shown
	// own is among the profile's skills.
	own
	// soft is a personal quality, which tells nothing.
	soft
)

// skillSet is a person's skills: those in the vocabulary, and phrases of their own.
type skillSet struct {
	rarity    Rarity
	names     []string
	relations map[string]relation
	phrases   []phrase
	// enough is the matched weight that counts as a full match.
	enough float64
	// known remembers a knownSkill for each skill that a job has named.
	known *sync.Map
}

type phrase struct {
	text  string
	words []string
}

type knownSkill struct {
	relation relation
	weight   float64
}

func newSkillSet(p job.Profile, person *Person, rarity Rarity) skillSet {
	set := skillSet{rarity: rarity, relations: map[string]relation{}, known: new(sync.Map)}
	var weights []float64
	for _, entry := range p.Skills {
		names := skill.Resolve(entry)
		if split := words.Split(entry); len(names) == 0 && len(split) > 0 && len(set.phrases) < maxPhrases {
			set.phrases = append(set.phrases, phrase{entry, split})
			weights = append(weights, phraseWeight)
		}
		for _, name := range names {
			if set.relations[name] != own && !skill.Soft(name) {
				set.names = append(set.names, name)
				set.relations[name] = own
				weights = append(weights, rarity.weight(name))
			}
		}
	}
	for _, weight := range weights {
		set.enough += weight * min(1, enoughSkills/float64(len(weights)))
	}
	for _, name := range set.names {
		for _, rival := range skill.Related(name) {
			set.relations[rival] = max(set.relations[rival], related)
		}
	}
	for name := range person.skills {
		set.relations[name] = max(set.relations[name], shown)
	}
	return set
}

func (set *skillSet) matters() bool { return set.enough > 0 }

func (set *skillSet) lookUp(name string) knownSkill {
	stored, _ := set.known.Load(name)
	if known, ok := stored.(knownSkill); ok {
		return known
	}
	known := knownSkill{set.relations[name], set.rarity.weight(name)}
	if skill.Soft(name) {
		known.relation = soft
	} else if slices.ContainsFunc(skill.Implied(name), func(broader string) bool { return set.relations[broader] == own }) {
		known.relation = max(known.relation, narrower)
	}
	// The name may be part of a card, which is not to be kept.
	set.known.Store(strings.Clone(name), known)
	return known
}

// phrasesIn gives the phrases that a job's text holds. Once is all that counts.
func (set *skillSet) phrasesIn(title, description string) (found []phrase) {
	if len(set.phrases) == 0 {
		return nil
	}
	text := words.Fold(title + "\n" + description)
	var all []string
	for _, p := range set.phrases {
		if slices.ContainsFunc(p.words, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		if all == nil {
			all = words.Split(text)
		}
		if words.HasPhrase(all, p.words) {
			found = append(found, p)
		}
	}
	return found
}
