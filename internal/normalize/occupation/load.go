package occupation

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// titles is each language's titles.txt and, in English, the occupations under titles/. The English file explains the kinds.
var titles = language.NewTopic("titles")

var builtIn = sync.OnceValue(func() *vocabulary { return load(titles.Entries(language.Any)) })

// loader holds what only loading needs.
type loader struct {
	*vocabulary
	groups   map[string]*group
	patterns []*pattern
	// group and occupation are those that the lines being read describe, and groupWords the group's subject.
	group      *group
	occupation *occupation
	groupWords []*term
	// links resolve names once every file is read.
	links []func()
	// translated holds one sense for each English phrase that other languages' words mean.
	translated map[string]*sense
}

// load reads the English entries, which come first, and then the translations into them.
func load(entries []language.Entry) *vocabulary {
	v := &vocabulary{byName: map[string]*occupation{}}
	v.english = newDictionary(language.English)
	l := loader{vocabulary: v, groups: map[string]*group{}, translated: map[string]*sense{}}
	d := v.english
	for _, e := range entries {
		if e.Language != d.code {
			d = newDictionary(e.Language)
			v.foreign = append(v.foreign, d)
		}
		if !l.readGrammar(d, e) && !l.readWord(d, e) && !l.readOccupation(e) {
			l.fault(e, "unknown kind "+e.Kind)
		}
	}
	for _, link := range l.links {
		link()
	}
	for _, o := range v.all {
		for generic := o.parent; generic != nil; generic = generic.parent {
			generic.specialisms = append(generic.specialisms, o)
		}
	}
	l.weigh()
	return v
}

func (l *loader) fault(e language.Entry, what string) {
	l.faults = append(l.faults, fmt.Sprintf("%s:%d: %s", e.File, e.Line, what))
}

// readGrammar reads an entry that tells how words are formed, and reports whether it was one.
func (l *loader) readGrammar(d *dictionary, e language.Entry) bool {
	text := words.Fold(e.Phrase)
	switch e.Kind {
	case "plural":
		l.plurals = append(l.plurals, ending{text, e.Value})
	case "form":
		d.forms = append(d.forms, ending{text, words.Fold(e.Value)})
	case "derived":
		d.derivations = append(d.derivations, ending{text, e.Value})
	case "joint":
		d.joints = append(d.joints, text)
	case "activity":
		l.activities = append(l.activities, text)
	case "agent":
		l.agents = append(l.agents, text)
	case "gender":
		l.genders = append(l.genders, text)
	case "employer":
		l.employers = append(l.employers, text)
	case "sound":
		l.sounds.letters = append(l.sounds.letters, ending{text, e.Value})
	case "final-sound":
		l.sounds.endings = append(l.sounds.endings, ending{text, e.Value})
	default:
		return false
	}
	return true
}

// readWord reads an entry that gives a word its sense, and reports whether it was one.
func (l *loader) readWord(d *dictionary, e language.Entry) bool {
	kind, isFunctionWord := wordKinds[e.Kind]
	switch {
	case isFunctionWord:
		for _, phrase := range l.choices(e.Phrase) {
			d.put(phrase, &sense{kind: kind, foreign: d != l.english})
		}
		if e.Kind == "trainee" {
			l.trainees = append(l.trainees, words.Fold(e.Phrase))
		}
	case d != l.english && (e.Kind == "word" || e.Kind == "title"):
		l.translate(d, e)
	case e.Kind == "word":
		terms, _ := l.learn(l.split(e.Value))
		for _, phrase := range l.choices(e.Phrase) {
			// Lawyer names a person as attorney does; design does not, although it means designer.
			last := phrase[len(phrase)-1]
			role := terms[len(terms)-1].generic && !endsIn(last, l.activities) || len(phrase) == 1 && endsIn(last, l.agents)
			d.put(phrase, &sense{terms: terms, role: role})
		}
	case e.Kind == "plain":
		l.learn(l.split(e.Phrase))
	case e.Kind == "generic":
		terms, head := l.learn(l.split(e.Phrase))
		terms[0].generic = true
		terms[0].assists = e.Value == "assistant"
		head.role = true
	case e.Kind == "broader":
		wider, _ := l.learn(l.split(e.Value))
		terms, _ := l.learn(l.split(e.Phrase))
		terms[0].broader = wider[0]
	default:
		return false
	}
	return true
}

// translate adds a foreign phrase as meaning an English one. A phrase keeps its first sense.
func (l *loader) translate(d *dictionary, e language.Entry) {
	if e.Kind == "title" && l.byName[e.Value] == nil {
		l.fault(e, "unknown occupation "+e.Value)
	}
	s := l.translated[e.Value]
	if s == nil {
		terms, head := l.learn(l.split(e.Value))
		s = &sense{terms: terms, role: head != nil && head.role, foreign: true}
		l.translated[e.Value] = s
	}
	if e.Kind == "title" {
		s.role = true
	}
	for _, phrase := range l.choices(e.Phrase) {
		d.put(phrase, s)
	}
}

// readOccupation reads an entry that describes a group or an occupation, and reports whether it was one.
func (l *loader) readOccupation(e language.Entry) bool {
	o, g := l.occupation, l.group
	switch {
	case e.Kind == "group":
		l.group = &group{name: e.Phrase, field: e.File}
		l.groups[e.Phrase] = l.group
		l.occupation = nil
		l.groupWords = nil
	case g == nil:
		return false
	case e.Kind == "occupation":
		l.addOccupation(e)
	case o == nil && e.Kind == "words":
		terms, _ := l.learn(l.split(e.Phrase))
		l.groupWords = append(l.groupWords, terms...)
	case o == nil && e.Kind == "near":
		refer(l, l.groups, e, func(to *group) {
			g.near = append(g.near, to)
			to.near = append(to.near, g)
		})
	case o == nil:
		return false
	case e.Kind == "titles" || e.Kind == "words":
		l.addPatterns(e)
	case e.Kind == "tasks":
		l.addTasks(e)
	case e.Kind == "skills":
		o.skills = append(o.skills, e.Phrase)
	case e.Kind == "specialises":
		refer(l, l.byName, e, func(generic *occupation) { o.parent = generic })
	case e.Kind == "assists":
		refer(l, l.byName, e, func(to *occupation) { o.assists = append(o.assists, to) })
	case e.Kind == "near":
		refer(l, l.byName, e, func(to *occupation) {
			o.near = append(o.near, to)
			to.near = append(to.near, o)
		})
	default:
		return false
	}
	return true
}

// refer calls link with what an entry names, once all names are known.
func refer[T any](l *loader, known map[string]*T, e language.Entry, link func(*T)) {
	l.links = append(l.links, func() {
		if to := known[e.Phrase]; to != nil {
			link(to)
		} else {
			l.fault(e, "unknown name "+e.Phrase)
		}
	})
}

func (l *loader) addOccupation(e language.Entry) {
	key := strings.Join(words.Split(e.Phrase), "_")
	o := &occupation{n: len(l.all), name: e.Phrase, token: "o_" + key, maybe: "m_" + key, group: l.group}
	if l.byName[o.name] != nil {
		l.fault(e, "repeated name "+o.name)
	}
	l.all = append(l.all, o)
	l.byName[o.name] = o
	l.occupation = o
	l.addPatterns(e)
	for _, t := range l.patterns[len(l.patterns)-1].terms {
		o.hold(t, 1)
	}
	for _, t := range l.groupWords {
		o.hold(t, groupStrength)
	}
}

func (l *loader) addPatterns(e language.Entry) {
	strength := 1.0
	if e.Value == "sometimes" {
		strength = doubtfulStrength
	}
	domain := e.Kind == "words"
	for _, phrase := range l.choices(e.Phrase) {
		terms, head := l.learn(phrase)
		if head == nil {
			l.fault(e, "nothing is left of "+e.Phrase)
			continue
		}
		head.role = head.role || !domain && !endsIn(phrase[len(phrase)-1], l.activities)
		l.patterns = append(l.patterns, &pattern{l.occupation, terms, strength, domain})
		for _, t := range terms {
			l.occupation.hold(t, 0.25+0.35*strength/float64(len(terms)))
		}
	}
}

func (l *loader) addTasks(e language.Entry) {
	terms, _ := l.learn(l.split(e.Phrase))
	for _, t := range slices.Clip(terms) {
		l.occupation.hold(t, taskStrength)
	}
}
