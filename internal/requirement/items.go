package requirement

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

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
	// afterOpen says that the last words were "or similar", whose "or" joins only what follows at once.
	afterOpen bool
	// states are those of the sentence's licences.
	states []job.Place
}

// items cuts a sentence at its punctuation and small words. Filler is left out, so "strong SQL skills" is one item, SQL.
// It also gives the states that the sentence names beside a licence.
func (r *reader) items(c candidate) ([]item, []job.Place) {
	ir := itemReader{reader: r, s: &c.sentence}
	for _, m := range r.marks(c) {
		if m.from > 0 {
			ir.punctuation(c.sentence.Gap(m.from), m)
		}
		ir.add(m)
	}
	ir.endRun()
	return ir.items, ir.states
}

func (ir *itemReader) join(j joint) {
	last := len(ir.items) - 1
	verbs := len(ir.run) > 0 && !ir.s.Within("experience", ir.run[len(ir.run)-1].from, ir.run[len(ir.run)-1].to)
	ir.endRun()
	if ir.afterOpen {
		ir.next.joint = jointLink
		ir.afterOpen = false
	}
	// In "years of building and leading teams", the years are still looking for their subject.
	if verbs && last >= 0 && last == len(ir.items)-1 && ir.items[last].kind == job.AskYears && j <= jointOr {
		return
	}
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
		// "Ideally a graduate, you have two years in sales"
		if ir.s.Within("demand", m.from, m.from+1) {
			ir.demand(m.from)
		}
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
	case "including":
		ir.join(jointIncluding)
	case "choice", "several":
		ir.join(jointChoice)
		if at := slices.IndexFunc(ir.s.Tokens[m.from:m.to], func(t language.Token) bool { return t.Value > 1 }); at >= 0 {
			ir.next.count = int(ir.s.Tokens[m.from+at].Value)
		}
	case "purpose":
		ir.join(jointLink)
		ir.next.purpose = len(ir.items) > 0
	case "open":
		ir.open()
	case kindState:
		if state, ok := stateNamed(ir.s.Text(m.from, m.to)); ok {
			ir.states = place.Add(ir.states, state)
		}
	case "aside":
		ir.join(jointBreak)
		ir.next.wish = true
	case "wish":
		ir.wish()
	case "must":
		ir.demand(m.to)
	default:
		if ir.s.Text(m.from, m.to) == ":" {
			ir.colon(m.from)
		} else {
			ir.run = append(ir.run, m)
		}
	}
}

// demand starts a clause that no wish before it reaches, and that leaves the items before it alone.
func (ir *itemReader) demand(at int) {
	ir.endRun()
	ir.next.wish = false
	ir.next.clause = at
}

// open reads "or similar", which also makes a choice of the list that it ends.
func (ir *itemReader) open() {
	ir.endRun()
	for i := len(ir.items) - 1; i >= 0; i-- {
		ir.items[i].open = true
		if ir.items[i].joint != jointComma {
			break
		}
		ir.items[i].joint = jointOr
	}
	ir.next.joint = jointOr
	ir.afterOpen = true
}

// colon opens a list of examples, unless it only ends a catchword: "Ownership: you see things through".
func (ir *itemReader) colon(at int) {
	const longestCatchword = 4
	if at > longestCatchword || len(ir.s.Tokens)-at <= shortLine {
		ir.join(jointExample)
		return
	}
	ir.join(jointBreak)
	if len(ir.items) == 1 && ir.items[0].kind == job.AskExperience && !hasIdea(ir.items[0].option) {
		ir.items = nil
	}
}

// wish makes wishes of the clause that it ends: "SQL required, Python a plus". Where it opens the clause, it is about what follows.
func (ir *itemReader) wish() {
	ir.endRun()
	marked := false
	for i := len(ir.items) - 1; i >= 0 && ir.items[i].clause >= ir.next.clause; i-- {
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
	ir.afterOpen = false
}
