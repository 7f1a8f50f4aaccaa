package pages

import (
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/rank"
)

// screenRoot is the choice of the server's own folder in place of a set of uploads.
const screenRoot = "root"

type screenPage struct {
	Reviews []recruiter.ReviewSummary
	// Sets has the latest review of each set of uploads.
	Sets                        []recruiter.ReviewSummary
	Root, Model, EmbeddingModel string
}

var screenView = newView[screenPage]("screen.html")

func showScreening(v *visit) error {
	listed, err := call(v, recruiter.ListReviews, app.Page{Limit: app.MaxOwnerRows})
	if err != nil {
		return err
	}
	settings := v.App.Settings()
	page := screenPage{
		Reviews: listed.Reviews, Root: settings.Files.Root, Model: settings.Model.Name, EmbeddingModel: settings.Model.EmbeddingModel,
	}
	for _, review := range listed.Reviews {
		if review.Set != "" && review.Candidates > 0 && !slices.ContainsFunc(page.Sets, func(has recruiter.ReviewSummary) bool { return has.Set == review.Set }) {
			page.Sets = append(page.Sets, review)
		}
	}
	return screenView.render(v, "Screening", page)
}

func startScreening(v *visit) (err error) {
	from := v.field("from")
	in := recruiter.ScreenInput{Job: v.field("job"), ModelUse: screenMode(v.checked("staged")), Semantic: v.checked("semantic")}
	if in.JobUpload, err = v.upload("job_file"); err != nil {
		return err
	}
	if in.Uploads, err = v.uploads("resumes"); err != nil {
		return err
	}
	switch {
	case (in.Job == "") == (in.JobUpload == nil):
		return job.Errorf(job.InvalidArgument, "one job is needed").WithHint("Paste its description or choose its file, not both.")
	case len(in.Uploads) == 0 && from == "":
		return job.Errorf(job.InvalidArgument, "no resume was chosen").WithHint("Choose their files, or a ZIP of them.")
	case len(in.Uploads) > 0 && from == screenRoot:
		return job.Errorf(job.InvalidArgument, "uploads cannot join the server's folder").WithHint("Choose files or the folder, not both.")
	case from != screenRoot:
		in.Set = from
	}
	return start(v, screeningTask+"reading the resumes", recruiter.ScreenResumes, in, func(v *visit, out recruiter.ScreenOutput, err error) error {
		if err != nil {
			return stopped(v, err, "/app/screen")
		}
		return showScreened(v, out)
	})
}

func screenMode(staged bool) recruiter.ModelUse {
	if staged {
		return recruiter.ModelUse{Mode: string(rank.ModeStaged)}
	}
	return recruiter.ModelUse{}
}

func showScreened(v *visit, out recruiter.ScreenOutput) error {
	if out.Arrived > 0 {
		v.say("%s joined the review.", plural(out.Arrived, "new candidate"))
	}
	warnOfScreening(v, out.ModelOutcome)
	return v.redirect(reviewPath(out.ReviewID))
}

func warnOfScreening(v *visit, outcome recruiter.ModelOutcome) {
	for _, warning := range outcome.Warnings {
		v.warn("%s", sentence(warning.String()))
	}
}

// screenAgain reads what is new in a review's folder, with any resumes that come with the form.
func screenAgain(v *visit) error {
	record, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.ScreenInput{ReviewID: record.ID, ModelUse: screenMode(record.Staged), Semantic: record.Semantic}
	if in.Uploads, err = v.uploads("resumes"); err != nil {
		return err
	}
	return start(v, screeningTask+"reading what is new · "+record.ID, recruiter.ScreenResumes, in, func(v *visit, out recruiter.ScreenOutput, err error) error {
		if err != nil {
			return stopped(v, err, reviewPath(record.ID))
		}
		if out.Arrived == 0 {
			v.say("Nobody is new.")
		}
		return showScreened(v, out)
	})
}

func removeReview(v *visit) error {
	removed, err := call(v, recruiter.RemoveReview, reviewRef(v))
	if err != nil {
		return err
	}
	v.say("Removed the review “%s”. Its resumes stay under People until you forget them.", removed.Title)
	return v.redirect("/app/screen")
}
