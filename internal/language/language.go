// Package language holds every word of a human language that jobsift knows, and finds those words in a text.
//
// data/ has a folder a language, and in it a file (or a folder of files) a topic. A file looks like this:
//
//	# A comment starts in the first column.
//	@role = role|position|job
//	month 3: march, mar
//	remote: work from home, this @role is fully? remote,
//	  an indented line continues the list
//	greeting: "In double quotes, a whole line is one phrase."
//
// The first word before the colon is the kind, and the rest is the value. Commas and line ends separate phrases.
// A phrase is plain words, or a pattern of these parts:
//
//	word         that word, in any case, with or without accents; one written Thus or THUS matches only so
//	word~        any word with the same stem
//	word* *word  any word that starts, or ends, so
//	a|b-c|@d     one of these; a hyphen joins the words of one choice
//	@name        a choice named in this topic or in common.txt, of the same language or else of English
//	a?           optional
//	#            a number, in figures or as a word that common.txt lists under "number"
//	.. ...       up to 3, or up to 9, other words
//	^ $$         the start and the end of the sentence
//
// A phrase that overlaps one listed under "kind ignore:" of its kind is not reported.
package language

import (
	"embed"
	"io/fs"
	"slices"
	"sync"

	"github.com/abadojack/whatlanggo"
)

//go:embed data
var data embed.FS

// Code is a language's ISO 639-1 code, which is also the name of its folder.
type Code string

const (
	// Any stands for a text whose language cannot be told, such as a title or a column header with no document
	// around it. It is read with the words of every language.
	Any Code = ""
	// English is read in every text, beside the text's own language.
	English Code = "en"
)

// Codes gives the languages that are read in full, English first.
func Codes() []Code { return slices.Clone(supported()) }

// folders are those of all languages, English first. Some hold only a topic or two, such as the words for pay.
var folders = sync.OnceValue(func() []Code {
	codes := []Code{English}
	entries, _ := fs.ReadDir(data, "data") // The folder is embedded.
	for _, entry := range entries {
		if code := Code(entry.Name()); entry.IsDir() && code != English {
			codes = append(codes, code)
		}
	}
	return codes
})

var commonWords = NewTopic(common)

var supported = sync.OnceValue(func() (codes []Code) {
	for _, entry := range commonWords.Entries(Any) {
		if entry.Kind == "coverage" && entry.Phrase == "full" {
			codes = append(codes, entry.Language)
		}
	}
	return codes
})

// Supported reports whether a language is read in full. Any other is read with English and what little its folder has.
func (c Code) Supported() bool { return slices.Contains(supported(), c) }

// Name is the language's English name; "" for Any.
func (c Code) Name() string { return names()[c] }

var names = sync.OnceValue(func() map[Code]string {
	all := map[Code]string{}
	for detected, name := range whatlanggo.Langs {
		all[Code(detected.Iso6391())] = name
	}
	all["zh"] = "Chinese" // The detector calls it Mandarin.
	all["nb"] = "Norwegian"
	delete(all, Any)
	return all
})

// readWith gives the folders that a text in this language is read with, the one that wins a tie first.
func (c Code) readWith() []Code {
	switch {
	case c == Any:
		return folders()
	case c == English || !slices.Contains(folders(), c):
		return []Code{English}
	}
	return []Code{c, English}
}
