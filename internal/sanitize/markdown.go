package sanitize

import (
	"strings"
	"unicode/utf8"

	"jobsift/internal/job"
)

// lines takes the marks of Markdown off each line, evens its spaces and drops the empty ones.
func (p *pass) lines(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	item := false
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.Trim(line, " ")
		if !p.short {
			var bullet bool
			line, bullet = p.unframe(line)
			item = item || bullet
		}
		line = squeeze(p.unmark(line))
		if line == "" {
			continue
		}
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		if item {
			b.WriteString("- ")
		}
		b.WriteString(line)
		item = false
	}
	return b.String()
}

func squeeze(line string) string {
	if strings.Contains(line, "  ") {
		return strings.Join(strings.Fields(line), " ")
	}
	return strings.Trim(line, " ")
}

// bulletWidth is the length of the list mark that a line opens with; 0 if it has none.
func bulletWidth(line string) int {
	if strings.HasPrefix(line, `\- `) || strings.HasPrefix(line, `\* `) {
		return 2
	}
	r, width := utf8.DecodeRuneInString(line)
	spaced := len(line) == width || line[width] == ' '
	if r >= utf8.RuneSelf && strings.ContainsRune("•·●▪■◦○‣⁃∙▸►➢➤・", r) || spaced && strings.ContainsRune("-*+–—✓✔", r) {
		return width
	}
	return 0
}

// unframe takes off what makes a line a heading, a quotation, a rule, a table row or a list item.
func (p *pass) unframe(line string) (rest string, bullet bool) {
	if len(line) >= 3 && strings.Trim(line, `-=*_|:~\ `) == "" || strings.HasPrefix(line, "```") && !strings.Contains(line, " ") {
		return "", false
	}
	if strings.HasPrefix(line, "[//]:") || strings.HasPrefix(line, "[comment]:") {
		p.note(job.FindingHiddenText)
		p.inspect(line)
		return "", false
	}
	for line != "" {
		unhashed := strings.TrimLeft(line, "#")
		switch width := bulletWidth(line); {
		case width > 0:
			line = line[width:]
			bullet = true
		case unhashed != line && (unhashed == "" || unhashed[0] == ' ') && !strings.HasPrefix(line, "# of "):
			line = unhashed
			if closed := strings.TrimRight(line, "#"); strings.HasSuffix(closed, " ") {
				line = closed
			}
		case line == ">" || len(line) > 2 && line[:2] == "> " && (line[2] < '0' || line[2] > '9'):
			line = line[1:]
		case line[0] == '|' || line[len(line)-1] == '|':
			line = strings.Trim(line, "|")
		default:
			return line, bullet
		}
		line = strings.Trim(line, " ")
	}
	return "", bullet
}

// reach is how far the end of a link or an emphasis is sought, which keeps a line of openers linear.
const reach = 600

// unmark takes the escapes, emphasis, code marks and link targets out of a line.
func (p *pass) unmark(line string) string {
	first := strings.IndexAny(line, "\\*_`[")
	if first < 0 {
		return line
	}
	out := append(make([]byte, 0, len(line)), line[:first]...)
	// closer is where the open emphasis ends; label and target are where the open link's parts do.
	closer := -1
	label := -1
	target := -1
	for i := first; i < len(line); i++ {
		c := line[i]
		ahead := line[i+1 : min(len(line), i+reach)]
		run := 1
		for (c == '*' || c == '_') && i+run < len(line) && line[i+run] == c {
			run++
		}
		switch {
		case i == label:
			p.note(job.FindingURL)
			i = target
		case c == '\\' && ahead != "" && strings.IndexByte("\\`*_{}[]()#+-.!|&<>~=$", ahead[0]) >= 0:
			out = append(out, ahead[0])
			i++
		case c == '`' && (i == 0 || !isWord(line[i-1]) || ahead == "" || !isWord(ahead[0])):
		case i == closer || c == '*' && run > 1:
			i += run - 1
		case c == '*' || c == '_':
			if end := emphasisEnd(line, i, run); end > 0 && closer < i {
				closer = end
			} else {
				out = append(out, line[i:i+run]...)
			}
			i += run - 1
		case c == '[' && label < i:
			if text, address := linkEnds(ahead); address > 0 {
				label = i + 1 + text
				target = i + 1 + address
				if i > 0 && line[i-1] == '!' && len(out) > 0 {
					out = out[:len(out)-1]
				}
				continue
			}
			fallthrough
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// emphasisEnd gives where the run of marks at line[start] is closed; 0 for a mark inside a word or a footnote's star.
func emphasisEnd(line string, start, run int) int {
	from := start + run
	if start > 0 && isWord(line[start-1]) || from >= len(line) || line[from] == ' ' {
		return 0
	}
	length := strings.Index(line[from:min(len(line), from+reach)], line[start:from])
	if end := from + length; length > 0 && line[end-1] != ' ' && line[end-1] != '\\' && (end+run == len(line) || !isWord(line[end+run])) {
		return end
	}
	return 0
}

// linkEnds gives where the label and the target of a link end, in what follows its opening bracket.
func linkEnds(ahead string) (label, target int) {
	label = strings.IndexByte(ahead, ']')
	if label < 0 || !strings.HasPrefix(ahead[label:], "](") {
		return 0, 0
	}
	address, _, closed := strings.Cut(ahead[label+2:], ")")
	if word, _, _ := strings.Cut(address, " "); !closed || !strings.ContainsAny(word, ":/.#") {
		return 0, 0
	}
	return label, label + 2 + len(address)
}

// isWord reports whether a byte is an ASCII letter or digit.
func isWord(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
