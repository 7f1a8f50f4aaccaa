package pages

import (
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
)

const (
	// gridRows is the size of a page of the grid; namedMoves, how many moves a notice spells out.
	gridRows   = 50
	namedMoves = 6
)

// screenLook is how a status or a decision is drawn: a tone of the stylesheet, and a sign that needs no colour.
type screenLook struct{ Tone, Sign string }

var (
	decisionLooks = map[screen.Decision]screenLook{screen.Advance: {"good", "Advanced"}, screen.Hold: {"warn", "On hold"}, screen.Reject: {"bad", "Rejected"}}

	screenFormats = template.FuncMap{
		"base":         path.Base,
		"decisions":    func() []screen.Decision { return []screen.Decision{screen.Advance, screen.Hold, screen.Reject} },
		"decisionLook": func(d screen.Decision) screenLook { return decisionLooks[d] },
		"checkLook":    checkLook,
		"fall":         func(rise int) int { return -rise },
	}
)

func checkLook(check screen.Check) screenLook {
	switch {
	case check.Status == screen.Met && check.Need == screen.Avoid:
		return screenLook{"bad", "!"}
	case check.Need == screen.Avoid:
	case check.Status == screen.Met:
		return screenLook{"good", "✓"}
	case check.Status == screen.NotMet:
		return screenLook{"bad", "✕"}
	case check.Evidence != "":
		return screenLook{"warn", "~"}
	}
	return screenLook{"", "·"}
}

func reviewRef(v *visit) recruiter.ReviewRef {
	return recruiter.ReviewRef{ReviewID: v.r.PathValue("review"), Glance: v.r.Method != http.MethodPost}
}

func reviewPath(id string) string { return "/app/screen/" + url.PathEscape(id) }

// backToReview shows a step's failure above the grid.
func backToReview(v *visit, id string, err error) error { return stopped(v, err, reviewPath(id)) }

// reviewStep runs an operation at once, or as a task if it waits for a model or the web.
func reviewStep[I, O any](v *visit, review recruiter.ReviewRecord, slow bool, op app.Operation[I, O], in I, done func(*visit, O) error) error {
	outcome := func(v *visit, out O, err error) error {
		if err != nil {
			return backToReview(v, review.ID, err)
		}
		return done(v, out)
	}
	if slow {
		return start(v, op.Title+" · "+review.ID, op, in, outcome)
	}
	out, err := call(v, op, in)
	return outcome(v, out, err)
}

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
	page := reviewPage{Decision: screen.Decision(v.field("decision")), Here: v.r.URL.RequestURI(), Model: settings.Model.Name, CanSearch: len(settings.Screen.SearchCommand) > 0}
	if page.Review, err = call(v, recruiter.GetReviewRecord, reviewRef(v)); err != nil {
		return err
	}
	in := recruiter.GetReviewInput{ReviewRef: reviewRef(v), Decision: page.Decision, Page: app.Page{Limit: gridRows, Cursor: v.field("cursor")}}
	if page.ScreenOutput, err = call(v, recruiter.GetReview, in); err != nil {
		return err
	}
	if offset, _ := strconv.Atoi(in.Cursor); offset > 0 {
		page.Previous = strconv.Itoa(max(0, offset-gridRows))
	}
	r := page.Review
	page.Tabs = []reviewTab{
		{"Everyone", "", page.Assessed}, {"Undecided", screen.Undecided, max(0, page.Assessed-r.Advanced-r.Held-r.Rejected)},
		{"Advanced", screen.Advance, r.Advanced}, {"On hold", screen.Hold, r.Held}, {"Rejected", screen.Reject, r.Rejected},
	}
	return reviewView.render(v, "Screening: "+page.Title, page)
}

func refineReview(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.RefineInput{ReviewRef: reviewRef(v), Changes: v.field("changes"), Drop: v.field("drop")}
	return reviewStep(v, review, review.Staged || review.Semantic, recruiter.RefineReview, in, func(v *visit, out recruiter.RefineOutput) error {
		var moves []string
		for _, move := range out.Moved[:min(len(out.Moved), namedMoves)] {
			moves = append(moves, fmt.Sprintf("%s %d → %d", move.Name, move.From, move.To))
		}
		moved := "The leading rows kept their order."
		if len(moves) > 0 {
			moved = "Moved: " + strings.Join(moves, ", ") + "."
		}
		v.notices = append(v.notices, notice{Tone: "good", Text: capital(strings.Join(out.Changes, "; ")) + ".", Hint: linked(message.Text(moved))})
		return showScreened(v, recruiter.ScreenOutput{Report: out.Report, ModelOutcome: out.ModelOutcome})
	})
}

func pickedCandidates(v *visit) recruiter.CandidatesRef {
	return recruiter.CandidatesRef{ReviewRef: reviewRef(v), Candidates: v.r.Form["candidate"]}
}

func decideInReview(v *visit) error {
	in := recruiter.DecideInput{CandidatesRef: pickedCandidates(v), Decision: screen.Decision(v.field("decision")), Note: v.field("note")}
	out, err := call(v, recruiter.DecideCandidates, in)
	if err != nil {
		return backToReview(v, in.ReviewID, err)
	}
	who := plural(len(out.Decided), "candidate")
	if len(out.Decided) == 1 {
		who = out.Decided[0].Name
	}
	if look, decided := decisionLooks[out.Decided[0].Decision]; decided {
		v.say("%s: %s.", look.Sign, who)
	} else {
		v.say("Undecided again: %s.", who)
	}
	return v.back(reviewPath(out.ID))
}

func chatInReview(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	return reviewStep(v, review, true, recruiter.ChatReview, recruiter.ChatInput{ReviewRef: reviewRef(v), Message: v.field("message")}, func(v *visit, out recruiter.ChatOutput) error {
		warnOfScreening(v, out.ModelOutcome)
		return v.redirect(reviewPath(review.ID) + "#chat")
	})
}

func finishReview(v *visit) error {
	out, err := call(v, recruiter.FinishReview, recruiter.FinishInput{ReviewRef: reviewRef(v)})
	if err != nil {
		return backToReview(v, reviewRef(v).ReviewID, err)
	}
	if out.Set == "" {
		v.say("The decision log is also in %s.", out.Log)
	}
	return v.redirect(reviewPath(out.ID))
}

func exportReview(v *visit) error {
	in := recruiter.ExportReviewInput{Format: rank.Format(v.field("format"))}
	in.ReviewRef, in.Limit = reviewRef(v), app.MaxOwnerRows
	out, err := call(v, recruiter.ExportReview, in)
	if err != nil {
		return err
	}
	return v.download(out.Name, "application/octet-stream", strings.NewReader(out.Content))
}
