package screen

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/store"
)

// Decision is what the recruiter chose for a candidate.
type Decision string

// The decisions. Undecided takes one back.
const (
	Advance   Decision = "advance"
	Hold      Decision = "hold"
	Reject    Decision = "reject"
	Undecided Decision = "undecided"
)

// Decisions lists every Decision.
var Decisions = []Decision{Advance, Hold, Reject, Undecided}

// Choice is the decision and the note on a person. File and Name find them again when their resume has been edited.
type Choice struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Decision Decision `json:"decision"`
	Note     string   `json:"note,omitempty"`
	At       string   `json:"at"`
}

func (c Choice) isOf(p *Person) bool {
	sameFile := func(f store.ResumeFile) bool { return f.Path == c.File }
	return slices.Contains(p.ids(), c.ID) || c.Name == p.realName() && slices.ContainsFunc(p.Copies, sameFile)
}

// choiceOf gives the latest decision on a person, with the notes on all their resumes; the zero Choice if there is none.
func (v *Review) choiceOf(p *Person) Choice {
	var latest Choice
	for _, choice := range v.Choices {
		if choice.isOf(p) {
			choice.Note = joinNotes(latest.Note, choice.Note)
			latest = choice
		}
	}
	return latest
}

// Edit changes a decision, a note or both. What it leaves empty stays as it is.
type Edit struct {
	Decision Decision
	Note     string
	// NoteSeen, if set, is the note that the recruiter had before them. Note then takes its place, even if empty.
	// Should the stored note be another, which they have not seen, Note is added to that.
	NoteSeen *string
	// ClearNote empties the note.
	ClearNote bool
}

func (e Edit) noteAfter(stored string) string {
	switch {
	case e.ClearNote:
		return e.Note
	case e.NoteSeen == nil:
		return cmp.Or(e.Note, stored)
	case e.Note == *e.NoteSeen:
		return stored
	case stored == *e.NoteSeen:
		return e.Note
	}
	return joinNotes(stored, strings.TrimSpace(strings.TrimPrefix(e.Note, *e.NoteSeen)))
}

func joinNotes(first, second string) string {
	if slices.Contains(strings.Split(first, "\n"), second) || first == second {
		return first
	}
	return strings.TrimSpace(first + "\n" + second)
}

// Decide applies an edit to a candidate, and gives the choice as it then stands.
func (v *Review) Decide(c *Candidate, edit Edit, at string) Choice {
	before := v.choiceOf(c.Person)
	before.Decision = cmp.Or(before.Decision, Undecided)
	after := Choice{
		ID: c.ID, Name: c.realName(), File: c.Copies[0].Path, At: at,
		Decision: cmp.Or(edit.Decision, before.Decision), Note: edit.noteAfter(before.Note),
	}
	if after.Decision == before.Decision && after.Note == before.Note {
		after.At = cmp.Or(before.At, at)
		return after
	}
	v.Choices = slices.DeleteFunc(v.Choices, func(choice Choice) bool { return choice.isOf(c.Person) })
	if after.Decision != Undecided || after.Note != "" {
		v.Choices = append(v.Choices, after)
	}
	step := Step{At: at, Action: "note", Candidates: []string{c.ID}}
	if after.Note != before.Note {
		step.Input = after.Note
	}
	if after.Decision != before.Decision {
		step.Action = string(after.Decision)
		v.markSeen(c)
	}
	v.Steps = append(v.Steps, step)
	v.FinishedAt = ""
	return after
}

// markSeen takes the mark "new" from a candidate for good.
func (v *Review) markSeen(c *Candidate) {
	if v.Ranked == nil {
		return
	}
	state := v.Ranked[c.ID]
	state.New = false
	for _, id := range c.ids() {
		delete(v.Ranked, id)
	}
	v.Ranked[c.ID] = state
}
