package app

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
	"jobsift/internal/words"
)

// MaxPasted is the most bytes of a pasted posting.
const MaxPasted = 2 * sanitize.MaxText

// AddInput is one posting as plain text, and what the text may not say.
type AddInput struct {
	Text     string `json:"text" jsonschema:"The whole posting, starting with its title"`
	Title    string `json:"title,omitempty"`
	Company  string `json:"company,omitempty"`
	Location string `json:"location,omitempty"`
	URL      string `json:"url,omitempty" jsonschema:"The posting's link; it is stored, never fetched"`
	ProfileRef
}

// AddOutput is the job that a pasted posting became, and its verdict if there is a profile.
type AddOutput struct {
	job.Summary
	Outcome   string            `json:"outcome" jsonschema:"new, merged (into a job already known), changed or unchanged"`
	Score     *float64          `json:"score,omitempty" jsonschema:"Absent when there is no profile"`
	Factors   []job.Factor      `json:"factors"`
	Verdict   job.Verdict       `json:"verdict,omitempty"`
	Reasons   []message.Message `json:"reasons"`
	Tradeoffs []message.Message `json:"tradeoffs"`
	DroppedBy *match.Drop       `json:"dropped_by,omitempty"`
	Hint      message.Message   `json:"hint,omitzero"`
}

// AddPosting stores one pasted posting and scores it.
var AddPosting = Define(Spec{
	Name: "add_posting", Title: "Add a pasted posting", Toolsets: []Toolset{ToolsetSetup}, Writes: true,
	Description: "Stores one posting given as plain text, as from a site that cannot be synced, and answers with its score, reasons and tradeoffs " +
		"for the profile. Pass title, company and location when you know them; otherwise they are read from the first lines.",
}, (*App).addPosting)

func (a *App) addPosting(ctx context.Context, in AddInput) (out AddOutput, err error) {
	record, err := pastedRecord(ctx, in)
	if err != nil {
		return out, err
	}
	// A profile that was asked for must exist before anything is stored; without one the posting is only not scored.
	_, unscored := a.profile(ctx, in.ProfileRef)
	if unscored != nil && (in.Profile != nil || in.ProfileName != "") {
		return out, unscored
	}
	if _, err := ingest.CatchUp(ctx, a.Store, a.Now(), CallerOf(ctx).Report); err != nil {
		return out, err
	}
	counts, ids, err := ingest.Store(ctx, a.Store, a.Now(), true, []job.Record{record})
	if err != nil {
		return out, err
	}
	if err := a.linkApplications(ctx); err != nil {
		return out, err
	}
	switch {
	case counts.Merged > 0:
		out.Outcome = "merged"
	case counts.New > 0:
		out.Outcome = "new"
	case counts.Changed+counts.Reopened > 0:
		out.Outcome = "changed"
	default:
		out.Outcome = "unchanged"
	}
	if unscored != nil {
		j, err := a.Store.Job(ctx, ids[0])
		if err != nil {
			return out, err
		}
		out.Summary = j.Summary(a.Now())
		out.Hint = message.New("It was not scored: %s", job.AsError(unscored).WithItsHint())
		return out, nil
	}
	explained, err := a.explain(ctx, ExplainInput{JobID: ids[0], ProfileRef: in.ProfileRef})
	out.Summary = explained.Summary
	out.Score = &explained.Score
	out.Factors = explained.Factors
	out.Verdict = explained.Verdict
	out.Reasons = explained.Reasons
	out.Tradeoffs = explained.Tradeoffs
	out.DroppedBy = explained.DroppedBy
	return out, err
}

func pastedRecord(ctx context.Context, in AddInput) (job.Record, error) {
	text := strings.TrimSpace(in.Text)
	if err := checkPastedSize(text); err != nil {
		return job.Record{}, err
	}
	switch {
	case text == "" && in.Title == "":
		return job.Record{}, job.Errorf(job.InvalidArgument, "the text is empty").WithHint("Paste the posting, starting with its title.")
	case strings.HasPrefix(text, "http") && !strings.ContainsAny(text, " \n"):
		return job.Record{}, job.Errorf(job.InvalidArgument, "that is a link, and links are not fetched here").
			WithHint("Paste the posting's text, or follow its board with %s.", message.Do("add_source"))
	}
	given := job.Record{Source: source.PastedSource, Title: strings.TrimSpace(in.Title), Company: in.Company, URL: in.URL}
	if in.Location != "" {
		given.Locations = []string{in.Location}
	}
	record := source.Pasted(text, given, source.Lines{IsPlace: namesPlace, IsTitle: occupation.IsTitle})
	if record.Title == "" {
		return record, job.Errorf(job.InvalidArgument, "the text does not start with a job title").WithHint("Put the title on the first line, or give it as %s.", message.Argument("title", ""))
	}
	return record, nil
}

func checkPastedSize(text string) error {
	if len(text) > MaxPasted {
		return job.Errorf(job.TooLarge, "the text is longer than %d KB", MaxPasted/1000).
			WithHint("Give one posting. Read a file of many with %s.", message.Do("import"))
	}
	return nil
}

// namesPlace tells "Berlin, Germany (Hybrid)" and "Remote" from "Boston Dynamics": a place's name must not stand beside other words.
func namesPlace(text string) bool {
	opening, _, _ := strings.Cut(strings.NewReplacer("(", ",", " - ", ",", "/", ",").Replace(text), ",")
	name := words.Split(opening)
	if slices.Contains(name, string(job.Remote)) {
		return true
	}
	places := place.Parse(opening)
	if len(places) == 0 || len(name) == 1 {
		return len(places) > 0
	}
	// If a word can go and the place stays, that word is no part of it, unless a region or country follows.
	shorter := slices.Concat(place.Parse(strings.Join(name[1:], " ")), place.Parse(strings.Join(name[:len(name)-1], " ")))
	return !slices.Contains(shorter, places[0]) || len(place.Parse(text[min(len(opening), len(text)):])) > 0
}
