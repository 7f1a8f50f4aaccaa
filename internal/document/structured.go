package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/sanitize"
)

// plainResume lays out a resume that comes as data, such as JSON Resume, as text. Each field gets a label
// ("Position: Nurse"), so that the reader of written resumes serves these formats too and has nothing to guess.
type plainResume struct {
	lines []string
	// heading is written with the first line under it, so that an empty section leaves no trace.
	heading string
}

// resumeEntry is a job, a degree or another entry of such a resume.
type resumeEntry struct {
	position, employer             string
	qualification, subject, school string
	// name and detail are those of any other entry, such as a certificate and its issuer.
	name, detail string
	place, dates string
	// points may hold Markdown or HTML, and several lines each.
	points []string
}

func (r *plainResume) String() string { return strings.Join(r.lines, "\n") }

func (r *plainResume) section(heading string) { r.heading = strings.ToUpper(heading) }

// line writes the cells that are not empty as one line.
func (r *plainResume) line(cells ...string) {
	text := strings.Join(strings.Fields(joinFilled(Apart, cells...)), " ")
	if text == "" {
		return
	}
	if r.heading != "" {
		r.lines = append(r.lines, r.heading)
		r.heading = ""
	}
	r.lines = append(r.lines, text)
}

// person writes the top of the resume.
func (r *plainResume) person(name, headline, address string, contacts ...string) {
	r.line(labelled("Name", name))
	r.line(labelled("Headline", headline))
	r.line(labelled("Address", address))
	r.line(contacts...)
}

func (r *plainResume) paragraphs(heading, text string) {
	r.section(heading)
	for line := range strings.Lines(sanitize.Clean(text)) {
		r.line(line)
	}
}

func (r *plainResume) entry(e resumeEntry) {
	r.line(labelled("Position", e.position), labelled("Employer", e.employer),
		labelled("Qualification", e.qualification), labelled("Subject", e.subject), labelled("School", e.school),
		e.name, e.detail, labelled("Location", e.place), e.dates)
	for _, point := range e.points {
		for line := range strings.Lines(sanitize.Clean(point)) {
			r.line("- " + strings.TrimPrefix(line, "- "))
		}
	}
}

func labelled(label, value string) string {
	if strings.TrimSpace(value) == "" {
		return ""
	}
	return label + ": " + strings.ReplaceAll(value, "|", "/")
}

func joinFilled(separator string, parts ...string) string {
	empty := func(part string) bool { return strings.TrimSpace(part) == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), empty), separator)
}

var isoDay = regexp.MustCompile(`^(\d{4}-\d\d)-\d\d.*`)

// period writes two dates, without their days. A start with no end means that it goes on.
func period(start, end string) string {
	start = isoDay.ReplaceAllString(strings.TrimSpace(start), "$1")
	end = isoDay.ReplaceAllString(strings.TrimSpace(end), "$1")
	if start == "" || start == end {
		return end
	}
	return start + " – " + cmp.Or(end, "Present")
}

// readStructured lays out a text that is a resume in one of the data formats; the format is "" for any other text.
func readStructured(text string) (format, plain string) {
	readers := []struct {
		format string
		read   func(string) (string, bool)
	}{
		{ReactiveResume, reactiveResumeText},
		{JSONResume, jsonResumeText},
		{Europass, europassText},
		{RenderCV, renderCVText},
	}
	for _, reader := range readers {
		if plain, ok := reader.read(text); ok {
			return reader.format, plain
		}
	}
	return "", ""
}
