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
