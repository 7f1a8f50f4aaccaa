package resume

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

// headLines is how far down a resume its name, contact lines and headline are looked for.
const headLines = 10

// takeIdentity moves all that says who the person is to the career's identity, and gives the other lines.
func (r *reader) takeIdentity(lines []line) []line {
	lines = r.takeName(lines)
	var kept []line
	inHead := true
	for i, l := range lines {
		inHead = inHead && (l.section == "" || l.labelled) && i < headLines && !r.opensRole(lines, i)
		var text string
		switch {
		case l.section == document.Private && l.labelled:
			r.addDetail(l.text)
		case l.section == document.Private:
			r.career.Identity.Sections = appendLine(r.career.Identity.Sections, l.heading, l.text)
		case inHead && !l.labelled || l.section == document.Contact && !l.ranged:
			text = r.readHeadLine(l)
		default:
			text = r.withoutName(r.withoutDetails(r.takeContacts(l.text, false)))
		}
		if l.section == document.Contact {
			l.section = ""
			l.heading = ""
		}
		if text != l.text {
			l = r.withText(l, strings.Trim(strings.Join(strings.Fields(text), " "), " ,|·•"))
		}
		if hasWord(l.text) {
			kept = append(kept, l)
		}
	}
	return kept
}

// opensRole reports whether the roles start at a line, in a resume that has no heading for them.
func (r *reader) opensRole(lines []line, at int) bool {
	if lines[at].ranged {
		return true
	}
	if at+1 == len(lines) || lines[at+1].section != "" || strings.Contains(lines[at].text, "@") {
		return false
	}
	next := lines[at+1]
	if next.ranged && r.hasTitle(next.rest) {
		return r.namesEmployer(lines[at].text) && !hasDigit(lines[at].text) && (r.career.Identity.Place != "" || !place.IsPlace(lines[at].text))
	}
	return (next.ranged || next.bullet) && r.hasTitle(lines[at].text) || next.ranged && r.foreign
}

func (r *reader) addDetail(text string) {
	r.career.Identity.Details = appendFilled(r.career.Identity.Details, text)
}

// withoutDetails takes out the pieces that are labelled as personal, such as "Date of birth: ...", wherever they stand.
func (r *reader) withoutDetails(text string) string {
	const longestLine = 120
	if label, _, ok := strings.Cut(text, document.Apart); ok && r.field(label) == "personal" {
		r.addDetail(text)
		return ""
	}
	if len(text) > longestLine || !strings.ContainsAny(text, ":：") {
		return text
	}
	all := pieces(text)
	kept := slices.DeleteFunc(slices.Clone(all), func(piece string) bool {
		label, _ := cutLabel(piece)
		if r.field(label) == "personal" {
			r.addDetail(piece)
			return true
		}
		return false
	})
	if len(kept) == len(all) {
		return text
	}
	return strings.Join(kept, document.Apart)
}

// withoutPrivate moves the sentences on birth, family and health to the personal details.
func (r *reader) withoutPrivate(text string) string {
	if !r.book.Has("private", text) && !strings.ContainsAny(text, ".\n") {
		return text
	}
	var kept []string
	all := sentences(text)
	for _, sentence := range all {
		if r.book.Has("private", sentence) {
			r.addDetail(sentence)
		} else {
			kept = append(kept, sentence)
		}
	}
	if len(kept) == len(all) {
		return text
	}
	return strings.Join(kept, " ")
}

// readHeadLine reads one of the top lines, and gives what of it says something of the person's work.
func (r *reader) readHeadLine(l line) string {
	text := l.text
	if label, value, ok := strings.Cut(text, document.Apart); ok && r.field(trim(label)) != "" && len(label) > 1 {
		text = trim(label) + ": " + value
	}
	label, value := cutLabel(text)
	if r.field(label) == "headline" || r.field(label) == "title" {
		r.career.Headline = r.withoutName(value)
		return ""
	}
	rest := r.takeContacts(text, true)
	if rest == text && r.isProse(l) && r.field(label) == "" && !r.book.Has("trait", text[:min(len(text), 20)]) && !r.takePlace(text) {
		return r.withoutName(text)
	}
	amongContacts := rest != text || l.section == document.Contact
	var kept []string
	for _, piece := range r.joinPlaces(pieces(rest)) {
		if r.takeHeadPiece(piece, amongContacts) {
			amongContacts = amongContacts || r.career.Identity.Address == piece
		} else {
			kept = append(kept, r.withoutName(piece))
		}
	}
	if r.career.Headline == "" && !l.dated() && slices.ContainsFunc(kept, r.hasTitle) {
		r.career.Headline = strings.Join(kept, document.Apart)
		return ""
	}
	return strings.Join(kept, document.Apart)
}

// takeHeadPiece reports whether a piece of a top line belongs to the identity, and moves it there.
// Among contacts, only a title or a wish does not.
func (r *reader) takeHeadPiece(piece string, amongContacts bool) bool {
	label, value := cutLabel(piece)
	value = trim(value)
	switch name := r.field(label); {
	case !hasWord(value) || r.field(piece) != "" && label == "" || r.book.Is("document", piece):
	case bareDomain.MatchString(value) && !strings.HasSuffix(value, ".js"):
		r.career.Identity.Links = appendNew(r.career.Identity.Links, value)
	case name == "address" || name == "place":
		if !r.takePlace(value) {
			r.career.Identity.Address = joinFilled(", ", r.career.Identity.Address, value)
		}
	case name == "personal" || name == "contact" || r.book.Has("trait", piece) && !r.isSureTitle(piece):
		r.addDetail(piece)
	case r.isSureTitle(piece) || r.book.Has("seeks", piece):
		return false
	case r.takePlace(value):
	case amongContacts && len(normalize.Licences(piece)) > 0:
		r.career.Licences = append(r.career.Licences, r.licenceOf(piece))
	case occupation.IsTitle(piece) && !hasDigit(piece) && (!amongContacts || certainty(piece) > 0.5):
		return false
	case amongContacts || hasDigit(piece) && wordCount(piece) < 6:
		r.addDetail(piece)
	default:
		return false
	}
	return true
}
