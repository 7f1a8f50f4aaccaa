package language

import (
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"

	"jobsift/internal/words"
)

var stemmers = map[Code]func(*snowballstem.Env) bool{
	"ar": arabic.Stem,
	"da": danish.Stem,
	"de": german.Stem,
	"en": english.Stem,
	"es": spanish.Stem,
	"fi": finnish.Stem,
	"fr": french.Stem,
	"hu": hungarian.Stem,
	"it": italian.Stem,
	"nb": norwegian.Stem,
	"nl": dutch.Stem,
	"pt": portuguese.Stem,
	"ro": romanian.Stem,
	"ru": russian.Stem,
	"sv": swedish.Stem,
	"tr": turkish.Stem,
}

// Stem gives what the forms of a word share, folded: "nurses" and "nursing" are both "nurs".
// Pass the word with its accents. Any is stemmed as English. A language that Snowball lacks, such as Polish,
// lists the endings to take off under "ending" in its common.txt.
func Stem(code Code, word string) string {
	if code == Any {
		code = English
	}
	stemmer := stemmers[code]
	if stemmer == nil {
		return withoutEnding(code, words.Fold(word))
	}
	env := snowballstem.NewEnv(strings.ToLower(word))
	stemmer(env)
	return words.Fold(env.Current())
}

func withoutEnding(code Code, word string) string {
	const shortestStem = 4
	stem := word
	for _, ending := range endings()[code] {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortestStem && len(rest) < len(stem) {
			stem = rest
		}
	}
	return stem
}

var endings = sync.OnceValue(func() map[Code][]string {
	all := map[Code][]string{}
	for _, entry := range commonWords.Entries(Any) {
		if entry.Kind == "ending" {
			all[entry.Language] = append(all[entry.Language], words.Fold(entry.Phrase))
		}
	}
	return all
})
