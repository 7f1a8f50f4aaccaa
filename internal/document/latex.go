package document

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	latexComment = regexp.MustCompile(`(?m)^[ \t]*%.*\n?|([^\\])%.*`)
	latexCommand = regexp.MustCompile(`^\\(?:[a-zA-Z@]+\*?|(?s:.))`)
	// latexLength is an argument such as 0.97\textwidth or -2pt, which is layout and no text.
	latexLength = regexp.MustCompile(`^-?[\d.]+ ?(?:pt|em|ex|cm|mm|in|\\[a-z]+)$`)
	// latexDetails are the commands by which resume classes set the name and contacts before the document begins.
	latexDetails = regexp.MustCompile(`(?m)^\s*\\(name|author|firstname|title|position|tagline|` +
		`address|location|phone|mobile|email|homepage|personalinfo)\s*[\[{]`)
	latexInput = regexp.MustCompile(`\\(?:input|include|import|subfile)\s*\{`)

	latexAccents = map[string]string{
		"'": "\u0301", "`": "\u0300", "^": "\u0302", `"`: "\u0308", "~": "\u0303", ".": "\u0307",
		"c": "\u0327", "v": "\u030c", "k": "\u0328", "r": "\u030a",
	}
	latexSymbols = map[string]string{
		`\`: "\n", "newline": "\n", "par": "\n", "linebreak": "\n", "divider": "\n", "item": "\n- ",
		"hfill": Apart, "quad": Apart, "qquad": Apart, "cdot": Apart, "cdotp": Apart, "bullet": Apart, "textbullet": Apart,
		"textbar": Apart, "vert": Apart, "diamond": Apart, "and": Apart,
		"&": "&", "%": "%", "$": "$", "#": "#", "_": "_", " ": " ", ",": " ", ";": " ", "\n": " ", "enskip": " ",
		"ss": "ß", "o": "ø", "l": "ł", "L": "Ł", "aa": "å", "ae": "æ", "i": "i", "euro": "€", "pounds": "£",
		"textendash": "–", "textemdash": "—", "sim": "~", "times": "×", "LaTeX": "LaTeX", "TeX": "TeX",
	}
	// latexSkips says how many of a command's first arguments are no text.
	latexSkips = map[string]int{
		"vspace": 1, "hspace": 1, "color": 1, "textcolor": 1, "label": 1, "includegraphics": 1, "photo": 1, "faIcon": 1,
		"setlength": 2, "addtolength": 2, "fontsize": 2, "rule": 2, "pagestyle": 1, "thispagestyle": 1, "columnratio": 1,
		"newcommand": 2, "renewcommand": 2, "definecolor": 3, "makecvfooter": 3, "multicolumn": 2, "raisebox": 1,
		"bibliography": 1, "bibliographystyle": 1, "nocite": 1, "href": 1, "hrefWithoutArrow": 1, "setcolumnwidth": 1, "end": 1,
	}
	latexInline = strings.Fields(`textbf textit emph underline uline textsc texttt textsf textrm textnormal textcolor mbox
		small large Large LARGE huge Huge footnotesize normalsize scshape bfseries itshape bf it href hrefWithoutArrow url
		MakeUppercase uppercase raisebox textsuperscript`)
)

func isLaTeX(text string) bool {
	return strings.Contains(text, `\begin{document}`) && strings.Contains(text, `\documentclass`)
}

// latexText gives the words of a LaTeX source. Resume templates define their own commands, so none is expanded: an
// unknown command's arguments become the cells of a line. It reports false if the text lies in other files.
func latexText(source string) (string, bool) {
	source = latexComment.ReplaceAllString(source, "$1")
	preamble, body, _ := strings.Cut(source, `\begin{document}`)
	body, _, _ = strings.Cut(body, `\end{document}`)
	if latexInput.MatchString(body) {
		return "", false
	}
	var text strings.Builder
	for _, at := range latexDetails.FindAllStringSubmatchIndex(preamble, 20) {
		details := latexReader{rest: preamble[at[2]-1:]}
		text.WriteString(details.command() + "\n")
	}
	reader := latexReader{rest: body}
	for reader.rest != "" {
		text.WriteString(reader.group())
	}
	plain := strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”").Replace(text.String())
	return norm.NFC.String(plain), true
}

type latexReader struct {
	rest  string
	depth int
}

// group reads up to the brace that closes the present group.
func (r *latexReader) group() string {
	var text strings.Builder
	for r.rest != "" {
		if r.rest[0] == '\\' {
			text.WriteString(r.command())
			continue
		}
		c := r.rest[0]
		r.rest = r.rest[1:]
		switch c {
		case '}':
			return text.String()
		case '{':
			text.WriteString(r.inner())
		case '&':
			text.WriteString(Apart)
		case '~':
			text.WriteByte(' ')
		case '$':
		case '\n':
			if strings.HasPrefix(strings.TrimLeft(r.rest, " \t"), "\n") {
				text.WriteByte('\n')
			}
			text.WriteByte(' ')
		default:
			text.WriteByte(c)
		}
	}
	return text.String()
}

func (r *latexReader) inner() string {
	if r.depth >= maxDepth {
		return ""
	}
	r.depth++
	defer func() { r.depth-- }()
	return r.group()
}

// arguments reads the groups in braces that follow a command, and passes over its options in brackets.
func (r *latexReader) arguments(most int) []string {
	var found []string
	for len(found) < most {
		r.skipOptions()
		next := strings.TrimLeft(r.rest, " \t\n")
		if !strings.HasPrefix(next, "{") {
			break
		}
		r.rest = next[1:]
		found = append(found, r.inner())
	}
	return found
}

func (r *latexReader) skipOptions() {
	const longest = 200
	if end := strings.IndexByte(r.rest[:min(len(r.rest), longest)], ']'); end > 0 && r.rest[0] == '[' {
		r.rest = r.rest[end+1:]
	}
}

func (r *latexReader) command() string {
	written := latexCommand.FindString(r.rest)
	r.rest = r.rest[max(len(written), 1):]
	name := strings.TrimSuffix(strings.TrimPrefix(written, `\`), "*")
	if accent := latexAccents[name]; accent != "" {
		letter := strings.Join(r.arguments(1), "")
		if letter == "" && r.rest != "" {
			letter = r.rest[:1]
			r.rest = r.rest[1:]
		}
		return letter + accent
	}
	if symbol := latexSymbols[name]; symbol != "" {
		r.skipOptions()
		return symbol
	}
	if name == "begin" {
		return r.environment()
	}
	skipped := r.arguments(latexSkips[name])
	if slices.Contains(latexInline, name) {
		shown := strings.Join(r.arguments(1), "")
		// The label of an e-mail link may be a mere word or an icon.
		if name == "href" && len(skipped) > 0 && strings.HasPrefix(skipped[0], "mailto:") && !strings.Contains(shown, "@") {
			return strings.TrimPrefix(skipped[0], "mailto:")
		}
		return shown
	}
	if name == "end" {
		return "\n"
	}
	if len(skipped) > 0 {
		return ""
	}
	return latexLine(strings.ToLower(name), r.arguments(9))
}

func (r *latexReader) environment() string {
	name := strings.Join(r.arguments(1), "")
	arguments := r.arguments(9)
	switch {
	case strings.Contains(strings.ToLower(name), "section"):
		return latexLine("section", arguments)
	case strings.Contains(name, "tab") || strings.HasPrefix(name, "multicol") || name == "paracol" || name == "minipage":
		return "\n"
	}
	return latexLine(name, arguments) + "\n"
}

// latexLine lays out a command that stands for a line: a heading, a list item, or an entry with several fields.
func latexLine(name string, arguments []string) string {
	var cells, below []string
	for _, argument := range arguments {
		switch argument = strings.Trim(argument, " \t"); {
		case latexLength.MatchString(argument):
		case strings.Contains(argument, "\n") || len(arguments) > 2 && len(argument) > 80:
			below = append(below, argument)
		default:
			cells = append(cells, argument)
		}
	}
	line := joinFilled(Apart, cells...)
	switch {
	case len(arguments) == 0:
		return ""
	case strings.HasSuffix(name, "section") && !strings.Contains(name, "sub"):
		line = strings.ToUpper(line)
	case name == "name" || name == "author":
		line = labelled("Name", joinFilled(" ", cells...))
	case name == "address" || name == "location":
		line = joinFilled(", ", cells...)
	case len(cells) == 2 && (strings.Contains(name, "item") || strings.Contains(name, "skill")):
		line = joinFilled(": ", strings.TrimSuffix(cells[0], ":"), cells[1])
	}
	if strings.HasSuffix(name, "item") && !strings.HasPrefix(name, "cv") {
		line = "- " + line
	}
	return "\n" + line + "\n" + strings.Join(below, "\n") + "\n"
}
