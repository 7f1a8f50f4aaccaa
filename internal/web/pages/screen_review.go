package pages

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
)

// gridRows is the size of a page of the grid.
const gridRows = 50

func reviewRef(v *visit) recruiter.ReviewRef {
	return recruiter.ReviewRef{ReviewID: v.r.PathValue("review"), Unlogged: v.r.Method != http.MethodPost}
}

func reviewPath(id string) string { return "/app/screen/" + url.PathEscape(id) }

type reviewTab struct {
	Name     string
	Decision screen.Decision
	Count    int
}

type reviewPage struct {
	recruiter.ScreenOutput
	Review   recruiter.ReviewRecord
	Tabs     []reviewTab
	Decision screen.Decision
	Typed    typedInReview
	// Here is the page's own address, and Previous the cursor of the page before.
	Here, Previous string
	Model          string
	CanSearch      bool
}

// typedInReview is what a form of the review's page held. When a step is refused, the page shows it again.
type typedInReview struct {
	Changes, Message, Note string
	Picked                 []string
	// Query says which tab and page of the grid the form was on.
	Query url.Values
}

func readTypedInReview(v *visit) typedInReview {
	typed := typedInReview{Changes: v.field("changes"), Message: v.field("message"), Note: v.field("note"), Picked: v.r.Form["candidate"]}
	if back, err := url.Parse(v.field("back")); err == nil {
		typed.Query = back.Query()
	}
	return typed
}

// Has reports whether a candidate was picked.
func (t typedInReview) Has(id string) bool { return slices.Contains(t.Picked, id) }

// refuse shows why a step failed, above the review as it was filled in.
func (t typedInReview) refuse(v *visit, reviewID string, err error) error {
	if job.HasCode(err, job.Canceled) {
		v.warn("Stopped. What was stored or paid for is kept.")
	} else {
		v.refuse(err)
	}
	return t.render(v, reviewID)
}

var reviewView = newView[reviewPage]("screen_review.html", screenFormats)

func showReview(v *visit) error {
	return typedInReview{Query: v.r.URL.Query()}.render(v, v.r.PathValue("review"))
}

func (t typedInReview) render(v *visit, reviewID string) (err error) {
	settings := v.App.Settings()
	page := reviewPage{
		Decision: screen.Decision(t.Query.Get("decision")), Typed: t,
		Model: settings.Model.Name, CanSearch: len(settings.Screen.SearchCommand) > 0,
	}
	ref := recruiter.ReviewRef{ReviewID: reviewID}
	if page.Review, err = call(v, recruiter.GetReviewRecord, ref); err != nil {
		return err
	}
	page.Here = strings.TrimSuffix(reviewPath(page.Review.ID)+"?"+t.Query.Encode(), "?")
	in := recruiter.GetReviewInput{ReviewRef: ref, Decision: page.Decision, Page: app.Page{Limit: gridRows, Cursor: t.Query.Get("cursor")}}
	if page.ScreenOutput, err = call(v, recruiter.GetReview, in); err != nil {
		return err
	}
	if offset, _ := strconv.Atoi(in.Cursor); offset > 0 {
		page.Previous = strconv.Itoa(max(0, offset-gridRows))
	}
	page.Tabs = []reviewTab{
		{"Everyone", "", page.Assessed},
		{"Undecided", screen.Undecided, page.Decided[screen.Undecided]},
		{"Advanced", screen.Advance, page.Decided[screen.Advance]},
		{"On hold", screen.Hold, page.Decided[screen.Hold]},
		{"Rejected", screen.Reject, page.Decided[screen.Reject]},
	}
	return reviewView.render(v, "Screening: "+page.Title, page)
}

func exportReview(v *visit) error {
	in := recruiter.ExportReviewInput{Format: rank.Format(v.field("format"))}
	in.ReviewRef = reviewRef(v)
	in.Limit = app.MaxOwnerRows
	out, err := call(v, recruiter.ExportReview, in)
	if err != nil {
		return err
	}
	return v.download(out.Name, "application/octet-stream", strings.NewReader(out.Content))
}
