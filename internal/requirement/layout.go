package requirement

import (
	"strings"

	"jobsift/internal/document"
)

// joinChoices makes one line of "Experience with one of these:" and the short items below it.
func (r *reader) joinChoices(lines []document.Line) []document.Line {
	const longestItem = 60
	var joined []document.Line
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if strings.HasSuffix(line.Text, ":") && !line.Section.Boilerplate() && r.offersChoice(line.Text) {
			var items []string
			for i+1 < len(lines) && lines[i+1].Bullet && len(lines[i+1].Text) <= longestItem && !r.book.Has("cue", lines[i+1].Text) {
				i++
				items = append(items, strings.TrimRight(lines[i].Text, ".,;"))
			}
			if len(items) > 0 {
				line.Text += " " + strings.Join(items, ", ")
				line.IsHeading = false
			}
		}
		joined = append(joined, line)
	}
	return joined
}

func (r *reader) offersChoice(text string) bool {
	s := r.book.Read(text)
	return s.Has("choice") || s.Has("several") || s.Has("example")
}

// partGlued parts the items of a list of requirements that lost its line breaks: "Degree in FinanceStrong Excel skills".
// It cuts only before a word that requirements start with, so JavaScript stays whole.
func (r *reader) partGlued(lines []document.Line) []document.Line {
	parted := make([]document.Line, 0, len(lines))
	for _, line := range lines {
		listed := line.Section == document.Required || line.Section == document.Preferred
		for at := 1; listed && !line.Bullet && at < len(line.Text); at++ {
			if isSeam(line.Text[at-1], line.Text[at]) && r.opensItem(line.Text[at:]) {
				head := line
				head.Text = line.Text[:at]
				parted = append(parted, head)
				line.Text = line.Text[at:]
				at = 0
			}
		}
		parted = append(parted, line)
	}
	return parted
}

func isSeam(before, after byte) bool {
	ends := 'a' <= before && before <= 'z' || before == ')'
	return (ends || before == '.' || before == ':') && 'A' <= after && after <= 'Z' || ends && '1' <= after && after <= '9'
}

func (r *reader) opensItem(text string) bool {
	const enough = 30
	s := r.book.Read(text[:min(len(text), enough)])
	return s.Within("opener", 0, 1) || s.Within("years", 0, 1) || s.Within("filler", 0, 1) && s.Within("opener", 1, 3) || s.Within("credential", 0, 2)
}
