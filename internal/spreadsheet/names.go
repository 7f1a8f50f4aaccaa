package spreadsheet

import (
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// Vocabulary is the words of headers and cells. A cell has no document around it, so every language's are used.
var Vocabulary = language.NewTopic("columns")

// Names maps the ways in which people spell something, such as a column's header, to what it means.
type Names map[string]Meaning

// Meaning is what a spelling stands for: its kind and value in the Vocabulary. Of two spellings, the lower Rank is the surer.
type Meaning struct {
	Kind, Name string
	Rank       int
}

// NamesOf indexes those kinds of the Vocabulary on first use. An earlier kind is the surer, and so is an earlier line.
func NamesOf(kinds ...string) func() Names {
	return sync.OnceValue(func() Names {
		names := Names{}
		for _, kind := range kinds {
			for _, entry := range Vocabulary.Entries(language.Any) {
				if entry.Kind != kind {
					continue
				}
				if key := Squeeze(entry.Phrase); !names.Has(key) {
					names[key] = Meaning{Kind: kind, Name: entry.Value, Rank: len(names)}
				}
			}
		}
		return names
	})
}

// Has reports whether a spelling is listed.
func (n Names) Has(spelling string) bool {
	_, ok := n[Squeeze(spelling)]
	return ok
}

// Find looks a spelling up, if need be without a remark in brackets, which it gives too: "Salary (EUR)".
func (n Names) Find(spelling string) (meaning Meaning, remark string) {
	if len(spelling) > 100 {
		return Meaning{}, ""
	}
	meaning, listed := n[Squeeze(spelling)]
	at := strings.IndexAny(spelling, "([")
	if at <= 0 {
		return meaning, ""
	}
	if !listed {
		meaning = n[Squeeze(spelling[:at])]
	}
	return meaning, strings.Trim(spelling[at:], "()[] ")
}

// Squeeze is the same for "Job Title", "job_title" and "jobTitle".
func Squeeze(spelling string) string { return strings.Join(words.Split(spelling), "") }
