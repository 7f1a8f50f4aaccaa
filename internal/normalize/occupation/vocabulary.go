package occupation

import (
	"cmp"
	"embed"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

//go:embed data
var data embed.FS

// occupation is one entry of the vocabulary.
type occupation struct {
	n    int
	name string
	// token indexes the jobs that belong to it, and maybe those that might.
	token, maybe string
	group        *group
	// parent is the generic occupation of which this is a specialism.
	parent *occupation
	// specialisms holds its own, and theirs.
	specialisms []*occupation
	near        []*occupation
	// bag holds the terms of its titles and words, and length the bag's weighted length.
	bag    []held
	length float64
	skills string
}

// group is a family of occupations within a field, which is one data file.
type group struct {
	name, field string
	near        []*group
	members     []*occupation
}

// held is a term in an occupation's bag, and use the same seen from the term. Strength is from 0 to 1.
type (
	held struct {
		*term
		strength float64
	}
	use struct {
		n        int
		strength float64
	}
)

// pattern is a title or a domain phrase. It matches a title that has all its terms, in any order.
type pattern struct {
	of       *occupation
	terms    []*term
	strength float64
	// domain marks a phrase that names the subject of the work and not the worker.
	domain bool
}

type vocabulary struct {
	lexicon
	all    []*occupation
	byName map[string]*occupation
	// faults are the mistakes in the data files; a test holds that there are none.
	faults []string
}

const (
	commonWeight = 0.3
	// doubtfulStrength is that of a title marked ?, which more often means another occupation.
	doubtfulStrength = 0.75
	groupStrength    = 0.4
)

var builtIn = sync.OnceValue(func() *vocabulary { return load(data) })

// loader holds what only loading needs.
type loader struct {
	*vocabulary
	groups       map[string]*group
	patterns     []*pattern
	translations [][2]string
	// links resolve names once every file is read.
	links []func()
}

func load(files fs.FS) *vocabulary {
	text := func(name string) string {
		content, _ := fs.ReadFile(files, name)
		return string(content)
	}
	v := &vocabulary{byName: map[string]*occupation{}}
	v.senses, v.longest, v.inPhrases = make(map[string]*sense, 14_000), make(map[string]int, 1000), make(map[string]bool, 1500)
	l := loader{vocabulary: v, groups: map[string]*group{}}
	v.readEnglish(text("data/english.txt"))
	// Foreign link words come first, as English titles borrow them; other translations need the fields' words.
	for english, list := range entries(text("data/translations.txt")) {
		if _, ok := wordKinds[english]; ok {
			v.translate(english, list)
		} else {
			l.translations = append(l.translations, [2]string{english, list})
		}
	}
	fields, _ := fs.Glob(files, "data/fields/*.txt")
	for _, name := range fields {
		l.readField(name, text(name))
	}
	for _, pair := range l.translations {
		v.translate(pair[0], pair[1])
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

// readField reads one file of data/fields; docs/occupations.md gives the form.
func (l *loader) readField(field, text string) {
	var g *group
	var o *occupation
	var groupWords []*term
	for key, value := range entries(text) {
		switch {
		case key[0] == '[':
			g, o, groupWords = &group{name: strings.Trim(key, "[]"), field: field}, nil, nil
			l.groups[g.name] = g
		case value == "" && g != nil:
			o = l.addOccupation(key, g)
			for _, t := range groupWords {
				o.hold(t, groupStrength)
			}
		case o != nil:
			l.readProperty(o, key, value)
		case g != nil && key == "words":
			groupWords, _ = l.learn(split(value))
		case g != nil && key == "near":
			from := g
			refer(l, l.groups, value, func(to *group) { from.near, to.near = append(from.near, to), append(to.near, from) })
		default:
			l.faults = append(l.faults, field+": stray line "+key)
		}
	}
}

// refer calls link with each thing that a list names, once all are known.
func refer[T any](l *loader, known map[string]*T, list string, link func(*T)) {
	l.links = append(l.links, func() {
		for name := range items(list) {
			if to := known[name]; to != nil {
				link(to)
			} else {
				l.faults = append(l.faults, "unknown name "+name)
			}
		}
	})
}

func (l *loader) addOccupation(line string, g *group) *occupation {
	name, parent, _ := strings.Cut(line, " < ")
	o := &occupation{n: len(l.all), name: name, token: "o_" + strings.Join(words.Split(name), "_"), group: g, bag: make([]held, 0, 32)}
	o.maybe = "m" + o.token[1:]
	if l.byName[name] != nil {
		l.faults = append(l.faults, "repeated name "+name)
	}
	l.all, l.byName[name], g.members = append(l.all, o), o, append(g.members, o)
	refer(l, l.byName, parent, func(p *occupation) { o.parent = p })
	l.addPatterns(o, name, false)
	for _, t := range l.patterns[len(l.patterns)-1].terms {
		o.hold(t, 1)
	}
	return o
}

func (l *loader) readProperty(o *occupation, key, value string) {
	switch key {
	case "titles", "words":
		l.addPatterns(o, value, key == "words")
	case "abroad":
		l.translations = append(l.translations, [2]string{o.name, value})
	case "skills":
		o.skills = value
	case "near":
		refer(l, l.byName, value, func(to *occupation) { o.near, to.near = append(o.near, to), append(to.near, o) })
	default:
		l.faults = append(l.faults, o.name+": unknown key "+key)
	}
}

func (l *loader) addPatterns(o *occupation, list string, domain bool) {
	for item := range items(list) {
		strength := 1.0
		if strings.HasSuffix(item, "?") {
			strength = doubtfulStrength
		}
		choose(item, func(phrase []string) bool {
			terms, head := l.learn(phrase)
			if head == nil {
				l.faults = append(l.faults, o.name+": nothing is left of "+item)
				return true
			}
			head.role = head.role || !domain && !isActivity(phrase[len(phrase)-1])
			l.patterns = append(l.patterns, &pattern{o, terms, strength, domain})
			for _, t := range terms {
				o.hold(t, 0.25+0.35*strength/float64(len(terms)))
			}
			return true
		})
	}
}

// hold adds evidence that a term belongs to the occupation; each further use adds less.
func (o *occupation) hold(t *term, strength float64) {
	for i, h := range o.bag {
		if h.term == t {
			o.bag[i].strength += (1 - h.strength) * strength
			return
		}
	}
	o.bag = append(o.bag, held{t, strength})
}

// weigh gives each term its weight, by how many groups use it, and files each pattern under its rarest term.
func (l *loader) weigh() {
	var used []*term
	for _, o := range l.all {
		for _, h := range o.bag {
			if h.uses == nil {
				used = append(used, h.term)
			}
			h.uses = append(h.uses, use{o.n, h.strength})
		}
	}
	for _, t := range used {
		groups := 1.0
		for i := 1; i < len(t.uses); i++ {
			if l.all[t.uses[i].n].group != l.all[t.uses[i-1].n].group {
				groups++
			}
		}
		if t.weight = max(commonWeight, 1-0.19*math.Log(groups)); t.generic {
			t.weight = min(t.weight, 1.3*commonWeight)
		}
	}
	for _, o := range l.all {
		for _, h := range o.bag {
			o.length += h.strength * h.weight * h.strength * h.weight
		}
		o.length = math.Sqrt(o.length)
	}
	for _, p := range l.patterns {
		rarest := slices.MinFunc(p.terms, func(a, b *term) int { return cmp.Compare(len(a.uses), len(b.uses)) })
		rarest.patterns = append(rarest.patterns, p)
	}
}
