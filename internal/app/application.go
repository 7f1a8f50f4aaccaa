package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

// TrackInput names an application, by its job or by a title and a company, and says what happened.
type TrackInput struct {
	JobID    string               `json:"job_id,omitempty" jsonschema:"A job's id, or an application's"`
	Title    string               `json:"title,omitempty" jsonschema:"With company, instead of job_id: a job that is not in the store"`
	Company  string               `json:"company,omitempty"`
	URL      string               `json:"url,omitempty"`
	Stage    job.ApplicationStage `json:"stage,omitempty" jsonschema:"saved, applied, interviewing, offer, rejected or withdrawn; leave it out to keep the stage"`
	On       string               `json:"on,omitempty" jsonschema:"The day that it happened, as YYYY-MM-DD; today unless given"`
	Note     string               `json:"note,omitempty"`
	FollowUp string               `json:"follow_up,omitempty" jsonschema:"The day to follow up, a distance such as 10d, or none; a week after the stage unless given"`
}

// TrackOutput is one application.
type TrackOutput struct {
	Application job.Application `json:"application"`
}

// TrackJob records a stage, a note or a follow-up.
var TrackJob = Define(Spec{
	Name: "track_job", Title: "Track an application", Toolsets: []Toolset{ToolsetTrack}, Writes: true,
	Description: "Records that the person saved or applied to a job, or what came of it, with a note and a day to follow up. " +
		"Takes a job_id, or a title and company for a job that is not stored. Earlier stages are kept as history, and rankings then mark the job. It sends nothing to anyone.",
}, (*App).trackJob)

func (a *App) trackJob(ctx context.Context, in TrackInput) (out TrackOutput, err error) {
	now := a.Now()
	if in.Stage, err = OneOf("stage", in.Stage, job.ApplicationStages); err != nil {
		return out, err
	}
	on, err := track.ParseDay("on", cmp.Or(in.On, "today"), now)
	if err != nil {
		return out, err
	}
	var followUp string
	if in.FollowUp != "" && !strings.EqualFold(in.FollowUp, "none") {
		if followUp, err = track.ParseDay("follow_up", in.FollowUp, now); err != nil {
			return out, err
		}
	}
	if len(in.Note) > track.MaxNote {
		return out, job.Errorf(job.TooLarge, "the note is longer than %d bytes", track.MaxNote).WithHint("Split it into several notes.")
	}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		application, err := findApplication(ctx, &tx.Reader, in)
		if err != nil {
			return err
		}
		if application.ID == "" {
			application.ID, in.Stage = NewID(), cmp.Or(in.Stage, job.StageSaved)
		}
		if in.Stage != "" && (in.Stage != application.Stage || in.On != "") {
			track.Reach(application, in.Stage, on, now)
		}
		if in.FollowUp != "" {
			application.FollowUp = followUp
		}
		track.AddNote(application, strings.Join(strings.Fields(sanitize.Printable(in.Note)), " "), on)
		out.Application = a.shownApplication(ctx, application)
		return tx.PutApplication(ctx, application)
	})
	return out, err
}

// findApplication gives the application that the input names; one that is not stored yet has no ID.
func findApplication(ctx context.Context, st *store.Reader, in TrackInput) (*job.Application, error) {
	wanted := &job.Application{Title: track.Name("title", in.Title), Company: track.Name("company", in.Company), URL: track.Link(in.URL)}
	switch {
	case in.JobID != "" && in.Title+in.Company != "", in.JobID == "" && (wanted.Title == "" || wanted.Company == ""):
		return nil, job.Errorf(job.InvalidArgument, "give either a job's id, or a title and a company").
			WithHint("Take the id from a search or a ranking. For a job that is not in the store, give %s and %s.", message.Argument("title", ""), message.Argument("company", ""))
	case in.URL != "" && wanted.URL == "":
		return nil, job.Errorf(job.InvalidArgument, "the link is no public web address").WithHint("Give one that starts with https://, or put it in a note.")
	}
	all, err := st.Applications(ctx)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(all, func(a *job.Application) bool { return a.ID == strings.ToLower(in.JobID) }); at >= 0 {
		all[at].URL = cmp.Or(wanted.URL, all[at].URL)
		return all[at], nil
	}
	if in.JobID != "" {
		j, err := st.Job(ctx, in.JobID)
		if err != nil {
			return nil, err
		}
		wanted = &job.Application{
			JobID: j.ID, JobN: j.N, PostingN: j.N, Title: j.Title, Company: j.Company, URL: cmp.Or(wanted.URL, j.URL), JobClosed: !j.ClosedAt.IsZero(),
		}
	}
	return adopt(track.NewIndex(all), wanted), nil
}

// adopt gives the stored application that wanted describes, with what wanted adds to it; else a new one without a history.
func adopt(index *track.Index, wanted *job.Application) *job.Application {
	a := cmp.Or(index.Same(wanted), &job.Application{Title: wanted.Title, Company: wanted.Company})
	if a.URL = cmp.Or(a.URL, wanted.URL); a.JobN == 0 && wanted.JobN != 0 {
		a.JobID, a.JobN, a.PostingN, a.JobClosed = wanted.JobID, wanted.JobN, wanted.PostingN, wanted.JobClosed
	}
	index.Add(a)
	return a
}

// agentNotes is how many of an application's latest notes an MCP reply holds.
const agentNotes = 3

func (a *App) shownApplication(ctx context.Context, stored *job.Application) job.Application {
	shown := *stored
	shown.Due = shown.FollowUp != "" && shown.FollowUp <= track.Day(a.Now())
	if CallerOf(ctx).Brief {
		shown.Notes = shown.Notes[max(0, len(shown.Notes)-agentNotes):]
	}
	return shown
}

// ApplicationsInput narrows the list of applications.
type ApplicationsInput struct {
	JobID string               `json:"job_id,omitempty" jsonschema:"Only the application with this id, or to this job"`
	Stage job.ApplicationStage `json:"stage,omitempty" jsonschema:"Only those at this stage: saved, applied, interviewing, offer, rejected or withdrawn"`
	Due   bool                 `json:"due,omitempty" jsonschema:"Only those whose follow-up is due"`
	Page
}

// ApplicationsOutput lists applications. Its counts are of all applications, whatever was asked for.
type ApplicationsOutput struct {
	Applications []job.Application `json:"applications"`
	ByStage      map[string]int    `json:"by_stage"`
	Due          int               `json:"follow_ups_due"`
	More
}

// ListApplications gives the applications, those with a follow-up due first.
var ListApplications = Define(Spec{
	Name: "list_applications", Title: "List applications", Toolsets: []Toolset{ToolsetTrack},
	Description: "Lists the person's applications with their stage, history and latest notes: those with a follow-up due first, then the latest. At most 25 a call.",
}, (*App).listApplications)

func (a *App) listApplications(ctx context.Context, in ApplicationsInput) (out ApplicationsOutput, err error) {
	offset, limit, err := in.Bounds(ctx, RowLimit(ctx))
	if err != nil {
		return out, err
	}
	if in.Stage, err = OneOf("stage", in.Stage, job.ApplicationStages); err != nil {
		return out, err
	}
	all, err := a.Store.Applications(ctx)
	if err != nil {
		return out, err
	}
	var only *job.Application
	if in.JobID != "" {
		if only, err = storedApplication(ctx, &a.Store.Reader, in.JobID); err != nil {
			return out, err
		}
	}
	var due, others []job.Application
	out.ByStage = map[string]int{}
	for _, stored := range all {
		shown := a.shownApplication(ctx, stored)
		if out.ByStage[string(shown.Stage)]++; shown.Due {
			out.Due++
		}
		switch {
		case in.Stage != "" && shown.Stage != in.Stage, only != nil && shown.ID != only.ID:
		case shown.Due:
			due = append(due, shown)
		case !in.Due:
			others = append(others, shown)
		}
	}
	slices.SortStableFunc(due, func(a, b job.Application) int { return cmp.Compare(a.FollowUp, b.FollowUp) })
	rows := append(due, others...)
	if out.Applications, out.NextCursor = CutPage(ctx, rows[min(offset, len(rows)):], offset, limit); len(all) == 0 {
		out.Hint = message.New("Nothing is tracked yet. Start with %s.", message.Do("track_job").With("stage", "applied"))
	} else if len(rows) == 0 {
		out.Hint = message.New("No application matches; list them all without a filter.")
	}
	return out, nil
}

func storedApplication(ctx context.Context, st *store.Reader, id string) (*job.Application, error) {
	found, err := findApplication(ctx, st, TrackInput{JobID: id})
	if err == nil && found.ID == "" {
		err = job.Errorf(job.NotFound, "that job is not tracked").
			WithHint("Track it with %s.", message.Do("track_job").With("stage", "saved"))
	}
	return found, err
}

// ForgetInput names the application to remove.
type ForgetInput struct {
	JobID string `json:"job_id" jsonschema:"A job's id, or an application's"`
}

// ForgetApplication removes an application with its history and notes.
var ForgetApplication = Define(Spec{
	Name: "forget_application", Title: "Remove an application", Writes: true, Destructive: true,
	Description: "Removes an application with its history and notes. The job stays.",
}, func(a *App, ctx context.Context, in ForgetInput) (out TrackOutput, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		found, err := storedApplication(ctx, &tx.Reader, in.JobID)
		if err != nil {
			return err
		}
		out.Application = *found
		return tx.DeleteApplication(ctx, found.ID)
	})
	return out, err
})

// applicationsOf gives, by Job.N, the stage of an application to the job, to one that it reposts, or to the same title and company.
func (a *App) applicationsOf(ctx context.Context, jobs []*job.Job) (map[int64]string, error) {
	all, err := a.Store.Applications(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	index, stages := track.NewIndex(all), map[int64]string{}
	for _, j := range jobs {
		found := index.OfJob(j.N)
		// A merge can close a chain of reposts into a ring, so the walk is bounded.
		for earlier, steps := j, 0; found == nil && earlier.RepostOf != "" && steps <= j.Reposts; steps++ {
			if earlier, err = a.Store.Job(ctx, earlier.RepostOf); job.HasCode(err, job.NotFound) {
				break
			} else if err != nil {
				return nil, err
			}
			found = index.OfJob(earlier.N)
		}
		if found = cmp.Or(found, index.OfRole(j.Title, j.Company)); found != nil {
			stages[j.N] = string(found.Stage)
		}
	}
	return stages, nil
}
