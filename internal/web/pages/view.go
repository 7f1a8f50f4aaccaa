package pages

import (
	"bytes"
	"cmp"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"sync"
)

// view is a page's template, which takes a T. It defines "main", and may define "head" for its own stylesheet or script.
type view[T any] struct{ pageFile }

// pageFile does a view's work, which is then in the binary once and not once for each T.
type pageFile struct {
	file string
	more []template.FuncMap
	// parsed holds a *template.Template for each *locale.Locale.
	parsed *sync.Map
}

// newView names a file of templates/. It is parsed at first use, with the layout and all of templates/parts/.
func newView[T any](file string, more ...template.FuncMap) view[T] {
	return view[T]{pageFile{file, more, new(sync.Map)}}
}

func (t pageFile) load(vo voice) (*template.Template, error) {
	known, _ := t.parsed.Load(vo.Locale)
	if parsed, ok := known.(*template.Template); ok {
		return parsed, nil
	}
	parsed := template.New(t.file).Funcs(vo.formats())
	for _, funcs := range t.more {
		parsed.Funcs(funcs)
	}
	parts, _ := fs.Glob(files, "templates/parts/*.html")
	for _, name := range slices.Concat([]string{"templates/layout.html"}, parts, []string{"templates/" + t.file}) {
		source, err := files.ReadFile(name)
		if err == nil {
			_, err = parsed.New(name).Parse(vo.Template(string(source)))
		}
		if err != nil {
			return nil, err
		}
	}
	t.parsed.Store(vo.Locale, parsed)
	return parsed, nil
}

// frame is what the layout takes.
type frame struct {
	Title, Version string
	Menu           menu
	Notices        []notice
	Tasks          []taskState
	// Address is the page's own, where the browser's address bar shows another.
	Address string
	// Typed is the text of a refused form that the page does not have.
	Typed []string
	// SignedIn says that the pages need the owner's password.
	SignedIn bool
	CanQuit  bool
	Page     any
}

// render answers with the whole page.
func (t view[T]) render(v *visit, title string, page T) error { return t.renderPage(v, title, page) }

func (t pageFile) renderPage(v *visit, title string, page any) error {
	tasks := slices.DeleteFunc(v.tasks.pending(), func(task taskState) bool { return task.Path() == v.r.URL.Path })
	whole := frame{Title: v.voice().Text(title), Version: v.Version, Menu: menuAt(v.r.URL.Path), Notices: v.takeNotices(), Tasks: tasks, Page: page}
	whole.CanQuit = v.Quit != nil
	whole.SignedIn = v.App.Config.Password != ""
	if v.again || v.r.Method != http.MethodGet {
		whole.Address = cmp.Or(v.page, "/app/")
	}
	body, placed, err := t.execute(v, "layout", whole)
	if err == nil && !placed {
		whole.Typed = v.draft.typedText()
		body, _, err = t.execute(v, "layout", whole)
	}
	if err == nil {
		v.writePage(body)
	}
	return err
}

// fragment answers with one template that the file or a part defines.
func (t view[T]) fragment(v *visit, name string, data T) error {
	body, _, err := t.execute(v, name, data)
	if err == nil {
		v.writePage(body)
	}
	return err
}

// execute gives a template's markup with its forms completed, and reports whether the visit's draft has its place in it.
func (t pageFile) execute(v *visit, name string, data any) (body string, placed bool, err error) {
	parsed, err := t.load(v.voice())
	if err != nil {
		return "", false, err
	}
	var page bytes.Buffer
	if err := parsed.ExecuteTemplate(&page, name, data); err != nil {
		return "", false, err
	}
	body, placed = v.completeForms(page.Bytes())
	return body, placed, nil
}

func (v *visit) writePage(body string) {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(v.status)
	_, _ = io.WriteString(v.w, body)
}
