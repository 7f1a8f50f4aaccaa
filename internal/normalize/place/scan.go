package place

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place/gazetteer"
)

// part is what a word that is no place does in a location; see words.tsv.
type part string

const (
	remote part = "remote"
	hybrid part = "hybrid"
	onsite part = "onsite"
	office part = "office"
	or     part = "or"
	not    part = "not"
	street part = "street"
	rue    part = "rue"
	filler part = "filler"
)

const (
	longestName = 6
	// mostWords bounds the work that one location can cause.
	mostWords = 300
)

// mention is a run of words that names a place.
type mention struct {
	meanings []meaning
	// phrase counts the punctuation before it, and option the words and signs that mean "or".
	phrase, option int
	// code marks a name such as TX, which has no meaning as a word.
	code, excluded bool
	// lower marks a code in lower case, which counts only as the region or country of the name before it.
	lower bool
	// county marks a name that "County" follows, which is no city elsewhere.
	county bool
	// remote marks a name that the word "remote" stands right beside, as in "US-Remote" and "Remote in the US".
	remote bool
	// numbered marks a name in a text that opens with a number, before its first comma: a street or a postal code's town.
	numbered bool
	// used marks a mention that only says where another one is.
	used bool
}

// leading gives the meanings that can bear on a neighbour: the regions and countries, which come first, and the largest cities.
func (m mention) leading() []meaning { return m.meanings[:min(len(m.meanings), 8)] }

// scanned is a location split into its mentions.
type scanned struct {
	mentions []mention
	hints    []job.Place
	says     map[part]bool
	// strange holds the phrases with a word that is not understood.
	strange map[int]bool
	// officeOptions holds the options that speak of an office.
	officeOptions map[int]bool
}

// scan finds the mentions of a location. In prose, names must be capitalised, and the first strange word ends the list.
func scan(text string, prose bool) *scanned {
	s := &scanned{says: map[part]bool{}, strange: map[int]bool{}, officeOptions: map[int]bool{}}
	words := gazetteer.Words(text)
	words = words[:min(len(words), mostWords)]
	var at mention
	// afterRemote and afterName hold while only filler words have followed one.
	inStreet, afterRemote, afterName := -1, false, false
	for i := 0; i < len(words); {
		word := words[i]
		if prose && strings.ContainsAny(word.Gap, ".!?") {
			break
		}
		if word.Gap != "" {
			at.phrase++
		}
		if strings.ContainsAny(word.Gap, "/|&+•") {
			at.option++
			afterRemote, afterName = false, false
		}
		m, role, length := longest(words[i:], prose)
		if prose && len(s.mentions) == 0 && (role == or || role == office) {
			break
		}
		switch {
		case m.meanings != nil && at.phrase != inStreet:
			m.phrase, m.option, m.excluded = at.phrase, at.option, at.excluded
			m.remote = afterRemote && (word.Gap != "," || len(s.mentions) == 0)
			m.numbered = at.phrase == 0 && unicode.IsDigit(rune(words[0].Raw[0]))
			m.county = i+length < len(words) && words[i+length].Key == "county"
			if hint := m.meanings[0]; hint.hint {
				s.hints = Add(s.hints, hint.Place)
			} else {
				s.mentions = append(s.mentions, m)
			}
		case role == or:
			at.phrase, at.option = at.phrase+1, at.option+1
		case role == not:
			at.excluded = true
		case role == remote:
			if n := len(s.mentions) - 1; afterName && n >= 0 && (word.Gap != "," || n == 0) {
				s.mentions[n].remote = true
			}
		case role == hybrid || role == onsite || role == office:
			s.officeOptions[at.option] = true
		case role == street:
			s.mentions = slices.DeleteFunc(s.mentions, func(m mention) bool { return m.phrase == at.phrase && !m.code })
		case role == rue:
			inStreet = at.phrase
		case (word.Key == "utc" || word.Key == "gmt") && i+1 < len(words):
			s.hints = Add(s.hints, zone(words[i+1])...)
		case role == "" && prose:
			// "Global" before a noun, as in "global team", is no place.
			if n := len(s.mentions) - 1; afterName && n >= 0 && word.Gap == "" && s.mentions[n].meanings[0].Area == job.Worldwide && words[i-1].Key != "world" {
				s.mentions = s.mentions[:n]
			}
			return s
		case role == "" && !unicode.IsDigit(rune(word.Raw[0])):
			s.strange[at.phrase] = true
		}
		if role != filler {
			afterRemote, afterName = role == remote, m.meanings != nil
		}
		s.says[role] = s.says[role] || !at.excluded
		i += length
	}
	return s
}

// longest reads the longest name or known phrase that words start with.
func longest(words []gazetteer.Word, prose bool) (m mention, role part, length int) {
	t := atlas()
	keys := []string{words[0].Key}
	for _, word := range words[1:min(len(words), longestName)] {
		if utf8.RuneCountInString(word.Gap) > 1 || !strings.Contains("-'’.&‑", word.Gap) {
			break
		}
		keys = append(keys, keys[len(keys)-1]+" "+word.Key)
	}
	first, _ := utf8.DecodeRuneInString(words[0].Raw)
	capitals := isCapitals(words[0].Raw)
	for n := len(keys); n > 0; n-- {
		key := keys[n-1]
		role, known := t.parts[key]
		// In capitals, IN and OR are states when they follow a comma or end the text.
		if known && (!capitals || len(key) != 2 || t.names[key] == nil || words[0].Gap != "," && len(words) > 1) {
			if lowerCode := !prose && len(key) == 2 && words[0].Gap == "," && len(words) == 1; !lowerCode {
				return mention{}, role, n
			}
		}
		m.meanings = t.meanings(key, capitals)
		if m.meanings == nil && !prose && n == 1 && len(key) <= 3 {
			m.meanings, m.lower = t.meanings(key, true), true
		}
		if prose && unicode.IsLower(first) {
			m.meanings = slices.DeleteFunc(slices.Clone(m.meanings), func(m meaning) bool { return m.Area == "" })
		}
		if len(m.meanings) > 0 {
			m.code = m.lower || m.meanings[0].code
			return m, "", n
		}
	}
	return mention{}, "", 1
}

// zone gives the area of an offset from UTC.
func zone(offset gazetteer.Word) []job.Place {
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
