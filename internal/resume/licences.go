package resume

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

func (r *reader) readLicences(lines []line) {
	licences := &r.career.Licences
	for i, l := range lines {
		// A line of dates or of a number says more of the licence above it.
		if last := len(*licences) - 1; i > 0 && last >= 0 && !l.bullet && r.isLicenceDetail(l) {
			(*licences)[last] = r.licenceOf((*licences)[last].Text + ", " + l.text)
			continue
		}
		for _, text := range r.licenceEntries(l.text) {
			*licences = append(*licences, r.licenceOf(text))
		}
	}
}

func (r *reader) isLicenceDetail(l line) bool {
	return len(normalize.Licences(l.text)) == 0 && (!hasWord(l.rest) || place.IsPlace(l.text) || r.book.Has("lapsed", firstWords(l.text, 1)))
}

// licenceEntries cuts a line into licences, so that the "expired" of one says nothing of the next.
func (r *reader) licenceEntries(text string) []string {
	var entries []string
	for part := range strings.SplitSeq(text, ";") {
		entry := ""
		for _, item := range splitOutsideBrackets(part, ",|·•") {
			named := normalize.Licences(item)
			isOther := len(named) > 0 && !place.IsPlace(item) && !slices.Contains(normalize.Licences(entry), named[0])
			if isOther && len(normalize.Licences(entry)) > 0 {
				entries = append(entries, entry)
				entry = ""
			}
			entry = joinFilled(", ", entry, item)
		}
		entries = appendFilled(entries, entry)
	}
	return entries
}

func (r *reader) licenceOf(text string) job.Licence {
	s := r.book.Read(text)
	licence := job.Licence{Text: text, Names: normalize.Licences(text)}
	licence.NotHeld = s.Has("lapsed") || s.Has("unfinished") || s.Has("learning")
	if slices.ContainsFunc(licence.Names, func(name string) bool { return !normalize.Everyday(name) }) && !s.Has("multistate") {
		licence.Region = r.regionIn(text, licence.Names)
	}
	return licence
}

// regionIn finds the state or country in "RN, Texas Board of Nursing", "RN (TX)" or "COREN-SP 12345".
// A code of two letters counts only for a region of the country where the person lives.
func (r *reader) regionIn(text string, names []string) string {
	home := place.Parse(r.career.Identity.Place)
	tokens := words.Tokens(nil, text)
	for from := range tokens {
		for to := min(from+3, len(tokens)); to > from; to-- {
			written := text[tokens[from].Start:tokens[to-1].End]
			isCode := len(written) <= 3
			if startsLower(written) || hasDigit(written) || isCode && (!inCapitals(written) || slices.Contains(names, written) || len(home) == 0) {
				continue
			}
			query := written
			if len(home) > 0 && isCode {
				query += ", " + place.CountryName(home[0].Country)
			}
			if !isOnePlace(query) {
				continue
			}
			found := place.Parse(query)[0]
			switch {
			case found.Region != "" && (found.City == "" || strings.HasPrefix(found.City, written) && found.Region == written):
				return found.Region
			case found.City == "" && found.Country != "" && !isCode:
				return place.CountryName(found.Country)
			}
		}
	}
	return ""
}

// addLicencesAfterName keeps the "RN" of "Dana Reyes, RN" when the identity is left out.
func (r *reader) addLicencesAfterName() {
	for letters := range strings.SplitSeq(r.career.Identity.Letters, ",") {
		licence := job.Licence{Text: trim(letters), Names: normalize.Licences(letters)}
		listed := func(other job.Licence) bool { return slices.Contains(other.Names, licence.Names[0]) }
		if len(licence.Names) > 0 && !slices.ContainsFunc(r.career.Licences, listed) {
			r.career.Licences = append(r.career.Licences, licence)
		}
	}
}
