package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// node is an XML element, or with no name a piece of text. Names are local: no format reuses one that matters here.
type node struct {
	name, text string
	attributes []xml.Attr
	children   []*node
}

func parseXML(data []byte) (*node, error) {
	open := []*node{{}}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); len(open) < maxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			child := &node{name: token.Name.Local, attributes: token.Attr}
			parent.children = append(parent.children, child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.children = append(parent.children, &node{text: string(token)})
		}
	}
	return nil, errors.New("nested too deeply")
}

// child gives the first child of that name. It and attribute answer for a nil node too, so that paths chain.
func (n *node) child(name string) *node {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].name == name {
			return n.children[i]
		}
	}
	return nil
}

func (n *node) attribute(name string) string {
	for i := 0; n != nil && i < len(n.attributes); i++ {
		if n.attributes[i].Name.Local == name {
			return n.attributes[i].Value
		}
	}
	return ""
}

// each visits every element of that name under n.
func (n *node) each(name string, visit func(*node)) {
	for i := 0; n != nil && i < len(n.children); i++ {
		if n.children[i].name == name {
			visit(n.children[i])
		}
		n.children[i].each(name, visit)
	}
}

// find follows a path of names, each to the first element of that name at any depth; nil when there is none.
func (n *node) find(path ...string) *node {
	for _, name := range path {
		var first *node
		n.each(name, func(found *node) {
			if first == nil {
				first = found
			}
		})
		n = first
	}
	return n
}

// value gives all the text in the element that find gives.
func (n *node) value(path ...string) string {
	var texts []string
	n.find(path...).each("", func(piece *node) { texts = append(texts, strings.TrimSpace(piece.text)) })
	return joinFilled(" ", texts...)
}

// values gives the text of every element of that name under n.
func (n *node) values(name string) []string {
	var texts []string
	n.each(name, func(found *node) { texts = append(texts, found.value()) })
	return texts
}
