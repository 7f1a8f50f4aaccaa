package requirement

import (
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
)

// What makes a requirement more or less central than the ordinary 1. From job.CoreWeight on, a must is a core requirement.
const (
	forLicence    = 1.0
	forLanguage   = 0.5
	forTitle      = 0.5
	forExpert     = 0.3
	forYears      = 0.3
	forYearsInOne = 0.3
	// forMainTool is for one of several rival tools that the posting asks for with no alternative.
	forMainTool = 0.2
	forBasic    = -0.3
)

// forPosition is for the first musts of a posting.
var forPosition = []float64{0.3, 0.2, 0.1}

// title is what a job's title says of its requirements.
type title struct {
	text   string
	skills []string
	// specialty holds the terms after its first comma, dash or bracket: "Video" in "Backend Engineer, Video".
	specialty []string
	// option stands for the job's own work.
	option job.Option
	// licence is the one that the title opens with, as "RN - ICU" does.
	licence string
	// subjects are what the job teaches, of which one is enough: "Chemistry" in "Chemistry Teacher".
	subjects []job.Option
}

func (r *reader) readTitle(text string) title {
	t := title{text: text}
	text = strings.TrimSpace(text)
	if text == "" {
		return t
	}
	t.option = job.Option{Text: text, FromTitle: true}
	for _, name := range skill.Resolve(text) {
		if !skill.Soft(name) && !skill.Truism(name) {
			t.skills = append(t.skills, name)
		}
	}
	if at := strings.IndexAny(strings.ReplaceAll(text, " - ", " , "), ",(–—|:"); at > 0 {
		t.specialty = Terms(r.code, text[at:])
		for _, h := range r.book.Read(text[at:]).Hits {
			if h.Kind == "idea" && h.Value != "remote" {
				t.specialty = append(t.specialty, IdeaTerm(h.Value))
			}
		}
	}
	t.subjects = r.subjects(text)
	named := names.In(r.code).Read(text)
	if h, ok := named.First("licence", 0, 1); ok && named.Gap(h.To) != "/" && !r.book.Has("colleague", text) {
		t.licence = h.Value
	}
	return t
}

func (r *reader) subjects(title string) []job.Option {
	s := r.book.Read(title)
	if !s.Has("teaches") {
		return nil
	}
	var subjects []job.Option
	for _, h := range s.Hits {
		if h.Kind != "subject" {
			continue
		}
		word := s.Text(h.From, h.To)
		term := Term(r.code, word)
		if idea, ok := s.First("idea", h.From, h.To); ok {
			term = IdeaTerm(idea.Value)
		}
		subjects = append(subjects, job.Option{Text: word, Terms: []string{term}})
	}
	for _, name := range skill.Resolve(title) {
		if !skill.Soft(name) && !skill.OfTeaching(name) && !r.book.Has("teaches", name) {
			subjects = append(subjects, job.Option{Name: name})
		}
	}
	return slices.CompactFunc(subjects, func(a, b job.Option) bool { return a.Label() == b.Label() })
}

// withTitle adds the title as a requirement, if it names a subject to teach, or a tool or a licence that no line does.
func (r *reader) withTitle(all []job.Requirement) []job.Requirement {
	isNamed := func(name string) bool {
		return slices.ContainsFunc(all, func(found job.Requirement) bool { return slices.Contains(found.Names(), name) })
	}
	fromTitle := job.Requirement{Text: r.title.text, Must: true, Weight: job.CoreWeight, Language: string(r.code)}
	if name := r.title.licence; name != "" && !isNamed(name) && !slices.ContainsFunc(all, asksLicence) {
		fromTitle.Asks = append(fromTitle.Asks, job.Ask{Kind: licenceKind(name), Options: []job.Option{{Name: name}}})
	}
	if len(r.title.subjects) > 0 {
		fromTitle.Asks = append(fromTitle.Asks, job.Ask{Kind: job.AskExperience, Options: r.title.subjects, Domain: true})
	}
	tools := job.Ask{Kind: job.AskSkill}
	for _, mention := range skill.Find(r.title.text) {
		if hasRivals(mention.Name) && !strings.Contains(mention.Name, " ") {
			tools.Options = append(tools.Options, job.Option{Name: mention.Name})
		}
	}
	if len(tools.Options) > 0 && len(r.title.subjects) == 0 && !slices.ContainsFunc(tools.Options, func(o job.Option) bool { return isNamed(o.Name) }) {
		fromTitle.Asks = append(fromTitle.Asks, tools)
	}
	if len(fromTitle.Asks) == 0 {
		return all
	}
	return append(all, fromTitle)
}

func asksLicence(r job.Requirement) bool {
	return r.Must && r.Kind() == job.AskLicence && len(r.Names()) > 0 && r.Weight >= job.CoreWeight && len(r.Asks[0].Options) > 1
}

func hasRivals(name string) bool { return len(skill.Related(name)) > 0 }

// weigh says how central a requirement is, but for its place in the list.
func (r *reader) weigh(found *job.Requirement, s *language.Sentence) float64 {
	var bonus, ofTitle float64
	for _, ask := range found.Asks {
		if ask.Wish {
			continue
		}
		onlyTools := len(ask.Options) > 0 && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !o.IsTool() })
		switch {
		case ask.Kind == job.AskLicence && onlyTools && !ask.Open, ask.Kind == job.AskClearance && !ask.Open:
			bonus = max(bonus, forLicence)
		case ask.Kind == job.AskLanguage && !ask.Open, ask.Kind == job.AskLicence && !ask.Open:
			bonus = max(bonus, forLanguage)
		case ask.Kind == job.AskYears && onlyTools:
			bonus = max(bonus, forYears+forYearsInOne)
		case ask.Kind == job.AskYears:
			bonus = max(bonus, forYears)
		case onlyTools && !ask.Open && len(ask.Options) <= 2 && hasRivals(ask.Options[0].Name):
			bonus = max(bonus, forMainTool)
		}
		if slices.ContainsFunc(ask.Options, r.title.names) {
			ofTitle = forTitle
		}
	}
	switch {
	case s.Within("expert", 0, opening+2):
		bonus += forExpert
	case s.Within("basic", 0, opening):
		bonus += forBasic
	}
	return tenths(1 + bonus + ofTitle)
}

// names reports whether the title names an option.
func (t *title) names(o job.Option) bool {
	if o.Name != "" && slices.Contains(t.skills, o.Name) {
		return true
	}
	return t.hasSpecialty(o)
}

func (t *title) hasSpecialty(o job.Option) bool {
	return len(o.Terms) > 0 && slices.Contains(t.specialty, o.Terms[0])
}

// favourFirst adds weight to the musts that a posting puts first.
func favourFirst(all []job.Requirement) {
	position := 0
	for i := range all {
		if all[i].Must && !all[i].General() && position < len(forPosition) {
			all[i].Weight = tenths(all[i].Weight + forPosition[position])
			position++
		}
	}
}

func tenths(value float64) float64 { return math.Round(10*value) / 10 }
