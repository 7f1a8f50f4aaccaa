package app

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// ReviewRef picks a review.
type ReviewRef struct {
	ReviewID string `json:"review_id,omitempty" jsonschema:"From screen_resumes; the latest review unless given"`
	// Glance keeps a comparison or an explanation out of the log, for a page that must change nothing.
	Glance bool `json:"-"`
}

// reviews gives those whose ids start with prefix, latest first. An agent sees only the reviews of its root folder.
func (a *App) reviews(ctx context.Context, prefix string, most int) ([]*screen.Review, error) {
	if callerOf(ctx).Owner() {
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

func (a *App) review(ctx context.Context, id string) (*screen.Review, error) {
	reviews, err := a.reviews(ctx, id, 2)
	switch {
	case err != nil:
		return nil, err
	case len(reviews) == 0 && id == "":
		return nil, job.Errorf(job.NotFound, "there is no review yet").WithHint("%s", next(ctx, "Run `jobsift screen JOB --resumes DIR`.", "Call screen_resumes."))
	case len(reviews) == 0 || len(reviews) > 1 && id != "":
		return nil, job.Errorf(job.NotFound, "no single review has the id %q", words.Clip(id, 60)).WithHint("%s", next(ctx, "See `jobsift review list`.", "Call list_reviews."))
	}
	return reviews[0], nil
}

// openReview gives a review and its ranking, from the index alone: it reads no file and calls no model.
func (a *App) openReview(ctx context.Context, ref ReviewRef) (*screen.Review, *screen.Ranking, error) {
	review, err := a.review(ctx, ref.ReviewID)
	if err != nil {
		return nil, nil, err
	}
	files, err := screen.FilesIn(ctx, &a.Store.Reader, review.Folder, review.Dir)
	if err != nil {
		return nil, nil, err
	}
	ranking, err := a.rankFiles(ctx, review, files)
	return review, ranking, err
}

// logStep adds a step that changed nothing else.
func (a *App) logStep(ctx context.Context, review *screen.Review, step screen.Step, about ...*screen.Candidate) error {
	step.At = job.Stamp(a.Now())
	for _, c := range about {
		step.Candidates = append(step.Candidates, c.ID)
	}
	return review.Update(ctx, a.Store, a.Now(), func(v *screen.Review) { v.Steps = append(v.Steps, step) })
}

func reviewPage(ctx context.Context, review *screen.Review, ranking *screen.Ranking, rows []*screen.Candidate, offset, limit int) (out ScreenOutput, err error) {
	rows = rows[min(offset, len(rows)):]
	if out.Report, err = review.Report(ctx, ranking, rows[:min(limit, len(rows))]); err != nil {
		return out, err
	}
	out.Results, out.NextCursor = page(ctx, rows, offset, limit)
	out.NotAssessed = out.NotAssessed[:min(len(out.NotAssessed), rowLimit(ctx))]
	out.ModeUsed = ScreenModes[0]
	for _, c := range ranking.Candidates {
		if c.New {
			out.NewCount++
		}
		if c.Opinion != nil {
			out.ModeUsed = ScreenModes[1]
		}
	}
	if out.Assessed == 0 {
		out.Hint = "No resume was assessed. " + next(ctx, "Check the folder", "Check the folder with list_files (toolset files)") + ": resumes are PDF, DOCX, ODT, RTF, Markdown or text, also in a ZIP."
	}
	return out, nil
}

// GetReviewInput asks for a page of a review.
type GetReviewInput struct {
	ReviewRef
	Decision screen.Decision `json:"decision,omitempty" jsonschema:"Only those with this decision: advance, hold, reject or undecided"`
	OnlyNew  bool            `json:"only_new,omitempty" jsonschema:"Only those who arrived since the review was last opened"`
	Page
}

// GetReview gives a review's ranking as it stands.
var GetReview = define(Spec{
	Name: "get_review", Title: "Get a review's ranking", Toolsets: []Toolset{ToolsetScreen},
	Description: "Gives a page of a review's ranking, with evidence and decisions. It reads no file: screen_resumes with review_id picks up new resumes. At most 25 rows a call.",
}, (*App).getReview)

func (a *App) getReview(ctx context.Context, in GetReviewInput) (out ScreenOutput, err error) {
	offset, limit, err := in.bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	if in.Decision, err = OneOf("decision", in.Decision, screen.Decisions); err != nil {
		return out, err
	}
	review, ranking, err := a.openReview(ctx, in.ReviewRef)
	if err != nil {
		return out, err
	}
	return reviewPage(ctx, review, ranking, slices.DeleteFunc(slices.Clone(ranking.Candidates), func(c *screen.Candidate) bool {
		return in.Decision != "" && cmp.Or(c.Decision, screen.Undecided) != in.Decision || in.OnlyNew && !c.New
	}), offset, limit)
}

// ReviewSummary is a review as lists show it.
type ReviewSummary struct {
	ID    string `json:"review_id"`
	Title string `json:"title"`
	// Resumes is where its resumes are; Set is the name of the uploaded set, if that is where.
	Resumes    string `json:"resumes"`
	Set        string `json:"set,omitempty"`
	Candidates int    `json:"candidates"`
	Advanced   int    `json:"advanced"`
	Held       int    `json:"held"`
	Rejected   int    `json:"rejected"`
	UpdatedAt  string `json:"updated_at"`
	FinishedAt string `json:"finished_at,omitempty"`
}

func (a *App) summariseReview(v *screen.Review) ReviewSummary {
	counts := map[screen.Decision]int{}
	for _, choice := range v.Choices {
		counts[choice.Decision]++
	}
	summary := ReviewSummary{
		ID: v.ID, Title: v.Brief.Title, Resumes: strings.TrimSuffix(v.Folder+"/"+v.Dir, "/."), Candidates: len(v.Standings),
		Advanced: counts[screen.Advance], Held: counts[screen.Hold], Rejected: counts[screen.Reject], UpdatedAt: v.UpdatedAt, FinishedAt: v.FinishedAt,
	}
	if a.isUploaded(v.Folder) {
		summary.Set = filepath.Base(v.Folder)
	}
	return summary
}

// ReviewRecord is what a review keeps beside its ranking.
type ReviewRecord struct {
	ReviewSummary
	Job string `json:"job"`
	// Staged and Semantic say which models its steps bring in.
	Staged   bool          `json:"staged"`
	Semantic bool          `json:"semantic"`
	Chat     []screen.Step `json:"chat"`
}

// GetReviewRecord describes a review without ranking anyone.
var GetReviewRecord = define(Spec{Name: "get_review_record", Title: "Describe a review", Description: "Gives a review's job, counts and chat."},
	func(a *App, ctx context.Context, in ReviewRef) (ReviewRecord, error) {
		review, err := a.review(ctx, in.ReviewID)
		if err != nil {
			return ReviewRecord{}, err
		}
		return ReviewRecord{a.summariseReview(review), review.Brief.Text, review.Staged, review.Semantic, screen.Chats(review.Steps)}, nil
	})

// ReviewsOutput lists reviews, latest first.
type ReviewsOutput struct {
	Reviews []ReviewSummary `json:"reviews"`
	More
}

// ListReviews gives the stored reviews.
var ListReviews = define(Spec{
	Name: "list_reviews", Title: "List reviews", Toolsets: []Toolset{ToolsetScreen},
	Description: "Lists the reviews of resumes in the root folder, latest first, with their counts of decisions. At most 25 a call. get_review opens one.",
}, func(a *App, ctx context.Context, in Page) (out ReviewsOutput, err error) {
	offset, limit, err := in.bounds(ctx, MaxRows)
	if err != nil {
		return out, err
	}
	reviews, err := a.reviews(ctx, "", offset+limit+1)
	for _, v := range reviews[min(offset, len(reviews)):] {
		out.Reviews = append(out.Reviews, a.summariseReview(v))
	}
	if out.Reviews, out.NextCursor = page(ctx, out.Reviews, offset, limit); len(reviews) == 0 {
		out.Hint = next(ctx, "No reviews yet: run `jobsift screen JOB --resumes DIR`.", "No reviews yet: call screen_resumes.")
	}
	return out, err
})

// RemoveReview deletes a review with its decisions. The resumes stay indexed.
var RemoveReview = define(Spec{Name: "remove_review", Title: "Remove a review", Description: "Removes a review and its decisions.", Writes: true, Destructive: true},
	func(a *App, ctx context.Context, in ReviewRef) (ReviewSummary, error) {
		if in.ReviewID == "" {
			return ReviewSummary{}, job.Errorf(job.InvalidArgument, "no review was named").WithHint("See `jobsift review list`.")
		}
		review, err := a.review(ctx, in.ReviewID)
		if err != nil {
			return ReviewSummary{}, err
		}
		return a.summariseReview(review), a.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteReview(ctx, review.ID) })
	})
