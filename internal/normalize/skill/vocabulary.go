package skill

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

//go:embed cues.txt vocabulary/*.txt
var files embed.FS

// doubt says what it takes for a spelling to count in running text; vocabulary/README.md gives the marks.
type doubt byte

const (
	sure      doubt = 0
	cased     doubt = '^'
	ambiguous doubt = '?'
	listed    doubt = '*'
)

type entry struct {
	name    string
	implies string
	family  *family
	soft    bool
}

type family struct {
	implies string
	members []string
}

// phrase is what is known of a run of words. It may spell a skill, be a cue, start a longer phrase, or all three.
type phrase struct {
	spelling string
	// entry is one more than the skill's index; 0 for none.
	entry  int32
	cues   cue
	doubt  doubt
	plural bool
	longer bool
}

type vocabulary struct {
	entries []entry
	byName  map[string]int32
	phrases map[uint64]phrase
	// faults are the clashes among the files, which a test holds at none.
	faults []string
	tokens []words.Token
}

var builtIn = sync.OnceValue(func() *vocabulary { return load(files) })

func load(from fs.FS) *vocabulary {
	v := &vocabulary{entries: make([]entry, 0, 2500), byName: make(map[string]int32, 2500), phrases: make(map[uint64]phrase, 14000)}
	paths, _ := fs.Glob(from, "vocabulary/*.txt") // The pattern is well formed.
	for _, path := range append(paths, "cues.txt") {
		content, err := fs.ReadFile(from, path)
		if err != nil {
			v.faults = append(v.faults, err.Error())
		}
		var open *family
		for line := range strings.Lines(string(content)) {
			switch line = strings.TrimSpace(line); {
			case line == "":
				open = nil
			case line[0] == '#':
			case line[0] == '[':
				_, implies, _ := strings.Cut(strings.TrimSuffix(line, "]"), " > ")
				open = &family{implies: implies}
			case path == "cues.txt":
				v.addCues(line)
			default:
				v.addSkill(line, open, path == "vocabulary/soft.txt")
			}
		}
	}
	return v
}

func (v *vocabulary) addSkill(line string, in *family, soft bool) {
	line, implies, _ := strings.Cut(line, " > ")
	first, others, _ := strings.Cut(line, ": ")
	name := strings.TrimLeft(first, "^?*")
	v.byName[name] = int32(len(v.entries))
	v.entries = append(v.entries, entry{name, implies, in, soft})
	if in != nil {
		in.members = append(in.members, name)
	}
	v.addSpelling(first)
	for other := range strings.SplitSeq(others, ", ") {
		if other != "" {
			v.addSpelling(other)
		}
	}
}

func (v *vocabulary) addSpelling(marked string) {
	spelling := strings.TrimLeft(marked, "^?*")
	abbreviation := len(spelling) <= 4 && strings.Trim(spelling, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	d, number := sure, int32(len(v.entries))
	if spelling != marked {
		d = doubt(marked[0])
	} else if abbreviation {
		d = cased
	}
	hash, p := v.reach(spelling)
	if p.entry != 0 && p.entry != number && !p.plural {
		v.faults = append(v.faults, fmt.Sprintf("%q spells both %s and %s", spelling, v.entries[p.entry-1].name, v.entries[number-1].name))
	}
	p.spelling, p.entry, p.doubt, p.plural = spelling, number, d, false
	v.phrases[hash] = p
	// A short name with an s is too often another word: "news", "gits".
	if last := spelling[len(spelling)-1]; abbreviation && len(spelling) > 2 || d == sure && len(spelling) > 4 && last >= 'a' && last <= 'z' && last != 's' && !strings.HasSuffix(spelling, "ing") {
		if hash, p = v.reach(spelling + "s"); p.entry == 0 {
			p.spelling, p.entry, p.doubt, p.plural = spelling, number, d, true
			v.phrases[hash] = p
		}
	}
}

func (v *vocabulary) addCues(line string) {
	name, list, _ := strings.Cut(line, ": ")
	index := slices.Index(cueNames, name)
	if index < 0 {
		v.faults = append(v.faults, fmt.Sprintf("%q is no cue", name))
		return
	}
	for text := range strings.SplitSeq(list, ", ") {
		hash, p := v.reach(text)
		p.cues |= 1 << index
		v.phrases[hash] = p
	}
}

// reach gives a phrase's hash and what is known of it so far, and marks its starts as leading further.
func (v *vocabulary) reach(text string) (uint64, phrase) {
	v.tokens = tokenize(v.tokens[:0], text)
	var hash uint64
	for i, token := range v.tokens {
		if i > 0 {
			if start := v.phrases[hash]; !start.longer {
				start.longer = true
				v.phrases[hash] = start
			}
		}
		hash = words.Chain(hash, token.Hash)
	}
	return hash, v.phrases[hash]
}

// named gives the entry of a skill's usual spelling; the zero entry if there is none.
func (v *vocabulary) named(name string) entry {
	if index, ok := v.byName[name]; ok {
		return v.entries[index]
	}
	return entry{}
}

// broader gives the skills that an entry implies directly.
func (e entry) broader() []string {
	names := strings.Split(e.implies, ", ")
	if e.family != nil {
		names = append(names, strings.Split(e.family.implies, ", ")...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
