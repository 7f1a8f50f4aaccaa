package pages_test

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/web/pages"
	"jobsift/labels"
	"jobsift/mcp"
)

// screenClient is the pages with a real MCP server behind the console, and a client that follows them as a browser would.
type screenClient struct {
	*testing.T
	app    *app.App
	site   http.Handler
	server *httptest.Server
	// sample holds the sample's files; its folder of resumes is the server's root.
	sample string
}

func newScreenClient(t *testing.T, toolsets ...app.Toolset) *screenClient {
	t.Helper()
	d := &screenClient{T: t, sample: t.TempDir()}
	d.must(os.CopyFS(d.sample, labels.FS))
	var err error
	d.app, err = app.Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Files: config.Files{Root: filepath.Join(d.sample, "resumes")}})
	d.must(err)
	t.Cleanup(func() { _ = d.app.Close() })
	agents := mcp.NewServer(d.app, toolsets, "1.0.0")
	d.site = pages.New(pages.Options{App: d.app, Version: "1.0.0", Toolsets: toolsets, Console: &pages.Console{
		URL: "http://127.0.0.1:8766", Started: time.Now(), MCP: agents.Handler(),
		Observe: func(see func(pages.Message)) {
			agents.Observe(func(t mcp.Traffic) {
				see(pages.Message{At: t.At, Incoming: t.Incoming, Method: t.Method, Body: t.Message})
			})
		},
	}})
	d.server = httptest.NewServer(d.site)
	t.Cleanup(d.server.Close)
	d.server.Client().Jar, _ = cookiejar.New(nil)
	return d
}

func (d *screenClient) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *screenClient) sampleJob() string {
	text, err := os.ReadFile(filepath.Join(d.sample, "job.md"))
	d.must(err)
	return string(text)
}

// shown is the page that a request ends on.
type shown struct {
	*testing.T
	status     int
	path, body string
	header     http.Header
}

// follow reads an answer, and waits for the task that it may have started.
func (d *screenClient) follow(response *http.Response, err error) shown {
	d.Helper()
	d.must(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	d.must(err)
	page := shown{d.T, response.StatusCode, response.Request.URL.RequestURI(), string(body), response.Header}
	if strings.Contains(page.body, `data-poll="`+page.path) {
		time.Sleep(5 * time.Millisecond)
		return d.get(page.path)
	}
	return page
}

func (d *screenClient) get(path string) shown {
	d.Helper()
	return d.follow(d.server.Client().Get(d.server.URL + path)) //nolint:bodyclose // follow closes it
}

// post sends pairs of names and values.
func (d *screenClient) post(path string, pairs ...string) shown {
	d.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return d.follow(d.server.Client().PostForm(d.server.URL+path, form)) //nolint:bodyclose // follow closes it
}

// upload is post, where the name FIELD:FILE sends its value as a file.
func (d *screenClient) upload(path string, pairs ...string) shown {
	d.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(pairs); i += 2 {
		if field, name, isFile := strings.Cut(pairs[i], ":"); isFile {
			part, _ := form.CreateFormFile(field, name)
			_, _ = io.WriteString(part, pairs[i+1])
		} else {
			d.must(form.WriteField(field, pairs[i+1]))
		}
	}
	d.must(form.Close())
	return d.follow(d.server.Client().Post(d.server.URL+path, form.FormDataContentType(), &body)) //nolint:bodyclose // follow closes it
}

func (s shown) is(status int) shown {
	s.Helper()
	if s.status != status {
		s.Errorf("%s answers %d, not %d: %s", s.path, s.status, status, s.main())
	}
	return s
}

func (s shown) has(parts ...string) shown {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(html.UnescapeString(s.body), part) {
			s.Errorf("%s lacks %q: %s", s.path, part, s.main())
		}
	}
	return s
}

// lacks looks at the markup as it was sent, so that escaped text does not count.
func (s shown) lacks(parts ...string) shown {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(s.body, part) {
			s.Errorf("%s holds %q", s.path, part)
		}
	}
	return s
}

func (s shown) main() string {
	main := s.body[max(0, strings.Index(s.body, "<main")):]
	return main[:min(len(main), 1500)]
}
