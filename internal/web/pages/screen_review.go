package pages

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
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
	// Here is the page's own address, and Previous the cursor of the page before.
	Here, Previous string
	Model          string
	CanSearch      bool
}

var reviewView = newView[reviewPage]("screen_review.html", screenFormats)

func showReview(v *visit) (err error) {
	settings := v.App.Settings()
	page := reviewPage{
		Decision: screen.Decision(v.field("decision")), Here: v.r.URL.RequestURI(),
		Model: settings.Model.Name, CanSearch: len(settings.Screen.SearchCommand) > 0,
	}
	if page.Review, err = call(v, recruiter.GetReviewRecord, reviewRef(v)); err != nil {
		return err
	}
	in := recruiter.GetReviewInput{ReviewRef: reviewRef(v), Decision: page.Decision}
	in.Page = app.Page{Limit: gridRows, Cursor: v.field("cursor")}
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
