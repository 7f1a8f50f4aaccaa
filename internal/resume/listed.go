package resume

import (
	"slices"
	"strings"

	"jobsift/internal/normalize"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/words"
)

// listedSkills gives the entries of the lists of skills, each once.
func listedSkills(lines []Line) []string {
	var listed []string
	seen := map[string]bool{}
	for _, line := range lines {
		for _, entry := range entriesOf(line) {
			if key := words.Key(entry); !seen[key] {
				listed, seen[key] = append(listed, entry), true
			}
		}
	}
	return listed
}

// entriesOf cuts a line of a list of skills into its entries, without the label that groups them.
func entriesOf(line Line) []string {
	const longestEntry = 5
	if line.Section != Skills && line.Section != Languages {
		return nil
	}
	text := line.Text
	if label, value := labelled(text); label == "learning" || phrases().Has("lacks", line.Words) {
		return nil
	} else if value != "" && strings.Count(label, " ") < longestEntry {
		text = value
	}
	var entries []string
	for _, piece := range pieces(strings.NewReplacer(",", "|", "(", "|", ")", "|", " / ", "|", "、", "|", "，", "|").Replace(text)) {
		entry := withoutFiller(strings.TrimRight(piece, ".:"))
		split := words.Split(entry)
		if len(split) == 0 || len(split) > longestEntry {
			continue
		}
		if len(skill.Resolve(entry)) > 0 || line.Section == Skills && len(entry) > 1 && sectionNamed(entry) == "" && len(digitsOf(split[0])) < len(split[0]) &&
			len(normalize.Languages(entry)) == 0 && !isGrade(split) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func isGrade(split []string) bool {
	return !slices.ContainsFunc(split, func(word string) bool {
		return !IsSmall(word) && !phrases().Is("grade", word) && !phrases().Is("basic", word) && !phrases().Is("speaks", word)
	})
}

func withoutFiller(entry string) string {
	fields := strings.Fields(entry)
	for n := min(2, len(fields)-1); n > 0; n-- {
		if phrases().Is("filler", words.Key(strings.Join(fields[:n], " "))) {
			return strings.Join(fields[n:], " ")
		}
	}
	return entry
}
