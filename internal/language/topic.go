package language

import (
	"io/fs"
	"slices"
	"sync"
)

// Topic is the data files of one subject in every language. Declare it once, as a package variable:
// nothing is read before its first use. It is safe for concurrent use.
//
// Its methods panic on a fault in a file. The files are embedded, and a test of this package reads them all.
type Topic struct {
	files fs.FS
	names []string
	// books, entries and folders hold a function that loads once, for each Code.
	books, entries, folders sync.Map
}

// NewTopic names the files of a topic: "months" is months.txt, months_*.txt and months/*.txt. Several names make one book.
func NewTopic(names ...string) *Topic { return &Topic{files: data, names: names} }

// In gives the topic's phrases in a language and in English, ready to be looked for. In(Any) has every language's.
func (t *Topic) In(code Code) *Book {
	return once(&t.books, code, func() (*Book, error) { return compile(t.files, code.readWith(), t.names) })
}

// Entries gives the phrases of In(code) as they are written, for a caller that builds an index of its own.
// Those of the language come before the English ones, each in its files' order. Do not change the slice.
func (t *Topic) Entries(code Code) []Entry {
	return once(&t.entries, code, func() ([]Entry, error) {
		var lists [][]Entry
		for _, folder := range code.readWith() {
			lists = append(lists, once(&t.folders, folder, func() ([]Entry, error) {
				c, err := load(t.files, folder, t.names...)
				return c.entries, err
			}))
		}
		if len(lists) == 1 {
			return lists[0], nil
		}
		return slices.Concat(lists...), nil
	})
}

// Phrase gives the first phrase listed under "kind value:" as it is written, for output: the language's, else the English one.
func (t *Topic) Phrase(code Code, kind, value string) string {
	for _, entry := range t.Entries(code) {
		if entry.Kind == kind && entry.Value == value {
			return entry.Phrase
		}
	}
	return ""
}

func once[T any](cache *sync.Map, code Code, build func() (T, error)) T {
	loader, ok := cache.Load(code)
	if !ok {
		loader, _ = cache.LoadOrStore(code, sync.OnceValues(build))
	}
	value, err := loader.(func() (T, error))()
	if err != nil {
		panic(err)
	}
	return value
}
