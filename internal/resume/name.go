package resume

import (
	"slices"
	"strings"

	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// isName reports whether the first piece of a resume is a person's name. A surname may be a trade, as Baker is,
// so only a title with no other word in it is refused.
func isName(piece string) bool {
	name, _, _ := strings.Cut(piece, ",")
	parts := strings.Fields(name)
	if len(parts) == 0 || len(parts) > 6 || strings.ContainsAny(name, "0123456789:[]{}<>&/") {
		return false
	}
	if !occupation.IsTitle(name) {
		return titleCased(name) || len(parts) <= 3
	}
	return len(parts) > 1 && len(parts) <= 3 && titleCased(name) && len(occupation.Classify(name, "", nil)) == 0 || len(parts) == 2 && phrases().Is("surname", words.Key(parts[1]))
}

// looksNamed reports whether a line that is not the first opens with what can only be a name.
func looksNamed(text string) bool {
	piece := append(pieces(text), "")[0]
	count := len(strings.Fields(piece))
	return count >= 2 && count <= 4 && !strings.Contains(piece, ",") && titleCased(piece) && len(skill.Find(piece)) == 0 && len(place.Parse(piece)) == 0
}

// nameByAddress finds a name that stands far from the top, as after a sidebar, by its part in the e-mail address.
func nameByAddress(lines []Line, contacts []string) string {
	for _, contact := range contacts {
		local, _, _ := strings.Cut(contact, "@")
		for _, line := range lines {
			if len(line.Words) <= 4 && slices.ContainsFunc(line.Words, func(word string) bool { return len(word) > 2 && strings.Contains(local, word) }) &&
				looksNamed(line.Text) && isName(line.Text) {
				return line.Text
			}
		}
	}
	return ""
}

// withoutName takes the person's name out of the lines below the top. A part of it that is also a skill or a
// trade, as Ruby and Baker are, goes only where the whole name stands, so that no name costs its bearer a point.
func (r *Resume) withoutName(lines []Line) []Line {
	parts := slices.DeleteFunc(words.Split(r.Name), func(part string) bool { return phrases().Is("honorific", part) })
	alone := slices.DeleteFunc(slices.Clone(parts), func(part string) bool {
		return len(part) < 3 || IsSmall(part) || len(skill.Resolve(part)) > 0 || occupation.IsTitle(part)
	})
	for i, line := range lines {
		whole := len(parts) > 1 && words.HasPhrase(line.Words, parts)
		if !whole && !slices.ContainsFunc(line.Words, func(word string) bool { return slices.Contains(alone, word) }) {
			continue
		}
		named := alone
		if whole {
			named = parts
		}
		var kept []string
		for _, field := range strings.Fields(line.Text) {
			if split := words.Split(field); len(split) == 0 || startsLower(field) || !slices.Contains(named, split[0]) {
				kept = append(kept, field)
			} else if last := len(kept) - 1; last >= 0 && phrases().Is("honorific", words.Key(kept[last])) {
				kept = kept[:last]
			}
		}
		lines[i] = newLine(strings.Join(kept, " "), line.Section, line.Bullet)
	}
	return slices.DeleteFunc(lines, func(line Line) bool { return len(line.Words) == 0 })
}
