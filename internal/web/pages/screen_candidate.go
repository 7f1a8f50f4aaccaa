package pages

import (
	"bytes"
	"net/http"
	"net/url"

	"jobsift/internal/app/recruiter"
)

func candidateRef(v *visit) recruiter.CandidateRef {
	return recruiter.CandidateRef{ReviewRef: reviewRef(v), Candidate: v.r.PathValue("who")}
}

type candidatePage struct {
	recruiter.Explanation
	Review recruiter.ReviewRecord
	Resume recruiter.ResumeOutput
}

var candidateView = newView[candidatePage]("screen_candidate.html", screenFormats)

func showCandidate(v *visit) (err error) {
	var page candidatePage
	if page.Review, err = call(v, recruiter.GetReviewRecord, reviewRef(v)); err != nil {
		return err
	}
	if page.Explanation, err = call(v, recruiter.ExplainCandidate, candidateRef(v)); err != nil {
		return err
	}
	if page.Resume, err = call(v, recruiter.GetResume, recruiter.ResumeInput{Person: page.ID}); err != nil {
		return err
	}
	return candidateView.render(v, page.Name, page)
}

// downloadOriginalResume never lets the browser show the file: a stranger's HTML or PDF must not run as this site.
func downloadOriginalResume(v *visit) error {
	out, err := call(v, recruiter.GetResume, recruiter.ResumeInput{Person: v.r.PathValue("who"), Original: true})
	if err != nil {
		return err
	}
	return v.download(out.FileName, "application/octet-stream", bytes.NewReader(out.Data))
}

// inReview is the outcome of one of a review's steps.
type inReview[T any] struct {
	Review recruiter.ReviewRecord
	Out    T
}

var (
	screenInterviewView = newView[inReview[recruiter.Interview]]("screen_interview.html")
	screenCompareView   = newView[inReview[recruiter.Comparison]]("screen_compare.html", screenFormats)
	screenReadingView   = newView[inReview[recruiter.DeepReadOutput]]("screen_reading.html", screenFormats)
)

func interviewCandidate(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.InterviewInput{CandidateRef: candidateRef(v)}
	return reviewStep(v, review, review.Staged, recruiter.DraftInterview, in, func(v *visit, out recruiter.Interview) error {
		warnOfScreening(v, out.ModelOutcome)
		return screenInterviewView.render(v, "Questions for "+out.Name, inReview[recruiter.Interview]{review, out})
	})
}

// compareCandidates logs the comparison when it is posted, and then shows it at an address of its own.
func compareCandidates(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	return reviewStep(v, review, false, recruiter.CompareCandidates, pickedCandidates(v), func(v *visit, out recruiter.Comparison) error {
		if v.r.Method == http.MethodPost {
			return v.redirect(reviewPath(review.ID) + "/compare?" + url.Values{"candidate": v.r.Form["candidate"]}.Encode())
		}
		return screenCompareView.render(v, "Compare", inReview[recruiter.Comparison]{review, out})
	})
}

func readCandidates(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.DeepReadInput{ReviewRef: reviewRef(v), Candidates: v.r.Form["candidate"], WebSearch: v.checked("web_search")}
	return reviewStep(v, review, review.Staged || in.WebSearch, recruiter.ReadShortlist, in, func(v *visit, out recruiter.DeepReadOutput) error {
		warnOfScreening(v, out.ModelOutcome)
		return screenReadingView.render(v, "Deep read", inReview[recruiter.DeepReadOutput]{review, out})
	})
}
