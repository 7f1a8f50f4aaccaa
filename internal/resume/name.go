package resume

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// takeName finds the person's name, and gives the lines without it. A name can be any word, a trade or a town too,
// so it is told by where it stands: the first thing in a resume is the name unless it is surely something else.
func (r *reader) takeName(lines []line) []line {
	if r.anonymised {
		return lines
	}
	if at := r.labelledName(lines); at >= 0 {
		return slices.Delete(lines, at, at+1)
	}
	const topLines = 4
	seen := 0
	for i, l := range lines[:min(len(lines), headLines)] {
		if l.section != "" && l.section != document.Contact || l.ranged || seen == topLines {
			break
		}
		if r.book.Has("document", l.text) && !hasWord(r.without("document", l.text)) {
			continue
		}
		if r.nameFrom(lines, i, seen == 0 && l.section == "") {
			return lines
		}
		seen++
	}
	return r.takeNameAfterSidebar(lines)
}

func (r *reader) labelledName(lines []line) int {
	for i, l := range lines {
		label, value := cutLabel(strings.Replace(l.text, document.Apart, ":", 1))
		personal := l.section == "" || l.section == document.Contact || l.section == document.Private
		if personal && r.field(label) == "name" && !strings.ContainsAny(trim(value), "|@") {
			r.setName(strings.Trim(value, ": "))
			return i
		}
	}
	return -1
}

// nameFrom takes the name from the start of a line, if it is there.
func (r *reader) nameFrom(lines []line, at int, isFirst bool) bool {
	text := contactsIn(lines[at].text, true).rest
	all := pieces(text)
	if len(all) == 0 {
		return false
	}
	written := all[0]
	if len(all) > 1 && r.isSureTitle(written) && r.isNameShaped(all[1], false) && !place.IsPlace(all[1]) {
		written = all[1] // "Nurse | Emma Walker"
	}
	if len(all) > 1 && r.book.Is("document", written) {
		written = all[1]
	}
	cut := written
	switch {
	case r.book.Has("document", written):
		written = r.without("document", written)
		if at+1 < len(lines) && r.isNameShaped(lines[at+1].text, false) && !r.isSureTitle(lines[at+1].text) && !place.IsPlace(lines[at+1].text) {
			lines[at].text = "" // "Functional Resume Sample"
			return false
		}
	case len(all) == 2 && wordCount(text) == 3 && inCapitals(text) && !r.isSureTitle(all[1]):
		cut = lines[at].text // a name that is spaced out
		written = all[0] + " " + all[1]
	case isFirst && wordCount(text) == 1 && at+1 < len(lines) && r.isLastName(lines, at+1):
		written += " " + lines[at+1].text
		lines[at+1].text = ""
	case r.isNameThenTitle(written):
		written = firstWords(written, 2) // "Emma Walker Registered Nurse"
		cut = written
	}
	name, letters, _ := strings.Cut(written, ",")
	if !r.isNameShaped(name, isFirst) || r.isSureTitle(name) || r.isHeldTitle(name, lines) || !isFirst && isTownName(written) {
		return false
	}
	if hasWord(letters) && isOnePlace(written) && wordCount(name) < 3 && len(normalize.Licences(letters)) == 0 && hasCity(written) {
		return false
	}
	if r.isSureTitle(letters) {
		written = name
		cut = name
	}
	r.setName(written)
	lines[at].text = strings.Trim(strings.Replace(lines[at].text, cut, "", 1), " ,|")
	lines[at].rest = lines[at].text
	return true
}

func (r *reader) isNameThenTitle(text string) bool {
	return wordCount(text) > 3 && r.isSureTitle(text) && !r.book.Has("role", firstWords(text, 2)) && !occupation.IsWord(firstWords(text, 1))
}

func firstWords(text string, count int) string {
	fields := strings.Fields(text)
	return strings.Join(fields[:min(count, len(fields))], " ")
}

// setName notes a name, and apart from it the letters that follow: "Dana Reyes, BSN, RN".
func (r *reader) setName(written string) {
	name, letters, _ := strings.Cut(written, ",")
	if wordCount(name) == 1 && hasWord(letters) && len(normalize.Licences(letters)) == 0 && !strings.Contains(letters, ".") {
		name = letters + " " + name // "Reyes, Dana"
		letters = ""
	}
	fields := strings.Fields(name)
	for last := len(fields) - 1; last >= 2 && inCapitals(fields[last]) && len(normalize.Licences(fields[last])) > 0; last-- {
		letters = joinFilled(", ", fields[last], trim(letters))
		fields = fields[:last]
	}
	r.career.Identity.Name = strings.Join(fields, " ")
	r.career.Identity.Letters = trim(letters)
}

// isNameShaped reports whether a text could be a name. Only in the first line may it be one word, or in lower case.
func (r *reader) isNameShaped(text string, isFirst bool) bool {
	count := wordCount(text)
	if count == 0 || count > 7 || len(text) > longestEntry || strings.ContainsAny(text, "0123456789:[]{}<>&/|@\\,") || r.field(text) != "" {
		return false
	}
	if isFirst {
		return r.lowerWords(text) == 0 || count <= 3
	}
	return count >= 2 && count <= 5 && r.lowerWords(text) == 0 && !r.isOrganisation(text)
}

func (r *reader) isLastName(lines []line, at int) bool {
	l := lines[at]
	cased := strings.ToLower(l.text) != strings.ToUpper(l.text)
	return l.section == "" && cased && wordCount(l.text) <= 2 && !strings.Contains(l.text, ".") && r.isNameShaped(l.text, true) &&
		!r.isSureTitle(l.text) && !r.isHeldTitle(l.text, lines[at+1:])
}

// isSureTitle reports whether a text is a job title with a word that is nobody's name, such as "Manager".
func (r *reader) isSureTitle(text string) bool {
	return r.book.Has("role", text) && wordCount(text) < proseWords && !r.isOrganisation(text) &&
		(occupation.IsTitle(text) || wordCount(text) <= 3)
}

// isHeldTitle reports whether a text is a title that the person has held, as "Line Cook" is for a cook.
func (r *reader) isHeldTitle(text string, lines []line) bool {
	phrase := words.Split(text)
	return occupation.IsTitle(text) && slices.ContainsFunc(lines, func(l line) bool {
		return l.section == document.Experience && !l.bullet && words.HasPhrase(words.Split(l.text), phrase) &&
			!slices.ContainsFunc(phrase, func(word string) bool { return len(word) > 3 && !occupation.IsWord(word) })
	})
}

// takeNameAfterSidebar finds a name that a column of contacts and skills comes before, as in LinkedIn's PDF. It
// shares a word with the e-mail address, or a headline and a place follow it. Those become the resume's first lines.
func (r *reader) takeNameAfterSidebar(lines []line) []line {
	mailbox := ""
	for _, l := range lines {
		if mailbox == "" {
			mailbox, _, _ = strings.Cut(strings.ToLower(emailAddress.FindString(l.text)), "@")
		}
	}
	for i := len(lines) - 1; i >= 0; i-- {
		const mostLines = 5
		end := i + 1
		for end < len(lines) && end <= i+mostLines && lines[end].heading == lines[i].heading {
			end++
		}
		text := lines[i].text
		if lines[i].bullet || !r.isNameShaped(text, false) || r.isSureTitle(text) || lines[i].section == document.Private {
			continue
		}
		inMailbox := slices.ContainsFunc(words.Split(text), func(word string) bool { return len(word) > 2 && strings.Contains(mailbox, word) })
		closesSidebar := end <= i+mostLines && end < len(lines) && isMainColumn(lines[end].section) && !isMainColumn(lines[i].section)
		headed := closesSidebar && end > i+2 && r.placeOfAddress(lines[end-1].text) != "" && len(skill.Find(text)) == 0 &&
			lines[0].section == document.Contact && lines[i].section != document.Education
		if !headed && (!inMailbox || isMainColumn(lines[i].section) && lines[i].section != document.Summary || place.IsPlace(text)) {
			continue
		}
		r.setName(text)
		if !closesSidebar {
			end = i + 1
		}
		head := slices.Clone(lines[i+1 : end])
		for n := range head {
			head[n].section = ""
			head[n].heading = ""
		}
		return slices.Concat(head, lines[:i], lines[end:])
	}
	return lines
}

func isMainColumn(section document.Section) bool {
	return section == document.Summary || section == document.Experience
}
