package pages

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// markup is a rendered page, as its tags and the text between them. Its forms can be read and changed.
type markup []*piece

// piece is a tag or a text. Its raw bytes are written out as they are, unless it is edited.
type piece struct {
	html.Token
	raw string
	// before is markup to write ahead of it.
	before string
}

func parseMarkup(page []byte) (m markup) {
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		// Token changes the bytes that Raw gives.
		raw := string(tokens.Raw())
		m = append(m, &piece{Token: tokens.Token(), raw: raw})
	}
	return m
}

func (m markup) String() string {
	var page strings.Builder
	for _, p := range m {
		page.WriteString(p.before)
		page.WriteString(p.raw)
	}
	return page.String()
}

func (p *piece) opens(tag string) bool { return p.Type == html.StartTagToken && p.Data == tag }

func (p *piece) closes(tag string) bool { return p.Type == html.EndTagToken && p.Data == tag }

func (p *piece) has(key string) bool {
	return slices.ContainsFunc(p.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func (p *piece) get(key string) string {
	for _, a := range p.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func (p *piece) set(key, value string) {
	if !p.has(key) {
		p.Attr = append(p.Attr, html.Attribute{Key: key})
	}
	p.Attr[slices.IndexFunc(p.Attr, func(a html.Attribute) bool { return a.Key == key })].Val = value
	p.raw = p.String()
}

// switchTo adds or removes an attribute such as checked.
func (p *piece) switchTo(key string, on bool) {
	p.Attr = slices.DeleteFunc(p.Attr, func(a html.Attribute) bool { return a.Key == key })
	if on {
		p.Attr = append(p.Attr, html.Attribute{Key: key})
	}
	p.raw = p.String()
}

// postForm is a form of the markup that is sent by POST.
type postForm struct {
	start, end *piece
	hidden     url.Values
	controls   []*control
}

// key tells the form from the others on its page, also when the page is rendered again.
func (f *postForm) key() string {
	return cmp.Or(f.start.get("id"), fmt.Sprintf("%.6x", sha256.Sum256([]byte(f.start.get("action")+"?"+f.hidden.Encode()))))
}

// control is an input, a textarea or a select whose value a person can change. Files and passwords are none.
type control struct {
	*piece
	// inner is a select's options, or a textarea's text and end tag.
	inner []*piece
	// folds are the details elements around it.
	folds []*piece
}

// postForms finds the forms, with the controls inside each and those that name it with a form attribute.
func (m markup) postForms() (forms []*postForm) {
	var form *postForm
	var folds []*piece
	outside := map[string][]*control{}
	for i, p := range m {
		switch {
		case p.opens("details"):
			folds = append(folds, p)
		case p.closes("details") && len(folds) > 0:
			folds = folds[:len(folds)-1]
		case p.opens("form") && strings.EqualFold(p.get("method"), "post"):
			form = &postForm{start: p, hidden: url.Values{}}
		case p.closes("form") && form != nil:
			form.end = p
			forms = append(forms, form)
			form = nil
		case !p.opens("input") && !p.opens("textarea") && !p.opens("select"):
		case p.get("name") == "" || p.has("disabled") || p.get("type") == "file" || p.get("type") == "password":
		case p.has("form"):
			outside[p.get("form")] = append(outside[p.get("form")], newControl(m[i:], folds))
		case form == nil:
		case p.get("type") == "hidden" && !p.has("data-draft"):
			form.hidden.Add(p.get("name"), p.get("value"))
		default:
			form.controls = append(form.controls, newControl(m[i:], folds))
		}
	}
	for _, form := range forms {
		form.controls = append(form.controls, outside[form.start.get("id")]...)
	}
	return forms
}

// newControl reads the control that the markup starts with.
func newControl(m markup, folds []*piece) *control {
	c := &control{piece: m[0], folds: slices.Clone(folds)}
	if c.Data == "input" {
		return c
	}
	for _, p := range m[1:] {
		if c.Data == "textarea" || p.opens("option") {
			c.inner = append(c.inner, p)
		}
		if p.closes(c.Data) {
			break
		}
	}
	return c
}

func (c *control) tickable() bool { return c.get("type") == "checkbox" || c.get("type") == "radio" }

// value is what a browser sends for the control if it is left alone; "" for a box that is not ticked.
func (c *control) value() string {
	switch {
	case c.Data == "textarea" && len(c.inner) > 1:
		return c.inner[0].Data
	case c.Data == "select" && len(c.inner) > 0:
		at := slices.IndexFunc(c.inner, func(option *piece) bool { return option.has("selected") })
		return c.inner[max(at, 0)].get("value")
	case c.tickable() && !c.has("checked"):
		return ""
	case c.tickable():
		return cmp.Or(c.get("value"), "on")
	}
	return c.get("value")
}

// values gives what a browser sends for the form's controls if they are left alone.
func (f *postForm) values() url.Values {
	values := url.Values{}
	for _, c := range f.controls {
		values.Add(c.get("name"), c.value())
	}
	return values
}

// fill gives the named controls these values, and unfolds what hides them.
func (f *postForm) fill(values url.Values) {
	seen := map[string]int{}
	for _, c := range f.controls {
		name := c.get("name")
		list, given := values[name]
		if !given {
			continue
		}
		before := c.value()
		if c.tickable() {
			c.switchTo("checked", slices.Contains(list, cmp.Or(c.get("value"), "on")))
		} else if seen[name] < len(list) {
			c.setValue(list[seen[name]])
		}
		seen[name]++
		if c.Data != "textarea" && c.value() == before {
			continue
		}
		for _, fold := range c.folds {
			fold.switchTo("open", true)
		}
	}
}

func (c *control) setValue(value string) {
	switch c.Data {
	case "textarea":
		for _, p := range c.inner {
			p.raw = ""
		}
		c.inner[len(c.inner)-1].raw = html.EscapeString(value) + "</textarea>"
	case "select":
		for _, option := range c.inner {
			option.switchTo("selected", option.get("value") == value)
		}
	default:
		c.set("value", value)
	}
}

// addHidden adds a hidden field, unless its value is empty.
func (f *postForm) addHidden(name, value string) {
	if value != "" {
		f.end.before += fmt.Sprintf(`<input type="hidden" name="%s" value="%s">`, name, html.EscapeString(value))
	}
}
