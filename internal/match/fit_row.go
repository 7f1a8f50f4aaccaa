package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

const (
	// metShare is the share of a line's weight that must be shown. Postings list more than they need.
	metShare = 0.55
	// toolsMissing is the share of a line's tools that may be missing: one of four.
	toolsMissing = 0.26
	partlyFrom   = 0.2
	mostQuotes   = 3
)

// askWeight is an ask's share of its line: what is named exactly outweighs the words around it.
func askWeight(ask *job.Ask) float64 {
	weight := 5.0
	switch {
	case ask.Kind == job.AskExperience:
		weight = 1
	case isTools(ask):
		weight = 2.5
	case ask.Kind == job.AskSkill:
		weight = 1.5
	}
	if ask.Main {
		weight++
	}
	return weight
}

func isTools(ask *job.Ask) bool {
	return ask.Kind == job.AskSkill && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !o.IsTool() })
}

// tally adds up the findings of one line.
type tally struct {
	weight, credit, shown, certainty float64
	tools, toolsMissing              float64
	// surest is the certainty of the missing tool that is most surely lacking, and unshown counts the missing names.
	surest  float64
	unshown int
	// blocked says that years, an industry, a degree, a licence or a language is not shown, which no other part makes up for.
	blocked, contradicted bool
}

func (t *tally) add(ask *job.Ask, f *finding) {
	weight := askWeight(ask)
	t.weight += weight
	t.credit += weight * f.credit
	t.contradicted = t.contradicted || f.contradicted
	if isTools(ask) {
		t.tools++
	}
	if f.isShown() {
		t.shown += weight
		return
	}
	t.certainty += weight * f.certainty
	if isTools(ask) {
		t.toolsMissing++
		t.surest = max(t.surest, f.certainty)
	}
	if ask.Kind == job.AskSkill {
		t.unshown++
	}
	t.blocked = t.blocked || ask.Domain || ask.Kind != job.AskSkill && ask.Kind != job.AskExperience
}

func (t *tally) status() Status {
	switch {
	case t.weight == 0:
		return NotShown
	case t.contradicted:
		return NotMet
	case !t.blocked && t.shown >= metShare*t.weight && t.toolsMissing <= toolsMissing*t.tools:
		return Met
	case t.credit >= partlyFrom*t.weight:
		return Partly
	}
	return NotShown
}

// row holds one requirement against the person.
func (p *Person) row(r *job.Requirement) Row {
	row := Row{Text: r.Text, Must: r.Must, Core: r.Core(), Kind: r.Kind(), Evidence: []string{}}
	var t tally
	var findings []finding
	var loose []string
	for i := range r.Asks {
		ask := &r.Asks[i]
		f := p.find(ask, language.Code(r.Language))
		if ask.Wish && !f.isShown() {
			continue
		}
		if ask.Domain && !f.isShown() && f.certainty > 0 {
			f.certainty = max(f.certainty, p.domainCertainty())
			row.domainLack = max(row.domainLack, (1-f.credit)*f.certainty)
		}
		if !ask.Wish {
			t.add(ask, &f)
		}
		findings = append(findings, f)
		row.unspoken = row.unspoken || ask.Kind == job.AskLanguage && !ask.Wish && !ask.Open && f.credit < partlyFrom && f.certainty >= sureFrom
		isMain := (ask.Main || len(r.Asks) == 1) && !ask.Wish && len(ask.Options) > 0
		if isMain && f.credit <= creditRival && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !o.IsTool() || p.namesSkill(o.Name) }) {
			row.mainToolMissing = true
		}
		row.KnockOut = row.KnockOut || f.knockOut && r.Must
		if row.Note.IsZero() {
			row.Note = f.note
		}
		if f.isShown() {
			row.Shown = appendNew(row.Shown, f.shown)
		} else {
			row.Missing = appendNew(row.Missing, ask.Label())
			if ask.Kind == job.AskExperience {
				loose = append(loose, ask.Label())
			}
		}
	}
	row.Status = t.status()
	if t.weight > 0 {
		row.Credit = t.credit / t.weight
	}
	if t.shown < t.weight {
		row.certainty = max(t.surest, t.certainty/(t.weight-t.shown))
	}
	if r.General() {
		row.certainty *= job.GeneralWeight
	}
	row.unshown = t.unshown
	if row.Status == Met {
		row.Credit = (2 + row.Credit) / 3
		row.certainty = 1
		// What is left of a met line is worth naming only if it has a name.
		row.Missing = slices.DeleteFunc(row.Missing, func(label string) bool { return slices.Contains(loose, label) })
	}
	if row.Status != NotShown {
		p.quote(&row, findings)
	}
	return row
}

// domainCertainty says how surely a person lacks a field of work that they do not mention. People name their fields.
func (p *Person) domainCertainty() float64 {
	if p.hasResume() {
		return 0.7
	}
	return 0.45
}

// quote gives a row its evidence: the best line for each part, and then the second best. A contradiction is quoted alone.
func (p *Person) quote(row *Row, findings []finding) {
	row.Listed = row.Status == Met
	add := func(line *evidenceLine) {
		if line.text != "" && len(row.Evidence) < mostQuotes && !slices.Contains(row.Evidence, line.text) {
			row.Evidence = append(row.Evidence, line.text)
			row.Sources = append(row.Sources, line.source)
			row.Listed = row.Listed && line.listed
		}
	}
	for rank := range 2 {
		for _, f := range findings {
			telling := f.contradicted || row.Status == Partly && f.credit >= partlyFrom || row.Status != NotMet && f.isShown()
			switch {
			case !telling:
			case f.quote != nil:
				add(f.quote)
			case rank == 0 && len(f.proofs) > 0, rank < len(f.proofs) && f.proofs[rank].credit >= shownFrom:
				add(&p.lines[f.proofs[rank].line])
			}
		}
	}
	row.Listed = row.Listed && len(row.Evidence) > 0 && p.hasResume()
}

func appendNew(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
