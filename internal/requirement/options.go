package requirement

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
)

// endRun makes items of the words since the last joint: one for each skill among them, or else one of them all.
func (ir *itemReader) endRun() {
	run := ir.run
	ir.run = nil
	has := func(kind string) bool { return slices.ContainsFunc(run, func(m mark) bool { return m.kind == kind }) }
	telling := slices.DeleteFunc(slices.Clone(run), func(m mark) bool { return !ir.tells(m) })
	switch {
	case has("credential"):
		it := item{kind: job.AskLicence}
		if len(telling) > 0 {
			it.option = ir.phrase(telling)
		}
		ir.push(it, run[0].from, run[len(run)-1].to)
	case has("language") && ir.isSpoken(telling):
		ir.pushEach(run, "language", job.AskLanguage)
	case has(kindSkill):
		ir.pushEach(run, kindSkill, job.AskSkill)
		ir.narrow(telling)
	case has("trait"):
		ir.push(item{trait: true}, run[0].from, run[len(run)-1].to)
	case len(telling) > 0:
		ir.push(item{kind: job.AskExperience, option: ir.phrase(telling)}, telling[0].from, telling[len(telling)-1].to)
	case len(run) > 0 && ir.next.joint == jointComma && slices.ContainsFunc(run, func(m mark) bool { return m.kind != "small" }):
		// "…, with experience in …" starts anew.
		ir.next.joint = jointLink
	}
}

// narrow notes the words before an activity that make it a narrower one: "real-time machine learning".
func (ir *itemReader) narrow(telling []mark) {
	last := &ir.items[len(ir.items)-1]
	at := slices.IndexFunc(telling, func(m mark) bool { return m.kind == kindSkill })
	if at > 0 && telling[at].from == last.from && !last.option.IsTool() {
		last.narrower = ir.phrase(telling[:at+1])
	}
}

func (ir *itemReader) tells(m mark) bool {
	if m.kind == kindTruism {
		return len(ir.items) > 0 && isQualification(ir.items[len(ir.items)-1])
	}
	if m.kind == kindWord {
		return strings.ContainsFunc(ir.s.Text(m.from, m.to), unicode.IsLetter) && !ir.s.Tokens[m.from].Number
	}
	return m.kind == "idea" || m.kind == kindSkill || m.kind == "language"
}

// isSpoken tells "fluent German" from "the German market".
func (ir *itemReader) isSpoken(telling []mark) bool {
	alone := !slices.ContainsFunc(telling, func(m mark) bool { return m.kind != "language" && !ir.s.Within("speaks", m.from, m.to) })
	near := ir.s.Within("speaks", telling[0].from-2, telling[len(telling)-1].to+1)
	return near || alone && (ir.s.Has("speaks") || len(ir.s.Tokens) <= shortLine)
}

func (ir *itemReader) pushEach(run []mark, kind string, as job.AskKind) {
	for _, m := range run {
		if m.kind != kind {
			continue
		}
		option := job.Option{Name: m.value}
		if kind == kindSkill && !ir.isTool(m) {
			option.Terms = ir.skillTerms(m)
		}
		ir.push(item{kind: as, option: option}, m.from, m.to)
	}
}

// isTool reports whether a skill is a proper name, such as Kafka, as against an activity, such as forecasting.
func (ir *itemReader) isTool(m mark) bool {
	written := ir.s.Text(m.from, m.to)
	switch {
	case ir.s.Within("idea", m.from, m.from+1):
		return false
	case strings.ContainsAny(written, " -") && !ir.typed:
		return strings.ContainsFunc(written[strings.IndexAny(written, " -"):], unicode.IsUpper) &&
			slices.ContainsFunc(append(skill.Implied(m.value), m.value), hasRivals)
	case m.from == 0 || ir.typed || !startsUpper(written):
		// Here the letter case says nothing.
		return len(skill.Related(m.value)) > 0 || len(written) < termLetters && strings.EqualFold(written, m.value)
	}
	return true
}

// skillTerms gives the ideas and stems of a skill's words. Without an idea, filler counts: "distributed" alone is not "distributed systems".
func (ir *itemReader) skillTerms(m mark) []string {
	var terms []string
	hasIdea := ir.s.Within("idea", m.from, m.to)
	for at := m.from; at < m.to; at++ {
		if idea, ok := ir.s.First("idea", at, at+1); ok {
			terms = append(terms, IdeaTerm(idea.Value))
			at = idea.To - 1
			continue
		}
		silent := func(h language.Hit) bool { return h.From == at && isSilent(h.Kind) && (h.Kind != "filler" || hasIdea) }
		if !slices.ContainsFunc(ir.s.Hits, silent) {
			terms = append(terms, Term(ir.code, ir.s.Text(at, at+1)))
		}
	}
	return terms
}

// phrase makes an option of words that no vocabulary knows.
func (ir *itemReader) phrase(telling []mark) job.Option {
	const mostTerms = 6
	option := job.Option{Text: ir.s.Text(telling[0].from, telling[len(telling)-1].to)}
	for _, m := range telling {
		switch m.kind {
		case "idea":
			option.Terms = append(option.Terms, IdeaTerm(m.value))
		case kindSkill, kindTruism:
			option.Terms = append(option.Terms, ir.skillTerms(m)...)
		default:
			option.Terms = append(option.Terms, Term(ir.code, ir.s.Text(m.from, m.to)))
		}
	}
	option.Terms = slices.Compact(option.Terms[:min(len(option.Terms), mostTerms)])
	return option
}

// subjectOption is the subject that a degree's letters stand for, which the data names in English.
func subjectOption(subject string) job.Option {
	if name, ok := vocabulary.In(language.English).Value("idea", subject); ok {
		return job.Option{Text: subject, Terms: []string{IdeaTerm(name)}}
	}
	option := job.Option{Text: subject}
	for word := range strings.FieldsSeq(subject) {
		option.Terms = append(option.Terms, Term(language.English, word))
	}
	return option
}
