package sanitize

import (
	"strings"

	"golang.org/x/net/html/atom"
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
		atom.Blockquote, atom.Pre, atom.Address, atom.Figure, atom.Figcaption, atom.Details, atom.Summary,
		atom.Form, atom.Fieldset, atom.Center:
		return block
	case atom.Li:
		return item
	case atom.Td, atom.Th:
		return cell
	case atom.Br, atom.Hr:
		return lineBreak
	case atom.Img, atom.Input, atom.Meta, atom.Link, atom.Wbr, atom.Col, atom.Source, atom.Embed, atom.Base:
		return void
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Iframe, atom.Object, atom.Svg,
		atom.Select, atom.Textarea, atom.Noembed, atom.Noframes:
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
