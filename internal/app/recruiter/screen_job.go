package recruiter

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/app"
	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
	"jobsift/internal/workspace"
)

// reviewToScreen finds or starts the review that an input means, and opens its files.
func reviewToScreen(ctx context.Context, a *app.App, in ScreenInput) (review *screen.Review, files workspace.Files, err error) {
	given := slices.DeleteFunc([]bool{strings.TrimSpace(in.Job) != "", in.JobID != "", in.JobFile != "", in.JobUpload != nil, in.ReviewID != ""}, func(set bool) bool { return !set })
	if len(given) != 1 {
		return nil, nil, job.Errorf(job.InvalidArgument, "exactly one job is needed").WithHint("Give one of a job's file, a stored job's id and the job's text.")
	}
	dir := cmp.Or(in.Resumes, ".")
	if in.ReviewID != "" {
		if review, err = findReview(ctx, a, in.ReviewID); err != nil {
			return nil, nil, err
		}
	}
	switch {
	case in.Files != nil:
		files = in.Files
	case in.Set != "":
		files, err = openSet(a, in.Set)
	case review != nil && in.Resumes == "":
		files, dir, err = filesOf(ctx, a, review)
	default:
		files, err = a.Root()
	}
	if err != nil {
		return nil, nil, err
	}
	if inside, err := filepath.Rel(files.Location(), dir); filepath.IsAbs(dir) && err == nil {
		dir = inside
	}
	dir = path.Clean(filepath.ToSlash(dir))
	if review == nil {
		review, err = reviewOfJob(ctx, a, in, files, dir)
	}
	if err != nil {
		if in.Files == nil {
			_ = files.Close()
		}
		return nil, nil, err
	}
	review.Folder, review.Dir = files.Location(), dir
	return review, files, nil
}

func reviewOfJob(ctx context.Context, a *app.App, in ScreenInput, files workspace.Files, dir string) (*screen.Review, error) {
	title, text, err := jobToScreen(ctx, a, in, files)
	if err != nil {
		return nil, err
	}
	if !strings.ContainsFunc(title+text, unicode.IsLetter) {
		return nil, job.Errorf(job.InvalidArgument, "the job description has no words").WithHint("Give at least a title.")
	}
	id := screen.ReviewID(title, text, files.Location(), dir)
	stored, err := screen.Reviews(ctx, &a.Store.Reader, id, 1)
	if err != nil {
		return nil, err
	}
	if len(stored) > 0 {
		return stored[0], nil
	}
	return &screen.Review{ID: id, Brief: screen.NewBrief(title, text), CreatedAt: job.Stamp(a.Now())}, nil
}

// jobToScreen gives the cleaned description, and its title where that is known apart.
func jobToScreen(ctx context.Context, a *app.App, in ScreenInput, files workspace.Files) (title, text string, err error) {
	var data []byte
	switch name := in.JobFile; {
	case in.JobID != "":
		j, err := a.Store.Job(ctx, in.JobID)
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
	case in.JobUpload != nil || name != "":
		if name == "" {
			name = in.JobUpload.Name
			data, err = in.JobUpload.Bytes()
		} else {
			data, err = files.Read(ctx, name)
		}
		if err != nil {
			return "", "", err
		}
		d, err := document.Read(ctx, name, data)
		if record := (struct{ Title, Description string }{}); err == nil && json.Unmarshal(data, &record) == nil && record.Title != "" {
			title, _ = sanitize.Line("title", record.Title, 300)
			d.Text, _ = sanitize.Text("description", record.Description)
		}
		return title, d.Text, err
	}
	text, _ = sanitize.Text("description", in.Job)
	return "", text, nil
}

// filesOf opens a review's folder again: for an agent, by way of the root.
func filesOf(ctx context.Context, a *app.App, review *screen.Review) (files workspace.Files, dir string, err error) {
	if !filepath.IsAbs(review.Folder) {
		return nil, "", job.Errorf(job.InvalidArgument, "the review's files are on the server %s", review.Folder).WithHint("Give %s and %s as you did at first.", message.Setting("files.mcp_url", ""), message.Argument("resumes", ""))
	}
	if app.CallerOf(ctx).Owner {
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
