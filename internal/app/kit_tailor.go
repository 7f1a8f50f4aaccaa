package app

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/llm"
	"jobsift/internal/message"
)

// TailorInput asks for a person's resume for one job.
type TailorInput struct {
	KitInput
	Pages int `json:"pages,omitempty" jsonschema:"1 or 2; chosen for you unless given"`
}

// TailoredResume is that resume, and what was done to it.
type TailoredResume struct {
	KitDocument
	Verdict job.Verdict  `json:"verdict"`
	Pages   int          `json:"pages"`
	Lines   []kit.Line   `json:"lines"`
	Changes []kit.Change `json:"changes"`
	Words   []kit.Word   `json:"words" jsonschema:"The posting's names for what the resume shows under other names"`
	Gaps    []kit.Gap    `json:"gaps"`
	// Career is the tailored resume, for a page that shows it.
	Career job.Career `json:"-"`
}

// TailorResume reorders and cuts a resume for a job, and adds nothing to it.
var TailorResume = Define(Spec{
	Name: "tailor_resume", Title: "Tailor the resume to a job", Toolsets: []Toolset{ToolsetTrack}, Writes: true,
	Choices: kitChoices(ResumeFormats),
	Description: "Orders the stored resume for one job: what proves its requirements first, weak bullets cut to fit. Gives the lines " +
		"with ids, the changes and the gaps. With save it writes the file (pdf unless given; json is JSON Resume). " +
		"wording replaces bullets, each citing one line: it may use only that line's words and plain ones, or it is refused.",
}, (*App).tailorResume)

func (a *App) tailorResume(ctx context.Context, in TailorInput) (out TailoredResume, err error) {
	if in.Pages < 0 || in.Pages > 2 {
		return out, job.Errorf(job.InvalidArgument, "a resume cannot be fitted to %d pages", in.Pages).WithHint("Ask for 1 or 2.")
	}
	if slices.ContainsFunc(in.Wording, func(w kit.Wording) bool { return len(w.Lines) != 1 }) {
		return out, job.Errorf(job.InvalidArgument, "each wording of a resume must cite exactly one line").
			WithHint("Cite the bullet that it replaces.")
	}
	p, err := a.pair(ctx, &in.KitInput, ResumeFormats)
	if err != nil {
		return out, err
	}
	out.KitDocument = a.newKitDocument("resume", p.Job, cmp.Or(in.Format, FormatPDF))
	if in.UseModel {
		in.Wording, err = a.reword(ctx, in.KitInput, &out.KitDocument, func(client *llm.Client, meter *llm.Meter) (kit.Rewording, error) {
			return p.RewordBullets(ctx, client, meter)
		})
		if err != nil {
			return out, err
		}
	}
	tailored, err := p.Tailor(kit.ResumeOptions{Design: in.Design, Paper: in.Paper, Pages: in.Pages, Reworded: p.ByLine(in.Wording)})
	if err != nil {
		return out, err
	}
	out.report(ctx, p, tailored)
	if out.Format == FormatJSON {
		out.Blocks = tailored.Document.Blocks
		out.Content, err = kit.JSONResume(tailored.Career)
	} else {
		err = out.render(tailored.Document)
	}
	if err != nil {
		return out, err
	}
	err = a.deliver(ctx, in.KitInput, &out.KitDocument)
	return out, err
}

func (out *TailoredResume) report(ctx context.Context, p *kit.Pairing, tailored *kit.Resume) {
	out.Verdict = p.Fit.Verdict
	out.Pages = tailored.Pages
	out.Career = tailored.Career
	out.Lines = p.Lines
	out.Changes = tailored.Changes
	out.Words = p.Words()
	out.Gaps = p.Gaps()
	out.Warnings = append(out.Warnings, tailored.Warnings...)
	if len(p.Fit.Requirements) == 0 {
		out.Warnings = append(out.Warnings, message.New("The posting states no requirement that jobsift could read, so little could be ordered."))
	}
	if CallerOf(ctx).Owner {
		return
	}
	// Anyone else reads only of paid work and projects.
	out.Lines = p.WorkLines()
	out.Changes = slices.DeleteFunc(out.Changes, func(c kit.Change) bool {
		return c.Line != "" && !slices.ContainsFunc(out.Lines, func(l kit.Line) bool { return l.ID == c.Line })
	})
}
