package resume

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// maxRoles is more than any career has.
const maxRoles = 30

// Role is one position. Its title is empty when only its dates could be read.
type Role struct {
	Title string `json:"title,omitempty"`
	Span
	// Line is the index in Lines of the line that names it.
	Line   int  `json:"line"`
	Unpaid bool `json:"unpaid,omitempty"`
}

// rolesOf finds each position by its dates, and its title on the same line or a neighbouring one.
func rolesOf(lines []Line) []Role {
	var roles []Role
	headed := slices.ContainsFunc(lines, func(line Line) bool { return line.Section == Experience })
	holdsRoles := func(line Line) bool {
		return line.Section == Experience || line.Section == Volunteering || line.Section == "other" || !headed && line.Section != Education && line.Section != Projects && line.Section != Credentials
	}
	taken := map[int]bool{}
	for i, line := range lines {
		if !holdsRoles(line) || len(roles) == maxRoles {
			continue
		}
		span, rest, ok := spanOf(line.Text)
		lone := span.To == span.From+3
		if !ok || lone && (isSentence(newLine(rest, "", false)) || line.Bullet || line.Section != Experience && line.Section != Volunteering) || line.Section != Experience && DegreeIn(line.Words) > 0 {
			continue
		}
		role := Role{Span: span, Line: i, Unpaid: line.Section == Volunteering}
		near := func(offset int) (string, bool) {
			at := i + offset
			if offset == 0 {
				return rest, true
			}
			if at < 0 || at >= len(lines) || taken[at] || lines[at].Section != line.Section || isSentence(lines[at]) || hasYear(lines[at].Text) ||
				lines[at].Bullet && (offset != 1 || len(words.Split(rest)) > 0) {
				return "", false
			}
			return lines[at].Text, true
		}
		for _, pick := range []func(string) string{knownTitle, likelyTitle} {
			for _, offset := range []int{0, -1, 1, -2, 2} {
				_, reachable := near(offset / 2)
				if text, ok := near(offset); ok && reachable && role.Title == "" {
					if role.Title = pick(text); role.Title != "" {
						role.Line, taken[i+offset] = i+offset, true
					}
				}
			}
			if line.Section != Experience && line.Section != Top {
				break
			}
		}
		if role.Title != "" || line.Section == Experience {
			roles = append(roles, role)
		}
	}
	if len(roles) == 0 {
		for i, line := range lines {
			if holdsRoles(line) && line.Section != Skills && !isSentence(line) && len(roles) < maxRoles {
				if title := knownTitle(line.Text); title != "" && (line.Section == Experience || !line.Bullet) {
					roles = append(roles, Role{Title: title, Line: i})
				}
			}
		}
	}
	slices.SortStableFunc(roles, func(a, b Role) int { return cmp.Compare(b.To, a.To) })
	return roles
}

func isSentence(line Line) bool {
	longest := 0
	for _, piece := range parts(line.Text) {
		longest = max(longest, len(strings.Fields(piece)))
	}
	return longest > proseWords || len(line.Words) > proseWords && !titleCased(line.Text) && !strings.Contains(line.Text, "|") && !hasYear(line.Text) && longest > 5 || startsLower(line.Text) && len(line.Words) > 4 || strings.HasSuffix(line.Text, ".") && longest > 4 && !titleCased(line.Text)
}

// parts cuts a role's heading into title, employer, team and place.
func parts(text string) []string {
	text = strings.NewReplacer(", ", "|", "(", "|", ")", "|", ": ", "|", " at ", "|", " @ ", "|", " bei ", "|", " chez ", "|", " presso ", "|", " bij ", "|", " na ", "|", " on the ", "|").Replace(text)
	return slices.DeleteFunc(pieces(text), func(part string) bool { return len(words.Split(part)) == 0 })
}

// knownTitle is the part that reads as a title; of several, the first whose occupation is certain, as an employer's name can sound like one.
func knownTitle(text string) string {
	var titles []string
	for _, part := range parts(text) {
		if split := words.Split(part); len(split) < proseWords && !phrases().Is("employer", split[len(split)-1]) && occupation.IsTitle(part) {
			titles = append(titles, strings.TrimSuffix(strings.TrimSuffix(part, " at"), "."))
		}
	}
	if len(titles) > 1 && certainty(titles[0]) < 0.5 {
		titles[0] = slices.MaxFunc(titles, func(a, b string) int { return cmp.Compare(certainty(a), certainty(b)) })
	}
	return append(titles, "")[0]
}

func certainty(title string) float64 {
	if found := occupation.Classify(title, "", nil); len(found) > 0 {
		return found[0].Weight
	}
	return 0
}

// likelyTitle is the first part that is no employer and no place, for the titles that the vocabulary lacks.
func likelyTitle(text string) string {
	for _, part := range parts(text) {
		split := words.Split(part)
		if len(split) <= 6 && len(part) > 3 && len(digitsOf(part)) == 0 && !phrases().Has("employer", split) && len(place.Parse(part)) == 0 && split[0] != "remote" && dateWords().Kind(split[0]) == "" {
			return strings.TrimSuffix(part, " at")
		}
	}
	return ""
}

// Paid gives the spans of the paid roles.
func Paid(roles []Role) []Span {
	var spans []Span
	for _, role := range roles {
		if !role.Unpaid && role.From > 0 {
			spans = append(spans, role.Span)
		}
	}
	return spans
}

// OwnTitle gives the headline and its line. In a language that the vocabulary lacks, a short first line stands in.
func (r *Resume) OwnTitle() (title string, line int) {
	for i, l := range r.Lines[:min(len(r.Lines), headLines)] {
		if r.Headline != "" && strings.Contains(l.Text, r.Headline) {
			return r.Headline, i
		}
	}
	if len(r.Lines) > 0 && r.Lines[0].Section == Top && len(r.Lines[0].Words) <= 6 && !hasYear(r.Lines[0].Text) && r.WrittenIn() != "English" {
		return r.Lines[0].Text, 0
	}
	return "", 0
}
