package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// joinWrapped mends the sentences that a fixed line width broke.
func joinWrapped(lines []Line) []Line {
	const fullLine, widestPage, longestParagraph = 55, 130, 2000
	joined := lines[:0]
	open := false
	for _, line := range lines {
		if open && !line.Bullet && startsLower(line.Text) && len(joined[len(joined)-1].Text) < longestParagraph {
			joined[len(joined)-1].Text += " " + line.Text
		} else {
			joined = append(joined, line)
		}
		width := len(line.Text)
		open = width >= fullLine && width <= widestPage && !strings.ContainsAny(line.Text[width-1:], ".:;!?")
	}
	return joined
}

// splitRuns parts the lines that lost their breaks when a page became text: "RequirementsA degreeStrong writing".
func (r *postingReader) splitRuns(lines []Line) []Line {
	const shortestRun = 40
	split := make([]Line, 0, len(lines))
	for _, line := range lines {
		if len(line.Text) < shortestRun {
			split = append(split, line)
			continue
		}
		start := 0
		for _, at := range append(r.breaks(line.Text), len(line.Text)) {
			piece := parseLine(line.Text[start:at])
			piece.Bullet = piece.Bullet || line.Bullet && start == 0
			split = r.appendWithHeadings(split, piece)
			start = at
		}
	}
	return split
}

// What speaks for a lost break. A line is parted when its breaks add up to a certain one.
const (
	possibleBreak = 1
	likelyBreak   = 3
	certainBreak  = 6
)

// breaks gives the offsets at which a line's lost breaks stood. One alone is more likely a slip of typing.
func (r *postingReader) breaks(text string) []int {
	var found []int
	sure := 0
	before, beforeThat := ' ', ' '
	for at, c := range text {
		switch {
		case c >= 'a' && c <= 'z' || c == ' ' || at == 0:
		case c == '•' || c == '·' || c == '●' || c == '▪' || c == '-' && before != ' ' && startsItem(text[at+1:]):
			found = append(found, at)
			sure += likelyBreak
		case before != ' ' && unicode.IsUpper(c) && startsWord(text[at+utf8.RuneLen(c):], before):
			if strength := r.junction(text, at, before, beforeThat); strength > 0 {
				found = append(found, at)
				sure += strength
			}
		}
		beforeThat = before
		before = c
	}
	if sure < certainBreak {
		return nil
	}
	return found
}

// startsWord reports whether what follows a capital makes it the start of a word, as in "Strong" and "A degree".
func startsWord(rest string, before rune) bool {
	return startsLower(rest) || !unicode.IsUpper(before) && strings.HasPrefix(rest, " ") && startsLower(rest[1:])
}

func startsItem(text string) bool {
	return len(text) > 2 && text[0] == ' ' && 'A' <= text[1] && text[1] <= 'Z'
}

// junction rates a capital with no space before it: it is 0 inside a name such as JavaScript.
func (r *postingReader) junction(text string, at int, before, beforeThat rune) int {
	const longestWord, longWord = 40, 7
	if !unicode.IsLetter(before) {
		if strings.ContainsRune(".:,;!?)", before) && (unicode.IsLower(beforeThat) || beforeThat == ' ' || beforeThat == ')') {
			return likelyBreak
		}
		return 0
	}
	head := text[max(at-longestWord, 0):at]
	tail := text[at:min(at+longestWord, len(text))]
	left := head[len(strings.TrimRightFunc(head, unicode.IsLetter)):]
	capital := max(strings.LastIndexFunc(left, unicode.IsUpper), 0)
	_, size := utf8.DecodeRuneInString(tail)
	right := tail[:len(tail)-len(strings.TrimLeftFunc(tail[size:], unicode.IsLower))]
	switch {
	case len(left) > 5 && (r.book.Is("heading", left) || r.book.Is("heading", left[capital:])), r.book.Is("heading", right):
		return certainBreak
	case len(left) >= 3 && !strings.ContainsFunc(left, unicode.IsUpper), r.book.Is("opener", right):
		return likelyBreak
	case unicode.IsUpper(before) && len(right) >= longWord, left == "k":
		return possibleBreak
	}
	return 0
}

// appendWithHeadings starts a line at each heading that follows a sentence: "We are growing. Requirements: a degree".
func (r *postingReader) appendWithHeadings(lines []Line, line Line) []Line {
	const longestLabel = 50
	for from := 0; ; {
		stop := strings.Index(line.Text[from:], ". ")
		if stop < 0 {
			break
		}
		from += stop + 2
		rest := line.Text[from:]
		label, _, colon := strings.Cut(rest[:min(len(rest), longestLabel)], ":")
		if !colon && len(rest) > longestLabel || strings.Contains(label, ".") || startsLower(label) {
			continue
		}
		if w := r.words(label); w.section != "" && w.whole {
			line.Text = line.Text[:from-1]
			lines = append(lines, line)
			line = Line{Text: rest}
			from = 0
		}
	}
	if !strings.ContainsFunc(line.Text, isAlphanumeric) {
		return lines
	}
	return append(lines, line)
}
