package app

import (
	"cmp"
	"context"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/language"
	"jobsift/internal/llm"
	"jobsift/internal/typeset"
)

// LetterInput asks for the draft of a letter about one job.
type LetterInput struct {
	KitInput
	Kind     kit.LetterKind `json:"kind,omitempty"`
	Language language.Code  `json:"language,omitempty" jsonschema:"Such as de; the posting's unless given"`
}

// LetterDraft is that draft.
type LetterDraft struct {
	KitDocument
	Kind     kit.LetterKind `json:"kind"`
	Language language.Code  `json:"language"`
	Body     string         `json:"body" jsonschema:"Markdown, without the person's name and address. The person fills in each [blank]"`
	// Proofs are the lines of the resume that the draft rests on, and Reworded the sentences that stand for them.
	Proofs   []kit.Line    `json:"proofs"`
	Reworded []kit.Wording `json:"reworded,omitempty"`
}

// WriteLetter drafts a cover letter, or a note to follow up, to thank or to ask for a referral.
var WriteLetter = Define(Spec{
	Name: "write_letter", Title: "Draft a letter", Toolsets: []Toolset{ToolsetTrack}, Writes: true, Choices: kitChoices(LetterFormats),
	Description: "Drafts a cover letter (or another kind) from the resume's strongest proofs, with [blanks] that only the person can fill. " +
		"With save it writes the file (docx unless given). wording replaces the quoted proofs with your sentences, each citing " +
		"1 to 3 lines: it may use only their words and plain ones, or it is refused. It sends nothing.",
}, (*App).writeLetter)

func (a *App) writeLetter(ctx context.Context, in LetterInput) (out LetterDraft, err error) {
	options := kit.LetterOptions{}
	if options.Kind, err = OneOf("kind", cmp.Or(in.Kind, kit.Cover), kit.LetterKinds); err != nil {
		return out, err
	}
	if options.Language, err = OneOf("language", in.Language, language.Codes()); err != nil {
		return out, err
	}
	p, err := a.pair(ctx, &in.KitInput, LetterFormats)
	if err != nil {
		return out, err
	}
	if options.Language == language.Any {
		description, _, err := a.Store.Text(ctx, p.Job.N)
		if err != nil {
			return out, err
		}
		options.Language = language.Detect(description)
	}
	options.Design = in.Design
	options.Paper = in.Paper
	options.AppliedOn = a.appliedOn(ctx, p.Job.ID)
	options.Sentences = in.Wording
	name := strings.ReplaceAll(strings.Replace(string(options.Kind), string(kit.Cover), "letter", 1), "_", "-")
	out.KitDocument = a.newKitDocument(name, p.Job, cmp.Or(in.Format, FormatDOCX))
	if in.UseModel {
		proofs := p.Letter(options).Proofs
		options.Sentences, err = a.reword(ctx, in.KitInput, &out.KitDocument, func(client *llm.Client, meter *llm.Meter) (kit.Rewording, error) {
			return p.RewordProofs(ctx, client, meter, proofs)
		})
		if err != nil {
			return out, err
		}
	}
	letter := p.Letter(options)
	out.Kind = options.Kind
	out.Language = letter.Language
	out.Body = string(typeset.Markdown(typeset.Document{Draft: true, Blocks: letter.Body}))
	out.Proofs = letter.Proofs
	out.Reworded = options.Sentences
	out.Warnings = append(out.Warnings, letter.Warnings...)
	if err := out.render(letter.Document); err != nil {
		return out, err
	}
	err = a.deliver(ctx, in.KitInput, &out.KitDocument)
	return out, err
}

// appliedOn is the day on which the person applied to a job; zero if that is not recorded.
func (a *App) appliedOn(ctx context.Context, jobID string) (day time.Time) {
	application, err := storedApplication(ctx, &a.Store.Reader, jobID)
	if err != nil {
		return day
	}
	for _, change := range application.History {
		if change.Stage == job.StageApplied {
			day, _ = time.Parse(time.DateOnly, change.On)
		}
	}
	return day
}
