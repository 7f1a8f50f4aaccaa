package kit

import (
	"strconv"
	"strings"
	"time"

	"jobsift/internal/language"
)

var phrases = language.NewTopic("kit")

// phrase gives a heading or a sentence in a language, else in English. slots are pairs: a name in braces, and its value.
func phrase(code language.Code, kind, value string, slots ...string) string {
	if !code.Supported() {
		code = language.English
	}
	return strings.NewReplacer(slots...).Replace(phrases.Phrase(code, kind, value))
}

// hasPhrases reports whether letters can be written in a language.
func hasPhrases(code language.Code) bool {
	return code.Supported() && phrases.Entries(code)[0].Language == code
}

// listOf joins items as in "Go, Kafka and SQL".
func listOf(code language.Code, items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return phrase(code, "form", "list", "{first}", strings.Join(items[:last], ", "), "{last}", items[last])
}

// dateIn writes a day in full. American English puts the month first.
func dateIn(code language.Code, day time.Time, american bool) string {
	form := "date"
	if american && code == language.English {
		form = "american date"
	}
	// These are the months as they stand in a date, which in Polish is not their plain name.
	var months []string
	for _, entry := range phrases.Entries(code) {
		if entry.Value == "months" {
			months = append(months, entry.Phrase)
		}
	}
	return phrase(code, "form", form, "{day}", strconv.Itoa(day.Day()), "{month}", months[day.Month()-1], "{year}", strconv.Itoa(day.Year()))
}
