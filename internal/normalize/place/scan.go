package place

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place/gazetteer"
)

// role is what a word that is no place does in a location. It is a kind of a language's places.txt.
type role string

const (
	remote       role = "remote"
	hybrid       role = "hybrid"
	onsite       role = "onsite"
	office       role = "office"
	or           role = "or"
	not          role = "not"
	street       role = "street"
	beforeStreet role = "before-street"
	offset       role = "offset"
	filler       role = "filler"
)

const longestName = 7

// mention is a run of words that names a place.
type mention struct {
	meanings []meaning
	// phrase counts the punctuation before it, and option the words and signs that mean "or".
	phrase, option int
	// gap is the punctuation right before it.
	gap string
	// code marks a name such as TX, which has no meaning as a word.
	code, excluded bool
	// lower marks a code in lower case, which counts only as the region or country of the name before it.
	lower bool
	// remote marks a name that the word "remote" stands right beside, as in "US-Remote" and "Remote in the US".
	remote bool
	// numbered marks a name in a text that opens with a number, before its first comma: a street or a postal code's town.
	numbered bool
	// unspaced marks a name in Chinese, Japanese or Korean, where an address runs from the widest part to the narrowest.
	unspaced bool
	// used marks a mention that only says where another one is.
	used bool
}

// leading gives the meanings that can bear on a neighbour: all that are no city, which come first, and the largest cities.
func (m mention) leading() []meaning {
	const mostCities = 8
	first := slices.IndexFunc(m.meanings, func(m meaning) bool { return m.City != "" && m.size < aliasSize })
	if first < 0 {
		return m.meanings
	}
	return m.meanings[:min(len(m.meanings), first+mostCities)]
}

func (m mention) has(test func(meaning) bool) bool { return slices.ContainsFunc(m.meanings, test) }

// scanned is a location split into its mentions.
type scanned struct {
	mentions  []mention
	hints     []job.Place
	postcodes []postcode
	says      map[role]bool
	// unknown holds the phrases with a word that is not understood.
	unknown map[int]bool
	// officeOptions holds the options that speak of an office.
	officeOptions map[int]bool
	prose         bool
	// prefersRegions reads a name as a state wherever it can be one.
	prefersRegions bool
}

// scanner is the state of a scan between two words.
type scanner struct {
	*scanned
	words []gazetteer.Word
	// next holds the phrase, the option and the exclusion that the next mention falls in.
	next         mention
	streetPhrase int
	// afterRemote and afterName hold while only filler words have followed one.
	afterRemote, afterName bool
}

// scan finds the mentions of a location. In prose, names must be capitalised, and the first unknown word ends the list.
func scan(text string, prose bool) *scanned {
	s := scanner{streetPhrase: -1}
	s.scanned = &scanned{says: map[role]bool{}, unknown: map[int]bool{}, officeOptions: map[int]bool{}, prose: prose}
	if !prose {
		text, s.postcodes = cutPostcodes(text)
	}
	s.words = gazetteer.Words(text)
	for i := 0; i < len(s.words); {
		if prose && strings.ContainsAny(s.words[i].Gap, ".!?") {
			break
		}
		m, r, length := longest(s.words[i:], prose)
		s.readGap(s.words[i].Gap, m)
		opensList := len(s.mentions) == 0 && (r == or || r == office)
		if prose && (opensList || r == "" && m.meanings == nil) {
			s.dropAdjective(i)
			break
		}
		if m.meanings != nil && s.next.phrase != s.streetPhrase {
			s.addMention(m, i)
		} else {
			s.readRole(r, i)
		}
		if r != filler {
			s.afterRemote = r == remote
			s.afterName = m.meanings != nil
		}
		s.says[r] = s.says[r] || !s.next.excluded
		i += length
	}
	return s.scanned
}

func (s *scanner) readGap(gap string, before mention) {
	if gap != "" {
		s.next.phrase++
	}
	if strings.Contains(gap, ")") {
		s.next.excluded = false
	}
	// A slash parts two places, but for that of a Brazilian address: "Serra/ES".
	isState := gap == "/" && before.code && before.has(isBrazilianState) &&
		(len(s.mentions) == 0 || !s.mentions[len(s.mentions)-1].code && s.mentions[len(s.mentions)-1].has(isBrazilianTown))
	if strings.ContainsAny(gap, "/|&+•、") && !isState {
		s.next.option++
		s.afterRemote = false
		s.afterName = false
	}
}

func isBrazilianState(m meaning) bool { return m.Country == "BR" && m.depth() == aRegion }
func isBrazilianTown(m meaning) bool  { return m.Country == "BR" && m.depth() == aCity }

func (s *scanner) addMention(m mention, at int) {
	if hint := m.meanings[0]; hint.hint {
		s.hints = Add(s.hints, hint.Place)
		return
	}
	m.phrase = s.next.phrase
	m.option = s.next.option
	m.excluded = s.next.excluded
	m.gap = s.words[at].Gap
	m.remote = s.afterRemote && (m.gap != "," || len(s.mentions) == 0)
	m.numbered = m.phrase == 0 && isNumber(s.words[0])
	s.mentions = append(s.mentions, m)
}

func isNumber(word gazetteer.Word) bool { return unicode.IsDigit(rune(word.Raw[0])) }

func (s *scanner) readRole(r role, at int) {
	last := len(s.mentions) - 1
	switch r {
	case or:
		s.next.phrase++
		s.next.option++
	case not:
		s.next.excluded = true
	case remote:
		if s.afterName && last >= 0 && (s.words[at].Gap != "," || last == 0) {
			s.mentions[last].remote = true
		}
	case hybrid, onsite, office:
		s.officeOptions[s.next.option] = true
	case street:
		for ; last >= 0 && s.mentions[last].phrase == s.next.phrase && !s.mentions[last].code; last-- {
			s.mentions = s.mentions[:last]
		}
	case beforeStreet:
		s.streetPhrase = s.next.phrase
	case offset:
		if at+1 < len(s.words) {
			s.hints = Add(s.hints, areaOfOffset(s.words[at+1])...)
		}
	case filler:
	default:
		if !isNumber(s.words[at]) {
			s.unknown[s.next.phrase] = true
		}
	}
}

// dropAdjective takes back a "global" that stands before a noun, as in "global team".
func (s *scanner) dropAdjective(noun int) {
	last := len(s.mentions) - 1
	if last >= 0 && s.afterName && s.words[noun].Gap == "" && isAdjective(s.words[noun-1].Key) {
		s.mentions = s.mentions[:last]
	}
}

func isAdjective(key string) bool {
	return slices.ContainsFunc(gazetteer.Topic.Entries(language.English), func(e language.Entry) bool {
		return e.Kind == "adjective" && e.Phrase == key
	})
}
