package document

import (
	"cmp"
	"io/fs"
	"strconv"
	"strings"
)

type odtReader struct {
	sheet
	styles map[string]*node
}

func readODT(archive fs.FS) (extract, error) {
	content, err := parsePart(archive, "content.xml")
	if err != nil {
		return extract{}, err
	}
	r := odtReader{styles: map[string]*node{}}
	learn := func(style *node) { r.styles[style.attribute("name")] = style }
	// The two parts number their automatic styles apart, so the header is read before the content's are learnt.
	shared, _ := parsePart(archive, "styles.xml")
	shared.each("style", learn)
	shared.each("header", func(header *node) { r.walk(header, look{}, false) })
	content.each("style", learn)
	content.each("body", func(body *node) { r.walk(body, look{}, false) })
	return r.extract(), nil
}

func (r *odtReader) walk(n *node, l look, inParagraph bool) {
	start := len(r.text)
	l = r.styled(l, n.attribute("style-name"), 0)
	l.vanished = l.vanished || n.attribute("display") == "none"
	switch n.name {
	case "":
		if inParagraph {
			r.write(strings.NewReplacer("\n", " ", "\t", " ").Replace(n.text), l)
		}
	case "tracked-changes", "annotation", "desc", "title", "binary-data":
		return
	case "s":
		r.write(" ", l)
	case "tab":
		r.write("\t", l)
	case "line-break":
		r.write("\n", l)
	case "list-item":
		r.text = append(r.text, "- "...)
	case "text-box", "custom-shape":
		l.unknownGround = true
	}
	paragraph := n.name == "p" || n.name == "h"
	for _, child := range n.children {
		r.walk(child, l, inParagraph || paragraph)
	}
	if paragraph {
		r.write("\n", l)
	} else if n.name == "table-row" {
		cells := 0
		n.each("table-cell", func(*node) { cells++ })
		r.joinCells(start, cells)
	}
}

func (r *odtReader) styled(l look, name string, depth int) look {
	style := r.styles[name]
	if style == nil || name == "" || depth > 10 {
		return l
	}
	l = r.styled(l, style.attribute("parent-style-name"), depth+1)
	for _, properties := range style.children {
		l.fill(properties.attribute("background-color"))
	}
	text := style.child("text-properties")
	l.ink = cmp.Or(text.attribute("color"), l.ink)
	l.vanished = l.vanished || text.attribute("display") == "none"
	if points, err := strconv.ParseFloat(strings.TrimSuffix(text.attribute("font-size"), "pt"), 64); err == nil {
		l.points = points
	}
	return l
}
