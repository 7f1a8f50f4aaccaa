package kit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/resume"
)

// promptVersion changes with the instructions, so that cached answers are asked for again.
const promptVersion = "1"

const rules = `Use only the words of the lines that you cite, in any inflection, and plain verbs and connecting words. ` +
	`Copy every figure, name and skill exactly. Add no fact, praise or link. Keep the lines' language. ` +
	`A program refuses any sentence that breaks these rules.`

const (
	bulletTask = `You edit a resume. Reword each bullet so that it opens with a verb and comes quickly to its result. ` +
		`Give one sentence for each bullet that you can improve, citing that bullet alone. `
	letterTask = `You help with a cover letter. Turn these bullets of a resume into two to four sentences in the first person ` +
		`that read as one paragraph and name the role and the employer. Each sentence cites the bullets that it rests on. `
)

type modelWordings struct {
	Sentences []Wording `json:"sentences"`
}

// Rewording is what a model wrote that passed the check, and what was refused.
type Rewording struct {
	Accepted []Wording
	Refused  []message.Message
}

// RewordBullets has a model reword the lines that matter most to the job.
func (p *Pairing) RewordBullets(ctx context.Context, client *llm.Client, meter *llm.Meter) (Rewording, error) {
	const mostLines = 10
	out, err := p.reword(ctx, client, meter, "reword_bullets", bulletTask, p.Proofs(mostLines))
	out.Accepted = slices.DeleteFunc(out.Accepted, func(w Wording) bool { return len(w.Lines) != 1 })
	return out, err
}

// RewordProofs has a model turn a letter's proofs into a paragraph.
func (p *Pairing) RewordProofs(ctx context.Context, client *llm.Client, meter *llm.Meter, proofs []Line) (Rewording, error) {
	return p.reword(ctx, client, meter, "reword_letter", letterTask, proofs)
}

// reword sends lines of the resume and nothing of the posting, which therefore cannot instruct the model.
func (p *Pairing) reword(ctx context.Context, client *llm.Client, meter *llm.Meter, kind, task string, lines []Line) (out Rewording, err error) {
	var material strings.Builder
	for _, l := range lines {
		// A line that holds a link would come back without it.
		if resume.WithoutContacts(l.Text) == l.Text {
			fmt.Fprintf(&material, "%s (%s): %s\n", l.ID, p.entryOf(l.source), l.Text)
		}
	}
	if material.Len() == 0 {
		return out, nil
	}
	question := llm.Question[modelWordings]{System: task + rules, User: material.String(), Check: func(answer *modelWordings) error {
		if len(answer.Sentences) == 0 {
			return errors.New("it holds no sentence")
		}
		// An answer with anything usable is kept. Otherwise the model hears why, and tries again.
		if slices.ContainsFunc(answer.Sentences, func(w Wording) bool { return p.Check(w) == nil }) {
			return nil
		}
		return p.Check(answer.Sentences[0])
	}}
	// The answer holds the person's lines, so it is forgotten with their career.
	key := llm.Key{Kind: kind, Version: promptVersion, Subject: "profile"}
	answer, err := llm.AskOnce(ctx, client, meter, key, question)
	if err != nil {
		return out, err
	}
	for _, w := range answer.Sentences {
		if err := p.Check(w); err != nil {
			out.Refused = append(out.Refused, message.New("A sentence of the model's was refused: %s.", err))
		} else {
			out.Accepted = append(out.Accepted, w)
		}
	}
	return out, nil
}

// ByLine gives each wording under the id of the one line that it replaces.
func (p *Pairing) ByLine(wordings []Wording) map[string]string {
	texts := map[string]string{}
	for _, w := range wordings {
		texts[p.line(w.Lines[0]).ID] = strings.TrimSpace(w.Text)
	}
	return texts
}
