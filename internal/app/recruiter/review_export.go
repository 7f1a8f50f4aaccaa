package recruiter

import (
	"context"
	"path"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// ExportReviewInput asks for a review as a document.
type ExportReviewInput struct {
	GetReviewInput
	Format rank.Format `json:"format,omitempty" jsonschema:"markdown, csv, or json for the decision log; markdown unless given"`
}

// ReviewDocument is a file's content, and a name for it.
type ReviewDocument struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// ExportReview gives a review's report, or its decision log, and writes nothing.
var ExportReview = app.Define(app.Spec{
	Name: "export_review", Title: "Export a review", Description: "Gives a review as Markdown or CSV, or its decision log as JSON.",
}, exportReview)

func exportReview(a *app.App, ctx context.Context, in ExportReviewInput) (out ReviewDocument, err error) {
	if in.Format, err = app.OneOf("format", in.Format, rank.Formats); err != nil {
		return out, err
	}
	if in.Format == rank.JSON {
		open, err := openReview(ctx, a, in.ReviewRef)
		if err != nil {
			return out, err
		}
		return ReviewDocument{open.LogName(), string(open.encodeLog())}, nil
	}
	shown, err := getReview(a, ctx, in.GetReviewInput)
	if in.Format == rank.CSV {
		return ReviewDocument{"review-" + shown.ReviewID + ".csv", shown.CSV()}, err
	}
	return ReviewDocument{"review-" + shown.ReviewID + ".md", shown.Markdown()}, err
}

func (open openedReview) encodeLog() []byte {
	log := open.Log(open.ranking)
	app.Prepare(&log, nil)
	return log.Encode()
}

// FinishInput ends a review.
type FinishInput struct {
	ReviewRef
	// Files is the review's folder, if the owner has it open.
	Files workspace.Files `json:"-"`
	// Save writes the log where the owner wants it, and gives that path. Without it the log goes beside the resumes.
	Save func(log []byte) (path string, err error) `json:"-"`
}

// FinishOutput is a review's outcome, and where its log went.
type FinishOutput struct {
	ReviewSummary
	Decisions []screen.Choice `json:"decisions" jsonschema:"The advanced first; cut to 25"`
	Log       string          `json:"log,omitempty" jsonschema:"The decision log's file"`
	Hint      message.Message `json:"hint,omitzero"`
}

// FinishReview writes the decision log. The review can still be taken up again.
var FinishReview = app.Define(app.Spec{
	Name: "finish_review", Title: "Finish a review", Toolsets: screenToolset, Writes: true,
	Description: "Marks a review as finished and gives its decisions. Where writing files is allowed, it also writes the JSON " +
		"decision log (requirements, rankings, each step and choice) beside the resumes. A later decision opens the review again.",
}, finishReview)

func finishReview(a *app.App, ctx context.Context, in FinishInput) (out FinishOutput, err error) {
	open, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	now := job.Stamp(a.Now())
	finish := func(v *screen.Review) {
		v.FinishedAt = now
		v.Steps = append(v.Steps, screen.Step{At: now, Action: "done"})
	}
	finish(open.Review)
	switch {
	case !app.CallerOf(ctx).Has(app.ToolsetWrite):
		out.Hint = message.New("No log was written. That takes the owner, or a server started with %s and %s.",
			message.Setting("toolsets", "screen,files"), message.Setting("allow_write", ""))
	case in.Save != nil:
		out.Log, err = in.Save(open.encodeLog())
	case screen.IsUploads(open.Folder):
		out.Hint = message.New("The resumes are uploads, so no log was written beside them. Name its file with %s.", message.Argument("log", ""))
	default:
		out.Log, err = writeLogBesideResumes(ctx, a, in.Files, open)
	}
	if err != nil {
		return out, err
	}
	if out.Log != "" {
		if err := a.Store.Write(ctx, func(tx *store.Tx) error { return tx.NoteCopy(ctx, out.Log, store.CopyDecisionLog) }); err != nil {
			return out, err
		}
	}
	err = open.Update(ctx, a.Store, a.Now(), finish)
	for _, decision := range screen.Decisions {
		for _, choice := range open.Choices {
			if choice.Decision == decision && len(out.Decisions) < app.RowLimit(ctx) {
				out.Decisions = append(out.Decisions, open.ranking.Pool.ShownChoice(choice))
			}
		}
	}
	out.ReviewSummary = summarise(open.Review)
	return out, err
}

// writeLogBesideResumes replaces only the review's own earlier log, all of which the new one holds.
func writeLogBesideResumes(ctx context.Context, a *app.App, files workspace.Files, open openedReview) (written string, err error) {
	dir := open.Dir
	if files == nil {
		if files, dir, err = filesOf(ctx, a, open.Review); err != nil {
			return "", err
		}
		defer func() { _ = files.Close() }()
	}
	if listed, _ := files.List(ctx, dir); len(listed) == 1 && listed[0].Path == dir { // a ZIP, or one file
		dir = path.Dir(dir)
	}
	name := path.Join(dir, open.LogName())
	if err := files.Write(ctx, name, open.encodeLog()); err != nil {
		failure := job.AsError(err)
		elsewhere := message.New("The review is kept; write the log elsewhere with %s.", message.Argument("log", ""))
		return "", failure.WithHint("%s", message.Join(" ", failure.Hint, elsewhere))
	}
	return files.Location() + "/" + name, nil
}
