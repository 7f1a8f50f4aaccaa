package track

import (
	"cmp"
	"time"

	"jobsift/internal/job"
)

// Correction gives new values for an application or for one of its entries. A nil field stays as it is.
type Correction struct {
	Title   *string `json:"title,omitempty"`
	Company *string `json:"company,omitempty"`
	URL     *string `json:"url,omitempty"`
	Stage   *string `json:"stage,omitempty" jsonschema:"Of a history line"`
	On      *string `json:"on,omitempty" jsonschema:"The day of a history line, a note or a document"`
	Note    *string `json:"note,omitempty"`
	Name    *string `json:"name,omitempty" jsonschema:"Of a contact or a document"`
	Role    *string `json:"role,omitempty"`
	Email   *string `json:"email,omitempty"`
	Phone   *string `json:"phone,omitempty"`
	At      *string `json:"at,omitempty" jsonschema:"An interview's day and time"`
	Minutes *int    `json:"minutes,omitempty"`
	With    *string `json:"with,omitempty"`
	Where   *string `json:"where,omitempty"`
}

// Correct changes an entry or, with entry 0, the application's title, company and link. After an error, discard a.
func Correct(a *job.Application, entry int, c Correction, now time.Time) error {
	if c == (Correction{}) {
		return job.Errorf(job.InvalidArgument, "no correction was given").WithHint("Give the new value of what is wrong.")
	}
	if err := c.apply(a, entry, now); err != nil {
		return err
	}
	// Each value that was used has been taken out of c.
	if c != (Correction{}) {
		return job.Errorf(job.InvalidArgument, "the correction does not suit what it is for").WithHint(
			"An application has a title, company and link. With its number, a history line has a stage and a day; " +
				"a note its text and a day; a contact a name, role, e-mail and phone; an interview a time, length, people and place.")
	}
	sortInterviews(a)
	derive(a, now.Location())
	return nil
}

func (c *Correction) apply(a *job.Application, entry int, now time.Time) error {
	if entry == 0 {
		return c.applyToApplication(a)
	}
	for i := range a.History {
		if line := &a.History[i]; line.Entry == entry {
			return cmp.Or(take(&c.Stage, &line.Stage, ParseStage), c.takeDay(&line.On, now))
		}
	}
	for i := range a.Notes {
		if note := &a.Notes[i]; note.Entry == entry {
			return cmp.Or(take(&c.Note, &note.Text, TypedNote), c.takeDay(&note.On, now), required("note", note.Text))
		}
	}
	for i := range a.Contacts {
		if contact := &a.Contacts[i]; contact.Entry == entry {
			move(&c.Name, &contact.Name)
			move(&c.Role, &contact.Role)
			move(&c.Email, &contact.Email)
			move(&c.Phone, &contact.Phone)
			return checkContact(contact)
		}
	}
	for i := range a.Interviews {
		if interview := &a.Interviews[i]; interview.Entry == entry {
			move(&c.Minutes, &interview.Minutes)
			move(&c.With, &interview.With)
			move(&c.Where, &interview.Where)
			parse := func(text string) (string, error) { return ParseTime(text, now) }
			return cmp.Or(take(&c.At, &interview.At, parse), checkInterview(interview))
		}
	}
	for i := range a.Documents {
		if document := &a.Documents[i]; document.Entry == entry {
			move(&c.Name, &document.Name)
			return cmp.Or(checkDocumentName(&document.Name), c.takeDay(&document.On, now))
		}
	}
	return noSuchEntry(entry)
}

func (c *Correction) applyToApplication(a *job.Application) error {
	move(&c.Title, &a.Title)
	move(&c.Company, &a.Company)
	a.Title = Name("title", a.Title)
	a.Company = Name("company", a.Company)
	return cmp.Or(take(&c.URL, &a.URL, TypedLink), required("title", a.Title))
}

// takeDay takes an empty day as unknown.
func (c *Correction) takeDay(day *string, now time.Time) error {
	return take(&c.On, day, func(text string) (string, error) {
		if text == "" {
			return "", nil
		}
		return ParseDay("day", text, now)
	})
}

// move sets a field to a correction's value, if there is one, and takes it out of the correction.
func move[T any](value **T, field *T) {
	if *value != nil {
		*field = **value
		*value = nil
	}
}

// take is move for a value that must be parsed.
func take[T any](value **string, field *T, parse func(string) (T, error)) (err error) {
	if *value != nil {
		*field, err = parse(**value)
		*value = nil
	}
	return err
}

func required(what, text string) error {
	if text != "" {
		return nil
	}
	return job.Errorf(job.InvalidArgument, "the %s is empty", what).WithHint("Write one, or remove it.")
}

func noSuchEntry(entry int) error {
	return job.Errorf(job.NotFound, "the application has no entry %d", entry).
		WithHint("It may have been removed. Show the application again to see its entries and their numbers.")
}
