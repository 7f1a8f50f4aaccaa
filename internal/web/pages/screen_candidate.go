package pages

import (
	"bytes"
	"net/http"
	"net/url"

	"jobsift/internal/app"
	"jobsift/internal/screen"
)

func init() {
	route("GET /app/screen/{review}/candidates/{who}", showCandidate)
	route("POST /app/screen/{review}/candidates/{who}/interview", interviewCandidate)
	route("GET /app/screen/{review}/compare", compareCandidates)
	route("POST /app/screen/{review}/compare", compareCandidates)
	route("POST /app/screen/{review}/read", readCandidates)
	route("GET /app/screen/{review}/candidates/{who}/original", downloadOriginalResume)
}

func candidateRef(v *visit) app.CandidateRef {
	return app.CandidateRef{ReviewRef: reviewRef(v), Candidate: v.r.PathValue("who")}
}

type candidatePage struct {
	*screen.Candidate
	Review app.ReviewRecord
	Resume app.ResumeOutput
}

var candidateView = newView[candidatePage]("screen_candidate.html", screenFormats)

func showCandidate(v *visit) (err error) {
	page := candidatePage{Candidate: new(screen.Candidate)}
	if page.Review, err = call(v, app.GetReviewRecord, reviewRef(v)); err != nil {
		return err
	}
	if *page.Candidate, err = call(v, app.ExplainCandidate, candidateRef(v)); err != nil {
		return err
	}
	if page.Resume, err = call(v, app.GetResume, app.ResumeInput{Person: page.ID}); err != nil {
		return err
	}
	return candidateView.render(v, page.Name, page)
}

// downloadOriginalResume never lets the browser show the file: a stranger's HTML or PDF must not run as this site.
func downloadOriginalResume(v *visit) error {
	out, err := call(v, app.GetResume, app.ResumeInput{Person: v.r.PathValue("who"), Original: true})
	if err != nil {
		return err
	}
	return v.download(out.FileName, "application/octet-stream", bytes.NewReader(out.Data))
}

// inReview is the outcome of one of a review's steps.
type inReview[T any] struct {
	Review app.ReviewRecord
	Out    T
}

var (
	screenInterviewView = newView[inReview[app.Interview]]("screen_interview.html")
	screenCompareView   = newView[inReview[app.Comparison]]("screen_compare.html", screenFormats)
	screenReadingView   = newView[inReview[app.DeepReadOutput]]("screen_reading.html", screenFormats)
)

func interviewCandidate(v *visit) error {
	review, err := call(v, app.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	return reviewStep(v, review, review.Staged, app.DraftInterview, app.InterviewInput{CandidateRef: candidateRef(v)}, func(v *visit, out app.Interview) error {
		warnOfScreening(v, out.ModelOutcome)
		return screenInterviewView.render(v, "Questions for "+out.Name, inReview[app.Interview]{review, out})
	})
}

// compareCandidates logs the comparison when it is posted, and then shows it at an address of its own.
func compareCandidates(v *visit) error {
	review, err := call(v, app.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	return reviewStep(v, review, false, app.CompareCandidates, pickedCandidates(v), func(v *visit, out app.Comparison) error {
		if v.r.Method == http.MethodPost {
			return v.redirect(reviewPath(review.ID) + "/compare?" + url.Values{"candidate": v.r.Form["candidate"]}.Encode())
		}
		return screenCompareView.render(v, "Compare", inReview[app.Comparison]{review, out})
	})
}

func readCandidates(v *visit) error {
	review, err := call(v, app.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := app.DeepReadInput{ReviewRef: reviewRef(v), Candidates: v.r.Form["candidate"], WebSearch: v.checked("web_search")}
	return reviewStep(v, review, review.Staged || in.WebSearch, app.ReadShortlist, in, func(v *visit, out app.DeepReadOutput) error {
		warnOfScreening(v, out.ModelOutcome)
		return screenReadingView.render(v, "Deep read", inReview[app.DeepReadOutput]{review, out})
	})
}
