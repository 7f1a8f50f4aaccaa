// Package skill finds the skills that a text names, from the vocabulary in the language folders.
package skill

import (
	"slices"
	"strings"

	"jobsift/internal/language"
)

// Mention is one occurrence of a skill: Start and End are byte offsets into the text.
type Mention struct {
	Name       string
	Start, End int
}

// Find gives every mention of a skill in plain text of an unknown language, in order.
func Find(text string) []Mention { return FindIn(text, language.Any) }

// FindIn is Find for a text in a known language, which is read with that language's spellings and the English ones.
func FindIn(text string, code language.Code) []Mention {
	var found []Mention
	for _, m := range settle(mentionsIn(text, code, inProse)) {
		found = append(found, Mention{m.skill.name, m.start, m.end})
	}
	return found
}

func mentionsIn(text string, code language.Code, where setting) []mention {
	r := newReader(code)
	defer readers.Put(r)
	var found []mention
	offset := 0
	for line := range strings.Lines(text) {
		r.read(line, where)
		for i := range r.found {
			found = append(found, r.mention(&r.found[i], offset))
		}
		offset += len(line)
	}
	return found
}

// Resolve gives the vocabulary's skills for one entry of a list of skills, where "go" can only mean Go.
// An entry that is no skill's name gives those that it contains, as "B2B SaaS sales" does.
func Resolve(entry string) []string {
	found := mentionsIn(entry, language.Any, inList)
	// With nothing beside it, DBT may be the therapy or the tool.
	if len(found) == 1 && found[0].rival != nil && found[0].skill.onlyInField && found[0].rival.onlyInField && !found[0].asSpelt {
		return []string{found[0].rival.name, found[0].skill.name}
	}
	var names []string
	for _, m := range settle(found) {
		if !slices.Contains(names, m.skill.name) {
			names = append(names, m.skill.name)
		}
	}
	return names
}

// Implied gives the broader skills that having this one shows, as PostgreSQL shows SQL.
func Implied(name string) []string {
	names := []string{name}
	for i := 0; i < len(names); i++ {
		for _, broader := range named(names[i]).implies {
			if !slices.Contains(names, broader) {
				names = append(names, broader)
			}
		}
	}
	return names[1:]
}

// Related gives the skills that transfer from this one, as MySQL does from PostgreSQL.
func Related(name string) []string {
	family := named(name).family
	if family == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(*family), func(member string) bool { return member == name })
}

// Soft reports whether a skill is a personal quality, such as teamwork, that nearly every job and resume claims.
func Soft(name string) bool { return named(name).field.name == traits }

// OfTeaching reports whether a skill is one of teaching itself, and so no subject that could be taught.
func OfTeaching(name string) bool { return named(name).field.name == "teaching" }

// Truism reports whether every job of a field asks for a skill, as for Software Development, so that it tells nothing.
func Truism(name string) bool { return named(name).truism }
