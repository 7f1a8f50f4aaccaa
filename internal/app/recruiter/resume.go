package recruiter

import (
	"context"
	"path"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// StoredPerson is a person whose resume is in the store.
type StoredPerson struct {
	ID    string   `json:"id"`
	Name  string   `json:"name"`
	Files []string `json:"files"`
}

func storedPerson(id, name string, files []store.ResumeFile) StoredPerson {
	stored := StoredPerson{ID: id, Name: name}
	for _, f := range files {
		stored.Files = append(stored.Files, f.Folder+"/"+f.Path)
	}
	return stored
}

// UnreadUpload is an uploaded file that could not be read, and so belongs to no person.
type UnreadUpload struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// ResumesOutput lists whose resumes the store holds.
type ResumesOutput struct {
	Resumes []StoredPerson `json:"resumes"`
	Unread  []UnreadUpload `json:"unread_uploads"`
	app.More
}

// ListResumes gives everyone who has been screened.
var ListResumes = app.Define(app.Spec{
	Name: "list_resumes", Title: "List stored resumes", Description: "Lists the people whose resumes the store holds.",
}, func(a *app.App, ctx context.Context, _ struct{}) (out ResumesOutput, err error) {
	everyone, err := screen.Everyone(ctx, a.Store)
	if err != nil {
		return out, err
	}
	for _, person := range everyone.People {
		out.Resumes = append(out.Resumes, storedPerson(person.ID, person.Name, person.Copies))
	}
	for _, unread := range everyone.Unread {
		if screen.IsUploads(unread.Folder) {
			out.Unread = append(out.Unread, UnreadUpload{unread.Folder + "/" + unread.File, unread.Cause})
		}
	}
	if len(out.Resumes) == 0 {
		out.Hint = message.New("The store holds no resume. Read a folder of them with %s.", message.Do("screen_resumes"))
	}
	return out, nil
})

// ResumeInput picks a person by id, file, name or e-mail address.
type ResumeInput struct {
	Person string `json:"person"`
	// Original also asks for the file itself, which must be an upload, or on this machine and unchanged.
	Original bool `json:"original,omitempty"`
}

// ResumeOutput is a resume's text, and what of it would be sent to a model.
type ResumeOutput struct {
	StoredPerson
	Text      string `json:"text"`
	Anonymous string `json:"anonymous"`
	// FileName and Data are the original's. It is untrusted: serve it as a download, never as a page.
	FileName string `json:"file_name,omitempty"`
	Data     []byte `json:"data,omitempty"`
}

// GetResume gives one stored resume.
var GetResume = app.Define(app.Spec{
	Name: "get_resume", Title: "Get a resume", Description: "Gives a stored resume's text, and on request its original file.",
}, getResume)

func getResume(a *app.App, ctx context.Context, in ResumeInput) (out ResumeOutput, err error) {
	person, err := findPerson(ctx, a, in.Person)
	if err != nil {
		return out, err
	}
	out.StoredPerson = storedPerson(person.ID, person.Name, person.Copies)
	// An id asks for that very resume, which is the one that a review scored.
	if slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool { return f.ResumeID == in.Person }) {
		out.ID = in.Person
	}
	if out.Text, err = a.Store.ResumeText(ctx, out.ID); err != nil {
		return out, err
	}
	out.Anonymous = screen.Anonymous(out.Text)
	if !in.Original {
		return out, nil
	}
	for _, f := range person.Copies {
		if f.ResumeID == out.ID && out.Data == nil {
			out.Data = original(ctx, a, f)
			out.FileName = path.Base(f.Path)
		}
	}
	if out.Data == nil {
		return out, job.Errorf(job.NotFound, "%s has been moved or changed, or is on another machine", person.File).
			WithHint("Screen its folder again.")
	}
	return out, nil
}

func original(ctx context.Context, a *app.App, f store.ResumeFile) []byte {
	var files workspace.Files = screen.Uploads{Store: a.Store, Folder: f.Folder}
	if !screen.IsUploads(f.Folder) {
		folder, err := a.OpenFolder(f.Folder)
		if err != nil {
			return nil
		}
		files = folder
	}
	defer func() { _ = files.Close() }()
	return screen.Original(ctx, files, f)
}

func findPerson(ctx context.Context, a *app.App, ref string) (*screen.Person, error) {
	everyone, err := screen.Everyone(ctx, a.Store)
	if err != nil {
		return nil, err
	}
	if byPath := everyone.Exactly(screen.AbsolutePath(ref)); len(byPath) == 1 {
		return byPath[0], nil
	}
	person, err := everyone.One(ref)
	if job.HasCode(err, job.NotFound) {
		err = job.AsError(err).WithHint("Give a name, an e-mail address, a file or an id; see %s.", message.Do("list_resumes"))
	}
	return person, err
}
