package source

import (
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/plaintext"
)

var firstTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:\s|<\?.*?\?>|<!--.*?-->|<![^>]*>)*<([A-Za-z][\w-]*)`)
})

// markupRoot gives the lower-case name of the first element of XML or HTML, or "" for anything else.
func markupRoot(body []byte) string {
	body = trimLead(body)
	if !bytes.HasPrefix(body, []byte("<")) {
		return ""
	}
	if match := firstTag().FindSubmatch(body[:min(len(body), 16<<10)]); match != nil {
		return strings.ToLower(string(match[1]))
	}
	return ""
}

// decodeXML forgives what feeds commonly get wrong: HTML's entities, a bare ampersand, control characters.
func decodeXML[T any](body []byte, into *T) error {
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, plaintext.Decode(trimLead(body)))))
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	decoder.AutoClose = []string{"br", "hr", "img"}
	decoder.CharsetReader = func(_ string, converted io.Reader) (io.Reader, error) { return converted, nil }
	return decoder.Decode(into)
}

// xmlNode is any element. Feeds differ too much in their names and namespaces for a struct of each.
type xmlNode struct {
	// name is empty for a run of text among the children.
	name     string
	attrs    map[string]string
	text     string
	children []xmlNode
}

// nodeName is alike for jobType, job_type and JobType.
func nodeName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// UnmarshalXML keeps the order of text and elements, which the package's own decoding loses.
func (n *xmlNode) UnmarshalXML(decoder *xml.Decoder, _ xml.StartElement) error {
	const deepest = 100
	open := []xmlNode{{}}
	for len(open) <= deepest {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch last := len(open) - 1; token := token.(type) {
		case xml.StartElement:
			node := xmlNode{name: nodeName(token.Name.Local)}
			if len(token.Attr) > 0 {
				node.attrs = map[string]string{}
			}
			for _, attr := range token.Attr {
				node.attrs[attr.Name.Local] = attr.Value
			}
			open = append(open, node)
		case xml.CharData:
			open[last].children = append(open[last].children, xmlNode{text: string(token)})
		case xml.EndElement:
			if last == 0 {
				*n = open[0]
				return nil
			}
			open[last-1].children = append(open[last-1].children, open[last])
			open = open[:last]
		}
	}
	return errors.New("the elements nest too deeply")
}

func (n *xmlNode) named(name string) (found []xmlNode) {
	name = nodeName(name)
	for _, child := range n.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// value gives the text of the first child that has any, trying the names in turn.
func (n *xmlNode) value(names ...string) string { return n.first(names, false) }

// html is value for a description, which may be escaped HTML or elements in place.
func (n *xmlNode) html(names ...string) string { return n.first(names, true) }

func (n *xmlNode) first(names []string, tags bool) string {
	for _, name := range names {
		for _, child := range n.named(name) {
			var b strings.Builder
			child.write(&b, tags && slices.ContainsFunc(child.children, func(c xmlNode) bool { return c.name != "" }))
			if text := strings.TrimSpace(b.String()); text != "" {
				return text
			}
		}
	}
	return ""
}

// write gives the content as text, or as HTML with the attributes by which the guard knows hidden text.
func (n *xmlNode) write(b *strings.Builder, tags bool) {
	for _, child := range n.children {
		switch {
		case !tags:
			b.WriteString(child.text)
			child.write(b, false)
		case child.name == "":
			b.WriteString(html.EscapeString(child.text))
		default:
			b.WriteString("<" + child.name)
			for _, attr := range []string{"href", "style", "hidden"} {
				if value, ok := child.attrs[attr]; ok {
					b.WriteString(" " + attr + `="` + html.EscapeString(value) + `"`)
				}
			}
			b.WriteString(">")
			child.write(b, true)
			b.WriteString("</" + child.name + ">")
		}
	}
}
