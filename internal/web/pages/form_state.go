package pages

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Every form that is sent by POST gets these hidden fields as its page is rendered. Three rules follow, with no work in a
// handler or a template: the form acts on the profile that its page showed; a handler can ask what the person changed;
// and a refused form comes back on its page, filled in as it was sent.
const (
	// pageField is the address of the form's page, and keyField which form of that page it is.
	pageField = "_page"
	keyField  = "_form"
	// shownField holds the values that the form showed, as a query string.
	shownField = "_shown"
	// profileField is the profile that the page showed. Links carry it too.
	profileField = "_profile"
)

// sentForm is a form as a browser sent it.
type sentForm struct {
	url.Values
	// shown has every control of the form. It is nil where a program sent the form.
	shown url.Values
}

func newSentForm(values url.Values) sentForm {
	form := sentForm{Values: values}
	if values.Has(keyField) {
		form.shown, _ = url.ParseQuery(values.Get(shownField))
	}
	return form
}

// changes gives the fields whose values the person changed. A box that was unticked has no values.
func (f sentForm) changes() url.Values {
	if f.shown == nil {
		return f.Values
	}
	changes := url.Values{}
	for name, shown := range f.shown {
		if !slices.Equal(meaningful(shown), meaningful(f.Values[name])) {
			changes[name] = f.Values[name]
		}
	}
	return changes
}

// meaningful evens out what a browser changes by itself: line ends, and the boxes that it leaves out.
func meaningful(values []string) (kept []string) {
	for _, value := range values {
		value = strings.TrimSpace(strings.ReplaceAll(value, "\r\n", "\n"))
		if value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}

// changed reports whether a field differs from what its page showed. Store only such fields, and a form from an older
// tab cannot undo what happened since.
func (v *visit) changed(name string) bool { return v.sent.changes().Has(name) }

// change is a field's new value; nil if the person left it alone.
func (v *visit) change(name string) *string {
	if !v.changed(name) {
		return nil
	}
	return new(v.field(name))
}

// draft is values to put into a form, over those that its template gives it. They count as changes when it is sent.
type draft struct {
	form   string
	values url.Values
}

// keepTyped has the next page show the form with the changes that were sent.
func (v *visit) keepTyped() {
	if key := v.sent.Get(keyField); key != "" {
		v.draft = &draft{form: key, values: v.sent.changes()}
	}
}

// typedText is a draft's text, for a page that no longer has its form.
func (d *draft) typedText() (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(d.values)) {
		if name != careerField {
			texts = append(texts, meaningful(d.values[name])...)
		}
	}
	return texts
}

// completeForms adds the hidden fields to a rendered page, and fills in the draft. It reports whether the draft has its place.
func (v *visit) completeForms(page []byte) (completed string, placed bool) {
	m := parseMarkup(page)
	for _, form := range m.postForms() {
		key := form.key()
		form.addHidden(pageField, v.page)
		form.addHidden(keyField, key)
		form.addHidden(shownField, form.values().Encode())
		form.addHidden(profileField, v.shownPerson.Name)
		if v.draft != nil && v.draft.form == key && !placed {
			form.fill(v.draft.values)
			form.start.switchTo("data-draft", true)
			placed = true
		}
	}
	v.pinProfile(m)
	return m.String(), placed || v.draft == nil
}

// pinProfile makes a page's links lead on with its profile, whichever another tab has chosen since. With a single profile
// addresses stay short, and only the links that show no page of their own name it.
func (v *visit) pinProfile(m markup) {
	if v.shownPerson.Name == "" {
		return
	}
	for _, p := range m {
		if !p.opens("a") || len(v.shownPerson.Names) == 1 && !p.has("download") && !p.has("data-more") {
			continue
		}
		if address, err := url.Parse(p.get("href")); err == nil && isOwnPage(p.get("href")) {
			query := address.Query()
			query.Set(profileField, v.shownPerson.Name)
			address.RawQuery = query.Encode()
			p.set("href", address.String())
		}
	}
}

func isOwnPage(address string) bool {
	return strings.HasPrefix(address, "/app/") && !strings.Contains(address, "..") && !strings.Contains(address, `\`)
}

type refusedKey struct{}

// showFormAgain answers with the page that the refused form came from. It reports false if that page is unknown.
func (v *visit) showFormAgain() bool {
	page := v.sent.Get(pageField)
	if v.again || v.scripted() || !isOwnPage(page) {
		return false
	}
	request, err := http.NewRequestWithContext(context.WithValue(v.context(), refusedKey{}, v), http.MethodGet, page, http.NoBody)
	if err != nil {
		return false
	}
	request.Header = v.r.Header.Clone()
	request.Header.Del("Content-Type")
	request.Host = v.r.Host
	request.TLS = v.r.TLS
	v.mux.ServeHTTP(v.w, request)
	return true
}

// resume takes over from the visit whose form was refused, if this one is to show that form again.
func (v *visit) resume() {
	refused, ok := v.context().Value(refusedKey{}).(*visit)
	if !ok {
		return
	}
	v.again = true
	v.status = refused.status
	v.notices = refused.notices
	v.draft = refused.draft
	v.r.Form.Set(profileField, cmp.Or(refused.sent.Get(profileField), v.field(profileField)))
}
