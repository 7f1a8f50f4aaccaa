package pages

import (
	"bytes"
	"cmp"
	"net/url"
	"regexp"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/language"
	"jobsift/internal/typeset"
)

// jobTabs is the top of a job's page and of the pages of its application kit.
type jobTabs struct{ JobID, Tab string }

// kitPage is what the pages of the resume and the letter share.
type kitPage struct {
	app.KitDocument
	Tabs jobTabs
	// Options are those that the preview was made with. The download takes the same.
	Options url.Values
	Formats []app.DocumentFormat
	Designs []choice
	// Model names the one that can reword the document, and Reworded says that it has.
	Model    string
	Reworded bool
	// Tracked is the stage of the application, if there is one.
	Tracked job.ApplicationStage
}

// Path is the page's own.
func (p kitPage) Path() string { return "/app/jobs/" + p.JobID + "/" + p.Tabs.Tab }

// Design is a class of the stylesheet.
func (p kitPage) Design() string { return cmp.Or(p.Options.Get("design"), string(typeset.Modern)) }

// blockClasses gives each kind of block its class in the stylesheet.
var blockClasses = map[typeset.Kind]string{
	typeset.Name: "name", typeset.Tagline: "tagline", typeset.Contacts: "contacts", typeset.Heading: "heading", typeset.Entry: "title",
	typeset.Subline: "subline", typeset.Line: "line", typeset.Paragraph: "paragraph", typeset.Bullet: "line bullet", typeset.Subject: "subject",
}

// textPart is a stretch of a draft. A Blank is for the person to fill in.
type textPart struct {
	Text  string
	Blank bool
}

var textOrBlank = regexp.MustCompile(`(\[[^\[\]]+\])|[^\[]+|\[`)

func markBlanks(text string) (parts []textPart) {
	for _, found := range textOrBlank.FindAllStringSubmatch(text, -1) {
		parts = append(parts, textPart{found[0], found[1] != ""})
	}
	return parts
}

// withResume makes a handler of a page that needs a resume. Without one, it leads to where one is added.
func withResume(h func(*visit, person) error) handler {
	return personal(func(v *visit, p person) error {
		if p.Profile.Career == nil {
			v.warn("Documents are made from your own resume. Add it first.")
			return v.redirect("/app/profile/resume")
		}
		return h(v, p)
	})
}

func kitInput(v *visit, p person) app.KitInput {
	return app.KitInput{
		JobID: v.r.PathValue("id"), ProfileName: p.Name, Format: app.FormatMarkdown,
		Design: typeset.Design(v.field("design")), Paper: typeset.Paper(v.field("paper")),
	}
}

func kitOptions(v *visit) url.Values {
	options := url.Values{}
	for _, name := range []string{"design", "paper", "pages", "kind", "language"} {
		if v.field(name) != "" {
			options.Set(name, v.field(name))
		}
	}
	return options
}

func newKitPage(v *visit, tab string, document app.KitDocument, options url.Values, formats []app.DocumentFormat) (kitPage, error) {
	v.warnAll(document.Warnings)
	page := kitPage{
		KitDocument: document, Tabs: jobTabs{document.JobID, tab}, Options: options, Formats: formats,
		Designs: choices(typeset.Designs, options.Get("design")), Model: v.App.Settings().Model.Name, Reworded: len(document.Stages) > 0,
	}
	application, err := applicationTo(v, document.JobID)
	if job.HasCode(err, job.NotFound) {
		return page, nil
	}
	page.Tracked = application.Stage
	return page, err
}

// forDownload turns the input of a preview into that of the file. What a model reworded comes from the cache.
func forDownload(v *visit, in *app.KitInput) {
	in.Format = app.DocumentFormat(v.field("format"))
	in.UseModel = v.checked("reworded")
	in.Keep = true
}

func (v *visit) downloadDocument(document app.KitDocument) error {
	return v.download(document.Name, "application/octet-stream", bytes.NewReader(document.Content))
}

type tailorPage struct {
	kitPage
	Resume app.TailoredResume
}

var tailorView = newView[tailorPage]("kit_resume.html")

// tailorResume shows the tailored resume. Sent by POST, it downloads it or has the model reword it.
func tailorResume(v *visit, p person) (err error) {
	in := app.TailorInput{KitInput: kitInput(v, p)}
	if in.Pages, err = v.number("pages"); err != nil {
		return err
	}
	options := kitOptions(v)
	show := func(v *visit, out app.TailoredResume, err error) error {
		if err != nil {
			return err
		}
		v.shownPerson = p
		page, err := newKitPage(v, "resume", out.KitDocument, options, app.ResumeFormats)
		if err != nil {
			return err
		}
		return tailorView.render(v, v.voice().Sprintf("Resume for %s", out.Title), tailorPage{page, out})
	}
	switch {
	case v.posted("format"):
		forDownload(v, &in.KitInput)
		out, err := call(v, app.TailorResume, in)
		if err != nil {
			return err
		}
		return v.downloadDocument(out.KitDocument)
	case v.posted("reword"):
		in.UseModel = true
		return start(v, "Rewording the resume", app.TailorResume, in, show)
	}
	out, err := call(v, app.TailorResume, in)
	return show(v, out, err)
}

type letterPage struct {
	kitPage
	Letter    app.LetterDraft
	Kinds     []choice
	Languages []language.Code
}

var letterView = newView[letterPage]("kit_letter.html")

// writeLetter is tailorResume for a letter.
func writeLetter(v *visit, p person) error {
	in := app.LetterInput{KitInput: kitInput(v, p), Kind: kit.LetterKind(v.field("kind")), Language: language.Code(v.field("language"))}
	options := kitOptions(v)
	show := func(v *visit, out app.LetterDraft, err error) error {
		if err != nil {
			return err
		}
		v.shownPerson = p
		page, err := newKitPage(v, "letter", out.KitDocument, options, app.LetterFormats)
		if err != nil {
			return err
		}
		return letterView.render(v, v.voice().Sprintf("Letter for %s", out.Title), letterPage{page, out, choices(kit.LetterKinds, string(out.Kind)), language.Codes()})
	}
	switch {
	case v.posted("format"):
		forDownload(v, &in.KitInput)
		out, err := call(v, app.WriteLetter, in)
		if err != nil {
			return err
		}
		return v.downloadDocument(out.KitDocument)
	case v.posted("reword"):
		in.UseModel = true
		return start(v, "Rewording the letter", app.WriteLetter, in, show)
	}
	out, err := call(v, app.WriteLetter, in)
	return show(v, out, err)
}

type preparePage struct {
	kit.Preparation
	Tabs jobTabs
}

var prepareView = newView[preparePage]("kit_interview.html")

func prepareInterview(v *visit, p person) error {
	out, err := call(v, app.PrepareInterview, app.PrepareInput{JobID: v.r.PathValue("id"), ProfileRef: p.ref()})
	if err != nil {
		return err
	}
	if v.checked("download") {
		return v.download("interview.md", "text/markdown; charset=utf-8", bytes.NewBufferString(out.Markdown()))
	}
	return prepareView.render(v, v.voice().Sprintf("Interview for %s", out.Job.Title), preparePage{out, jobTabs{out.Job.ID, "interview"}})
}
