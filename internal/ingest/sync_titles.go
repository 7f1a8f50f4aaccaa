package ingest

import (
	"path"
	"strings"
	"sync"

	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
)

var searchWords = language.NewTopic("searches")

// sureOccupation is the weight from which a title is taken to name an occupation.
const sureOccupation = 0.6

func occupationOf(title string) string {
	if found := occupation.Classify(title, "", nil); len(found) > 0 && found[0].Weight >= sureOccupation {
		return found[0].Name
	}
	return ""
}

// localTitle gives what a job is called in a country's language: "Pflegefachkraft" for a nurse in Germany. It is ""
// where that language is English, or its list lacks the occupation.
func localTitle(title, country string) string {
	var spoken language.Code
	for _, entry := range searchWords.Entries(language.Any) {
		if entry.Kind == "country" && entry.Phrase == country && spoken == language.Any {
			spoken = entry.Language
		}
	}
	wanted := occupationOf(title)
	if spoken == language.Any || wanted == "" {
		return ""
	}
	broader := ""
	for _, entry := range searchWords.Entries(spoken) {
		switch {
		case entry.Kind != "search":
		case occupationOf(entry.Value) == wanted:
			return entry.Phrase
		case broader == "" && occupation.IsBroader(entry.Value, wanted):
			broader = entry.Phrase
		}
	}
	return broader
}

// fields gives each occupation's field, such as "health", which is the name of the file that lists it.
var fields = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, entry := range language.NewTopic("titles").Entries(language.English) {
		if entry.Kind == "occupation" {
			all[entry.Phrase] = strings.TrimSuffix(path.Base(entry.File), ".txt")
		}
	}
	return all
})
