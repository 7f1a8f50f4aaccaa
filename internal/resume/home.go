package resume

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/normalize/skill"
)

var (
	aside = regexp.MustCompile(`\([^()]*\)`)
	// postcode is a word with a digit, with the two letters that end a Dutch one.
	postcode = regexp.MustCompile(`\b\d{4} ?[A-Z]{2}\b|[^\s,]*\d[^\s,]*`)
)

// takePlace reports whether a piece of the head is an address, and notes the first that names a known place.
func (r *reader) takePlace(piece string) bool {
	known := r.placeOfAddress(piece)
	if known == "" {
		return false
	}
	identity := &r.career.Identity
	// "City: Porto | Country: Portugal" is one place.
	if both := identity.Place + ", " + known; identity.Place != "" && isOnePlace(both) && !hasCity(known) {
		identity.Place = both
		identity.Address += ", " + piece
	} else if identity.Place == "" || isMoreExact(known, identity.Place) {
		identity.Place = known
		// A street on its own line comes just before its town.
		if last := len(identity.Details) - 1; last >= 0 && identity.Address == "" && r.isStreet(identity.Details[last]) {
			identity.Address = identity.Details[last]
			identity.Details = identity.Details[:last]
		}
		identity.Address = joinFilled(", ", identity.Address, piece)
	} else {
		r.addDetail(piece)
	}
	return true
}

// isMoreExact reports whether a place names a town where another does not, or gives its town a region too.
func isMoreExact(this, other string) bool {
	return hasCity(this) && (!hasCity(other) || strings.Contains(this, ",") && !strings.Contains(other, ","))
}

// isTownByChance reports whether a lone word is a town somewhere but means something else here: a skill, a word in
// lower case, or the "Apt" of an address.
func isTownByChance(word, address string) bool {
	abbreviation := len(word) <= 4 && hasDigit(address) && !isTownName(word) || strings.Contains(word, "#")
	return abbreviation || startsLower(word) && wordCount(word) == 1 || len(skill.Resolve(word)) > 0
}

func (r *reader) isStreet(text string) bool {
	return hasDigit(text) && strings.ContainsFunc(text, unicode.IsLetter) && !strings.Contains(text, ":") && !r.book.Has("trait", text) &&
		!yearInside.MatchString(text)
}

// placeOfAddress gives the end of an address that names one known place and nothing else; "" if there is none.
func (r *reader) placeOfAddress(address string) string {
	const longest = 140
	if len(address) > longest || strings.Contains(address, "@") {
		return ""
	}
	var parts []string
	for part := range strings.SplitSeq(postcode.ReplaceAllString(aside.ReplaceAllString(address, ""), ","), ",") {
		parts = appendFilled(parts, trim(part))
	}
	for from := range parts {
		written := strings.Join(parts[from:], ", ")
		if !isOnePlace(written) || r.isOrganisation(parts[from]) && !isTownName(parts[from]) {
			continue
		}

		if len(parts) == 1 && isTownByChance(written, address) {
			continue
		}
		// A street may bear its town's name.
		if rest := strings.Join(parts[from+1:], ", "); len(rest) > 3 && hasCity(rest) && slices.Equal(place.Parse(rest), place.Parse(written)) {
			return rest
		}
		if from == 0 || hasCity(written) {
			return written
		}
		// A street or an unknown village comes before it, or a street runs on into the town: "12 Mill Rd Austin, TX".
		if _, town := splitTown(parts[from-1], written); town != "" {
			return town
		}
		if !r.isOrganisation(parts[from-1]) && r.lowerWords(parts[from-1]) == 0 && !r.isSureTitle(parts[from-1]) {
			return written
		}
	}
	return ""
}

// splitTown finds a town at the end of a text that a region follows: "Acme Mountain View" and "CA".
func splitTown(text, region string) (before, town string) {
	const longestName = 3
	fields := strings.Fields(text)
	for from := max(1, len(fields)-longestName); from < len(fields); from++ {
		town = strings.Join(fields[from:], " ") + ", " + region
		if isOnePlace(town) && hasCity(town) {
			return strings.Join(fields[:from], " "), town
		}
	}
	return text, ""
}

// joinPlaces puts together the pieces of "São Paulo - SP".
func (r *reader) joinPlaces(all []string) []string {
	var joined []string
	for _, piece := range all {
		last := len(joined) - 1
		if last >= 0 && len(piece) == 2 && inCapitals(piece) && hasCity(r.placeOfAddress(joined[last]+", "+piece)) {
			joined[last] += ", " + piece
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

func isOnePlace(text string) bool { return place.IsPlace(text) && len(place.Parse(text)) == 1 }

func hasCity(text string) bool {
	return slices.ContainsFunc(place.Parse(text), func(p job.Place) bool { return p.City != "" })
}

func isRegion(text string) bool {
	return len(text) == 2 && text != "US" && text != "UK" ||
		slices.ContainsFunc(place.Parse(text), func(p job.Place) bool { return p.City == "" && p.Region != "" })
}

// isTownName reports whether a text is a place to the letter, as "Santa Clara" is and "Clara Santos" is not.
func isTownName(text string) bool {
	first, _, several := strings.Cut(text, ",")
	return place.IsPlace(text) && slices.ContainsFunc(place.Parse(text), func(p job.Place) bool {
		return several || holds([]string{p.City, p.Region, place.CountryName(p.Country)}, first)
	})
}
