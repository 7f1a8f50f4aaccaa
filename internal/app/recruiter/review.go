package recruiter

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/screen"
	"jobsift/internal/store"
)

// reviewPage gives the page of some of a ranking's rows that starts at offset.
func reviewPage(ctx context.Context, review *screen.Review, ranking *screen.Ranking, rows []*screen.Candidate, offset, limit int) ScreenOutput {
	out := ScreenOutput{Report: review.Report(ranking, nil), Decided: map[screen.Decision]int{}}
	out.Results, out.NextCursor = app.CutPage(ctx, rows[min(offset, len(rows)):], offset, limit)
	out.NotAssessed = out.NotAssessed[:min(len(out.NotAssessed), app.RowLimit(ctx))]
	out.ModeUsed = modeDeterministic
	for _, c := range ranking.Candidates {
		out.Decided[cmp.Or(c.Decision, screen.Undecided)]++
		if c.New {
			out.NewCount++
		}
		if c.Opinion != nil {
			out.ModeUsed = modeStaged
		}
	}
	if out.Assessed == 0 {
		out.Hint = message.New("No resume was assessed. Check the folder: resumes are PDF, DOCX, ODT, RTF, Markdown or text, also in a ZIP.")
	}
	return out
}

// GetReviewInput asks for a page of a review.
type GetReviewInput struct {
	ReviewRef
	Decision screen.Decision `json:"decision,omitempty" jsonschema:"Only those with this decision: advance, hold, reject or undecided"`
	OnlyNew  bool            `json:"only_new,omitempty" jsonschema:"Only those who arrived after the first screening and have no decision yet"`
	app.Page
}

// GetReview gives a review's ranking as it stands.
var GetReview = app.Define(app.Spec{
	Name: "get_review", Title: "Get a review's ranking", Toolsets: screenToolset,
	Description: "Gives a page of a review's ranking, with evidence and decisions. It reads no file: screen_resumes with review_id " +
		"picks up new resumes. At most 25 rows a call.",
}, getReview)

func getReview(a *app.App, ctx context.Context, in GetReviewInput) (out ScreenOutput, err error) {
	offset, limit, err := in.Bounds(ctx, usualRows)
	if err != nil {
		return out, err
	}
	if in.Decision, err = app.OneOf("decision", in.Decision, screen.Decisions); err != nil {
		return out, err
	}
	open, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	rows := slices.DeleteFunc(slices.Clone(open.ranking.Candidates), func(c *screen.Candidate) bool {
		return in.Decision != "" && cmp.Or(c.Decision, screen.Undecided) != in.Decision || in.OnlyNew && !c.New
	})
	return reviewPage(ctx, open.Review, open.ranking, rows, offset, limit), nil
}

// ReviewSummary is a review as lists show it.
type ReviewSummary struct {
	ID    string `json:"review_id"`
	Title string `json:"title"`
	// Resumes is where its resumes are; Set is the name of the set of uploads, if that is where.
	Resumes    string `json:"resumes"`
	Set        string `json:"set,omitempty"`
	Candidates int    `json:"candidates"`
	Advanced   int    `json:"advanced"`
	Held       int    `json:"held"`
	Rejected   int    `json:"rejected"`
	UpdatedAt  string `json:"updated_at"`
	FinishedAt string `json:"finished_at,omitempty"`
}

func summarise(v *screen.Review) ReviewSummary {
	counts := map[screen.Decision]int{}
	for _, choice := range v.Choices {
		counts[choice.Decision]++
	}
	summary := ReviewSummary{
		ID: v.ID, Title: v.Job.Title, Resumes: strings.TrimSuffix(v.Folder+"/"+v.Dir, "/."), Candidates: len(v.Ranked),
		Advanced: counts[screen.Advance], Held: counts[screen.Hold], Rejected: counts[screen.Reject],
		UpdatedAt: v.UpdatedAt, FinishedAt: v.FinishedAt,
	}
	if screen.IsUploads(v.Folder) {
		summary.Set = v.Folder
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
var GetReviewRecord = app.Define(app.Spec{
	Name: "get_review_record", Title: "Describe a review", Description: "Gives a review's job, counts and chat.",
}, func(a *app.App, ctx context.Context, in ReviewRef) (ReviewRecord, error) {
	review, err := findReview(ctx, a, in.ReviewID)
	if err != nil {
		return ReviewRecord{}, err
	}
	return ReviewRecord{summarise(review), review.Job.Text, review.Staged, review.Semantic, screen.Chats(review.Steps)}, nil
})

// ReviewsOutput lists reviews, latest first.
type ReviewsOutput struct {
	Reviews []ReviewSummary `json:"reviews"`
	app.More
}

// ListReviews gives the stored reviews.
var ListReviews = app.Define(app.Spec{
	Name: "list_reviews", Title: "List reviews", Toolsets: screenToolset,
	Description: "Lists the reviews of resumes in the root folder, latest first, with their counts of decisions. " +
		"At most 25 a call. get_review opens one.",
}, func(a *app.App, ctx context.Context, in app.Page) (out ReviewsOutput, err error) {
	offset, limit, err := in.Bounds(ctx, app.MaxRows)
	if err != nil {
		return out, err
	}
	reviews, err := visibleReviews(ctx, a, "", offset+limit+1)
	for _, v := range reviews[min(offset, len(reviews)):] {
		out.Reviews = append(out.Reviews, summarise(v))
	}
	out.Reviews, out.NextCursor = app.CutPage(ctx, out.Reviews, offset, limit)
	if len(reviews) == 0 {
		out.Hint = message.New("No reviews yet. Start one with %s.", message.Do("screen_resumes"))
	}
	return out, err
})

// RemoveReview deletes a review with its decisions. The resumes stay stored.
var RemoveReview = app.Define(app.Spec{
	Name: "remove_review", Title: "Remove a review", Description: "Removes a review and its decisions.", Writes: true, Destructive: true,
}, func(a *app.App, ctx context.Context, in ReviewRef) (ReviewSummary, error) {
	if in.ReviewID == "" {
		return ReviewSummary{}, job.Errorf(job.InvalidArgument, "no review was named").WithHint("See %s.", message.Do("list_reviews"))
	}
	review, err := findReview(ctx, a, in.ReviewID)
	if err != nil {
		return ReviewSummary{}, err
	}
	return summarise(review), a.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteReview(ctx, review.ID) })
})
