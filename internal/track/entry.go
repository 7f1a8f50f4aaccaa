package track

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
)

const (
	usualInterviewMinutes = 60
	mostInterviewMinutes  = 24 * 60
	// PostingName is the name under which a posting's text is kept.
	PostingName = "posting.txt"
)

func nextEntry(a *job.Application) int {
	a.LastEntry++
	return a.LastEntry
}

// AddNote appends a clean note, unless it is empty or already there.
func AddNote(a *job.Application, text, on string) {
	known := slices.ContainsFunc(a.Notes, func(n job.Note) bool { return n.Text == text && n.On == on })
	if text != "" && !known {
		a.Notes = append(a.Notes, job.Note{Entry: nextEntry(a), On: on, Text: text})
	}
}

// AddContact adds a contact. One of the same name gains the details that are given.
func AddContact(a *job.Application, c job.Contact) error {
	if err := checkContact(&c); err != nil {
		return err
	}
	at := slices.IndexFunc(a.Contacts, func(known job.Contact) bool { return strings.EqualFold(known.Name, c.Name) })
	if at < 0 {
		c.Entry = nextEntry(a)
		a.Contacts = append(a.Contacts, c)
		return nil
	}
	known := &a.Contacts[at]
	known.Role = cmp.Or(c.Role, known.Role)
	known.Email = cmp.Or(c.Email, known.Email)
	known.Phone = cmp.Or(c.Phone, known.Phone)
	return nil
}

func checkContact(c *job.Contact) error {
	if err := cleanLines(&c.Name, &c.Role, &c.Email, &c.Phone); err != nil {
		return err
	}
	if c.Name == "" {
		return job.Errorf(job.InvalidArgument, "the contact has no name").WithHint("Give a name, or a team such as Recruiting.")
	}
	return nil
}

// AddInterview adds an interview, whose At is a timestamp. One at the same time gains the details that are given.
func AddInterview(a *job.Application, interview job.Interview, now time.Time) error {
	at := slices.IndexFunc(a.Interviews, func(known job.Interview) bool { return known.At == interview.At })
	known := job.Interview{Minutes: usualInterviewMinutes}
	if at >= 0 {
		known = a.Interviews[at]
	}
	interview.Entry = known.Entry
	interview.Minutes = cmp.Or(interview.Minutes, known.Minutes)
	interview.With = cmp.Or(interview.With, known.With)
	interview.Where = cmp.Or(interview.Where, known.Where)
	if err := checkInterview(&interview); err != nil {
		return err
	}
	if at >= 0 {
		a.Interviews[at] = interview
		return nil
	}
	interview.Entry = nextEntry(a)
	a.Interviews = append(a.Interviews, interview)
	sortInterviews(a)
	derive(a, now.Location())
	return nil
}

func sortInterviews(a *job.Application) {
	slices.SortStableFunc(a.Interviews, func(x, y job.Interview) int { return cmp.Compare(x.At, y.At) })
}

func checkInterview(interview *job.Interview) error {
	if interview.Minutes < 1 || interview.Minutes > mostInterviewMinutes {
		return job.Errorf(job.InvalidArgument, "an interview cannot last %d minutes", interview.Minutes).
			WithHint("Give a length from 1 to %d minutes.", mostInterviewMinutes)
	}
	return cleanLines(&interview.With, &interview.Where)
}

// AddDocument keeps a copy of a document. It never replaces an earlier one: each is as it was sent on its day.
func AddDocument(a *job.Application, d job.Attachment) error {
	if err := checkDocumentName(&d.Name); err != nil {
		return err
	}
	d.Bytes = len(d.Content)
	switch {
	case d.Bytes == 0:
		return job.Errorf(job.InvalidArgument, "%s is empty", d.Name).WithHint("Choose the file that you sent.")
	case d.Bytes > MaxDocument:
		return job.Errorf(job.TooLarge, "%s is over %d MB", d.Name, MaxDocument>>20).WithHint("Keep a smaller copy, or a link to it in a note.")
	}
	d.Entry = nextEntry(a)
	a.Documents = append(a.Documents, d)
	return nil
}

// checkDocumentName drops the folders from a name, so that saving the document under it cannot leave a folder.
func checkDocumentName(name *string) error {
	if err := cleanLines(name); err != nil {
		return err
	}
	*name = path.Base(strings.ReplaceAll(*name, `\`, "/"))
	if strings.Trim(*name, "./") == "" {
		return job.Errorf(job.InvalidArgument, "the document has no name").WithHint("Give one such as resume.pdf.")
	}
	return nil
}

// PostingText is a job as it is kept with an application.
func PostingText(j *job.Job, description string) []byte {
	return []byte(j.Title + "\n" + j.Company + "\n" + j.Location + "\n\n" + description)
}

// RemoveEntry removes a history line, a note, a contact, an interview or a document. Removing the last line of the
// history undoes that move, and an application with no line left counts as saved.
func RemoveEntry(a *job.Application, entry int, now time.Time) error {
	before := CountEntries(a)
	a.History = slices.DeleteFunc(a.History, func(e job.StageChange) bool { return e.Entry == entry })
	a.Notes = slices.DeleteFunc(a.Notes, func(e job.Note) bool { return e.Entry == entry })
	a.Contacts = slices.DeleteFunc(a.Contacts, func(e job.Contact) bool { return e.Entry == entry })
	a.Interviews = slices.DeleteFunc(a.Interviews, func(e job.Interview) bool { return e.Entry == entry })
	a.Documents = slices.DeleteFunc(a.Documents, func(e job.Attachment) bool { return e.Entry == entry })
	if CountEntries(a) == before {
		return noSuchEntry(entry)
	}
	derive(a, now.Location())
	return nil
}

// CountEntries counts the entries of every kind.
func CountEntries(a *job.Application) int {
	return len(a.History) + len(a.Notes) + len(a.Contacts) + len(a.Interviews) + len(a.Documents)
}
