package pages

import (
	"slices"
	"strings"

	"jobsift/internal/duplicate"
	"jobsift/internal/normalize/occupation"
)

// splitItems splits a text at any of the separators, and leaves out what is empty.
func splitItems(text, separators string) (items []string) {
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// items is splitItems for a field.
func (v *visit) items(name, separators string) []string { return splitItems(v.field(name), separators) }

// lineSplitter gives the items of a line that has commas, in a field that takes one item on each line.
type lineSplitter func(parts []string) []string

// splitLines reads lines that may each be a list, and says how it read each one with a comma. A line that is among
// known was read before, and stays.
func (v *visit) splitLines(lines, known []string, split lineSplitter) (items []string) {
	for _, line := range lines {
		parts := splitItems(line, ",;")
		if len(parts) < 2 || slices.Contains(known, line) {
			items = append(items, line)
			continue
		}
		parts = split(parts)
		if len(parts) == 1 {
			v.warn("“%s” is read as one. If it is several, put each on a line of its own.", line)
			items = append(items, line)
			continue
		}
		v.say("“%s” is read as %d: “%s”.", line, len(parts), strings.Join(parts, "”, “"))
		items = append(items, parts...)
	}
	return items
}

func splitAlways(parts []string) []string { return parts }

// splitTitles takes "Nurse, Midwife" as two titles, and "Nurse, Theatre" as one.
func splitTitles(parts []string) []string {
	if slices.ContainsFunc(parts, func(part string) bool { return !occupation.IsTitle(part) }) {
		return []string{strings.Join(parts, ", ")}
	}
	return parts
}

// splitCompanies takes "Acme, Globex" as two companies, and "Acme, Inc." as one.
func splitCompanies(parts []string) []string {
	companies := []string{parts[0]}
	for _, part := range parts[1:] {
		last := &companies[len(companies)-1]
		if duplicate.Employer(*last+", "+part) == duplicate.Employer(*last) {
			*last += ", " + part
		} else {
			companies = append(companies, part)
		}
	}
	return companies
}
