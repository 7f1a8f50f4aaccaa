package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/normalize/place"
	"jobsift/internal/savefile"
	"jobsift/internal/typeset"
	"jobsift/internal/words"
)

// DocumentFormat is a kind of file that a resume or a letter is written as. Its value is the file's ending.
type DocumentFormat string

// The formats. FormatJSON is JSON Resume, and so only for a resume.
const (
	FormatPDF      DocumentFormat = "pdf"
	FormatDOCX     DocumentFormat = "docx"
	FormatMarkdown DocumentFormat = "md"
	FormatJSON     DocumentFormat = "json"
)

// The formats of each document.
var (
	ResumeFormats = []DocumentFormat{FormatPDF, FormatDOCX, FormatMarkdown, FormatJSON}
	LetterFormats = []DocumentFormat{FormatPDF, FormatDOCX, FormatMarkdown}
)

// KitInput is what every document of an application is asked for with.
type KitInput struct {
	JobID       string `json:"job_id"`
	ProfileName string `json:"profile_name,omitempty"`
	// Profile stands in for a stored one.
	Profile *job.Profile   `json:"-"`
	Format  DocumentFormat `json:"format,omitempty"`
	Design  typeset.Design `json:"design,omitempty"`
	Paper   typeset.Paper  `json:"paper,omitempty" jsonschema:"By the job's country unless given"`
	Wording []kit.Wording  `json:"wording,omitempty" jsonschema:"Your own sentences"`
	Save    bool           `json:"save,omitempty" jsonschema:"Write the file, and keep a copy with the application"`

	// Keep only keeps the copy, for a caller that delivers Content itself.
	Keep bool `json:"-"`
	// UseModel has the owner's model do the wording, within MaxTokens.
	UseModel  bool `json:"-"`
	MaxTokens int  `json:"-"`
}

// KitDocument is a document that was made.
type KitDocument struct {
	JobID   string         `json:"job_id"`
	Title   string         `json:"title"`
	Company string         `json:"company"`
	Format  DocumentFormat `json:"format"`
	// Name suits a file. It holds the job's title and employer, and not the person's name.
	Name string `json:"name"`
	// Content names the person, so it is in no reply.
	Content []byte `json:"-"`
	// Blocks are what Content sets, for a page that shows it.
	Blocks []typeset.Block `json:"-"`
	// Text is Content, where the owner asks for it in JSON.
	Text string `json:"text,omitempty"`
	File string `json:"file,omitempty" jsonschema:"Where it was saved, on the person's machine"`
	// KeptAs is the copy's entry in the application.
	KeptAs   int               `json:"kept_as,omitempty"`
	Stages   []job.Stage       `json:"stages,omitempty"`
	Warnings []message.Message `json:"warnings,omitempty"`
}

// pair checks the input, and holds its profile against its job.
func (a *App) pair(ctx context.Context, in *KitInput, formats []DocumentFormat) (p *kit.Pairing, err error) {
	if in.Format, err = OneOf("format", in.Format, formats); err != nil {
		return nil, err
	}
	if in.Design, err = OneOf("design", in.Design, typeset.Designs); err != nil {
		return nil, err
	}
	if in.Paper, err = OneOf("paper", in.Paper, typeset.Papers); err != nil {
		return nil, err
	}
	const mostWordings = 60
	if len(in.Wording) > mostWordings {
		return nil, job.Errorf(job.TooLarge, "wording holds %d sentences; the most is %d", len(in.Wording), mostWordings).WithHint("Send fewer.")
	}
	named, err := a.profile(ctx, ProfileRef{Profile: in.Profile, ProfileName: in.ProfileName})
	if err != nil {
		return nil, err
	}
	j, err := a.Store.Job(ctx, in.JobID)
	if err != nil {
		return nil, err
	}
	requirements, err := a.Store.Requirements(ctx, j.N)
	if err != nil {
		return nil, err
	}
	if p, err = kit.Pair(j, requirements, named.Profile, a.Now()); err != nil {
		return nil, err
	}
	in.Paper = cmp.Or(in.Paper, paperFor(j, named.Profile))
	return p, p.CheckAll(in.Wording)
}

// paperFor goes by the person's country if the job is open there or names none, and else by the job's.
func paperFor(j *job.Job, person job.Profile) typeset.Paper {
	home := ""
	if places := place.Parse(cmp.Or(person.Career.Identity.Place, cmp.Or(person.Locations...))); len(places) > 0 {
		home = places[0].Country
	}
	if len(j.Facts.Places) == 0 || slices.ContainsFunc(j.Facts.Places, func(p job.Place) bool { return p.Country == home }) {
		return typeset.PaperOf(home)
	}
	return typeset.PaperOf(cmp.Or(j.Facts.Places[0].Country, home))
}

func (a *App) newKitDocument(kind string, j *job.Job, format DocumentFormat) KitDocument {
	const mostWords = 8
	parts := words.Split(j.Company + " " + j.Title)
	name := strings.Join(append([]string{kind}, parts[:min(len(parts), mostWords)]...), "-")
	d := KitDocument{JobID: j.ID, Title: j.Title, Company: j.Company, Format: format}
	d.Name = strings.TrimSuffix(words.Clip(name, 80), "…") + "." + string(format)
	if j.Status(a.Now()) == job.Closed {
		d.Warnings = append(d.Warnings, message.New("This job has closed."))
	}
	return d
}

func (d *KitDocument) render(document typeset.Document) (err error) {
	d.Blocks = document.Blocks
	switch d.Format {
	case FormatPDF:
		d.Content, err = typeset.PDF(document)
	case FormatDOCX:
		d.Content, err = typeset.DOCX(document)
	default:
		d.Content = typeset.Markdown(document)
	}
	return err
}

// reword runs one stage of the model, and records it. A model that fails costs a warning: the person's own words stand.
func (a *App) reword(ctx context.Context, in KitInput, d *KitDocument, ask func(*llm.Client, *llm.Meter) (kit.Rewording, error)) ([]kit.Wording, error) {
	client, err := a.ModelClient(in.MaxTokens)
	if err == nil {
		err = cmp.Or(client.Ready(), TakeModelTurn(ctx))
	}
	if err != nil {
		return nil, err
	}
	run := a.StartRun(ctx, "reword")
	meter := llm.NewMeter("reword")
	written, err := ask(client, meter)
	d.Stages = []job.Stage{meter.Stage(1, 1)}
	run.Stages = d.Stages
	run.Finish(err)
	d.Warnings = append(d.Warnings, written.Refused...)
	if err != nil && ctx.Err() == nil {
		d.Warnings = append(d.Warnings, message.New("Nothing was reworded: %s", job.AsError(err).WithItsHint()))
	}
	return written.Accepted, ctx.Err()
}

// deliver saves and keeps a document, as far as that was asked for.
func (a *App) deliver(ctx context.Context, in KitInput, d *KitDocument) (err error) {
	if in.Save {
		if d.File, err = a.saveDocument(d); err != nil {
			return err
		}
	}
	if in.Save || in.Keep {
		d.KeptAs, err = a.keepDocument(ctx, d)
	}
	return err
}

// saveDocument writes to a folder beside the store. It replaces nothing: the person may have edited an earlier file.
func (a *App) saveDocument(d *KitDocument) (string, error) {
	folder, err := filepath.Abs(filepath.Join(filepath.Dir(a.Store.Path()), "applications"))
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return "", err
	}
	ending := filepath.Ext(d.Name)
	path := filepath.Join(folder, d.Name)
	for n := 2; ; n++ {
		err := savefile.Write(path, d.Content, savefile.Options{})
		if !errors.Is(err, savefile.ErrExists) {
			return path, err
		}
		if earlier, _ := os.ReadFile(path); bytes.Equal(earlier, d.Content) {
			return path, nil
		}
		path = filepath.Join(folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(d.Name, ending), n, ending))
	}
}

// keepDocument adds a copy to the job's application, which it starts if need be, unless the same copy is there already.
func (a *App) keepDocument(ctx context.Context, d *KitDocument) (entry int, err error) {
	if application, err := storedApplication(ctx, &a.Store.Reader, d.JobID); err == nil {
		for _, kept := range application.Documents {
			if kept.Bytes != len(d.Content) {
				continue
			}
			if content, _ := a.Store.AttachmentContent(ctx, application.ID, kept.Entry); bytes.Equal(content, d.Content) {
				return kept.Entry, nil
			}
		}
	}
	tracked, err := a.trackJob(ctx, TrackInput{JobID: d.JobID, Document: &DocumentInput{Name: d.Name, Content: d.Content}})
	for _, kept := range tracked.Application.Documents {
		if kept.Name == d.Name {
			entry = max(entry, kept.Entry)
		}
	}
	return entry, err
}

func kitChoices(formats []DocumentFormat) Choices {
	choices := ChoicesOf(formats)
	maps.Copy(choices, ChoicesOf(typeset.Designs))
	maps.Copy(choices, ChoicesOf(typeset.Papers))
	maps.Copy(choices, ChoicesOf(kit.LetterKinds))
	return choices
}
