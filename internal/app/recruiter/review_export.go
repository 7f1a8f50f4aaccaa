package recruiter

import (
	"cmp"
	"context"
	"encoding/json"
	"path"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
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
var ExportReview = app.Define(app.Spec{Name: "export_review", Title: "Export a review", Description: "Gives a review as Markdown or CSV, or its decision log as JSON."},
	func(a *app.App, ctx context.Context, in ExportReviewInput) (out ReviewDocument, err error) {
		if in.Format, err = app.OneOf("format", in.Format, rank.Formats); err != nil {
			return out, err
		}
		if in.Format == rank.JSON {
			review, ranking, err := openReview(ctx, a, in.ReviewRef)
			if err != nil {
				return out, err
			}
			log, err := encodeLog(ctx, review, ranking)
			return ReviewDocument{review.LogName(), string(log)}, err
		}
		shown, err := getReview(a, ctx, in.GetReviewInput)
		if in.Format == rank.CSV {
			return ReviewDocument{"review-" + shown.ReviewID + ".csv", shown.CSV()}, err
		}
		return ReviewDocument{"review-" + shown.ReviewID + ".md", shown.Markdown()}, err
	})

func encodeLog(ctx context.Context, review *screen.Review, ranking *screen.Ranking) ([]byte, error) {
	log, err := review.Log(ctx, ranking)
	if err != nil {
		return nil, err
	}
	app.Prepare(&log, nil)
	encoded, err := json.MarshalIndent(log, "", " ")
	if len(encoded) >= workspace.MaxWrite {
		encoded, err = json.Marshal(log)
	}
	return append(encoded, '\n'), err
}

// FinishInput ends a review.
type FinishInput struct {
	ReviewRef
	// Files and Path say where the owner wants the log; beside the resumes unless given.
	Files workspace.Files `json:"-"`
	Path  string          `json:"-"`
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
	Name: "finish_review", Title: "Finish a review", Toolsets: []app.Toolset{app.ToolsetScreen}, Writes: true,
	Description: "Marks a review as finished and gives its decisions. Where writing files is allowed, it also writes the JSON decision log (requirements, rankings, " +
		"each step and choice) beside the resumes.",
}, finishReview)

func finishReview(a *app.App, ctx context.Context, in FinishInput) (out FinishOutput, err error) {
	review, ranking, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	now := job.Stamp(a.Now())
	finish := func(v *screen.Review) {
		v.FinishedAt, v.Steps = now, append(v.Steps, screen.Step{At: now, Action: "done"})
	}
	if finish(review); !app.CallerOf(ctx).Has(app.ToolsetWrite) {
		out.Hint = message.New("No log was written. That takes the owner, or a server started with %s and %s.",
			message.Setting("toolsets", "screen,files"), message.Setting("allow_write", ""))
	} else if out.Log, err = writeLog(ctx, a, in, review, ranking); err != nil {
		return out, err
	}
	if err := review.Update(ctx, a.Store, a.Now(), finish); err != nil {
		return out, err
	}
	for _, decision := range screen.Decisions {
		for _, choice := range review.Choices {
			if choice.Decision == decision && len(out.Decisions) < app.RowLimit(ctx) {
				out.Decisions = append(out.Decisions, choice)
			}
		}
	}
	out.ReviewSummary = summariseReview(a, review)
	return out, nil
}

func writeLog(ctx context.Context, a *app.App, in FinishInput, review *screen.Review, ranking *screen.Ranking) (string, error) {
	log, err := encodeLog(ctx, review, ranking)
	files, dir := in.Files, review.Dir
	if err == nil && files == nil {
		if files, dir, err = filesOf(ctx, a, review); err == nil {
			defer func() { _ = files.Close() }()
		}
	}
	if err != nil {
		return "", err
	}
	if listed, _ := files.List(ctx, dir); len(listed) == 1 && listed[0].Path == dir { // a ZIP, or one file
		dir = path.Dir(dir)
	}
	name := cmp.Or(in.Path, path.Join(dir, review.LogName()))
	if err := files.Write(ctx, name, log); err != nil {
		failure := job.AsError(err)
		return "", failure.WithHint("%s", message.Join(" ", failure.Hint, message.New("The review is kept; write the log elsewhere with %s.", message.Argument("log", ""))))
	}
	return files.Location() + "/" + name, nil
}
