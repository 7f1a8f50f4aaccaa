package recruiter

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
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

// findReviews gives those whose ids start with prefix, latest first. An agent sees only the reviews of its root folder.
func findReviews(ctx context.Context, a *app.App, prefix string, most int) ([]*screen.Review, error) {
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
	reviews, err := findReviews(ctx, a, id, 2)
	switch {
	case err != nil:
		return nil, err
	case len(reviews) == 0 && id == "":
		return nil, job.Errorf(job.NotFound, "there is no review yet").WithHint("Start one with %s.", message.Do("screen_resumes"))
	case len(reviews) == 0 || len(reviews) > 1 && id != "":
		return nil, job.Errorf(job.NotFound, "no single review has the id %q", words.Clip(id, 60)).WithHint("See %s.", message.Do("list_reviews"))
	}
	return reviews[0], nil
}

// openReview gives a review and its ranking, from the index alone: it reads no file and calls no model.
func openReview(ctx context.Context, a *app.App, ref ReviewRef) (*screen.Review, *screen.Ranking, error) {
	review, err := findReview(ctx, a, ref.ReviewID)
	if err != nil {
		return nil, nil, err
	}
	files, err := screen.FilesIn(ctx, &a.Store.Reader, review.Folder, review.Dir)
	if err != nil {
		return nil, nil, err
	}
	ranking, err := rankFiles(ctx, a, review, files)
	return review, ranking, err
}

// logStep adds a step that changed nothing else.
func logStep(ctx context.Context, a *app.App, review *screen.Review, step screen.Step, about ...*screen.Candidate) error {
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
	out.Results, out.NextCursor = app.CutPage(ctx, rows, offset, limit)
	out.NotAssessed = out.NotAssessed[:min(len(out.NotAssessed), app.RowLimit(ctx))]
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
		out.Hint = message.New("No resume was assessed. Check the folder: resumes are PDF, DOCX, ODT, RTF, Markdown or text, also in a ZIP.")
	}
	return out, nil
}

// GetReviewInput asks for a page of a review.
type GetReviewInput struct {
	ReviewRef
	Decision screen.Decision `json:"decision,omitempty" jsonschema:"Only those with this decision: advance, hold, reject or undecided"`
	OnlyNew  bool            `json:"only_new,omitempty" jsonschema:"Only those who arrived since the review was last opened"`
	app.Page
}

// GetReview gives a review's ranking as it stands.
var GetReview = app.Define(app.Spec{
	Name: "get_review", Title: "Get a review's ranking", Toolsets: []app.Toolset{app.ToolsetScreen},
	Description: "Gives a page of a review's ranking, with evidence and decisions. It reads no file: screen_resumes with review_id picks up new resumes. At most 25 rows a call.",
}, getReview)

func getReview(a *app.App, ctx context.Context, in GetReviewInput) (out ScreenOutput, err error) {
	offset, limit, err := in.Bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	if in.Decision, err = app.OneOf("decision", in.Decision, screen.Decisions); err != nil {
		return out, err
	}
	review, ranking, err := openReview(ctx, a, in.ReviewRef)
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

func summariseReview(a *app.App, v *screen.Review) ReviewSummary {
	counts := map[screen.Decision]int{}
	for _, choice := range v.Choices {
		counts[choice.Decision]++
	}
	summary := ReviewSummary{
		ID: v.ID, Title: v.Brief.Title, Resumes: strings.TrimSuffix(v.Folder+"/"+v.Dir, "/."), Candidates: len(v.Standings),
		Advanced: counts[screen.Advance], Held: counts[screen.Hold], Rejected: counts[screen.Reject], UpdatedAt: v.UpdatedAt, FinishedAt: v.FinishedAt,
	}
	if isUploaded(a, v.Folder) {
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
var GetReviewRecord = app.Define(app.Spec{Name: "get_review_record", Title: "Describe a review", Description: "Gives a review's job, counts and chat."},
	func(a *app.App, ctx context.Context, in ReviewRef) (ReviewRecord, error) {
		review, err := findReview(ctx, a, in.ReviewID)
		if err != nil {
			return ReviewRecord{}, err
		}
		return ReviewRecord{summariseReview(a, review), review.Brief.Text, review.Staged, review.Semantic, screen.Chats(review.Steps)}, nil
	})

// ReviewsOutput lists reviews, latest first.
type ReviewsOutput struct {
	Reviews []ReviewSummary `json:"reviews"`
	app.More
}

// ListReviews gives the stored reviews.
var ListReviews = app.Define(app.Spec{
	Name: "list_reviews", Title: "List reviews", Toolsets: []app.Toolset{app.ToolsetScreen},
	Description: "Lists the reviews of resumes in the root folder, latest first, with their counts of decisions. At most 25 a call. get_review opens one.",
}, func(a *app.App, ctx context.Context, in app.Page) (out ReviewsOutput, err error) {
	offset, limit, err := in.Bounds(ctx, app.MaxRows)
	if err != nil {
		return out, err
	}
	reviews, err := findReviews(ctx, a, "", offset+limit+1)
	for _, v := range reviews[min(offset, len(reviews)):] {
		out.Reviews = append(out.Reviews, summariseReview(a, v))
	}
	if out.Reviews, out.NextCursor = app.CutPage(ctx, out.Reviews, offset, limit); len(reviews) == 0 {
		out.Hint = message.New("No reviews yet. Start one with %s.", message.Do("screen_resumes"))
	}
	return out, err
})

// RemoveReview deletes a review with its decisions. The resumes stay indexed.
var RemoveReview = app.Define(app.Spec{Name: "remove_review", Title: "Remove a review", Description: "Removes a review and its decisions.", Writes: true, Destructive: true},
	func(a *app.App, ctx context.Context, in ReviewRef) (ReviewSummary, error) {
		if in.ReviewID == "" {
			return ReviewSummary{}, job.Errorf(job.InvalidArgument, "no review was named").WithHint("See %s.", message.Do("list_reviews"))
		}
		review, err := findReview(ctx, a, in.ReviewID)
		if err != nil {
			return ReviewSummary{}, err
		}
		return summariseReview(a, review), a.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteReview(ctx, review.ID) })
	})
