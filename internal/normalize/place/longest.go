package place

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place/gazetteer"
	"jobsift/internal/words"
)

// longest reads the longest name or known phrase that a text starts with.
func longest(text []gazetteer.Word, prose bool) (m mention, r role, length int) {
	t := atlas()
	keys := []string{text[0].Key}
	for _, word := range text[1:min(len(text), longestName)] {
		// A bracket or a slash can be part of a name: "Frankfurt (Oder)", "Frankfurt/Oder".
		isQualifier := !prose && len(keys) == 1 && (word.Gap == "(" || word.Gap == "/")
		if !isQualifier && (utf8.RuneCountInString(word.Gap) > 1 || !strings.Contains("-'’.&‑", word.Gap)) {
			break
		}
		keys = append(keys, keys[len(keys)-1]+" "+word.Key)
	}
	first, _ := utf8.DecodeRuneInString(text[0].Raw)
	// No code has an accent.
	plain := utf8.RuneCountInString(text[0].Raw) == len(text[0].Raw)
	capitals := plain && isCapitals(text[0].Raw)
	for n := len(keys); n > 0; n-- {
		key := keys[n-1]
		if r, known := t.roles[key]; known && !isStateCode(text, key, prose) {
			return mention{}, r, n
		}
		m.meanings = t.meanings(key, capitals)
		if m.meanings == nil && plain && !prose && n == 1 && len(key) <= 3 {
			m.meanings = t.meanings(key, true)
			m.lower = true
		}
		if prose && unicode.IsLower(first) {
			m.meanings = slices.DeleteFunc(slices.Clone(m.meanings), func(m meaning) bool { return m.Area == "" })
		}
		if len(m.meanings) > 0 {
			m.code = m.lower || m.meanings[0].code
			m.unspaced = words.IsSyllable(first)
			return m, "", n
		}
	}
	return mention{}, "", 1
}

// isStateCode reports whether a small word such as "in" or "or" is a code here: in capitals after punctuation
// or at the end, and in lower case as the last word after a comma.
func isStateCode(text []gazetteer.Word, key string, prose bool) bool {
	if len(key) != 2 || atlas().meanings(key, true) == nil {
		return false
	}
	last := len(text) == 1
	if isCapitals(text[0].Raw) {
		return last || text[0].Gap == "," || text[0].Gap != "" && text[1].Gap != ""
	}
	return !prose && last && text[0].Gap == ","
}

func areaOfOffset(offset gazetteer.Word) []job.Place {
	hours, err := strconv.Atoi(offset.Key)
	switch {
	case err != nil:
		return nil
	case offset.Gap == "-" && hours >= 3:
		return []job.Place{{Area: "Americas"}}
	case offset.Gap == "+" && hours >= 5:
		return []job.Place{{Area: "APAC"}}
	}
	return []job.Place{{Area: "EMEA"}}
}
