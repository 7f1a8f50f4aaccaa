package pages

import (
	"bytes"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/source/sourcetest"
)

// client is a browser without JavaScript, before a store whose every source is a loopback mock.
type client struct {
	t       *testing.T
	app     *app.App
	boards  *sourcetest.Server
	handler http.Handler
	url     string
	http    *http.Client
}

func newClient(t *testing.T) *client {
	t.Helper()
	boards := sourcetest.New(t, sourcetest.Jobs(3)...)
	a, err := app.Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Sources: config.Sources{Endpoint: boards.URL}})
	if err != nil {
		t.Fatal(err)
	}
	handler := New(Options{App: a})
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.Close()
		_ = a.Close()
	})
	jar, _ := cookiejar.New(nil)
	return &client{t, a, boards, handler, server.URL, &http.Client{Jar: jar}}
}

func sampleClient(t *testing.T) *client {
	t.Helper()
	c := newClient(t)
	if err := c.app.LoadSample(t.Context()); err != nil {
		t.Fatal(err)
	}
	return c
}

// reply is a page, after any redirects.
type reply struct {
	c      *client
	status int
	path   string
	header http.Header
	body   string
}

func (c *client) send(method, path, contentType string, body io.Reader) reply {
	c.t.Helper()
	request, _ := http.NewRequestWithContext(c.t.Context(), method, c.url+path, body)
	request.Header.Set("Content-Type", contentType)
	response, err := c.http.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	content, _ := io.ReadAll(response.Body)
	return reply{c, response.StatusCode, response.Request.URL.Path, response.Header, string(content)}
}

func (c *client) get(path string) reply { return c.send("GET", path, "", nil) }

// post sends names and values in turn.
func (c *client) post(path string, pairs ...string) reply {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return c.send("POST", path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (c *client) upload(path, field, name, content string, pairs ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile(field, name)
	_, _ = io.WriteString(file, content)
	for i := 0; i < len(pairs); i += 2 {
		_ = form.WriteField(pairs[i], pairs[i+1])
	}
	_ = form.Close()
	return c.send("POST", path, form.FormDataContentType(), &body)
}

// finished reloads a task's page until the task has ended.
func (r reply) finished() reply {
	for strings.Contains(r.body, `data-poll="`) {
		time.Sleep(10 * time.Millisecond)
		r = r.c.get(r.path)
	}
	return r
}

// text is the page's words, with single spaces between them.
func (r reply) text() string {
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(r.body)); tokens.Next() != html.ErrorToken; {
		text.Write(tokens.Text())
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// says checks the status, and that the words or the markup hold each text.
func (r reply) says(status int, texts ...string) reply {
	r.c.t.Helper()
	if r.status != status {
		r.c.t.Fatalf("%s: status %d, want %d: %s", r.path, r.status, status, r.text())
	}
	for _, text := range texts {
		if !strings.Contains(r.text(), text) && !strings.Contains(r.body, text) {
			r.c.t.Fatalf("%s lacks %q: %s", r.path, text, r.text())
		}
	}
	return r
}

func (r reply) lacks(text string) reply {
	r.c.t.Helper()
	if strings.Contains(r.text(), text) || strings.Contains(r.body, text) {
		r.c.t.Fatalf("%s holds %q: %s", r.path, text, r.text())
	}
	return r
}

func (r reply) at(path string) reply {
	r.c.t.Helper()
	if r.path != path {
		r.c.t.Fatalf("landed on %s, want %s: %s", r.path, path, r.text())
	}
	return r
}

// find gives the first group of a pattern's first match in the markup.
func (r reply) find(pattern string) string {
	r.c.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.body)
	if match == nil {
		r.c.t.Fatalf("%s has no %s: %s", r.path, pattern, r.text())
	}
	return html.UnescapeString(match[1])
}

func (r reply) firstJob() string { return r.find(`href="/app/jobs/(\w+)`) }

// submit sends a form of this page as a browser would, with some of its fields changed. which is the form's id.
func (r reply) submit(which string, pairs ...string) reply {
	r.c.t.Helper()
	for _, form := range parseMarkup([]byte(r.body)).postForms() {
		if form.start.get("id") != which {
			continue
		}
		values := url.Values{}
		for name, list := range form.values() {
			values[name] = meaningful(list)
		}
		maps.Copy(values, form.hidden)
		for i := 0; i < len(pairs); i += 2 {
			values.Set(pairs[i], pairs[i+1])
		}
		return r.c.send("POST", form.start.get("action"), "application/x-www-form-urlencoded", strings.NewReader(values.Encode()))
	}
	r.c.t.Fatalf("%s has no form %s: %s", r.path, which, r.text())
	return r
}

// closeJobs stores jobs of the company Crumb that closed at the app's present time.
func (c *client) closeJobs(titles ...string) {
	c.t.Helper()
	var records []job.Record
	for _, title := range titles {
		records = append(records, job.Record{Source: "board:crumb", ExternalID: title, Direct: true, Title: title, Company: "Crumb"})
	}
	_, _, err := ingest.Store(c.t.Context(), c.app.Store, c.app.Now(), true, records)
	if err == nil {
		_, err = ingest.Reconcile(c.t.Context(), c.app.Store, c.app.Now(), "board:crumb", func(string) bool { return false }, true)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}
