package skill

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// topic is each language's skills.txt and, in English, the skills under skills/. The English file explains the kinds and marks.
var topic = language.NewTopic("skills")

// doubt says what it takes for a spelling to count in running text.
type doubt byte

const (
	sure      doubt = 0
	cased     doubt = '^'
	ambiguous doubt = '?'
	listed    doubt = '*'
	marks           = "^?*"
)

// field is a line of work, such as computing. Its side is technical, hands-on or "".
type field struct{ name, side string }

const traits = "traits"

type entry struct {
	name    string
	field   field
	implies []string
	// family holds the skills that transfer to one another, this one among them.
	family *[]string
	// onlyInField marks a skill whose short spellings mean something else in other fields, as Rust does.
	onlyInField, truism bool
}

// phrase is what is known of a run of words. It may spell a skill, be a cue, start a longer phrase, or all three.
type phrase struct {
	spelling string
	// rival is the skill of another field that is spelt the same, as the therapy DBT is beside the tool dbt.
	skill, rival *entry
	cues         cue
	doubt        doubt
	plural       bool
	longer       bool
}

// vocabulary is the skills, with their spellings in one language and English.
type vocabulary struct {
	entries []*entry
	byName  map[string]*entry
	phrases map[uint64]phrase
	// faults are the mistakes in the files, which a test holds at none.
	faults []string
	tokens []words.Token
}

var (
	builtIn = sync.OnceValue(func() *vocabulary { return load(topic.Entries(language.English)) })
	// byLanguage holds a function that gives the vocabulary, for each language.Code that was asked for.
	byLanguage sync.Map
)

func vocabularyIn(code language.Code) *vocabulary {
	get, ok := byLanguage.Load(code)
	if !ok {
		get, _ = byLanguage.LoadOrStore(code, sync.OnceValue(func() *vocabulary { return builtIn().with(topic.Entries(code)) }))
	}
	return get.(func() *vocabulary)()
}

// load reads the English entries: first the skills, then what is said of them.
func load(entries []language.Entry) *vocabulary {
	v := &vocabulary{byName: make(map[string]*entry, 2500), phrases: make(map[uint64]phrase, 14000)}
	var in field
	for _, e := range entries {
		switch {
		case e.Kind == "field":
			in = field{e.Phrase, e.Value}
		case e.Kind != "skill":
		case e.Value == "":
			v.define(e.Phrase, in)
		default:
			v.addSpelling(e.Phrase, v.define(e.Value, in))
		}
	}
	families := map[string]*[]string{}
	for _, e := range entries {
		switch e.Kind {
		case "field", "skill":
		case "family":
			if families[e.Value] == nil {
				families[e.Value] = new([]string)
			}
			*families[e.Value] = append(*families[e.Value], e.Phrase)
			v.known(e, e.Phrase).family = families[e.Value]
		case "shown-by":
			narrow := v.known(e, e.Phrase)
			narrow.implies = append(narrow.implies, v.known(e, e.Value).name)
		case "only-in-field":
			v.known(e, e.Phrase).onlyInField = true
		case "truism":
			v.known(e, e.Phrase).truism = true
		default:
			v.addCue(e)
		}
	}
	return v
}

// with gives a copy of the English vocabulary that also has the other languages' entries.
func (v *vocabulary) with(entries []language.Entry) *vocabulary {
	if !slices.ContainsFunc(entries, func(e language.Entry) bool { return e.Language != language.English }) {
		return v
	}
	wider := &vocabulary{entries: v.entries, byName: v.byName, phrases: maps.Clone(v.phrases)}
	for _, e := range entries {
		switch {
		case e.Language == language.English:
		case e.Kind == "skill":
			wider.addSpelling(e.Phrase, wider.known(e, e.Value))
		default:
			wider.addCue(e)
		}
	}
	return wider
}

// define gives the skill of a usual spelling, which is new when it is first met.
func (v *vocabulary) define(marked string, in field) *entry {
	name := strings.TrimLeft(marked, marks)
	if v.byName[name] == nil {
		v.byName[name] = &entry{name: name, field: in}
		v.entries = append(v.entries, v.byName[name])
		v.addSpelling(marked, v.byName[name])
	}
	return v.byName[name]
}

// known gives the skill that a line names. It notes a fault if there is none.
func (v *vocabulary) known(line language.Entry, name string) *entry {
	if v.byName[name] == nil {
		v.faults = append(v.faults, fmt.Sprintf("%s:%d: %q is no skill", line.File, line.Line, name))
		return &entry{name: name}
	}
	return v.byName[name]
}

func (v *vocabulary) addSpelling(marked string, skill *entry) {
	spelling := strings.TrimLeft(marked, marks)
	abbreviation := len(spelling) <= 4 && strings.Trim(spelling, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	d := sure
	if spelling != marked {
		d = doubt(marked[0])
	} else if abbreviation {
		d = cased
	}
	hash, p := v.reach(spelling)
	switch {
	case p.skill == nil || p.plural:
		v.phrases[hash] = phrase{spelling: spelling, skill: skill, doubt: d, cues: p.cues, longer: p.longer}
	case p.skill == skill:
		return
	case abbreviation && p.rival == nil && p.skill.field != skill.field:
		p.rival = skill
		v.phrases[hash] = p
		return
	default:
		v.faults = append(v.faults, fmt.Sprintf("%q spells both %s and %s", spelling, p.skill.name, skill.name))
		return
	}
	// A short name with an s is too often another word: "news", "gits".
	last := spelling[len(spelling)-1]
	countable := d == sure && len(spelling) > 4 && last >= 'a' && last <= 'z' && last != 's'
	if !countable && (!abbreviation || len(spelling) <= 2) {
		return
	}
	hash, p = v.reach(spelling + "s")
	if p.skill == nil {
		v.phrases[hash] = phrase{spelling: spelling, skill: skill, doubt: d, plural: true, cues: p.cues, longer: p.longer}
	}
}

func (v *vocabulary) addCue(e language.Entry) {
	index := slices.Index(cueNames, e.Kind)
	if index < 0 {
		v.faults = append(v.faults, fmt.Sprintf("%s:%d: unknown kind %q", e.File, e.Line, e.Kind))
		return
	}
	hash, p := v.reach(e.Phrase)
	p.cues |= 1 << index
	v.phrases[hash] = p
}

// reach gives a phrase's hash and what is known of it so far, and marks its starts as leading further.
func (v *vocabulary) reach(text string) (uint64, phrase) {
	v.tokens = tokenize(v.tokens[:0], text)
	var hash uint64
	for i, token := range v.tokens {
		if start := v.phrases[hash]; i > 0 && !start.longer {
			start.longer = true
			v.phrases[hash] = start
		}
		hash = words.Chain(hash, token.Hash)
	}
	return hash, v.phrases[hash]
}

// named gives the entry of a skill's usual spelling; an empty one if there is none.
func named(name string) *entry {
	if e := builtIn().byName[name]; e != nil {
		return e
	}
	return &entry{}
}
