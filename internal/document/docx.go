package document

import (
	"cmp"
	"io/fs"
	"strconv"
)

type docxReader struct {
	sheet
	styles map[string]*node
}

func readDOCX(archive fs.FS, main string) (extract, error) {
	body, err := parsePart(archive, main)
	if err != nil {
		return extract{}, err
	}
	r := docxReader{styles: map[string]*node{}}
	styles, _ := parsePart(archive, "word/styles.xml")
	styles.each("style", func(style *node) { r.styles[style.attribute("styleId")] = style })
	var page look
	page.fill(body.child("document").child("background").attribute("color"))
	// Many templates keep the name and the contact line in the page's header.
	headers, _ := fs.Glob(archive, "word/header?.xml")
	for _, name := range headers {
		if header, err := parsePart(archive, name); err == nil {
			page = overShapes(header, page)
			r.walk(header, page)
		}
	}
	r.walk(body, overShapes(body, page))
	return r.extract(), nil
}

// overShapes allows for light text on a drawing that lies behind the text, as a coloured sidebar does.
func overShapes(part *node, l look) look {
	part.each("anchor", func(anchor *node) { l.unknownGround = l.unknownGround || anchor.attribute("behindDoc") == "1" })
	return l
}

func (r *docxReader) walk(n *node, l look) {
	start := len(r.text)
	switch n.name {
	case "del", "moveFrom", "instrText", "Fallback", "pPr", "rPr":
		return
	case "t":
		for _, piece := range n.children {
			r.write(piece.text, l)
		}
	case "tab", "ptab":
		r.write("\t", l)
	case "br", "cr":
		r.write("\n", l)
	case "noBreakHyphen":
		r.write("-", l)
	case "txbxContent":
		l.unknownGround = true
	case "tbl":
		r.styles[n.child("tblPr").child("tblStyle").attribute("val")].each("shd", func(*node) { l.unknownGround = true })
		l.fill(n.child("tblPr").child("shd").attribute("fill"))
	case "tc":
		l.fill(n.child("tcPr").child("shd").attribute("fill"))
	case "p":
		properties := n.child("pPr")
		style := cmp.Or(properties.child("pStyle").attribute("val"), "Normal")
		l = r.styled(l, style, 0)
		l.fill(properties.child("shd").attribute("fill"))
		if properties.child("numPr") != nil || r.styles[style].child("pPr").child("numPr") != nil {
			r.text = append(r.text, "- "...)
		}
	case "r":
		l = withRun(r.styled(l, n.child("rPr").child("rStyle").attribute("val"), 0), n.child("rPr"))
	}
	cells := 0
	for _, child := range n.children {
		r.walk(child, l)
		if child.name == "tc" {
			cells++
		}
	}
	switch n.name {
	case "p":
		r.write("\n", l)
	case "tr":
		r.joinCells(start, cells)
	}
}

func (r *docxReader) styled(l look, id string, depth int) look {
	style := r.styles[id]
	if style == nil || depth > 10 {
		return l
	}
	l = r.styled(l, style.child("basedOn").attribute("val"), depth+1)
	l.fill(style.child("pPr").child("shd").attribute("fill"))
	return withRun(l, style.child("rPr"))
}

func withRun(l look, properties *node) look {
	if vanish := properties.child("vanish"); vanish != nil {
		value := vanish.attribute("val")
		l.vanished = value != "0" && value != "false" && value != "off"
	}
	if halves, err := strconv.ParseFloat(properties.child("sz").attribute("val"), 64); err == nil {
		l.points = halves / 2
	}
	l.ink = cmp.Or(properties.child("color").attribute("val"), l.ink)
	l.fill(properties.child("shd").attribute("fill"))
	switch properties.child("highlight").attribute("val") {
	case "", "none", "white":
	case "black":
		l.ground = "000000"
	default:
		l.ground = ""
		l.unknownGround = true
	}
	return l
}
