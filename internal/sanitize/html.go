package sanitize

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"jobsift/internal/job"
)

// element is an open element, with what it inherits.
type element struct {
	name   atom.Atom
	role   role
	hidden bool
	unread bool
	// painted says that it lies on a background of its own, where white text shows.
	painted bool
	// flowing says that a line break in the source is only a space.
	flowing bool
}

// maxDepth bounds the open elements, and with them the cost of each end tag.
const maxDepth = 256

// page is HTML on its way to text.
type page struct {
	*pass
	shown, hidden []byte
	open          []element
	// fresh says that the current line holds nothing, or only the mark of an item or a cell.
	fresh bool
}

// flatten gives the text that a reader of the HTML sees.
func (p *pass) flatten(markup string) string {
	g := page{pass: p, shown: make([]byte, 0, len(markup)), open: make([]element, 1, 16), fresh: true}
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch kind {
		case html.TextToken:
			g.write(tokens.Text())
		case html.CommentToken:
			if comment := tokens.Text(); bytes.Count(comment, []byte(" ")) > 4 && !bytes.Contains(comment, []byte("[if ")) {
				g.hidden = append(append(g.hidden, comment...), '\n')
			}
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			g.tag(tokens, kind)
		}
	}
	if bytes.ContainsFunc(g.hidden, unicode.IsLetter) {
		p.note(job.FindingHiddenText)
		p.inspect(string(g.hidden))
	}
	return string(g.shown)
}

func (g *page) top() element { return g.open[len(g.open)-1] }

func (g *page) write(text []byte) {
	switch top := g.top(); {
	case top.unread:
	case top.hidden:
		g.hidden = append(append(g.hidden, text...), ' ')
	case g.fresh && len(bytes.TrimSpace(text)) == 0:
	default:
		if g.fresh {
			text = bytes.TrimLeft(text, " \t\n")
		}
		g.fresh = false
		for top.flowing {
			line, rest, more := bytes.Cut(text, []byte("\n"))
			if !more {
				break
			}
			// Plain text inside one element keeps its paragraphs and lists.
			end := byte(' ')
			next := bytes.TrimLeft(rest, " \t")
			newParagraph := bytes.HasPrefix(next, []byte("\n")) && len(bytes.TrimSpace(next)) > 0
			if newParagraph || bulletWidth(string(next[:min(len(next), 6)])) > 0 {
				end = '\n'
			}
			g.shown = append(append(g.shown, line...), end)
			text = rest
		}
		g.shown = append(g.shown, text...)
	}
}

func (g *page) tag(tokens *html.Tokenizer, kind html.TokenType) {
	// TagName lower-cases the tag in place, so text that only looks like one is copied first.
	var spelling [40]byte
	raw := spelling[:copy(spelling[:], tokens.Raw())]
	name, attributed := tokens.TagName()
	e := g.top()
	e.name = atom.Lookup(name)
	e.role = roleOf(e.name)
	switch {
	case e.role == unknown && !attributed && !bytes.ContainsAny(name, ":-") && raw[len(raw)-1] == '>' && !g.closes(e, kind):
		tokens.NextIsNotRawText()
		g.write(bytes.Clone(raw))
		return
	case kind == html.EndTagToken:
		g.close(e.name)
	default:
		if (e.name == atom.P || e.role == item || e.role == cell) && g.top().name == e.name {
			g.close(e.name)
		}
		g.start(tokens, e.name, attributed, kind == html.SelfClosingTagToken)
	}
	if top := g.top(); !top.hidden && !top.unread {
		g.separate(e, kind != html.EndTagToken)
	}
}

func (g *page) closes(e element, kind html.TokenType) bool {
	return kind == html.EndTagToken && g.top().name == e.name && len(g.open) > 1
}

func (g *page) start(tokens *html.Tokenizer, name atom.Atom, attributed, empty bool) {
	e := g.top()
	e.name = name
	e.role = roleOf(name)
	e.unread = e.unread || e.role == unread
	e.flowing = (e.flowing || e.role == block || e.role == item) && name != atom.Pre
	for attributed {
		var key, value []byte
		key, value, attributed = tokens.TagAttr()
		switch string(key) {
		case "hidden":
			e.hidden = true
		case "class":
			e.hidden = e.hidden || slices.ContainsFunc(strings.Fields(string(value)), hidingClass)
		case "bgcolor":
			e.painted = true
		case "color":
			e.style("color:" + string(value))
		case "style":
			e.style(string(value))
		case "href":
			if bytes.Contains(value, []byte("//")) {
				g.note(job.FindingURL)
			}
		}
	}
	switch {
	case e.role == void || e.role == lineBreak || empty && e.name == atom.Svg:
	case len(g.open) < maxDepth:
		g.open = append(g.open, e)
	case e.hidden || e.unread:
		g.open[maxDepth-1] = e
	}
}

func (g *page) close(name atom.Atom) {
	for i := len(g.open) - 1; i > 0; i-- {
		if g.open[i].name == name {
			g.open = g.open[:i]
			return
		}
	}
}

// separate writes what sets an element apart from the text before or after it.
func (g *page) separate(e element, opening bool) {
	inCell := len(g.open) > 1 && (g.top().role == cell || opening && g.open[len(g.open)-2].role == cell)
	switch {
	case e.role == item && opening:
		g.startLine("\n- ")
	case e.role == cell && opening && !g.fresh:
		g.startLine(" | ")
	case e.name == atom.P && inCell && !opening:
	case e.role == item && g.fresh:
		g.shown = bytes.TrimSuffix(g.shown, []byte("- "))
	case e.role == item || e.name == atom.Tr || (e.role == block || e.role == lineBreak) && !g.fresh:
		g.startLine("\n")
	}
}

func (g *page) startLine(mark string) {
	g.shown = append(g.shown, mark...)
	g.fresh = true
}
