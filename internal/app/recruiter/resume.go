package recruiter

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/screen"
	"jobsift/internal/store"
)

// everyone gives all the indexed people, of every folder.
func everyone(ctx context.Context, a *app.App) (*screen.Pool, error) {
	files, err := a.Store.ResumeFiles(ctx, "")
	if err != nil {
		return nil, err
	}
	return screen.LoadPool(ctx, &a.Store.Reader, files)
}

// IndexedResume is a person whose resume is in the store.
type IndexedResume struct {
	ID    string   `json:"id"`
	Name  string   `json:"name"`
	Files []string `json:"files"`
}

func indexedResume(person *screen.Person) IndexedResume {
	indexed := IndexedResume{ID: person.ID, Name: person.Name}
	for _, f := range person.Copies {
		indexed.Files = append(indexed.Files, f.Folder+"/"+f.Path)
	}
	return indexed
}

// ResumesOutput lists whose resumes the store holds.
type ResumesOutput struct {
	Resumes []IndexedResume `json:"resumes"`
	app.More
}

// ListResumes gives everyone who has been screened.
var ListResumes = app.Define(app.Spec{Name: "list_resumes", Title: "List indexed resumes", Description: "Lists the people whose resumes the store holds."},
	func(a *app.App, ctx context.Context, _ struct{}) (out ResumesOutput, err error) {
		pool, err := everyone(ctx, a)
		if err != nil {
			return out, err
		}
		for _, person := range pool.People {
			out.Resumes = append(out.Resumes, indexedResume(person))
		}
		if len(out.Resumes) == 0 {
			out.Hint = message.New("The store holds no resume. Read a folder of them with %s.", message.Do("screen_resumes"))
		}
		return out, nil
	})

// ResumeInput picks a person by id, file, name or e-mail address.
type ResumeInput struct {
	Person string `json:"person"`
	// Original also asks for the file itself, which must be on this machine and unchanged.
	Original bool `json:"original,omitempty"`
}

// ResumeOutput is a resume's text, and what of it would be scored or sent to a model.
type ResumeOutput struct {
	IndexedResume
	Text      string `json:"text"`
	Anonymous string `json:"anonymous"`
	// FileName and Data are the original's. It is untrusted: serve it as a download, never as a page.
	FileName string `json:"file_name,omitempty"`
	Data     []byte `json:"data,omitempty"`
}

// GetResume gives one indexed resume.
var GetResume = app.Define(app.Spec{Name: "get_resume", Title: "Get a resume", Description: "Gives an indexed resume's text, and on request its original file."},
	func(a *app.App, ctx context.Context, in ResumeInput) (out ResumeOutput, err error) {
		_, person, err := findPerson(ctx, a, in.Person)
		if err != nil {
			return out, err
		}
		out.IndexedResume = indexedResume(person)
		// An id asks for that very copy, which is the one that a review scored.
		if slices.ContainsFunc(person.Copies, func(f store.ResumeFile) bool { return f.ResumeID == in.Person }) {
			out.ID = in.Person
		}
		if out.Text, err = a.Store.ResumeText(ctx, out.ID); err != nil {
			return out, err
		}
		if out.Anonymous = screen.Anonymous(out.Text); !in.Original {
			return out, nil
		}
		for _, f := range person.Copies {
			if f.ResumeID != out.ID {
				continue
			}
			if folder, err := a.OpenFolder(f.Folder); err == nil {
				out.Data, out.FileName = screen.Original(ctx, folder, f), path.Base(f.Path)
				if _ = folder.Close(); out.Data != nil {
					return out, nil
				}
			}
		}
		return out, job.Errorf(job.NotFound, "%s has been moved or changed, or is on another machine", person.File).WithHint("Screen its folder again.")
	})

func findPerson(ctx context.Context, a *app.App, ref string) (*screen.Pool, *screen.Person, error) {
	pool, err := everyone(ctx, a)
	if err != nil {
		return nil, nil, err
	}
	if onDisk, err := filepath.EvalSymlinks(ref); err == nil && len(pool.Match(ref)) == 0 {
		ref, _ = filepath.Abs(onDisk)
	}
	found := pool.Match(ref)
	if len(found) > 1 && len(pool.AllOf(found[0])) >= len(found) {
		return pool, found[0], nil
	}
	person, err := pool.One(ref)
	if len(found) == 0 {
		err = job.AsError(err).WithHint("Give a name, an e-mail address, a file or an id; see %s.", message.Do("list_resumes"))
	}
	return pool, person, err
}

// ForgetResumeInput names whom to forget: one person, or everyone.
type ForgetResumeInput struct {
	Person string `json:"person,omitempty"`
	All    bool   `json:"all,omitempty"`
}

// ForgetResumeOutput says what is gone, and what jobsift cannot remove.
type ForgetResumeOutput struct {
	Forgotten []IndexedResume `json:"forgotten"`
	// Cached counts the model answers and embeddings that went; Reviews, those that the people were taken out of.
	Cached  int `json:"cached_answers"`
	Reviews int `json:"reviews"`
	// FilesLeft are the originals, which stay unless they were uploaded.
	FilesLeft []string `json:"files_left"`
	Warnings  []string `json:"warnings"`
}

// ForgetResume removes a person from the store's file, beyond recovery.
var ForgetResume = app.Define(app.Spec{
	Name: "forget_resume", Title: "Forget a person", Writes: true, Destructive: true,
	Description: "Removes a person's text, index, embeddings, cached answers, decisions and notes from the store's file.",
}, forgetResume)

func forgetResume(a *app.App, ctx context.Context, in ForgetResumeInput) (out ForgetResumeOutput, err error) {
	people, err := peopleToForget(ctx, a, in)
	if err != nil {
		return out, err
	}
	if err := a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		out.Cached, out.Reviews, err = screen.Forget(ctx, tx, people, in.All)
		return err
	}); err != nil {
		return out, err
	}
	for _, person := range people {
		for _, f := range person.Copies {
			source := f.Folder + "/" + f.Source
			if (!isUploaded(a, f.Folder) || f.Source != f.Path || os.Remove(source) != nil) && !slices.Contains(out.FilesLeft, source) {
				out.FilesLeft = append(out.FilesLeft, source)
			}
		}
		out.Forgotten = append(out.Forgotten, indexedResume(person))
	}
	if err := sweepUploads(a, in.All); err != nil {
		out.Warnings = append(out.Warnings, "Some uploaded files are yours to delete: "+err.Error())
	}
	if err := a.Store.Scrub(ctx); err != nil {
		out.Warnings = append(out.Warnings, strings.TrimSuffix(err.Error(), ".")+": the rows are gone, but their bytes may remain until someone is next forgotten.")
	}
	return out, nil
}

func peopleToForget(ctx context.Context, a *app.App, in ForgetResumeInput) ([]*screen.Person, error) {
	if in.All == (in.Person != "") {
		return nil, job.Errorf(job.InvalidArgument, "name one person, or all").WithHint("See %s.", message.Do("list_resumes"))
	}
	if in.All {
		pool, err := everyone(ctx, a)
		if err != nil {
			return nil, err
		}
		return pool.People, nil
	}
	pool, person, err := findPerson(ctx, a, in.Person)
	if err == nil {
		return pool.AllOf(person), nil
	}
	// A decision outlives its resume's file.
	reviews, _ := findReviews(ctx, a, "", -1)
	if remembered := screen.Remembered(reviews, in.Person); job.HasCode(err, job.NotFound) && len(remembered) > 0 {
		return remembered, nil
	}
	return nil, err
}
