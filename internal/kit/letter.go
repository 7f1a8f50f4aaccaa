package kit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/typeset"
)

// LetterKind says what a letter is for.
type LetterKind string

// The kinds of letter.
const (
	Cover    LetterKind = "cover"
	FollowUp LetterKind = "follow_up"
	Thanks   LetterKind = "thanks"
	Referral LetterKind = "referral"
)

// LetterKinds lists every LetterKind.
var LetterKinds = []LetterKind{Cover, FollowUp, Thanks, Referral}

// LetterOptions say how a letter is to be written.
type LetterOptions struct {
	Kind     LetterKind
	Language language.Code
	Design   typeset.Design
	Paper    typeset.Paper
	// AppliedOn is the day of the application, if it is known.
	AppliedOn time.Time
	// Sentences are checked wordings that stand in for the quoted bullets.
	Sentences []Wording
}

// Letter is a draft. What only the person can say stands in [square brackets].
type Letter struct {
	Document typeset.Document
	// Body runs from the subject to the closing words. It does not name the person.
	Body     []typeset.Block
	Language language.Code
	// Proofs are the lines of the resume that it quotes.
	Proofs   []Line
	Warnings []message.Message
}

// letterWriter fills in one language's sentences.
type letterWriter struct {
	*Pairing
	LetterOptions
	slots  []string
	letter Letter
}

// Letter writes a draft. Of the posting, only the job's title and the employer's name go into it.
func (p *Pairing) Letter(options LetterOptions) *Letter {
	w := &letterWriter{Pairing: p, LetterOptions: options}
	w.chooseLanguage()
	title := w.nameFromPosting("title", p.Job.Title)
	company := w.nameFromPosting("company", p.Job.Company)
	applied := w.say("blank", "date")
	if !options.AppliedOn.IsZero() {
		applied = w.date(options.AppliedOn)
	}
	w.slots = []string{"{title}", title, "{company}", company, "{date}", applied}
	kind := string(options.Kind)
	w.add(typeset.Subject, w.say(kind, "subject"))
	if options.Kind == Cover {
		w.add(typeset.Paragraph, w.say("cover", "greeting"))
		w.add(typeset.Paragraph, w.say(kind, "opening"), w.currentRole(), w.say(kind, "blank"))
		w.addProofs(3)
		w.add(typeset.Paragraph, w.sharedSkills(), w.licences())
	} else {
		w.add(typeset.Paragraph, w.say("note", "greeting"))
		w.add(typeset.Paragraph, w.say(kind, "opening"), w.say(kind, "blank"))
		w.addProofs(1)
	}
	w.add(typeset.Paragraph, w.say(kind, "closing"))
	w.add(typeset.Paragraph, w.say("note", "farewell"))
	w.finish()
	return &w.letter
}

func (w *letterWriter) chooseLanguage() {
	own := language.Code(w.Career.Language)
	wanted := cmp.Or(w.Language, own, language.English)
	if !hasPhrases(wanted) {
		w.Language = language.English
		w.warn(message.New("jobsift has no sentences in %s, so the draft is in English.", cmp.Or(wanted.Name(), string(wanted))))
	} else {
		w.Language = wanted
	}
	w.letter.Language = w.Language
}

func (w *letterWriter) finish() {
	blocks := letterhead(w.Career)
	blocks = addBlock(blocks, typeset.Paragraph, w.date(w.now))
	blocks = append(blocks, w.letter.Body...)
	blocks = addBlock(blocks, typeset.Line, cmp.Or(w.Career.Identity.Name, w.say("blank", "name")))
	w.letter.Document = typeset.Document{
		Title: w.letter.Body[0].Text, Author: w.Career.Identity.Name, Language: string(w.Language),
		Design: w.Design, Paper: w.Paper, Draft: true, Blocks: blocks,
	}
}

func (w *letterWriter) say(kind, value string, slots ...string) string {
	return phrase(w.Language, kind, value, slices.Concat(slots, w.slots)...)
}

func (w *letterWriter) date(day time.Time) string {
	return dateIn(w.Language, day, w.Paper == typeset.Letter)
}

// add makes one block of some sentences. A name such as "Acme Inc." may end one.
func (w *letterWriter) add(kind typeset.Kind, sentences ...string) {
	for i, sentence := range sentences {
		if strings.HasSuffix(sentence, "..") && !strings.HasSuffix(sentence, "...") {
			sentences[i] = sentence[:len(sentence)-1]
		}
	}
	w.letter.Body = addBlock(w.letter.Body, kind, joined(" ", sentences...))
}

func (w *letterWriter) warn(warning message.Message) {
	w.letter.Warnings = append(w.letter.Warnings, warning)
}

var (
	// aside matches what a title carries beside the job's name, such as "(m/w/d)".
	aside = regexp.MustCompile(`\s*\([^()]*\)\s*$`)
	// noName matches links, addresses, markup, what ingest took out, and a sentence's end.
	noName = regexp.MustCompile(`://|www\.|\w@\w|\.\w{2,}/|[\[\]<>{}]|[!?]\s|\pL{5}\.\s`)
)

// nameFromPosting gives a title or an employer's name, or a blank to fill in if it is anything more than a name.
func (w *letterWriter) nameFromPosting(field, name string) string {
	const mostWords = 12
	name = strings.TrimSpace(name)
	if field == "title" {
		name = aside.ReplaceAllString(name, "")
	}
	flagged := slices.ContainsFunc(w.Job.Findings, func(f job.Finding) bool { return f.Field == field && sanitize.Hostile([]job.Finding{f}) })
	if name != "" && !flagged && !noName.MatchString(name) && len(strings.Fields(name)) <= mostWords {
		return name
	}
	w.warn(message.New("The posting's %s is missing or holds more than a name, so it is left for you to fill in.", field))
	return w.say("blank", field)
}
