package cli

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/kit"
	"jobsift/internal/match"
	"jobsift/internal/sanitize"
)

// quotedBytes is how much of a bullet names it in a report.
const quotedBytes = 90

func renderTailoring(v *view, out app.TailoredResume) {
	pages := count(out.Pages) + " pages"
	if out.Pages == 1 {
		pages = "1 page"
	}
	v.linef("%s", v.paint(faint, dotted(pages, "fit: "+string(out.Verdict), "read it before you send it")))
	if len(out.Changes) == 0 {
		v.linef("Nothing moved: your resume is in the best order for this job already.")
	}
	renderResumeChanges(v, "Moved up", kit.Moved, out.Changes)
	renderResumeChanges(v, "Cut to fit", kit.Cut, out.Changes)
	renderResumeChanges(v, "Reworded: check that each still says what you did", kit.Reworded, out.Changes)
	if len(out.Words) > 0 {
		v.heading("The posting's words for what you already show")
	}
	for _, word := range out.Words {
		v.wrap("  ", sanitize.Printable("“"+word.Posting+"”, where you wrote “"+word.Yours+"”"))
	}
	if len(out.Gaps) > 0 {
		v.heading("Gaps: nothing was added for these")
	}
	statuses := map[match.Status]string{match.Partly: "partly shown", match.NotShown: "not shown", match.NotMet: "not met"}
	for _, gap := range out.Gaps {
		note := statuses[gap.Status]
		if !gap.Must {
			note += ", only a wish"
		}
		v.wrap("  "+v.paint(yellow, "- "), sanitize.Printable(gap.Text)+v.paint(faint, " ("+note+")"))
	}
}

func renderResumeChanges(v *view, title string, kind kit.ChangeKind, changes []kit.Change) {
	under := ""
	for _, change := range changes {
		if change.Kind != kind {
			continue
		}
		if title != "" {
			v.heading(title)
			title = ""
		}
		if change.Under != under {
			under = change.Under
			v.wrap("  ", sanitize.Printable(under))
		}
		text := sanitize.Printable(change.Text)
		switch kind {
		case kit.Moved:
			v.wrap("    "+v.paint(green, "↑ "), kit.Opening(text, quotedBytes))
			v.wrap("      ", v.paint(faint, sanitize.Printable(change.Why.String())))
		case kit.Cut:
			v.wrap("    "+v.paint(yellow, "- "), text)
		case kit.Reworded:
			v.wrap("    "+v.paint(faint, "was "), sanitize.Printable(change.Before))
			v.wrap("    "+v.paint(green, "now "), text)
		}
	}
}

func renderLetter(v *view, out app.LetterDraft) {
	v.linef("It is a draft: fill in each part in [square brackets] before you send it.")
	if len(out.Reworded) > 0 {
		v.heading("Reworded: check that each still says what you did")
	}
	for _, sentence := range out.Reworded {
		for _, proof := range out.Proofs {
			if slices.ContainsFunc(sentence.Lines, func(id string) bool { return strings.EqualFold(id, proof.ID) }) {
				v.wrap("  "+v.paint(faint, "was "), sanitize.Printable(proof.Text))
			}
		}
		v.wrap("  "+v.paint(green, "now "), sanitize.Printable(sentence.Text))
	}
}
