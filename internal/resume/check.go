package resume

import (
	"path"
	"slices"
	"strings"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
)

var tables = []string{".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx", ".xls", ".ods", ".gz"}

// CheckName refuses a file whose name shows that it is no resume.
func CheckName(name string) error {
	if slices.Contains(tables, strings.ToLower(path.Ext(name))) {
		return notAResume(name, message.New("a table"))
	}
	return nil
}

// Check refuses a document that is something else than a resume, given the career that was read from it.
func Check(name string, d document.Document, c job.Career) error {
	if err := CheckName(name); err != nil {
		return err
	}
	extension := strings.ToLower(path.Ext(name))
	isData := slices.Contains([]string{".json", ".xml", ".yaml", ".yml", ".tex"}, extension) || strings.IndexAny(d.Text, "<{") == 0
	dated := slices.ContainsFunc(c.Roles, func(role job.Role) bool { return role.Dates.Start != role.Dates.End })
	switch {
	case !hasWord(d.Text):
		return job.Errorf(job.InvalidArgument, "%s is empty", name).WithHint("Save the resume again, and check that the file has text.")
	case d.Format == document.Text && isData:
		return job.Errorf(job.UnsupportedFormat, "%s is not a resume in a format that jobsift reads", name).
			WithHint("Save it as PDF, DOCX or text.")
	case len(c.Headings) == 0 && isTable(d.Text):
		return notAResume(name, message.New("a table"))
	case !dated && isPosting(d.Text, c):
		return notAResume(name, message.New("a job posting"))
	}
	return nil
}

func notAResume(name string, what message.Message) error {
	return job.Errorf(job.UnsupportedFormat, "%s is %s, not a resume", name, what).
		WithHint("Read postings with %s. Of LinkedIn's data export, give the whole ZIP file.", message.Do("import"))
}

// isTable reports whether a text opens with a row of column names, and a row with as many cells follows.
func isTable(text string) bool {
	header, rest, _ := strings.Cut(text, "\n")
	row, _, _ := strings.Cut(rest, "\n")
	return !hasDigit(header) && !strings.Contains(header, "@") && slices.ContainsFunc([]string{",", ";", "|"}, func(separator string) bool {
		cells := strings.Count(header, separator)
		return cells >= 2 && strings.Count(row, separator) >= cells && (separator == "|" && cells > 3 || !strings.Contains(header, separator+" "))
	})
}

// isPosting reports whether a text has a posting's sections: two of them, or its requirements and none of a resume's.
func isPosting(text string, c job.Career) bool {
	has := map[document.Section]bool{}
	isHeading := func(l document.Line) bool { return l.IsHeading }
	for _, l := range document.ReadPosting(text).Lines {
		// "Experience" and "Skills" head the sections of both.
		if l.IsHeading && !slices.ContainsFunc(document.ReadResume(l.Text).Lines, isHeading) {
			has[l.Section] = true
		}
	}
	second := has[document.Duties] || has[document.Preferred] || has[document.Benefits] || has[document.Company]
	personal := len(c.Headings)+len(c.Identity.Emails)+len(c.Identity.Phones) > 0
	return has[document.Required] && (second || !personal) || has[document.Benefits] && has[document.Duties]
}

// Doubts says what a person should check in the reading of their resume, given the profile that is searched with.
func Doubts(c job.Career, p job.Profile, now time.Time) []message.Message {
	r := newReader(language.Code(c.Language), now)
	var doubts []message.Message
	if code := language.Code(c.Language); code != language.Any && !code.Supported() {
		doubts = append(doubts, message.New("The resume seems to be in %s, which jobsift does not know. Check every part of it.", code.Name()))
	}
	if len(c.Roles) == 0 {
		doubts = append(doubts, message.New("No job was found in the resume. If it lists some, add them with %s.", message.Do("save_career")))
	}
	for _, role := range mainRoles(c.Roles) {
		switch {
		case role.Title == "":
			doubts = append(doubts, message.New("No title was found for the job of %s.", joinFilled(", ", role.Dates.String(), role.Employer)))
		case role.Dates.Start == "":
			doubts = append(doubts, message.New("No dates were found for %s, so it adds no years.", role.Title))
		}
	}
	for _, title := range p.TargetTitles {
		if certainty(title) == 0 {
			doubts = append(doubts, message.New("%q is no line of work that jobsift knows, so only titles with its words are found.", title))
		}
	}
	if change := r.careerChange(c, p); !change.IsZero() {
		doubts = append(doubts, change)
	}
	return doubts
}

// careerChange tells a person whose years lie in another field what that means, and which skills carry over.
func (r *reader) careerChange(c job.Career, p job.Profile) message.Message {
	const leastYears, mostSkills = 2, 6
	all := job.YearsOf(append(mainRoles(c.Roles), job.Breaks(c.Roles)...), r.now)
	latest := r.latestFirst(mainRoles(c.Roles))
	if len(p.TargetTitles) == 0 || len(latest) == 0 || certainty(latest[0].Title) == 0 || all < leastYears {
		return message.Message{}
	}
	if len(mainRoles(RolesInField(c, p))) > 0 {
		return message.Message{}
	}
	change := message.New("You are changing career, from %s to %s. "+
		"Your %v years do not count as years in the new field, so entry jobs come first.",
		latest[0].Title, p.TargetTitles[0], all)
	carried := carriedSkills(p)
	if len(carried) == 0 {
		return change
	}
	return message.Join(" ", change, message.New("Skills that carry over: %s.", strings.Join(carried[:min(len(carried), mostSkills)], ", ")))
}

// carriedSkills gives the person's skills that jobs of the wanted titles usually ask for, or that transfer to those.
func carriedSkills(p job.Profile) []string {
	var usual []string
	for _, title := range p.TargetTitles {
		usual = append(usual, occupation.UsualSkills(title)...)
	}
	var carried []string
	for _, name := range knownSkills(p.Skills) {
		near := slices.Concat([]string{name}, skill.Implied(name), skill.Related(name))
		if skill.Soft(name) || slices.ContainsFunc(near, func(other string) bool { return slices.Contains(usual, other) }) {
			carried = appendNew(carried, name)
		}
	}
	return carried
}
