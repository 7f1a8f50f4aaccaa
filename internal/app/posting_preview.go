package app

import (
	"cmp"
	"context"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
)

// PreviewPostingInput is what a browser took from a page. All of it is untrusted.
type PreviewPostingInput struct {
	// Data is the page's JSON-LD, a script's content each. Text is read if none of it is a JobPosting.
	Data []string `json:"data,omitempty"`
	Text string   `json:"text,omitempty"`
	URL  string   `json:"url,omitempty"`
}

// PreviewPosting reads a posting from a page, and stores nothing. Its result is for a person to correct and pass to AddPosting.
var PreviewPosting = Define(Spec{
	Name: "preview_posting", Title: "Read a posting from a page",
	Description: "Reads a page's JobPosting data, or else its text, into the title, company, place and text of a posting.",
}, (*App).previewPosting)

func (a *App) previewPosting(ctx context.Context, in PreviewPostingInput) (AddInput, error) {
	out := AddInput{Text: strings.TrimSpace(sanitize.Printable(in.Text)), URL: sanitize.Link(in.URL)}
	record, found := firstJobPosting(ctx, in.Data)
	if found {
		description, _ := sanitize.Text("description", record.Description)
		out.Text = strings.TrimSpace(statedTerms(record) + "\n" + cmp.Or(description, out.Text))
	} else if read, err := pastedRecord(ctx, out); err == nil {
		// Where no title is found, the person types one.
		record = read
	}
	out.Title, _ = sanitize.Line("title", record.Title, MaxPasted)
	out.Company, _ = sanitize.Line("company", record.Company, MaxPasted)
	out.Location, _ = sanitize.Line("location", strings.Join(record.Locations, "; "), MaxPasted)
	if out.Text == "" && out.Title == "" {
		return out, job.Errorf(job.InvalidArgument, "no posting was found on that page").
			WithHint("Select the posting's text on the page, and press the bookmark again.")
	}
	return out, checkPastedSize(out.Text)
}

func firstJobPosting(ctx context.Context, scripts []string) (first job.Record, found bool) {
	var page strings.Builder
	page.WriteString("<!doctype html><html>")
	for _, script := range scripts {
		page.WriteString(`<script type="application/ld+json">` + script + "</script>")
	}
	keep := func(record job.Record) error {
		if !found {
			first = record
			found = true
		}
		return nil
	}
	// A page without a JobPosting is an error to the reader, and here only means that its text is used.
	_, _ = source.Read(ctx, strings.NewReader(page.String()), source.Options{Name: "page.html"},
		source.Sink{Record: keep, Skip: func(int, string) {}})
	return first, found
}

// statedTerms writes what a page states apart from its description as the labelled lines that a pasted posting may have.
func statedTerms(record job.Record) string {
	pay := record.PayText
	if record.Pay != nil {
		pay = record.Pay.String()
	}
	workplace := record.Workplace
	if record.Remote != nil && *record.Remote {
		workplace = cmp.Or(workplace, string(job.Remote))
	}
	var lines strings.Builder
	for _, term := range [][2]string{
		{"Salary", pay}, {"Employment type", record.EmploymentType}, {"Workplace", workplace},
		{"Date posted", job.LocalDay(job.Stamp(record.PostedAt))}, {"Closing date", job.LocalDay(job.Stamp(record.ClosesAt))},
	} {
		if value, _ := sanitize.Line("description", term[1], MaxPasted); value != "" {
			lines.WriteString(term[0] + ": " + value + "\n")
		}
	}
	return lines.String()
}
