// Package pages is the web app: pages rendered on the server, which call the app's operations as the owner.
package pages

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

//go:embed static templates
var files embed.FS

// policy allows only the app's own files, so markup that slipped into a page could neither run nor send anything.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Options are what the pages work on.
type Options struct {
	App     *app.App
	Version string
	// Toolsets are those that the server offers to agents. The pages themselves may call everything.
	Toolsets []app.Toolset
	Console  *Console
	// Quit, if set, stops the server, and the pages offer it.
	Quit func()
}

// site is the state that outlives a request.
type site struct {
	Options
	tasks taskList
	mux   *http.ServeMux
}

// handler answers a visit. An error that it returns, having written nothing, is shown above the form that was
// sent, or else on the error page.
type handler func(*visit) error

// New serves everything under /app/.
func New(options Options) http.Handler {
	s := &site{Options: options, mux: http.NewServeMux()}
	for pattern, h := range routes() {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, h) })
	}
	return s.mux
}

func (s *site) serve(w http.ResponseWriter, r *http.Request, h handler) {
	protect(w.Header())
	v := &visit{site: s, w: w, r: r, status: http.StatusOK}
	err := v.readForm()
	defer v.dropUploads()
	v.resume()
	if err == nil {
		err = h(v)
	}
	if err != nil {
		v.fail(err)
	}
}

func protect(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	// With no-referrer, browsers would send the app's own forms with a null Origin.
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

func noSuchPage() error {
	return job.Errorf(job.NotFound, "there is no such page").WithHint("Pick one from the menu.")
}

// assetTypes is fixed here because the system's table differs from machine to machine.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
	".html": "text/html; charset=utf-8",
}

func serveAsset(v *visit) error {
	name := v.r.PathValue("name")
	content, err := files.ReadFile("static/" + name)
	if err != nil {
		return noSuchPage()
	}
	h := v.w.Header()
	h.Set("Content-Type", assetTypes[path.Ext(name)])
	h.Set("Cache-Control", "no-cache")
	h.Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(content)))
	http.ServeContent(v.w, v.r, name, time.Time{}, strings.NewReader(string(content)))
	return nil
}

var loginView = newView[bool]("login.html")

// Login renders the form that posts the token to /login.
func Login(w http.ResponseWriter, r *http.Request, failed bool) {
	protect(w.Header())
	v := &visit{site: &site{}, w: w, r: r, status: http.StatusUnauthorized}
	if err := loginView.fragment(v, "login", failed); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

var quitView = newView[struct{}]("quit.html")

func quit(v *visit) error {
	if v.Quit == nil {
		return noSuchPage()
	}
	defer v.Quit()
	return quitView.fragment(v, "quit", struct{}{})
}
