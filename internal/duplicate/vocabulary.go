package duplicate

import (
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

var topic = language.NewTopic("companies")

// vocabulary holds, for each kind of the topic, each folded word and the value that it is listed under.
var vocabulary = sync.OnceValue(func() map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, entry := range topic.Entries(language.Any) {
		if all[entry.Kind] == nil {
			all[entry.Kind] = map[string]string{}
		}
		all[entry.Kind][words.Key(entry.Phrase)] = entry.Value
	}
	return all
})

func listed(kind, word string) bool {
	_, ok := vocabulary()[kind][word]
	return ok
}

// BoardAffixes gives what employers put before and after their name in that of their board, as in "getnorthwindhq".
func BoardAffixes() (prefixes, suffixes []string) {
	for _, entry := range topic.Entries(language.Any) {
		switch entry.Kind + " " + entry.Value {
		case "board prefix":
			prefixes = append(prefixes, entry.Phrase)
		case "board suffix":
			suffixes = append(suffixes, entry.Phrase)
		}
	}
	return prefixes, suffixes
}

func joined(parts []string) string { return strings.Join(parts, "") }
