package requirement

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
)

// joint is what stands between an item and the one before. Of several, the greatest counts.
type joint int

const (
	// jointLink is a preposition, or nothing at all: the two items are separate things.
	jointLink joint = iota
	jointComma
	jointAnd
	jointOr
	// jointExample opens a list of examples of the item before.
	jointExample
	// jointChoice opens a list of which some are wanted: "one of".
	jointChoice
	// jointBreak is a dash or a closing bracket, which ends any list.
	jointBreak
)

// item is one thing that a sentence names.
type item struct {
	kind   job.AskKind
	option job.Option
	joint  joint
	// from and to are its tokens, and clause counts the dashes, brackets and demands before it.
	from, to, clause int
	years            float64
	degree           job.Degree
	// count is how many of the list that it opens are wanted.
	count int
	// trait marks a quality of character, and purpose what only says why the rest is wanted.
	trait, purpose, wish, open bool
}

// itemReader walks the marks of one sentence.
type itemReader struct {
	*reader
	s     *language.Sentence
	items []item
	// run holds the words since the last joint, and next what the item that they make will inherit.
	run  []mark
	next item
	// outside is what next was before the open bracket.
	outside *item
}

// items cuts a sentence at its punctuation and small words. Filler is left out, so "strong SQL skills" is one item, SQL.
func (r *reader) items(c candidate) []item {
	ir := itemReader{reader: r, s: &c.sentence}
	for _, m := range r.marks(c) {
		if m.from > 0 {
			ir.punctuation(c.sentence.Gap(m.from), m)
		}
		ir.add(m)
	}
	ir.endRun()
	return ir.items
}

func (ir *itemReader) join(j joint) {
	ir.endRun()
	ir.next.joint = max(ir.next.joint, j)
}

func (ir *itemReader) punctuation(gap string, m mark) {
	if gap == "" {
		return
	}
	if strings.Contains(gap, ")") && ir.outside != nil {
		ir.join(jointBreak)
		ir.next.wish = ir.outside.wish
		ir.next.clause = ir.outside.clause
		ir.outside = nil
	}
	start, _ := ir.s.Span(m.from, m.to)
	_, end := ir.s.Span(m.from-1, m.from)
	spaced := start-end > len(gap)
	switch {
	case strings.Contains(gap, "("):
		ir.endRun()
		ir.outside = new(ir.next)
		ir.next.joint = max(jointExample, ir.next.joint%jointBreak)
		ir.next.clause = m.from
	case strings.ContainsAny(gap, "—;|") || strings.ContainsAny(gap, "-–") && spaced:
		ir.join(jointBreak)
		ir.next.clause = m.from
	case strings.Contains(gap, ","):
		ir.join(jointComma)
	case gap == "/":
		ir.join(jointOr)
	}
}

func (ir *itemReader) add(m mark) {
	switch m.kind {
	case "years":
		years := ir.s.Tokens[m.from].Value
		if m.value == "months" {
			years /= 12
		}
		ir.emit(item{kind: job.AskYears, years: years}, m)
	case "degree":
		ir.emit(item{kind: job.AskDegree, degree: job.Degree(m.value)}, m)
	case "named-degree":
		level, subject, _ := strings.Cut(m.value, " ")
		ir.emit(item{kind: job.AskDegree, degree: job.Degree(level), option: subjectOption(subject)}, m)
	case "licence":
		ir.emit(item{kind: licenceKind(m.value), option: job.Option{Name: m.value}}, m)
	case "or":
		ir.join(jointOr)
	case "and":
		ir.join(jointAnd)
	case "link":
		ir.join(jointLink)
	case "example":
		ir.join(jointExample)
	case "choice", "several":
		ir.join(jointChoice)
		if at := slices.IndexFunc(ir.s.Tokens[m.from:m.to], func(t language.Token) bool { return t.Value > 1 }); at >= 0 {
			ir.next.count = int(ir.s.Tokens[m.from+at].Value)
		}
	case "purpose":
		ir.join(jointLink)
		ir.next.purpose = len(ir.items) > 0
	case "open":
		ir.endRun()
		if last := len(ir.items) - 1; last >= 0 {
			ir.items[last].open = true
		}
		ir.next.purpose = len(ir.items) > 0
	case "aside":
		ir.join(jointBreak)
		ir.next.wish = true
	case "wish":
		ir.wish()
	case "must":
		ir.endRun()
		ir.next.wish = false
		ir.next.clause = m.to
	default:
		if ir.s.Text(m.from, m.to) == ":" {
			ir.join(jointExample)
		} else {
			ir.run = append(ir.run, m)
		}
	}
}

// wish makes wishes of the clause that it ends: "SQL required, Python a plus". Where it opens the clause, it is about what follows.
func (ir *itemReader) wish() {
	ir.endRun()
	marked := false
	for i := len(ir.items) - 1; i >= 0 && ir.items[i].clause == ir.next.clause; i-- {
		ir.items[i].wish = true
		marked = true
		// In "3 years in sales, SaaS preferred", the years stay a must.
		if ir.items[i].joint == jointComma && i == len(ir.items)-1 && slices.ContainsFunc(ir.items[:i], isQualification) {
			break
		}
	}
	switch {
	case marked:
	case len(ir.items) > 0 && ir.next.joint >= jointExample && ir.endsHere():
		// "Payroll (preferred)"
		for i := range ir.items {
			ir.items[i].wish = true
		}
	default:
		ir.next.wish = true
	}
}

// endsHere reports whether a wish is the last thing that the sentence says.
func (ir *itemReader) endsHere() bool {
	last, ok := ir.s.Last("wish", 0, len(ir.s.Tokens))
	return ok && last.To == len(ir.s.Tokens)
}

func isQualification(it item) bool {
	return it.kind == job.AskYears || it.kind == job.AskDegree || it.kind == job.AskLicence
}

// emit adds an item that stands by itself.
func (ir *itemReader) emit(it item, m mark) {
	ir.endRun()
	ir.push(it, m.from, m.to)
}

func (ir *itemReader) push(it item, from, to int) {
	it.from = from
	it.to = to
	it.joint = ir.next.joint
	it.clause = ir.next.clause
	it.count = ir.next.count
	it.wish = ir.next.wish
	it.purpose = ir.next.purpose
	ir.items = append(ir.items, it)
	ir.next.joint = jointLink
	ir.next.count = 0
}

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
	case has("trait"):
		ir.push(item{trait: true}, run[0].from, run[len(run)-1].to)
	case len(telling) > 0:
		ir.push(item{kind: job.AskExperience, option: ir.phrase(telling)}, telling[0].from, telling[len(telling)-1].to)
	case len(run) > 0 && ir.next.joint == jointComma && slices.ContainsFunc(run, func(m mark) bool { return m.kind != "small" }):
		// "…, with experience in …" starts anew.
		ir.next.joint = jointLink
	}
}

func (ir *itemReader) tells(m mark) bool {
	if m.kind == kindWord {
		return strings.ContainsFunc(ir.s.Text(m.from, m.to), unicode.IsLetter) && !ir.s.Tokens[m.from].Number
	}
	return m.kind == "idea" || m.kind == kindSkill || m.kind == "language"
}

// isSpoken tells "fluent German" from "the German market".
func (ir *itemReader) isSpoken(telling []mark) bool {
	const shortLine = 6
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
		return strings.ContainsFunc(written[strings.IndexAny(written, " -"):], unicode.IsUpper) && len(skill.Related(m.value)) > 0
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
		case kindSkill:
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

// Clearance is the name under which the licences' data lists every security clearance.
const Clearance = "Security clearance"

func licenceKind(name string) job.AskKind {
	if name == Clearance {
		return job.AskClearance
	}
	return job.AskLicence
}
