package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
)

// NameCompany fills in the company where an employer's board states none. It uses known if that is set; else
// it looks for the board's name as the descriptions spell it, and gives that spelling for use next time.
func (r Ref) NameCompany(records []job.Record, known string) string {
	if r.Kind.Class != ClassEmployer || r.Board == "" || !slices.ContainsFunc(records, func(r job.Record) bool { return r.Company == "" }) {
		return known
	}
	slug := strings.TrimPrefix(r.Board, leverEurope)
	if r.Kind.employerIn != nil {
		slug = r.Kind.employerIn(r.Board)
	}
	if r.Kind.vendorDomain != "" {
		slug = siteLabel.ReplaceAllString(slug, "")
	}
	if known == "" {
		known = spelledName(slug, records)
	}
	// Some boards bear the employer's domain for a name.
	domain, _, dotted := strings.Cut(slug, ".")
	if known == "" && dotted {
		known = spelledName(domain, records)
	}
	name := cmp.Or(known, capitalised(domain))
	for i := range records {
		records[i].Company = cmp.Or(records[i].Company, name)
	}
	return known
}

// siteLabel is the start of an employer's own host that names no employer.
var siteLabel = regexp.MustCompile(`^(www|careers?|jobs?|apply|talent)\.`)

// spelledName gives the commonest spelling of the slug, or failing that of the slug without an affix.
func spelledName(slug string, records []job.Record) string {
	const sample = 8
	var texts []string
	for i := 0; i < len(records) && len(texts) < sample; i++ {
		if records[i].Description != "" {
			texts = append(texts, records[i].Description)
		}
	}
	for _, letters := range slugForms(slug) {
		votes, best := map[string]int{}, ""
		for _, text := range texts {
			for i := range len(text) {
				if spelling := spellingAt(text, i, letters); spelling != "" {
					// Headings are often in capitals, so a spelling in both cases counts for more.
					votes[spelling]++
					if spelling != strings.ToUpper(spelling) {
						votes[spelling] += 2
					}
					if votes[spelling] > votes[best] {
						best = spelling
					}
				}
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

func slugForms(slug string) []string {
	const shortest = 3
	letters := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToLower(r)
		}
		return -1
	}, slug)
	if letters == "" {
		return nil
	}
	forms := []string{letters}
	prefixes, suffixes := duplicate.BoardAffixes()
	for _, suffix := range suffixes {
		if rest, ok := strings.CutSuffix(letters, suffix); ok && len(rest) >= shortest {
			forms = append(forms, rest)
		}
	}
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(letters, prefix); ok && len(rest) >= shortest {
			forms = append(forms, rest)
		}
	}
	return forms
}

// spellingAt gives the whole words at text[start:] that spell the letters and have a capital, if there are such.
func spellingAt(text string, start int, letters string) string {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	if text[start]|0x20 != letters[0] {
		return ""
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:start]); inWord(before) || before == '/' {
		return ""
	}
	end := start
	for i := range len(letters) {
		if i > 0 && end < len(text) && strings.IndexByte(" .-'", text[end]) >= 0 {
			end++
		}
		if end == len(text) || text[end] < '0' || text[end]|0x20 != letters[i] {
			return ""
		}
		end++
	}
	spelling := text[start:end]
	if after, _ := utf8.DecodeRuneInString(text[end:]); inWord(after) || spelling == strings.ToLower(spelling) || strings.Contains(spelling, " ") && unicode.IsLower(rune(spelling[0])) {
		return ""
	}
	return spelling
}

func capitalised(slug string) string {
	parts := strings.FieldsFunc(slug, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, part := range parts {
		first, size := utf8.DecodeRuneInString(part)
		parts[i] = string(unicode.ToUpper(first)) + part[size:]
	}
	return strings.Join(parts, " ")
}
