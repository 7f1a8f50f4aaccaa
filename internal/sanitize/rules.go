package sanitize

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

//go:embed rules.txt
var rulesFile string

var hostilePhrases = language.NewTopic("injection")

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
	b, err := readRules(rulesFile, hostilePhrases.Entries(language.Any))
	if err != nil {
		panic(err) // The files are embedded, and a test reads them.
	}
	return b
})

func readRules(rules string, phrases []language.Entry) (*ruleBook, error) {
	b := &ruleBook{phrases: map[uint64]phrase{}, names: map[string]classes{}}
	for _, entry := range phrases {
		if err := b.addPhrase(entry.Kind, entry.Phrase); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", entry.File, entry.Line, err)
		}
	}
	for i, line := range strings.Split(rules, "\n") {
		if kind, steps, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			if err := b.addRule(kind, steps); err != nil {
				return nil, fmt.Errorf("rules.txt:%d: %w", i+1, err)
			}
		}
	}
	return b, nil
}

func (b *ruleBook) addPhrase(class, text string) error {
	if b.names[class] == 0 {
		if len(b.names) == 64 {
			return fmt.Errorf("class %q is one more than the 64 that fit", class)
		}
		b.names[class] = 1 << len(b.names)
	}
	tokens := words.Tokens(nil, text)
	var hash uint64
	for i, token := range tokens {
		hash = words.Chain(hash, token.Hash)
		known := b.phrases[hash]
		if i == len(tokens)-1 {
			known.classes |= b.names[class]
		} else {
			known.longer = true
		}
		b.phrases[hash] = known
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
				return fmt.Errorf("no injection.txt has the class %q", name)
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
		r.steps = append(r.steps, s)
		gap = 0
	}
	b.rules = append(b.rules, r)
	return nil
}
