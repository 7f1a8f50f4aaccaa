package recruiter

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/app"
	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// reviewToScreen finds or starts the review that an input means, and opens its files.
func reviewToScreen(ctx context.Context, a *app.App, in ScreenInput) (review *screen.Review, files workspace.Files, err error) {
	ways := []bool{strings.TrimSpace(in.Job) != "", in.JobID != "", in.JobFile != "", in.JobUpload != nil, in.ReviewID != ""}
	if len(slices.DeleteFunc(ways, func(given bool) bool { return !given })) != 1 {
		return nil, nil, job.Errorf(job.InvalidArgument, "exactly one job is needed").
			WithHint("Give its description, a file of it, a stored job's id or a review's id.")
	}
	if in.ReviewID != "" {
		if review, err = findReview(ctx, a, in.ReviewID); err != nil {
			return nil, nil, err
		}
	}
	files, dir, err := filesToScreen(ctx, a, in, review)
	if err != nil {
		return nil, nil, err
	}
	if review == nil {
		review, err = reviewOfJob(ctx, a, in, files, dir)
	}
	if err != nil {
		if in.Files == nil {
			_ = files.Close()
		}
		return nil, nil, err
	}
	review.Folder = files.Location()
	review.Dir = dir
	return review, files, nil
}

// filesToScreen opens the folder, and gives the part of it that holds the resumes.
func filesToScreen(ctx context.Context, a *app.App, in ScreenInput, review *screen.Review) (files workspace.Files, dir string, err error) {
	dir = cmp.Or(in.Resumes, ".")
	switch {
	case in.Files != nil:
		files = in.Files
	case in.Set != "":
		files, err = openSet(ctx, a, in.Set)
	case review != nil && in.Resumes == "":
		files, dir, err = filesOf(ctx, a, review)
	case len(in.Uploads) > 0:
		files = screen.Uploads{Store: a.Store, Folder: screen.NewUploads(app.NewID())}
	default:
		files, err = a.Root()
	}
	if err != nil {
		return nil, "", err
	}
	if inside, err := filepath.Rel(files.Location(), dir); filepath.IsAbs(dir) && err == nil {
		dir = inside
	}
	return files, path.Clean(filepath.ToSlash(dir)), nil
}

func openSet(ctx context.Context, a *app.App, set string) (workspace.Files, error) {
	stored, err := a.Store.Uploads(ctx, set)
	if err == nil && len(stored) == 0 {
		err = job.Errorf(job.InvalidArgument, "%q is no set of uploaded resumes", words.Clip(set, 60)).WithHint("Choose one from the list.")
	}
	return screen.Uploads{Store: a.Store, Folder: set}, err
}

// filesOf opens a review's folder again: for an agent, by way of the root.
func filesOf(ctx context.Context, a *app.App, review *screen.Review) (files workspace.Files, dir string, err error) {
	switch {
	case screen.IsUploads(review.Folder):
		return screen.Uploads{Store: a.Store, Folder: review.Folder}, ".", nil
	case !filepath.IsAbs(review.Folder):
		return nil, "", job.Errorf(job.InvalidArgument, "the review's files are on the server %s", review.Folder).
			WithHint("Give %s and %s as you did at first.", message.Setting("files.mcp_url", ""), message.Argument("resumes", ""))
	case app.CallerOf(ctx).Owner:
		files, err = a.OpenFolder(review.Folder)
		return files, review.Dir, err
	}
	root, err := a.Root()
	if err != nil {
		return nil, "", err
	}
	dir, _ = filepath.Rel(root.Location(), filepath.Join(review.Folder, review.Dir))
	return root, filepath.ToSlash(dir), nil
}

func reviewOfJob(ctx context.Context, a *app.App, in ScreenInput, files workspace.Files, dir string) (*screen.Review, error) {
	title, text, err := jobToScreen(ctx, a, in, files)
	if err != nil {
		return nil, err
	}
	if !strings.ContainsFunc(title+text, unicode.IsLetter) {
		return nil, job.Errorf(job.InvalidArgument, "the job description has no words").WithHint("Give at least a title.")
	}
	return screen.OpenReview(ctx, &a.Store.Reader, title, text, files.Location(), dir, a.Now())
}

// jobToScreen gives the cleaned description, and its title where that is known apart.
func jobToScreen(ctx context.Context, a *app.App, in ScreenInput, files workspace.Files) (title, text string, err error) {
	switch {
	case in.JobID != "":
		return storedJob(ctx, a, in.JobID)
	case isJobID(ctx, a, strings.TrimSpace(in.Job)):
		return storedJob(ctx, a, in.Job)
	case in.JobUpload != nil:
		data, err := in.JobUpload.Bytes()
		if err != nil {
			return "", "", err
		}
		return jobInFile(ctx, in.JobUpload.Name, data)
	case in.JobFile != "":
		data, err := files.Read(ctx, in.JobFile)
		if err != nil {
			return "", "", err
		}
		return jobInFile(ctx, in.JobFile, data)
	}
	text, _ = sanitize.Text("description", in.Job)
	return "", text, nil
}

// isJobID reports whether one word that is no title and no skill finds a job, however short it is, or has a digit.
// A mistyped id is then an error, and not a job of that title.
func isJobID(ctx context.Context, a *app.App, word string) bool {
	if len(strings.Fields(word)) != 1 || occupation.IsTitle(word) || len(skill.Resolve(word)) > 0 {
		return false
	}
	_, err := a.Store.Job(ctx, word)
	return !job.HasCode(err, job.NotFound) || strings.ContainsAny(word, "0123456789")
}

func storedJob(ctx context.Context, a *app.App, id string) (title, text string, err error) {
	j, err := a.Store.Job(ctx, id)
	if err != nil {
		return "", "", err
	}
	text, _, err = a.Store.Text(ctx, j.N)
	var declared []string
	for _, s := range j.Facts.Skills {
		if s.Declared {
			declared = append(declared, s.Name)
		}
	}
	if len(declared) > 0 {
		text += "\nRequirements: " + strings.Join(declared, ", ")
	}
	return j.Title, text, err
}

// jobInFile reads a document, or a JSON record with a title and a description.
func jobInFile(ctx context.Context, name string, data []byte) (title, text string, err error) {
	const longestTitle = 300
	var record struct{ Title, Description string }
	if json.Unmarshal(data, &record) == nil && record.Title != "" {
		title, _ = sanitize.Line("title", record.Title, longestTitle)
		text, _ = sanitize.Text("description", record.Description)
		return title, text, nil
	}
	d, err := document.Read(ctx, name, data)
	return "", d.Text, err
}

// filesOfUploads gives the uploads, with the files of a ZIP in its place: kept apart, each can be deleted with its person.
func filesOfUploads(uploads []app.Upload) iter.Seq[screen.Member] {
	return func(yield func(screen.Member) bool) {
		for _, upload := range uploads {
			for file := range filesOfUpload(upload) {
				if !yield(file) {
					return
				}
			}
		}
	}
}

func filesOfUpload(upload app.Upload) iter.Seq[screen.Member] {
	name := words.Clip(sanitize.Printable(upload.Name), 1000)
	data, err := io.ReadAll(io.LimitReader(upload.Body, workspace.MaxRead+1))
	switch {
	case err != nil:
		err = job.Errorf(job.InvalidArgument, "%s did not arrive whole: %w", name, err).WithHint("Upload it again.")
	case len(data) > workspace.MaxRead:
		err = job.Errorf(job.TooLarge, "%s is larger than %d MB", name, workspace.MaxRead>>20).WithHint("Upload a ZIP's files on their own.")
	case screen.IsArchive(name):
		var members iter.Seq[screen.Member]
		if members, err = screen.Members(name, data); err == nil {
			return members
		}
	}
	return slices.Values([]screen.Member{{Path: name, Data: data, Err: err}})
}
