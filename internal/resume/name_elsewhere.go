package resume

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// withoutName takes the person's name out of a line. Only the whole name goes, a last name after "Ms", and a first
// name that opens a sentence: a part alone may be a skill, a town or an employer, and no name may cost its bearer a point.
func (r *reader) withoutName(text string) string {
	parts := words.Split(r.without("honorific", r.career.Identity.Name))
	if len(parts) == 0 || !slices.ContainsFunc(words.Split(text), func(word string) bool { return slices.Contains(parts, word) }) {
		return text
	}
	fields := strings.Fields(text)
	inName := func(at int) bool {
		if at < 0 || at >= len(fields) || startsLower(fields[at]) {
			return false
		}
		split := words.Split(fields[at])
		return len(split) > 0 && slices.Contains(parts, split[0])
	}
	var kept []string
	for i, field := range fields {
		afterHonorific := i > 0 && r.book.Is("honorific", fields[i-1])
		isSubject := (i == 0 || strings.HasSuffix(fields[i-1], ".")) && i+1 < len(fields) && startsLower(fields[i+1])
		switch {
		case !inName(i):
			kept = append(kept, field)
		case afterHonorific && len(kept) > 0:
			kept = kept[:len(kept)-1]
		case inName(i-1) || inName(i+1):
		case isSubject && words.Split(field)[0] == parts[0] && isOnlyAName(field):
		default:
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, " ")
}

func isOnlyAName(word string) bool { return len(skill.Resolve(word)) == 0 && !occupation.IsWord(word) }

// LooksLikeName reports whether what stands as a job title is more likely a person's name, as "Emma Walker" is and
// "Dog Walker" is not. It is for profiles whose resume is not at hand.
func LooksLikeName(title string) bool {
	r := newReader(language.Any, time.Time{})
	fields := strings.Fields(title)
	if len(fields) > 4 || !r.isNameShaped(title, false) || r.book.Has("role", title) {
		return false
	}
	first := fields[0]
	last := fields[len(fields)-1]
	if r.book.Is("surname", first) && (r.book.Is("surname", last) || !occupation.IsWord(last)) {
		return true
	}
	return !occupation.IsWord(first) && (r.book.Is("surname", last) || !occupation.IsWord(last) && len(skill.Resolve(first)) == 0)
}
