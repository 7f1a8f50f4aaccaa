package resume

import (
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

// cell is one part of the heading of a role or a degree: "Nurse", "Mercy Hospital" or "Austin, TX".
type cell struct {
	text string
	// field is what its label or its words show it to be, such as "employer" or "place"; "" when nothing does.
	field string
	// row is its line, counted from the one with the dates, and column its place in that line.
	row, column int
	// attached says that only a comma or a bracket parts it from the cell before it.
	attached bool
}

var (
	commas    = regexp.MustCompile(`, ?|[()]|: `)
	thousands = regexp.MustCompile(`(\d),(\d{3})`)
	// capitalsThenName is a title in capitals with the employer straight after it, as Europass prints them.
	capitalsThenName = regexp.MustCompile(`^(\p{Lu}{5}[\p{Lu} /&'-]*) (\p{Lu}\p{Ll}.*)`)
	// fullStop ends a name that a place follows, as in "Acme. Dayton, Ohio", and not the "St." of "St. Mary".
	fullStop = regexp.MustCompile(`(\p{Ll}{4})\. `)
)

// cellsOf cuts a line into cells.
func (r *reader) cellsOf(text string) []cell {
	const mostCells = 30
	if strings.Count(text, ",")+len(pieces(text)) > mostCells {
		return []cell{{text: trim(text), field: "other"}}
	}
	var cells []cell
	for bar := range strings.SplitSeq(text, "|") {
		label, value := cutLabel(bar)
		if name := r.field(label); name != "" && hasWord(value) {
			cells = append(cells, cell{text: trim(value), field: name})
			continue
		}
		for _, piece := range r.joinTitles(bar, r.joinPlaces(pieces(fullStop.ReplaceAllString(bar, "$1|")))) {
			before, after := r.cutAt(r.setOffTeam(piece))
			cells = append(cells, r.commaCells(before)...)
			if employer := r.commaCells(after); len(employer) > 0 {
				if employer[0].field == "" {
					employer[0].field = "employer"
				}
				cells = append(cells, employer...)
			}
		}
	}
	for i := range cells {
		cells[i].column = i
	}
	return cells
}

// joinTitles puts together the two titles of one job, as in "Cook / Kitchen Porter".
func (r *reader) joinTitles(text string, all []string) []string {
	for i := 1; i < len(all); i++ {
		both := all[i-1] + " / " + all[i]
		if strings.Contains(text, both) && occupation.IsTitle(all[i-1]) && occupation.IsTitle(all[i]) && !r.isOrganisation(all[i]) {
			return slices.Replace(all, i-1, i+1, both)
		}
	}
	return all
}

// setOffTeam puts a comma into "Engineer on the Payments Team".
func (r *reader) setOffTeam(piece string) string {
	s := r.book.Read(piece)
	if hit, ok := s.First("team", 1, len(s.Tokens)); ok {
		start, _ := s.Span(hit.From, hit.To)
		return piece[:start] + ", " + piece[start:]
	}
	return piece
}

// cutAt parts "Nurse at Mercy Hospital". In "University of Texas at Austin" no title comes before the word.
func (r *reader) cutAt(piece string) (before, after string) {
	if before, after, ok := strings.Cut(piece, "@"); ok {
		return before, after
	}
	if match := capitalsThenName.FindStringSubmatch(piece); match != nil && r.isSureTitle(match[1]) && !r.isSureTitle(match[2]) {
		return match[1], match[2]
	}
	s := r.book.Read(piece)
	for hit := range s.All("at") {
		start, end := s.Span(hit.From, hit.To)
		title := trim(piece[:start])
		rest := trim(piece[end:])
		// Spanish "en" also leads to a subject, as in "Técnico en Farmacia".
		isSubject := r.book.Is("subject", piece[start:end]) && !r.isOrganisation(rest) &&
			!slices.ContainsFunc(strings.Fields(rest), func(word string) bool { return !occupation.IsWord(word) && !r.book.Is("small", word) })
		foreign := hit.Language != language.English
		if isSubject || foreign && startsLower(rest) && !r.isOrganisation(rest) || r.degreeIn(title) != "" && !r.isOrganisation(rest) {
			continue
		}
		mayBeTitle := title == "" || occupation.IsTitle(title) || r.isSureTitle(title) || foreign && !r.isOrganisation(title)
		if startsLower(piece[start:]) && mayBeTitle {
			return title, rest
		}
	}
	return piece, ""
}

// commaCells cuts a piece at its commas and brackets, but keeps "Acme, Inc." and "Austin, TX" whole.
func (r *reader) commaCells(piece string) []cell {
	var parts []string
	for _, part := range commas.Split(thousands.ReplaceAllString(piece, "$1$2"), -1) {
		switch part = trim(part); {
		case !hasWord(part) || r.isDuration(part):
		case len(parts) > 0 && r.book.Is("legal", part) && !isOnePlace(parts[len(parts)-1]+", "+part):
			parts[len(parts)-1] += ", " + part
		default:
			parts = append(parts, part)
		}
	}
	var cells []cell
	for at := 0; at < len(parts); at++ {
		c := cell{text: parts[at], attached: at > 0}
		if length := r.placeLength(parts[at:]); length > 0 {
			c.text = strings.Join(parts[at:at+length], ", ")
			c.field = "place"
			at += length - 1
		} else if r.book.Is("terms", c.text) {
			c.field = "terms"
		}
		if last := len(cells) - 1; c.field == "place" && last >= 0 && cells[last].field == "" && isRegion(c.text) {
			if before, town := splitTown(cells[last].text, c.text); town != "" && (!r.isOrganisation(cells[last].text) || r.isOrganisation(before)) {
				cells[last].text = before
				c.text = town
			}
		}
		cells = append(cells, c)
	}
	return cells
}

// placeLength gives how many of the first parts name one place together.
func (r *reader) placeLength(parts []string) int {
	const longest = 4
	for length := min(len(parts), longest); length > 0; length-- {
		written := strings.Join(parts[:length], ", ")
		if !place.IsPlace(written) || len(place.Parse(written)) > 1 || hasDigit(parts[0]) && length == 1 {
			continue
		}
		if r.isOrganisation(parts[0]) && !isTownName(parts[0]) || r.degreeIn(parts[0]) != "" && len(parts[0]) > 2 {
			continue
		}
		// "Baker" and "Driver" are towns too.
		mayBeTitle := r.book.Is("surname", written) || r.isSureTitle(written) || occupation.IsWord(written)
		if length > 1 || !mayBeTitle || len(place.Parse(written)) == 0 {
			return length
		}
	}
	return 0
}

// isOrganisation reports whether a text's words mark it as the name of an employer or a school.
// "Hospital Pharmacist" and "School Nurse" are titles.
func (r *reader) isOrganisation(text string) bool {
	if r.endsWithLegalForm(text) {
		return true
	}
	s := r.book.Read(text)
	last := len(s.Tokens)
	for _, kind := range []string{"organisation", "school"} {
		if hit, ok := s.Last(kind, 0, last); ok {
			opensWithRole := s.Within("role", 0, hit.From) && (hit.To < last || s.Within("small", 1, hit.From) || hit.Language != "en")
			return !opensWithRole && !s.Within("role", hit.To, last) && (hit.To == last || !occupation.IsTitle(text))
		}
	}
	return false
}

func (r *reader) endsWithLegalForm(text string) bool {
	s := r.book.Read(text)
	hit, ok := s.Last("legal", len(s.Tokens)-1, len(s.Tokens))
	return ok && hit.From > 0
}

// sentenceCells reads "Worked as a Test Engineer in Acme from 2019 to 2023"; nil for any other line.
func (r *reader) sentenceCells(l line) []cell {
	s := r.book.Read(l.rest)
	worked, ok := s.First("worked", 0, 6)
	as, found := s.First("as", worked.To, len(s.Tokens))
	if !ok || !found {
		return nil
	}
	phrase := func(from int) (string, int) {
		to := from
		for to < len(s.Tokens) && (to == from || !strings.ContainsAny(s.Gap(to), "|,;(") && !r.endsPhrase(s.Text(to, to+1))) {
			to++
		}
		return s.Text(from, to), to
	}
	title, end := phrase(as.To)
	if !occupation.IsTitle(title) && !r.isSureTitle(title) {
		return nil
	}
	cells := []cell{{text: title, field: "title"}}
	for _, at := range []int{worked.To, end} {
		if at != as.From && (s.Within("at", at, at+1) || s.Within("within", at, at+1)) && at+1 < len(s.Tokens) {
			employer, _ := phrase(at + 1)
			return append(cells, cell{text: employer, field: "employer", column: 1})
		}
	}
	return cells
}

func (r *reader) endsPhrase(word string) bool {
	return startsLower(word) && (r.book.Is("at", word) || r.book.Is("within", word) || r.book.Is("as", word))
}
