package sanitize

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"jobsift/internal/job"
)

// role is what an element does to the text around it.
type role int

const (
	// unknown is no element: text such as List<String>.
	unknown role = iota
	inline
	block
	item
	cell
	lineBreak
	void
	// unread holds code or chrome, which is no part of the text.
	unread
)

func roleOf(a atom.Atom) role {
	switch a {
	case atom.P, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Tr, atom.Caption, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Main, atom.Aside, atom.Nav,
		atom.Blockquote, atom.Pre, atom.Address, atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Form, atom.Fieldset, atom.Center:
		return block
	case atom.Li:
		return item
	case atom.Td, atom.Th:
		return cell
	case atom.Br, atom.Hr:
		return lineBreak
	case atom.Img, atom.Input, atom.Meta, atom.Link, atom.Wbr, atom.Col, atom.Source, atom.Embed, atom.Base:
		return void
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Iframe, atom.Object, atom.Svg, atom.Select, atom.Textarea, atom.Noembed, atom.Noframes:
		return unread
	case atom.A, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Span, atom.Font, atom.Small, atom.Big, atom.Sub, atom.Sup,
		atom.Code, atom.Mark, atom.Abbr, atom.Cite, atom.Q, atom.Time, atom.Label, atom.Button, atom.Ins, atom.Del, atom.Strike, atom.Tt,
		atom.Html, atom.Head, atom.Body, atom.Tbody, atom.Thead, atom.Tfoot, atom.Colgroup, atom.Picture, atom.Video, atom.Audio:
		return inline
	}
	return unknown
}

// isHTML reports whether text holds a tag that prose would not: "a <b and c> d" and "<a few>" hold none.
func isHTML(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "<")
		if !found {
			return false
		}
		text = rest
		if strings.HasPrefix(rest, "!--") {
			return true
		}
		rest, closing := strings.CutPrefix(rest, "/")
		tag, _, whole := strings.Cut(rest[:min(len(rest), 1000)], ">")
		name, attributes, _ := strings.Cut(strings.Replace(strings.TrimSuffix(tag, "/"), "\n", " ", 1), " ")
		if !whole || len(name) > len("blockquote") {
			continue
		}
		r := roleOf(atom.Lookup([]byte(strings.ToLower(name))))
		opens := r != inline && r != unread && attributes == "" || attributes == "hidden" || strings.Contains(attributes, "=")
		if closing && r != unknown || opens && r != unknown || strings.Contains(attributes, "style=") {
			return true
		}
	}
}

func isEscapedHTML(text string) bool {
	return (strings.Contains(text, "lt;") || strings.Contains(text, "&#60;")) && isHTML(unescape(unescape(text)))
}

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
		for g.fresh = false; top.flowing; {
			line, rest, more := bytes.Cut(text, []byte("\n"))
			if !more {
				break
			}
			// Plain text inside one element keeps its paragraphs and lists.
			end := byte(' ')
			if next := bytes.TrimLeft(rest, " \t"); bytes.HasPrefix(next, []byte("\n")) && len(bytes.TrimSpace(next)) > 0 || bulletWidth(string(next[:min(len(next), 6)])) > 0 {
				end = '\n'
			}
			g.shown, text = append(append(g.shown, line...), end), rest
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
		g.part(e, kind != html.EndTagToken)
	}
}

func (g *page) closes(e element, kind html.TokenType) bool {
	return kind == html.EndTagToken && g.top().name == e.name && len(g.open) > 1
}

func (g *page) start(tokens *html.Tokenizer, name atom.Atom, attributed, empty bool) {
	e := g.top()
	e.name, e.role = name, roleOf(name)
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

// part writes what sets an element apart from the text before or after it.
func (g *page) part(e element, opening bool) {
	inCell := len(g.open) > 1 && (g.top().role == cell || opening && g.open[len(g.open)-2].role == cell)
	switch {
	case e.role == item && opening:
		g.shown, g.fresh = append(g.shown, "\n- "...), true
	case e.role == cell && opening && !g.fresh:
		g.shown, g.fresh = append(g.shown, " | "...), true
	case e.name == atom.P && inCell && !opening:
	case e.role == item && g.fresh:
		g.shown = bytes.TrimSuffix(g.shown, []byte("- "))
	case e.role == item || e.name == atom.Tr || (e.role == block || e.role == lineBreak) && !g.fresh:
		g.shown, g.fresh = append(g.shown, '\n'), true
	}
}

func hidingClass(class string) bool {
	return class == "hidden" || class == "sr-only" || class == "visually-hidden" || class == "d-none" || class == "invisible"
}

// style reads the declarations that keep an element from being seen.
func (e *element) style(css string) {
	var colour, background string
	var flat, clipped bool
	for declaration := range strings.SplitSeq(strings.ToLower(css), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value = strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(value), "!important"), " ", "")
		hides := false
		switch strings.TrimSpace(property) {
		case "display":
			hides = value == "none"
		case "visibility":
			hides = value == "hidden" || value == "collapse"
		case "opacity":
			hides = amount(value) < 0.1
		case "font-size":
			hides = amount(value) < 0.2 || amount(value) <= 2 && !strings.HasSuffix(value, "em")
		case "left", "top", "right", "text-indent", "margin-left", "margin-top":
			hides = amount(value) <= -500
		case "clip", "clip-path", "transform":
			hides = strings.HasPrefix(value, "rect(0") || strings.HasPrefix(value, "rect(1px") || value == "inset(100%)" || value == "scale(0)"
		case "height", "max-height", "width", "max-width":
			flat = flat || amount(value) <= 1
		case "overflow":
			clipped = value == "hidden"
		case "color":
			colour = value
		case "background", "background-color":
			background = value
		}
		e.hidden = e.hidden || hides
	}
	e.painted = e.painted || background != "" && !blank(background)
	e.hidden = e.hidden || flat && clipped || colour == "transparent" || blank(colour) && !e.painted || colour == background && strings.HasPrefix(colour, "#")
}

// amount is the number of a CSS length; a keyword counts as large.
func amount(value string) float64 {
	number, err := strconv.ParseFloat(strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%"), 64)
	if err != nil {
		return 100
	}
	return number
}

// blank reports whether a colour is that of the page.
func blank(colour string) bool {
	return slices.Contains([]string{"white", "transparent", "#fff", "#ffffff", "#fefefe", "rgb(255,255,255)", "rgba(255,255,255,1)", "rgba(0,0,0,0)"}, colour)
}
