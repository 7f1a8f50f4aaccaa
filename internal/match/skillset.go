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
	allPhrases   = math.MaxUint64
)

// kinship says how a skill that a job asks for stands to the person's.
type kinship int

const (
	foreign kinship = iota
	// related is of one family with a skill of theirs, as MySQL is with PostgreSQL.
	related
	// narrower is a part of a skill of theirs, as AWS Lambda is of AWS.
	narrower
	// shown is implied by a skill of theirs, or named in their summary.
	shown
	own
	// soft is a personal quality, which tells nothing.
	soft
)

// skillSet is a person's skills: those in the vocabulary, and phrases of their own.
type skillSet struct {
	rarity  Rarity
	names   []string
	kin     map[string]kinship
	phrases []phrase
	// ofTitles are the skills that the target titles name.
	ofTitles []string
	// enough is the matched weight that counts as a full match.
	enough float64
	// asked remembers the standing of each skill that a job has asked for.
	asked *sync.Map
}

type phrase struct {
	text  string
	words []string
}

type askedSkill struct {
	kin    kinship
	weight float64
	// tool says that it is one of several for the same purpose, as a language is and a field such as payments is not.
	tool bool
}

func newSkillSet(p job.Profile, rarity Rarity) skillSet {
	set := skillSet{rarity: rarity, kin: map[string]kinship{}, asked: new(sync.Map)}
	var weights []float64
	for _, entry := range p.Skills {
		names := skill.Resolve(entry)
		if split := words.Split(entry); len(names) == 0 && len(split) > 0 && len(set.phrases) < maxPhrases {
			set.phrases, weights = append(set.phrases, phrase{entry, split}), append(weights, phraseWeight)
		}
		for _, name := range names {
			if set.kin[name] != own && !skill.Soft(name) {
				set.names, set.kin[name], weights = append(set.names, name), own, append(weights, rarity.weight(name))
			}
		}
	}
	for _, weight := range weights {
		set.enough += weight * min(1, enoughSkills/float64(len(weights)))
	}
	note := func(kin kinship, names ...string) {
		for _, name := range names {
			set.kin[name] = max(set.kin[name], kin)
		}
	}
	for _, name := range set.names {
		note(shown, skill.Implied(name)...)
		note(related, skill.Related(name)...)
	}
	if set.matters() {
		for _, mention := range skill.Find(p.Summary) {
			note(shown, mention.Name)
		}
		for _, title := range p.TargetTitles {
			set.ofTitles = append(set.ofTitles, skill.Resolve(title)...)
		}
		note(shown, set.ofTitles...)
	}
	return set
}

func (set *skillSet) matters() bool { return set.enough > 0 }

func (set *skillSet) standing(name string) askedSkill {
	known, _ := set.asked.Load(name)
	if standing, ok := known.(askedSkill); ok {
		return standing
	}
	standing := askedSkill{set.kin[name], set.rarity.weight(name), hasRivals(name) || slices.ContainsFunc(skill.Implied(name), hasRivals)}
	if skill.Soft(name) {
		standing.kin = soft
	} else if slices.ContainsFunc(skill.Implied(name), func(broader string) bool { return set.kin[broader] == own }) {
		standing.kin = max(standing.kin, narrower)
	}
	set.asked.Store(strings.Clone(name), standing)
	return standing
}

func hasRivals(name string) bool { return len(skill.Related(name)) > 0 }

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
