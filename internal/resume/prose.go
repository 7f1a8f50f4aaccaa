package resume

import (
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/normalize/occupation"
)

// isProse reports whether a line is a sentence, as against a name, a title or a row of those.
func (r *reader) isProse(l line) bool {
	if len(l.text) > longestHeader && !l.ranged {
		return true
	}
	longest := ""
	for _, piece := range pieces(strings.ReplaceAll(aside.ReplaceAllString(l.rest, ""), ": ", "|")) {
		if r.lowerWords(piece) > r.lowerWords(longest) || longest == "" {
			longest = piece
		}
	}
	count := wordCount(longest)
	lower := r.lowerWords(longest)
	switch {
	case lower == 0:
		return count > 2*proseWords
	case l.ranged && r.datesAtEdge(l), lower <= 2 && r.endsWithLegalForm(longest):
		return false
	case strings.HasSuffix(l.text, ".") && count > 2, count >= proseWords && lower > 2:
		return true
	}
	first, _, _ := strings.Cut(longest, ",")
	return lower >= 3 && !occupation.IsTitle(first) && !r.isOrganisation(longest)
}

// datesAtEdge reports whether the dates open or close the line, or a separator sets them apart.
func (r *reader) datesAtEdge(l line) bool {
	before, after, _ := strings.Cut(l.text, l.dates.Text)
	closes := !hasWord(after) && !strings.HasSuffix(after, ".") && (wordCount(before) < proseWords || separators.MatchString(before))
	return !hasWord(before) || closes ||
		separators.MatchString(before[max(0, len(before)-5):])
}

// joinWrapped mends the sentences and lists that a page's width broke.
func (r *reader) joinWrapped(lines []line) []line {
	var joined []line
	width := 0
	for i, l := range lines {
		last := len(joined) - 1
		sameBlock := last >= 0 && joined[last].section == l.section && joined[last].heading == l.heading && !l.labelled
		bulletFollows := i+1 < len(lines) && lines[i+1].bullet
		if sameBlock && !l.bullet && len(joined[last].text) < longestLine && r.continues(joined[last], width, l, bulletFollows) {
			joined[last] = r.withText(joined[last], joined[last].text+" "+l.text)
		} else {
			joined = append(joined, l)
		}
		width = len(l.text)
	}
	return joined
}

// continues reports whether a line goes on from the one before it, whose last row had that width.
func (r *reader) continues(before line, width int, l line, bulletFollows bool) bool {
	const narrowColumn, fullLine = 25, 60
	label, _ := cutLabel(l.text)
	ended := strings.ContainsAny(before.text[len(before.text)-1:], ".!?:")
	if ended || l.ranged || label != "" && wordCount(label) <= 4 {
		return false
	}
	if l.section == document.Skills {
		inList := strings.Count(before.text, ",") >= 2 && width >= fullLine && (before.bullet || wordCount(l.text) == 1)
		return strings.HasSuffix(before.text, ",") || inList || startsLower(l.text) && width >= fullLine && !strings.Contains(before.text, "|")
	}
	fields := strings.Fields(before.text)
	lastWord := fields[len(fields)-1]
	unfinished := strings.HasSuffix(lastWord, ",") || startsLower(lastWord) && r.book.Is("small", lastWord)
	inSentence := before.bullet || r.isProse(before)
	switch {
	case before.ranged && (!inSentence || r.datesAtEdge(before)), width < narrowColumn:
		return false
	case startsLower(l.text) && r.lowerWords(strings.Fields(l.text)[0]) > 0 && !inSentence:
		return !strings.Contains(before.text, "|") && !strings.Contains(l.text, "|") && r.lowerWords(before.text) > 0
	case !inSentence:
		return unfinished && !l.dated() && l.section != document.Experience
	case startsLower(l.text) || unfinished:
		return true
	case width < fullLine || strings.Contains(l.text, "|"):
		return false
	}
	tail := strings.HasSuffix(l.text, ".") && !r.isOrganisation(l.text) || bulletFollows && !l.dated() && !r.hasTitle(l.rest)
	return before.bullet && tail || l.section == document.Summary || !before.bullet && hasDigit(l.text[:1]) && !l.dated()
}

func paragraph(lines []line) string {
	var texts []string
	for _, l := range lines {
		texts = append(texts, l.text)
	}
	return strings.Join(texts, "\n")
}
