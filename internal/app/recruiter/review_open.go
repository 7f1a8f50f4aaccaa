package recruiter

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

const (
	// usualRows is the size of a page of a ranking, unless another is asked for.
	usualRows = 10
	// maxTypedBytes bounds a note, a refinement and a chat message.
	maxTypedBytes = 2000
)

// ReviewRef picks a review.
type ReviewRef struct {
	ReviewID string `json:"review_id,omitempty" jsonschema:"From screen_resumes; the latest review unless given"`
	// Unlogged keeps a comparison or an explanation out of the log, for a page that must change nothing.
	Unlogged bool `json:"-"`
}

// CandidatesRef picks people in a review.
type CandidatesRef struct {
	ReviewRef
	Candidates []string `json:"candidates" jsonschema:"Each an id, a rank, a file or a name"`
}

// CandidateRef picks one person in a review.
type CandidateRef struct {
	ReviewRef
	Candidate string `json:"candidate" jsonschema:"An id, a rank, a file or a name"`
}

func (in CandidateRef) list() CandidatesRef {
	return CandidatesRef{in.ReviewRef, []string{in.Candidate}}
}

// visibleReviews gives those whose ids start with prefix, latest first. An agent sees only the reviews of its root folder.
func visibleReviews(ctx context.Context, a *app.App, prefix string, most int) ([]*screen.Review, error) {
	if app.CallerOf(ctx).Owner {
		return screen.Reviews(ctx, &a.Store.Reader, prefix, most)
	}
	root, err := a.Root()
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	reviews, err := screen.Reviews(ctx, &a.Store.Reader, prefix, -1)
	return slices.DeleteFunc(reviews, func(v *screen.Review) bool {
		inside, err := filepath.Rel(root.Location(), filepath.Join(v.Folder, v.Dir))
		return err != nil || !filepath.IsLocal(inside)
	}), err
}

func findReview(ctx context.Context, a *app.App, id string) (*screen.Review, error) {
	reviews, err := visibleReviews(ctx, a, id, 2)
	switch {
	case err != nil:
		return nil, err
	case len(reviews) == 0 && id == "":
		return nil, job.Errorf(job.NotFound, "there is no review yet").WithHint("Start one with %s.", message.Do("screen_resumes"))
	case len(reviews) == 0 || len(reviews) > 1 && id != "":
		return nil, job.Errorf(job.NotFound, "no single review has the id %q", words.Clip(id, 60)).
			WithHint("See %s.", message.Do("list_reviews"))
	}
	return reviews[0], nil
}

// openedReview is a review with its ranking, and the candidates whom a step is about.
type openedReview struct {
	*screen.Review
	ranking *screen.Ranking
	picked  []*screen.Candidate
}

// openReview ranks from the store alone: it reads no file and calls no model.
func openReview(ctx context.Context, a *app.App, ref ReviewRef) (open openedReview, err error) {
	if open.Review, err = findReview(ctx, a, ref.ReviewID); err != nil {
		return open, err
	}
	files, err := screen.FilesIn(ctx, &a.Store.Reader, open.Folder, open.Dir)
	if err != nil {
		return open, err
	}
	open.ranking, err = rankFiles(ctx, a, open.Review, files)
	return open, err
}

// rankFiles ranks the people in some indexed files. Only a caller who may read the files themselves is told names.
func rankFiles(ctx context.Context, a *app.App, review *screen.Review, files []store.ResumeFile) (*screen.Ranking, error) {
	pool, err := screen.LoadPool(ctx, a.Store, files)
	if err != nil {
		return nil, err
	}
	if !app.CallerOf(ctx).Has(app.ToolsetFiles) {
		pool.HideNames()
	}
	return screen.Rank(ctx, &a.Store.Reader, review, pool, a.Now())
}

func openCandidates(ctx context.Context, a *app.App, in CandidatesRef) (open openedReview, err error) {
	if len(in.Candidates) == 0 {
		return open, job.Errorf(job.InvalidArgument, "no candidate was named").WithHint("Give a rank, an id, a file or a name from the list.")
	}
	if err := app.CheckIDs(ctx, "candidates", in.Candidates); err != nil {
		return open, err
	}
	if open, err = openReview(ctx, a, in.ReviewRef); err != nil {
		return open, err
	}
	for _, ref := range in.Candidates {
		c, err := open.ranking.Find(ref)
		if err != nil {
			return open, err
		}
		if !slices.Contains(open.picked, c) {
			open.picked = append(open.picked, c)
		}
	}
	return open, nil
}

// log adds a step about the picked candidates that changed nothing else.
func (open openedReview) log(ctx context.Context, a *app.App, step screen.Step) error {
	step.At = job.Stamp(a.Now())
	for _, c := range open.picked {
		step.Candidates = append(step.Candidates, c.ID)
	}
	return open.Update(ctx, a.Store, a.Now(), func(v *screen.Review) { v.Steps = append(v.Steps, step) })
}

// cleanTyped cleans what a recruiter wrote.
func cleanTyped(field, text string, required bool) (string, error) {
	text = strings.TrimSpace(sanitize.Printable(strings.ReplaceAll(text, "\r\n", "\n")))
	switch {
	case len(text) > maxTypedBytes:
		return "", job.Errorf(job.TooLarge, "the %s is too long", field).WithHint("Keep it to about %d characters.", maxTypedBytes)
	case text == "" && required:
		return "", job.Errorf(job.InvalidArgument, "the %s is empty", field).WithHint("Say what you want.")
	}
	return text, nil
}
