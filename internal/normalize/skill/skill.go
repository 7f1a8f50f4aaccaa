// Package skill finds the skills that a text names, from a built-in vocabulary.
package skill

import (
	"slices"
	"strings"
)

// Mention is one occurrence of a skill: Start and End are byte offsets into the text.
type Mention struct {
	Name       string
	Start, End int
}

// Find gives every mention of a skill in plain text, in order.
func Find(text string) []Mention { return find(text, inProse) }

func find(text string, where setting) []Mention {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	var found []Mention
	offset := 0
	for line := range strings.Lines(text) {
		r.read(line, where)
		for i := range r.found {
			start, end := r.span(&r.found[i])
			found = append(found, Mention{r.entries[r.found[i].entry-1].name, offset + start, offset + end})
		}
		offset += len(line)
	}
	return found
}

// Resolve gives the vocabulary's skills for one entry of a list of skills, where "go" can only mean Go.
// An entry that is no skill's name gives those that it contains, as "B2B SaaS sales" does.
func Resolve(entry string) []string {
	var names []string
	for _, mention := range find(entry, inList) {
		if !slices.Contains(names, mention.Name) {
			names = append(names, mention.Name)
		}
	}
	return names
}

// Implied gives the broader skills that having this one shows, as PostgreSQL shows SQL.
func Implied(name string) []string {
	v := builtIn()
	names := []string{name}
	for i := 0; i < len(names); i++ {
		for _, broader := range v.named(names[i]).broader() {
			if !slices.Contains(names, broader) {
				names = append(names, broader)
			}
		}
	}
	return names[1:]
}

// Related gives the skills that transfer from this one, as MySQL does from PostgreSQL.
func Related(name string) []string {
	in := builtIn().named(name).family
	if in == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(in.members), func(member string) bool { return member == name })
}

// Soft reports whether a skill is a personal quality, such as teamwork, that nearly every job and resume claims.
func Soft(name string) bool { return builtIn().named(name).soft }
