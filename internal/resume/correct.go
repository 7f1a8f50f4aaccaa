package resume

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/words"
)

// Editable gives a career without what Correct works out again from its texts, so that a person has each thing to
// change in one place.
func Editable(c job.Career) job.Career {
	c = copyOf(c)
	for _, dates := range datesOf(&c) {
		if dates.Text != "" {
			*dates = job.Dates{Text: dates.Text}
		}
	}
	for i := range c.Roles {
		c.Roles[i].Occupation = ""
	}
	for i := range c.Licences {
		c.Licences[i].Names = nil
	}
	return c
}

// copyOf gives a career whose entries can be changed without changing those of c.
func copyOf(c job.Career) job.Career {
	c.Roles = slices.Clone(c.Roles)
	c.Education = slices.Clone(c.Education)
	c.Licences = slices.Clone(c.Licences)
	c.Languages = slices.Clone(c.Languages)
	c.Projects = slices.Clone(c.Projects)
	return c
}

func datesOf(c *job.Career) []*job.Dates {
	var all []*job.Dates
	for i := range c.Roles {
		all = append(all, &c.Roles[i].Dates)
	}
	for i := range c.Education {
		all = append(all, &c.Education[i].Dates)
	}
	for i := range c.Projects {
		all = append(all, &c.Projects[i].Dates)
	}
	return all
}

// Correct checks a career that a person has written or changed, and works out what follows from its texts.
func Correct(c job.Career, now time.Time) (job.Career, error) {
	c = copyOf(c)
	r := newReader(language.Code(c.Language), now)
	r.career = c
	var err error
	for _, dates := range datesOf(&c) {
		err = cmp.Or(err, r.correctDates(dates))
	}
	for i := range c.Roles {
		role := &c.Roles[i]
		role.Kind = cmp.Or(role.Kind, r.markedKind(*role), job.RoleMain)
		err = cmp.Or(err, oneOf("kind", role.Kind, job.RoleKinds))
		role.Occupation = occupationOf(*role)
		role.Intro = max(0, min(role.Intro, len(role.Bullets)))
	}
	for i := range c.Education {
		e := &c.Education[i]
		e.Degree = cmp.Or(e.Degree, r.degreeIn(e.Title))
		e.Subject = cmp.Or(e.Subject, r.subjectOf(e.Title))
		err = cmp.Or(err, oneOf("degree", e.Degree, job.Degrees))
	}
	for i := range c.Licences {
		licence := &c.Licences[i]
		read := r.licenceOf(licence.Text)
		licence.Names = read.Names
		licence.Region = cmp.Or(licence.Region, read.Region)
	}
	for i := range c.Languages {
		spoken := &c.Languages[i]
		if names := normalize.Languages(spoken.Text); spoken.Name == "" && len(names) > 0 {
			spoken.Name = names[0]
		}
		spoken.Level = cmp.Or(spoken.Level, r.fluencyIn(spoken.Text))
		err = cmp.Or(err, oneOf("level", spoken.Level, fluencies))
	}
	return c, err
}

func occupationOf(role job.Role) string {
	if found := occupation.Classify(role.Title, role.Detail, nil); len(found) > 0 && role.Kind != job.RoleBreak {
		return found[0].Name
	}
	return ""
}

var storedDate = regexp.MustCompile(`^(?:(?:19|20)\d\d(?:-(?:0[1-9]|1[0-2]))?)?$`)

// correctDates reads dates from their text, unless a start is given. A text that then says otherwise is dropped.
func (r *reader) correctDates(dates *job.Dates) error {
	read := r.datesIn(dates.Text).dates
	read.Text = dates.Text
	switch {
	case !storedDate.MatchString(dates.Start) || !storedDate.MatchString(dates.End):
		return job.Errorf(job.InvalidArgument, "the dates %q and %q cannot be read", words.Clip(dates.Start, 30), words.Clip(dates.End, 30)).
			WithHint("Write a start or an end as 2019-03 or 2019.")
	case dates.End != "" && dates.End[:4] < dates.Start[:min(4, len(dates.Start))]:
		return job.Errorf(job.InvalidArgument, "the end %s lies before the start %s", dates.End, dates.Start).WithHint("Correct one of them.")
	case dates.Start != "" && read != *dates:
		dates.Text = ""
	case dates.Start == "" && dates.Text != "" && read.Start == "":
		return job.Errorf(job.InvalidArgument, "the dates %q cannot be read", words.Clip(dates.Text, 60)).
			WithHint("Write them as Mar 2019 - Jun 2023, or as 2019 - present.")
	case dates.Text != "":
		*dates = read
	}
	return nil
}

func oneOf[S ~string](key string, value S, choices []S) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return job.Errorf(job.InvalidArgument, "%s: %q is not one of %v", key, words.Clip(string(value), 40), choices).
		WithHint("Did you mean %q?", words.Nearest(string(value), choices))
}
