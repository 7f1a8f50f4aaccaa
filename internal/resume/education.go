package resume

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
)

// degreeIn gives the highest degree that a text names; "" if none.
func (r *reader) degreeIn(text string) job.Degree {
	s := r.book.Read(text)
	highest := job.Degree("")
	for hit := range s.All("degree") {
		degree := job.Degree(hit.Value)
		if slices.Index(job.Degrees, degree) > slices.Index(job.Degrees, highest) {
			highest = degree
		}
	}
	return highest
}

func (r *reader) opensWithDegree(text string) bool {
	s := r.book.Read(text)
	return s.Within("degree", 0, 1) && hasDigit(text) && !strings.Contains(text, "@") && !r.book.Has("role", text)
}

// readEducation reads degrees. A new one starts with the line that names again what the last one has already.
func (r *reader) readEducation(lines []line) {
	var all []job.Education
	for _, l := range lines {
		found := r.educationIn(l)
		last := len(all) - 1
		switch {
		case last >= 0 && all[last].Subject == "" && r.book.Has("major", l.text):
			all[last].Subject = r.subjectOf(pieces(l.text)[0])
			all[last].Bullets = append(all[last].Bullets, l.text)
		case r.isCertificate(l, found):
			r.readLicences([]line{l})
		case last >= 0 && r.isNote(l, found, all[last], lines[0].bullet):
			all[last].Bullets = appendFilled(all[last].Bullets, r.withoutPrivate(l.text))
		case last >= 0 && r.merge(&all[last], found):
		default:
			all = append(all, found)
		}
	}
	for i := range all {
		e := &all[i]
		// A second degree under one school.
		if e.School == "" && i > 0 && e.Dates.Start == "" && e.Degree != "" {
			e.School = all[i-1].School
		}
		r.completeEducation(e)
	}
	r.career.Education = append(r.career.Education, all...)
}

func (r *reader) isCertificate(l line, found job.Education) bool {
	return found.Degree == "" && !r.book.Has("school", l.text) && !r.isProse(l) && !r.book.Has("note", l.text) &&
		(r.book.Has("certificate", l.text) || len(normalize.Licences(l.text)) > 0 && wordCount(l.text) > 3)
}

// isNote reports whether a line says more of the degree above it, such as its grade or its courses.
// listed says that the degrees themselves have bullets.
func (r *reader) isNote(l line, found, above job.Education, listed bool) bool {
	label, _ := cutLabel(l.text)
	s := r.book.Read(l.text)
	named := found.Degree != "" || s.Has("school") || s.Has("course")
	switch {
	case s.Within("note", 0, 1):
		return true
	case s.Within("degree", 0, 2), r.field(label) != "", found.Degree != "" && l.dated():
		return false
	case l.bullet && !listed, label != "" && !l.dated(), r.isProse(l) && !l.ranged:
		return true
	}
	return !named && !l.dated() && len(above.Bullets) > 0 && above.School != "" && strings.Contains(l.text, ",") && found.Place == ""
}

// educationIn reads one line. A cell that is nothing known is the qualification, its subject or the school, in that order.
func (r *reader) educationIn(l line) job.Education {
	e := job.Education{Dates: l.dates, Unfinished: r.book.Has("unfinished", l.text)}
	var unknown []string
	for _, c := range r.cellsOf(l.rest) {
		degree := r.degreeIn(c.text)
		isSchool := c.field == "school" || r.book.Has("school", c.text) && (degree == "" || degree == job.DegreeSchool && e.Title != "")
		// "MA" is a master's degree at the start of a line, and Massachusetts after a town.
		switch {
		case c.field == "subject":
			e.Subject = c.text
		case isSchool && e.School == "":
			e.School = c.text
		case degree == job.DegreeSchool && e.School == "" && r.book.Has("school", c.text) && r.before("degree", c.text) != c.text:
			e.School = c.text // "Memorial High School"
			e.Degree = degree
		case e.Title == "" && (c.field == "qualification" || degree != "" && (c.field != "place" || c.column == 0 && len(c.text) <= 4)):
			e.Title = c.text
			e.Degree = degree
			// "MSc Economics University of Leeds"
			title := r.before("school", c.text)
			schoolFollows := strings.HasPrefix(c.text, title) && r.book.Has("small", c.text[len(title):])
			if schoolFollows && e.School == "" && degree != job.DegreeSchool {
				e.Title = title
				e.School = trim(c.text[len(title):])
			}
		case c.field == "place" && (e.School != "" || e.Title != "" || strings.Contains(c.text, ",") || len(unknown) > 0):
			e.Place = joinFilled(", ", e.Place, c.text)
		case e.Title != "" && r.book.Is("of", c.text):
			e.Title += " (" + c.text + ")"
		case e.Title == "" && r.book.Has("course", c.text):
			e.Title = c.text
		case r.book.Has("note", c.text) || r.book.Has("unfinished", c.text) || hasDigit(c.text) || r.isDateLabel(c.text):
			e.Bullets = append(e.Bullets, c.text)
		case e.Title != "" && e.School == "" && c.attached && r.subjectOf(e.Title) == "":
			e.Title += ", " + c.text
		default:
			unknown = append(unknown, c.text)
		}
	}
	for _, text := range unknown {
		switch {
		case e.Title == "" && (e.School != "" || len(unknown) > 1):
			e.Title = text
		case e.School == "":
			e.School = text
		case r.subjectOf(e.Title) == "":
			e.Title += ", " + text
		default:
			e.Bullets = append(e.Bullets, text)
		}
	}
	return e
}

// merge adds a line's fields to a degree, unless it has one of them already.
func (r *reader) merge(e *job.Education, next job.Education) bool {
	// A line of unknown words was taken for a school; beside another school, it is what was studied.
	if e.School != "" && next.School != "" && e.Title+next.Title == "" && (e.Dates.Start == "" || next.Dates.Start == "") {
		next.Title = next.School
		next.School = ""
	}
	// Below a school, the unknown words after a degree are its subject.
	unknownWords := next.School != "" && !r.book.Has("school", next.School)
	if e.School != "" && e.Title == "" && next.Title != "" && unknownWords && next.Dates.Start == "" {
		next.Title += ", " + next.School
		next.School = ""
	}
	if e.Title != "" && next.Title != "" || e.School != "" && next.School != "" || e.Dates.Start != "" && next.Dates.Start != "" {
		return false
	}
	e.Title = cmp.Or(e.Title, next.Title)
	e.Degree = cmp.Or(e.Degree, next.Degree)
	e.Subject = cmp.Or(e.Subject, next.Subject)
	e.School = cmp.Or(e.School, next.School)
	e.Place = joinFilled(", ", e.Place, next.Place)
	e.Dates = cmp.Or(e.Dates, next.Dates)
	e.Bullets = append(e.Bullets, next.Bullets...)
	e.Unfinished = e.Unfinished || next.Unfinished
	return true
}

func (r *reader) completeEducation(e *job.Education) {
	if r.book.Has("school", e.Title) && !r.book.Has("school", e.School) && e.Degree == "" && e.School != "" {
		*e = job.Education{Title: e.School, School: e.Title, Place: e.Place, Dates: e.Dates, Bullets: e.Bullets, Unfinished: e.Unfinished}
	}
	e.Subject = cmp.Or(e.Subject, r.subjectOf(e.Title))
	e.Unfinished = e.Unfinished || e.Dates.Current || e.Dates.End > r.now.Format("2006-01")
}

// subjectOf gives "Nursing" for "Bachelor of Science in Nursing" and for "BSc Nursing".
func (r *reader) subjectOf(title string) string {
	if _, subject, ok := strings.Cut(title, ", "); ok {
		return r.without("major", subject)
	}
	s := r.book.Read(title)
	from := 0
	for _, hit := range s.Longest() {
		if hit.Kind == "degree" && hit.Value == string(job.DegreeSchool) {
			return ""
		}
		if (hit.Kind == "degree" || hit.Kind == "of" || hit.Kind == "course") && hit.From == from {
			from = hit.To
		}
	}
	if hit, ok := s.First("subject", 1, len(s.Tokens)); ok {
		from = max(from, hit.To)
	}
	if subject := s.Text(from, len(s.Tokens)); !r.book.Is("faculty", subject) {
		return trim(subject)
	}
	return ""
}
