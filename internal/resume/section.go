package resume

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/normalize/occupation"
	"jobsift/internal/words"
)

// Section names a part of a resume, as data/headings.txt does.
type Section string

// The sections. Top is what stands before any heading: all of a resume whose headings are unknown.
const (
	Top          Section = "top"
	Summary      Section = "summary"
	Experience   Section = "experience"
	Education    Section = "education"
	Skills       Section = "skills"
	Languages    Section = "languages"
	Credentials  Section = "credentials"
	Projects     Section = "projects"
	Volunteering Section = "volunteering"
	contact      Section = "contact"
	private      Section = "private"
)

const bullets = "-•●○◦▪■□‣⁃*·–—>➢➤►✓✔❖"

// sectioned gives the text's lines without its headings, each with the section that it stands in.
func sectioned(text string) []Line {
	var lines []Line
	section := Top
	for raw := range strings.Lines(text) {
		raw = strings.TrimSpace(strings.NewReplacer("**", "", "__", "").Replace(strings.TrimLeft(raw, "# ")))
		plain := strings.TrimLeft(raw, bullets+" |")
		line := newLine(plain, section, plain != raw && raw[0] != '|')
		if len(line.Words) == 0 {
			continue
		}
		if opened := headingOf(unnumbered(line)); opened != "" {
			section = opened
			continue
		}
		// A heading in the margin opens a section; a label before a colon speaks for its own line only.
		if label, rest, ok := strings.Cut(plain, " | "); ok && !line.Bullet && (section != Skills || sectionNamed(label) != Skills) {
			if opened := sectionNamed(label); opened != "" {
				if last := len(lines) - 1; opened == Skills && last > 0 && strings.Count(lines[last].Text, " | ") > 2 && !strings.Contains(lines[last].Text, "@") {
					// The first word of a heading that takes two lines stands beside the list's first row.
					_, row, _ := strings.Cut(lines[last].Text, " | ")
					lines[last] = newLine(row, Skills, false)
				}
				section, line = opened, newLine(rest, opened, false)
			}
		} else if label, _, ok := strings.Cut(plain, ":"); ok {
			if named := sectionNamed(label); named != "" && (section != Skills || named == private) && (section != Experience || named == Skills) {
				line.Section = named
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// unnumbered takes the "4." or "II)" from the front of a short line.
func unnumbered(line Line) Line {
	number, rest, ok := strings.Cut(line.Text, " ")
	if ok && len(line.Words) <= 7 && len(number) > 1 && (strings.Trim(number, "0123456789IVX") == "." || strings.Trim(number, "0123456789IVX") == ")") {
		return newLine(rest, line.Section, line.Bullet)
	}
	return line
}

func sectionNamed(label string) Section {
	if len(label) > 50 {
		return ""
	}
	return Section(headings().Kind(words.Key(label)))
}

// headingOf gives the section that a line opens, if it is a heading.
func headingOf(line Line) Section {
	text := strings.TrimRight(line.Text, ": ")
	if line.Bullet || len(line.Words) > 6 || strings.ContainsAny(text, "0123456789:|@.") {
		return ""
	}
	capitals := text == strings.ToUpper(text)
	if named := sectionNamed(text); named != "" {
		if line.Section == Skills && !capitals && len(line.Words) == 1 && (named == Credentials || named == Volunteering) && strings.HasSuffix(text, "ing") {
			return "" // "Training" is a skill here
		}
		return named
	}
	found := headings().Find(line.Words)
	if len(found) == 0 || !titleCased(text) || phrases().Has("employer", line.Words) && len(line.Words) > 2 {
		return ""
	}
	first, last := found[0], found[len(found)-1]
	joined := first.From == 0 && (strings.ContainsAny(text, "&/,") || first.To < len(line.Words) && slices.Contains([]string{"and", "or", "e", "y", "und", "et", "en"}, line.Words[first.To]))
	ending := Section(last.Kinds[0])
	switch {
	case joined && (len(found) > 1 || capitals || first.Kinds[0] != string(Skills) && line.Section != Skills && !occupation.IsTitle(text)):
		return Section(first.Kinds[0])
	case len(found) > 1 && ending == Skills && first.Kinds[0] == string(Skills) && line.Section != Skills:
		return Skills
	case last.To < len(line.Words) || line.Section == Skills && !capitals && slices.Contains([]string{"user", "customer"}, line.Words[0]):
		return ""
	case ending == Experience || ending == Skills && line.Words[last.From] != "software" && line.Words[last.From] != "technologies" && line.Section != Skills:
		return ending
	case ending != Skills && (capitals || strings.HasSuffix(line.Text, ":") || len(line.Words) == 2 && ending == Projects):
		return ending
	}
	return ""
}

// titleCased reports whether every word but the small ones opens with a capital.
func titleCased(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return startsLower(word) && !IsSmall(words.Fold(word)) })
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// joinWrapped mends the sentences and lists that a page's width broke.
func joinWrapped(lines []Line) []Line {
	const fullLine, longest = 45, 1000
	var joined []Line
	width := 0
	for _, line := range lines {
		if last := len(joined) - 1; last >= 0 && !line.Bullet && joined[last].Section == line.Section && len(joined[last].Text) < longest {
			before := joined[last]
			open := width >= fullLine && !strings.HasSuffix(before.Text, ".") && !strings.Contains(before.Text, " | ") && !hasYear(line.Text)
			inList := line.Section == Skills && strings.Count(before.Text, ",") >= 2 && !strings.Contains(line.Text, ":") && (before.Bullet || width >= 80 && len(line.Words) == 1)
			runsOn := (open || before.Bullet && width >= fullLine/2 && !strings.HasSuffix(before.Text, ".")) && startsLower(line.Text) && !strings.Contains(line.Text, ":") &&
				(line.Section == Skills || len(line.Words) < 4 || !line.IsList())
			if strings.HasSuffix(before.Text, ",") && line.Section != Experience || open && inList || runsOn {
				joined[last].Text, joined[last].Words = before.Text+" "+line.Text, slices.Concat(before.Words, line.Words)
				width = len(line.Text)
				continue
			}
		}
		joined, width = append(joined, line), len(line.Text)
	}
	return joined
}

// pieces cuts a line at the signs that set its parts apart. Commas are left to the caller.
func pieces(text string) []string {
	for _, sign := range []string{"|", "•", "·", "●", "◦", "▪", "—", " – ", " - ", "→", ";", "\t"} {
		text = strings.ReplaceAll(text, sign, "\n")
	}
	var found []string
	for piece := range strings.SplitSeq(text, "\n") {
		if piece = strings.Trim(piece, " ,–-"); piece != "" {
			found = append(found, piece)
		}
	}
	return found
}
