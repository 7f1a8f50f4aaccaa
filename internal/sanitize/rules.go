package sanitize

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

//go:embed rules.txt phrases/*.txt
var ruleFiles embed.FS

// classes is a set of phrase classes, one bit each.
type classes uint64

// step is one class of a rule, with what must hold around its phrase.
type step struct {
	class classes
	// gap is the most words between the last step and this one.
	gap           int
	opens, closes bool
}

// rule is one line of rules.txt.
type rule struct {
	kind   job.FindingKind
	steps  []step
	needs  classes
	unless classes
	// shape is compiled when a sentence first gets as far as needing it.
	shape func() *regexp.Regexp
}

// phrase is what is known of a run of words: its classes, and whether a longer phrase starts with it.
type phrase struct {
	classes classes
	longer  bool
}

type ruleBook struct {
	phrases map[uint64]phrase
	names   map[string]classes
	rules   []rule
}

var book = sync.OnceValue(func() *ruleBook {
	b, err := readRules(ruleFiles)
	if err != nil {
		panic(err) // The files are embedded, and a test reads them.
	}
	return b
})

func readRules(files fs.FS) (*ruleBook, error) {
	b := &ruleBook{phrases: map[uint64]phrase{}, names: map[string]classes{}}
	paths, _ := fs.Glob(files, "phrases/*.txt") // The pattern is well formed.
	for _, path := range append(paths, "rules.txt") {
		content, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		add := b.addPhrases
		if path == "rules.txt" {
			add = b.addRule
		}
		for i, line := range strings.Split(string(content), "\n") {
			if name, rest, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
				if err := add(name, rest); err != nil {
					return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
				}
			}
		}
	}
	return b, nil
}

func (b *ruleBook) addPhrases(name, list string) error {
	if b.names[name] == 0 {
		if len(b.names) == 64 {
			return fmt.Errorf("class %q is one more than the 64 that fit", name)
		}
		b.names[name] = 1 << len(b.names)
	}
	var tokens []words.Token
	for text := range strings.SplitSeq(list, ",") {
		tokens = words.Tokens(tokens[:0], text)
		var hash uint64
		for i, token := range tokens {
			hash = words.Chain(hash, token.Hash)
			known := b.phrases[hash]
			if i == len(tokens)-1 {
				known.classes |= b.names[name]
			} else {
				known.longer = true
			}
			b.phrases[hash] = known
		}
	}
	return nil
}

func (b *ruleBook) addRule(kind, text string) error {
	r := rule{kind: job.FindingKind(kind)}
	text, shape, shaped := strings.Cut(text, " /")
	if shaped {
		r.shape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + strings.TrimSuffix(shape, "/")) })
	}
	gap := 0
	for field := range strings.FieldsSeq(text) {
		if number, err := strconv.Atoi(strings.TrimPrefix(field, "~")); err == nil {
			gap = number
			continue
		}
		s := step{gap: gap, opens: field[0] == '^', closes: field[len(field)-1] == '$'}
		for name := range strings.SplitSeq(strings.Trim(field, "^$!"), "|") {
			if b.names[name] == 0 {
				return fmt.Errorf("no phrase file has the class %q", name)
			}
			s.class |= b.names[name]
		}
		if field[0] == '!' {
			r.unless |= s.class
			continue
		}
		if s.class&(s.class-1) == 0 {
			r.needs |= s.class
		}
		r.steps, gap = append(r.steps, s), 0
	}
	b.rules = append(b.rules, r)
	return nil
}
