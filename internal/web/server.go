// Package web serves the operations on one port: REST, a WebSocket for rankings, MCP, and the pages.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// home is where the pages begin.
const home = "/app/"

// Options say what a server offers.
type Options struct {
	App     *app.App
	Version string
	// Toolsets limit REST and the WebSocket. The pages are the owner's.
	Toolsets []app.Toolset
	// MCP serves /mcp, and Pages everything under /app/. Both find the request's id in the response's X-Request-Id header.
	MCP, Pages http.Handler
	// Login renders the form that POSTs the field password to the address that shows it.
	Login func(w http.ResponseWriter, r *http.Request, failed bool)
	// Log gets one line a request; nil keeps none.
	Log *slog.Logger
}

// Server answers on one listener.
type Server struct {
	Options
	listener *httpserver.Listener
	tickets  tickets
}

// New makes a server. The listener holds the clients' token, and the app's settings the owner's password.
func New(listener *httpserver.Listener, options Options) *Server {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	return &Server{Options: options, listener: listener}
}

// Serve answers until ctx ends, and then lets the requests that are under way finish.
func (s *Server) Serve(ctx context.Context) error {
	s.listener.Around = s.record
	return s.listener.Serve(ctx, s.handler())
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range mounted(s.Toolsets) {
		handler := cmp.Or(route.limit, callLimit).on(route.handler(s))
		if !route.Public {
			handler = s.requireClient(handler)
		}
		mux.Handle(route.Method+" "+route.Path, handler)
	}
	// The dispatcher says how to turn on a tool that is off, and suggests a name for one that does not exist.
	mux.Handle("POST "+toolPrefix+"{name}", s.requireClient(callLimit.on(s.rest(func(r *http.Request, caller app.Caller) (any, error) {
		return s.callTool(r, caller, r.PathValue("name"))
	}))))
	mux.Handle("GET /{$}", http.RedirectHandler(home, http.StatusSeeOther))
	mux.Handle("GET /login", callLimit.on(http.HandlerFunc(s.showLogin)))
	mux.Handle("POST /login", loginLimit.on(http.HandlerFunc(s.checkLogin)))
	mux.Handle("POST /logout", loginLimit.on(http.HandlerFunc(s.signOut)))
	mux.Handle("GET "+home+"static/", callLimit.on(s.Pages))
	mux.Handle(home, s.requireOwner(pageLimit.on(s.Pages)))
	mux.Handle("/", s.requireClient(unrouted(mux)))
	return mux
}

// unrouted answers 404 or 405 with a coded error, where the mux would use plain text.
func unrouted(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
				allowed = append(allowed, method)
			}
		}
		path := words.Clip(r.URL.Path, 80)
		if len(allowed) == 0 {
			fail(w, job.Errorf(job.NotFound, "there is no route %s", path).WithHint("GET /openapi.json lists the routes."))
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		httpserver.Fail(w, http.StatusMethodNotAllowed,
			job.Errorf(job.InvalidArgument, "%s does not take %s", path, words.Clip(r.Method, 20)).WithHint("Use %s.", strings.Join(allowed, " or ")))
	})
}
