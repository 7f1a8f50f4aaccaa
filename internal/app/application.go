package app

import (
	"cmp"
	"context"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

// TrackInput names an application, by its job or by a title and a company, and says what happened.
type TrackInput struct {
	JobID    string               `json:"job_id,omitempty" jsonschema:"A job's id, or an application's"`
	Title    string               `json:"title,omitempty" jsonschema:"With company, instead of job_id: a job that is not in the store"`
	Company  string               `json:"company,omitempty"`
	URL      string               `json:"url,omitempty"`
	Stage    job.ApplicationStage `json:"stage,omitempty" jsonschema:"saved, applied, screening, interviewing, offer, accepted, rejected, withdrawn or no_reply; leave it out to keep the stage"`
	On       string               `json:"on,omitempty" jsonschema:"The day that it happened, as YYYY-MM-DD; today unless given"`
	Note     string               `json:"note,omitempty"`
	FollowUp string               `json:"follow_up,omitempty" jsonschema:"A day, a distance such as 10d, none, or auto: a week after the stage"`

	Contact   *ContactInput   `json:"contact,omitempty"`
	Interview *InterviewInput `json:"interview,omitempty"`
	Document  *DocumentInput  `json:"document,omitempty" jsonschema:"A copy of what was sent, or the posting's text"`

	// ForwardOnly is for a caller that has not seen the current stage: the application is never moved back.
	ForwardOnly bool `json:"-"`
}

// ContactInput is a person to keep with an application.
type ContactInput struct {
	Name  string `json:"name"`
	Role  string `json:"role,omitempty"`
	Email string `json:"email,omitempty"`
	Phone string `json:"phone,omitempty"`
}

// InterviewInput is an appointment to keep with an application.
type InterviewInput struct {
	At      string `json:"at" jsonschema:"Such as 2026-03-05 14:30, in the person's own zone unless it has an offset"`
	Minutes int    `json:"minutes,omitempty" jsonschema:"60 unless given"`
	With    string `json:"with,omitempty"`
	Where   string `json:"where,omitempty" jsonschema:"An address or a link"`
}

// DocumentInput is a document to keep with an application: a text, or a file's bytes.
type DocumentInput struct {
	Name    string `json:"name" jsonschema:"Such as letter.md; posting.txt for the posting's text"`
	Text    string `json:"text"`
	Content []byte `json:"-"`
}

// TrackOutput is one application.
type TrackOutput struct {
	Application job.Application `json:"application"`
	// MoveEntry is the history line that the call added. Removing it undoes the move.
	MoveEntry int               `json:"move_entry,omitempty" jsonschema:"The history line that was added; removing it undoes the move"`
	Warnings  []message.Message `json:"warnings,omitempty"`
}

// TrackJob records a stage, a note, a follow-up, a contact, an interview or a document.
var TrackJob = Define(Spec{
	Name: "track_job", Title: "Track an application", Toolsets: []Toolset{ToolsetTrack}, Writes: true,
	Description: "Records that the person saved or applied to a job, or what came of it, with a note, a day to follow up, a contact, " +
		"an interview or a document. Takes a job_id, or a title and company for a job that is not stored. Earlier stages are kept " +
		"as history, and so is the posting's text. It sends nothing to anyone. Correct a mistake with edit_application.",
}, (*App).trackJob)

func (a *App) trackJob(ctx context.Context, in TrackInput) (out TrackOutput, err error) {
	now := a.Now()
	if err := in.parse(now); err != nil {
		return out, err
	}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := linkedApplications(ctx, tx, now)
		if err != nil {
			return err
		}
		application, err := findApplication(ctx, &tx.Reader, track.NewIndex(all), in)
		if err != nil {
			return err
		}
		isNew := application.ID == ""
		if isNew {
			application.ID = NewID()
		}
		if out, err = in.apply(application, now); err != nil {
			return err
		}
		if isNew && application.JobN == 0 {
			_, err = linkToJobs(ctx, &tx.Reader, append(all, application))
		}
		if err == nil && (isNew || out.MoveEntry != 0 && application.Stage == job.StageApplied) {
			err = keepPosting(ctx, &tx.Reader, application, now)
		}
		if err != nil {
			return err
		}
		out.Application = a.shownApplication(application)
		return tx.PutApplication(ctx, application)
	})
	return out, err
}

// parse checks what was typed, and leaves it in the form that is stored.
func (in *TrackInput) parse(now time.Time) (err error) {
	if in.Stage != "" {
		if in.Stage, err = track.ParseStage(string(in.Stage)); err != nil {
			return err
		}
	}
	if in.On != "" {
		if in.On, err = track.ParseDay("on", in.On, now); err != nil {
			return err
		}
	}
	if in.FollowUp != "" {
		if in.FollowUp, err = track.ParseFollowUp(in.FollowUp, now); err != nil {
			return err
		}
	}
	if in.URL, err = track.TypedLink(in.URL); err != nil {
		return err
	}
	in.Note, err = track.TypedNote(in.Note)
	return err
}

func (in TrackInput) apply(a *job.Application, now time.Time) (out TrackOutput, err error) {
	day := cmp.Or(in.On, track.Day(now))
	stage := in.Stage
	switch {
	case stage == "" && in.Interview != nil && track.Before(a.Stage, job.StageScreening):
		stage = job.StageInterviewing
	case stage == "" && a.Stage == "":
		stage = job.StageSaved
	}
	lines := len(a.History)
	switch {
	case stage == "":
	case stage == a.Stage && (in.On == "" || in.Note != "" && !track.Repeatable(stage)):
		// The stage is no news, and the day is the note's.
	case stage == a.Stage && !track.Repeatable(stage):
		err = track.Correct(a, a.History[lines-1].Entry, track.Correction{On: &day}, now)
	case (in.ForwardOnly || in.JobID == "") && track.Before(stage, a.Stage) && !track.FillsInThePast(a, stage, day, now):
		out.Warnings = append(out.Warnings, message.New("%s is already at the stage %s, and stays there. To move it back, use %s.",
			a.Title, a.Stage, message.Do("track_job").With("job_id", a.ID).With("stage", string(stage))))
	default:
		track.Reach(a, stage, day, now)
	}
	if len(a.History) > lines {
		out.MoveEntry = a.LastEntry
	}
	if in.FollowUp != "" {
		track.SetFollowUp(a, in.FollowUp, now)
	}
	track.AddNote(a, in.Note, day)
	return out, cmp.Or(err, in.addContact(a), in.addInterview(a, now), in.addDocument(a, day))
}

func (in TrackInput) addContact(a *job.Application) error {
	if in.Contact == nil {
		return nil
	}
	return track.AddContact(a, job.Contact{Name: in.Contact.Name, Role: in.Contact.Role, Email: in.Contact.Email, Phone: in.Contact.Phone})
}

func (in TrackInput) addInterview(a *job.Application, now time.Time) error {
	if in.Interview == nil {
		return nil
	}
	at, err := track.ParseTime(in.Interview.At, now)
	if err != nil {
		return err
	}
	return track.AddInterview(a, job.Interview{At: at, Minutes: in.Interview.Minutes, With: in.Interview.With, Where: in.Interview.Where}, now)
}

func (in TrackInput) addDocument(a *job.Application, day string) error {
	if in.Document == nil {
		return nil
	}
	document := job.Attachment{Name: in.Document.Name, On: day, Content: in.Document.Content, Posting: in.Document.Name == track.PostingName}
	if document.Content == nil {
		document.Content = []byte(in.Document.Text)
	}
	return track.AddDocument(a, document)
}

// findApplication gives the application that the input names; one that is not stored yet has no ID.
func findApplication(ctx context.Context, st *store.Reader, index *track.Index, in TrackInput) (*job.Application, error) {
	wanted := &job.Application{Title: track.Name("title", in.Title), Company: track.Name("company", in.Company), URL: in.URL}
	if in.JobID != "" && in.Title+in.Company != "" || in.JobID == "" && (wanted.Title == "" || wanted.Company == "") {
		return nil, job.Errorf(job.InvalidArgument, "give either a job's id, or a title and a company").
			WithHint("Take the id from a search or a ranking. For a job that is not in the store, give %s and %s.",
				message.Argument("title", ""), message.Argument("company", ""))
	}
	if found := index.WithID(strings.ToLower(in.JobID)); found != nil {
		found.URL = cmp.Or(in.URL, found.URL)
		return found, nil
	}
	if in.JobID != "" {
		j, err := st.Job(ctx, in.JobID)
		if err != nil {
			return nil, err
		}
		wanted = &job.Application{Title: j.Title, Company: j.Company, URL: in.URL}
		link(wanted, j)
	}
	return matchOrCreate(index, wanted), nil
}

// matchOrCreate gives the stored application that wanted describes, with the link and the job that wanted adds to it;
// else a new one without an id or a history.
func matchOrCreate(index *track.Index, wanted *job.Application) *job.Application {
	a := cmp.Or(index.Same(wanted), &job.Application{Title: wanted.Title, Company: wanted.Company})
	a.URL = cmp.Or(a.URL, wanted.URL)
	if a.JobN == 0 && wanted.JobN != 0 {
		a.JobID = wanted.JobID
		a.JobN = wanted.JobN
		a.PostingN = wanted.PostingN
		a.JobClosed = wanted.JobClosed
	}
	index.Add(a)
	return a
}
