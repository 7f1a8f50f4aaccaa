package pages

import (
	"fmt"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/message"
	"jobsift/internal/screen"
)

// namedMoves is how many moves a notice spells out.
const namedMoves = 6

// reviewStep runs an operation at once, or as a task if it waits for a model or the web.
func reviewStep[I, O any](v *visit, review recruiter.ReviewRecord, slow bool, op app.Operation[I, O], in I, done func(*visit, O) error) error {
	outcome := func(v *visit, out O, err error) error {
		if err != nil {
			return stopped(v, err, reviewPath(review.ID))
		}
		return done(v, out)
	}
	if slow {
		return start(v, screeningTask+op.Title+" · "+review.ID, op, in, outcome)
	}
	out, err := call(v, op, in)
	return outcome(v, out, err)
}

// requirementButtons gives the sign that each button beside a requirement stands for.
var requirementButtons = map[string]string{"drop": screen.SignDrop, "knockout": screen.SignKnockOut, "must": screen.SignMust}

func refineReview(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.RefineInput{ReviewRef: reviewRef(v), Changes: v.field("changes")}
	for button, sign := range requirementButtons {
		if text := v.r.Form.Get(button); text != "" {
			in.Exact = &screen.Change{Sign: sign, What: text}
		}
	}
	return reviewStep(v, review, review.Staged || review.Semantic, recruiter.RefineReview, in, showRefinement)
}

func showRefinement(v *visit, out recruiter.RefineOutput) error {
	var moves []string
	for _, move := range out.Moved[:min(len(out.Moved), namedMoves)] {
		moves = append(moves, fmt.Sprintf("%s %d → %d", move.Name, move.From, move.To))
	}
	moved := message.New("The leading rows kept their order.")
	if len(moves) > 0 {
		moved = message.New("Moved: %s.", strings.Join(moves, ", "))
	}
	v.notices = append(v.notices, notice{Tone: "good", Text: capital(message.Join("; ", out.Changes...).String()) + ".", Hint: v.voice().linked(moved)})
	return showScreened(v, out.ScreenOutput)
}

func pickedCandidates(v *visit) recruiter.CandidatesRef {
	return recruiter.CandidatesRef{ReviewRef: reviewRef(v), Candidates: v.r.Form["candidate"]}
}

// decideInReview changes only what the form changed: a form with no note leaves the note, and one that did not show
// the stored note adds to it.
func decideInReview(v *visit) error {
	in := recruiter.DecideInput{
		CandidatesRef: pickedCandidates(v), Decision: screen.Decision(v.field("decision")),
		Note: v.field("note"), NoteSeen: new(v.sent.shown.Get("note")),
	}
	out, err := call(v, recruiter.DecideCandidates, in)
	if err != nil {
		return stopped(v, err, reviewPath(in.ReviewID))
	}
	who := plural(len(out.Decided), "candidate").String()
	if len(out.Decided) == 1 {
		who = out.Decided[0].Name
	}
	switch look, decided := decisionLooks[in.Decision]; {
	case decided:
		v.say("%s: %s.", look.Sign, who)
	case in.Decision == "":
		v.say("Saved the note on %s.", who)
	default:
		v.say("Undecided again: %s.", who)
	}
	return v.back(reviewPath(out.ID))
}

func chatInReview(v *visit) error {
	review, err := call(v, recruiter.GetReviewRecord, reviewRef(v))
	if err != nil {
		return err
	}
	in := recruiter.ChatInput{ReviewRef: reviewRef(v), Message: v.field("message")}
	return reviewStep(v, review, true, recruiter.ChatReview, in, func(v *visit, out recruiter.ChatOutput) error {
		warnOfScreening(v, out.ModelOutcome)
		return v.redirect(reviewPath(review.ID) + "#chat")
	})
}

func finishReview(v *visit) error {
	out, err := call(v, recruiter.FinishReview, recruiter.FinishInput{ReviewRef: reviewRef(v)})
	if err != nil {
		return stopped(v, err, reviewPath(reviewRef(v).ReviewID))
	}
	if out.Log != "" {
		v.say("The decision log is also in %s.", out.Log)
	}
	return v.redirect(reviewPath(out.ID))
}
