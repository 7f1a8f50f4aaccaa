// Package kit writes the documents of one application from the matcher's evidence: a resume, letters, and notes for the interview.
package kit

import (
	"cmp"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/typeset"
)

// ResumeOptions say how a resume is to be made.
type ResumeOptions struct {
	Design typeset.Design
	Paper  typeset.Paper
	// Pages is 1 or 2; 0 takes one page where that costs nothing that the job asks for, else two.
	Pages int
	// Reworded holds checked wordings that stand in for lines, by their ids.
	Reworded map[string]string
}

// Resume is a person's resume for one job.
type Resume struct {
	// Career is the person's, reordered and cut.
	Career   job.Career
	Document typeset.Document
	Pages    int
	Changes  []Change
	Warnings []message.Message
}

// ChangeKind says what was done to a line.
type ChangeKind string

// The kinds of change.
const (
	Moved    ChangeKind = "moved"
	Cut      ChangeKind = "cut"
	Reworded ChangeKind = "reworded"
)

// Change is one difference from the person's own resume.
type Change struct {
	Kind ChangeKind `json:"kind" jsonschema:"moved, cut or reworded"`
	// Line is empty for a list of skills.
	Line   string          `json:"line,omitempty"`
	Under  string          `json:"under,omitempty"`
	Text   string          `json:"text,omitempty"`
	Before string          `json:"before,omitempty"`
	Why    message.Message `json:"why"`
}

// tailoring is a resume while it is being made.
type tailoring struct {
	*Pairing
	options ResumeOptions
	skills  []job.SkillGroup
	// cut holds the ids of the lines that are left out.
	cut     map[string]bool
	compact bool
}

// Tailor puts first what proves the job's requirements, and cuts the weakest bullets if the pages are too few.
// Every role, date, degree and skill stays.
func (p *Pairing) Tailor(options ResumeOptions) (*Resume, error) {
	t := &tailoring{Pairing: p, options: options, cut: map[string]bool{}}
	skillChanges := t.orderSkills()
	out := new(Resume)
	if err := t.fitPages(out); err != nil {
		return nil, err
	}
	out.Career = t.career()
	out.Document = t.document()
	out.Changes = append(t.lineChanges(), skillChanges...)
	if len(p.Career.Roles)+len(p.Career.Projects) == 0 {
		out.Warnings = append(out.Warnings, message.New("No role or project was found in the resume, so there was little to order. "+
			"See how it was read with %s.", message.Do("get_career")))
	}
	if p.Career.Identity.Name == "" {
		out.Warnings = append(out.Warnings, message.New("No name was found at the top of the resume. Add it before you send this."))
	}
	return out, nil
}

// linesOf gives the lines that are kept of one role or project, the most relevant first. A role's introduction stays on top.
func (t *tailoring) linesOf(part job.Part, index int) []Line {
	lines := slices.DeleteFunc(slices.Clone(t.Lines), func(l Line) bool {
		return l.source.Part != part || l.source.Index != index || t.cut[l.ID]
	})
	// Differences too small to explain leave the person's own order alone.
	const step = 0.3
	rank := func(l Line) int {
		if t.isIntroduction(l) {
			return math.MaxInt
		}
		if len(l.rows) == 0 && l.relevance < 2*step {
			return 0
		}
		return int(math.Ceil(l.relevance / step))
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(rank(b), rank(a)) })
	return lines
}

func (p *Pairing) isIntroduction(l Line) bool {
	return l.source.Part == job.PartExperience && l.source.Bullet < p.Career.Roles[l.source.Index].Intro
}

func (t *tailoring) career() job.Career {
	texts := func(lines []Line) (bullets []string) {
		for _, l := range lines {
			bullets = append(bullets, cmp.Or(t.options.Reworded[l.ID], l.Text))
		}
		return bullets
	}
	c := t.Career
	c.Skills = t.skills
	c.Roles = slices.Clone(c.Roles)
	for i := range c.Roles {
		c.Roles[i].Bullets = texts(t.linesOf(job.PartExperience, i))
	}
	c.Projects = slices.Clone(c.Projects)
	for i := range c.Projects {
		c.Projects[i].Bullets = texts(t.linesOf(job.PartProjects, i))
	}
	return c
}

func (t *tailoring) document() typeset.Document {
	c := t.career()
	return typeset.Document{
		Title: joined(" – ", c.Identity.Name, phrase(language.Code(c.Language), "name", "resume")), Author: c.Identity.Name,
		Language: c.Language, Design: t.options.Design, Paper: t.options.Paper, Compact: t.compact, Blocks: resumeBlocks(c),
	}
}

// orderSkills puts what the job asks for first in each list, and the lists with most of it first.
func (t *tailoring) orderSkills() (changes []Change) {
	relevance := map[string]float64{}
	best := func(group job.SkillGroup) float64 {
		if len(group.Items) == 0 {
			return 0
		}
		return relevance[group.Items[0]]
	}
	for i, group := range t.Career.Skills {
		for n, item := range group.Items {
			alone := job.Career{Skills: []job.SkillGroup{{Label: group.Label, Items: []string{item}}}}
			_, worth := t.weigh(alone, match.Source{Part: job.PartSkills, Index: i, Bullet: n})
			relevance[item] = worth + t.namedSkills(skill.Resolve(item))
		}
		ordered := job.SkillGroup{Label: group.Label, Items: slices.Clone(group.Items)}
		slices.SortStableFunc(ordered.Items, func(a, b string) int { return cmp.Compare(relevance[b], relevance[a]) })
		t.skills = append(t.skills, ordered)
		if !slices.Equal(ordered.Items, group.Items) {
			asked := slices.DeleteFunc(slices.Clone(ordered.Items), func(item string) bool { return relevance[item] == 0 })
			changes = append(changes, Change{
				Kind: Moved, Under: cmp.Or(group.Label, headingOf(t.Career, job.PartSkills)), Text: joined(", ", asked...),
				Why: message.New("The posting asks for these."),
			})
		}
	}
	slices.SortStableFunc(t.skills, func(a, b job.SkillGroup) int { return cmp.Compare(best(b), best(a)) })
	return changes
}

func (t *tailoring) lineChanges() (changes []Change) {
	for _, l := range t.Lines {
		change := Change{Line: l.ID, Under: t.entryOf(l.source), Text: l.Text}
		if t.cut[l.ID] {
			change.Kind = Cut
			change.Why = message.New("It says the least about this job, and the page is full.")
			changes = append(changes, change)
			continue
		}
		if t.movedUp(l) {
			change.Kind = Moved
			change.Why = whyFirst(l)
			changes = append(changes, change)
		}
		if text, ok := t.options.Reworded[l.ID]; ok && text != l.Text {
			change.Kind = Reworded
			change.Text = text
			change.Before = l.Text
			change.Why = message.New("It adds no figure, name, skill or claim. Check that it still says what you did.")
			changes = append(changes, change)
		}
	}
	return changes
}

// movedUp reports whether a line has passed one that stood above it.
func (t *tailoring) movedUp(l Line) bool {
	lines := t.linesOf(l.source.Part, l.source.Index)
	at := slices.IndexFunc(lines, func(other Line) bool { return other.ID == l.ID })
	return slices.ContainsFunc(lines[at:], func(below Line) bool { return below.source.Bullet < l.source.Bullet })
}

func whyFirst(l Line) message.Message {
	if len(l.Proves) == 0 {
		return message.New("It shows part of what the posting asks for.")
	}
	return message.New("It answers “%s”.", l.Proves[0])
}
