package skill

import (
	"slices"

	"jobsift/internal/job"
)

// mention is a spelling that was found, before the other skills of its text have said which field that is in.
type mention struct {
	skill, rival *entry
	start, end   int
	// short marks a spelling of one word, and asSpelt one in the letter case that the vocabulary gives for skill.
	short, asSpelt bool
	// opensName marks a spelling that a capitalised word follows, as in "Rust Removal".
	opensName bool
	need      job.Need
	declared  bool
}

func (r *reader) mention(c *candidate, offset int) mention {
	start, end := r.span(c)
	return mention{
		skill: c.skill, rival: c.rival, start: offset + start, end: offset + end,
		short: c.end-c.first == 1 && (c.doubt != sure || end-start <= 4), asSpelt: r.line[start:end] == c.spelling,
		opensName: r.capitalAt(c.end) && r.cueAt(c.end)&(cueAfter|cueJoiner) == 0,
	}
}

// settle keeps a word as a skill only in its field: Airflow is none beside brazing, and DBT beside CBT is the therapy.
func settle(found []mention) []mention {
	inDoubt := func(m mention) bool { return m.rival != nil || m.short && m.skill.onlyInField }
	if !slices.ContainsFunc(found, inDoubt) {
		return found
	}
	var others []*entry
	for _, m := range found {
		if m.rival == nil && !slices.Contains(others, m.skill) {
			others = append(others, m.skill)
		}
	}
	var kept []mention
	for _, m := range found {
		if !inDoubt(m) {
			kept = append(kept, m)
			continue
		}
		m.skill = m.likelier(others)
		same, opposite := support(m.skill, others)
		if !m.skill.onlyInField || same > 0 || opposite == 0 && !m.opensName {
			kept = append(kept, m)
		}
	}
	return kept
}

// support counts the other skills that are of a skill's field, and those of the opposite side.
func support(skill *entry, others []*entry) (same, opposite int) {
	for _, other := range others {
		switch {
		case other == skill:
		case other.field == skill.field:
			same++
		case other.field.side != "" && other.field.side != skill.field.side && !other.onlyInField:
			opposite++
		}
	}
	return same, opposite
}

// likelier chooses between the two skills of a spelling: by their fields, else the one that needs no field, else by letter case.
func (m mention) likelier(others []*entry) *entry {
	if m.rival == nil {
		return m.skill
	}
	first, _ := support(m.skill, others)
	second, _ := support(m.rival, others)
	rivalWins := second > first
	if first == second {
		rivalWins = m.skill.onlyInField && (!m.rival.onlyInField || !m.asSpelt)
	}
	if rivalWins {
		return m.rival
	}
	return m.skill
}
