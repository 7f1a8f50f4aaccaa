package gazetteer

import (
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// Word is one word of a name or a location.
type Word struct {
	// Key is the word folded, with abbreviations such as St. spelt out.
	Key string
	// Raw is the word as written, without dots; Gap is what stands between it and the word before, without spaces.
	Raw, Gap string
}

// Topic holds the words of locations in every language. A location is read with all of them, since
// a posting in English names "München" as readily as "Munich".
var Topic = language.NewTopic("places")

// spelt gives the long form of an abbreviation. The table of cities must be written again when these change.
var spelt = sync.OnceValue(func() map[string]string {
	long := map[string]string{}
	for _, entry := range Topic.Entries(language.Any) {
		if entry.Kind == "short" {
			long[entry.Phrase] = entry.Value
		}
	}
	return long
})

// Words splits text. Dotted initials, as in U.S. and D.C., are one word.
func Words(text string) []Word {
	var found []Word
	end := 0
	for token := words.Next(text, 0); token.Start < token.End; token = words.Next(text, end) {
		word := Word{Raw: text[token.Start:token.End], Gap: strings.ReplaceAll(text[end:token.Start], " ", "")}
		end = token.End
		for isInitial := len(word.Raw) == 1; isInitial && strings.HasPrefix(text[end:], "."); {
			end++
			next := words.Next(text, end)
			isInitial = next.Start == end && next.End == end+1
			if isInitial {
				word.Raw += text[end:next.End]
				end = next.End
			}
		}
		word.Key = words.Fold(word.Raw)
		// MT is Montana or Mato Grosso.
		if long, ok := spelt()[word.Key]; ok && word.Raw != "MT" {
			word.Key = long
			if strings.HasPrefix(text[end:], ".") {
				end++
			}
		}
		found = append(found, word)
	}
	return found
}

// Key is the same for spellings of a name that differ in case, accents, punctuation and abbreviations.
func Key(name string) string {
	var keys []string
	for _, word := range Words(name) {
		keys = append(keys, word.Key)
	}
	return strings.Join(keys, " ")
}
