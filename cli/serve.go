package cli

import (
	"log/slog"
	"net/http"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/httpserver"
	"jobsift/internal/version"
	"jobsift/internal/web"
	"jobsift/internal/web/pages"
	"jobsift/mcp"
)

const defaultServeAddr = "127.0.0.1:8766"

func serveCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Serve the web app, the REST API and MCP on one port", Args: cobra.NoArgs,
		Long: "Serves the web app at /app/, the REST API that /openapi.json describes, and MCP at /mcp. REST and MCP offer only the\n" +
			"toolsets that are named, to clients that send the token (`jobsift token`). The web app is the owner's: it asks for\n" +
			"the password (`jobsift password`), or opens with the link that this command prints.",
		Example: `  jobsift serve
  jobsift serve --toolsets jobs,track,model
  jobsift serve --addr :8443 --allow-host jobs.example.org --tls-cert cert.pem --tls-key key.pem`,
	}
	toolsets := s.toolsetFlags(cmd)
	plan := scheduleFlags(cmd)
	listen := s.listenFlags(cmd)
	addr := cmd.Flags().String("addr", defaultServeAddr, "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a, enabled, err := toolsets()
		if err != nil {
			return err
		}
		listener, err := listen(a, *addr)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		if err := s.ensurePassword(&a.Config); err != nil {
			return err
		}
		stopSyncing, err := plan.start(cmd.Context(), s)
		if err != nil {
			return err
		}
		defer stopSyncing()
		server := s.webServer(a, enabled, listener, slog.LevelInfo)
		if err := s.announce(listener); err != nil {
			return err
		}
		if a.Config.Password != "" {
			s.notef("This link signs in once, within ten minutes: %s", server.EntryURL())
		}
		return server.Serve(cmd.Context())
	}
	return cmd
}

// webServer wires the surfaces together. It logs requests of the level and above to stderr.
func (s *session) webServer(a *app.App, toolsets []app.Toolset, listener *httpserver.Listener, level slog.Level) *web.Server {
	agents := mcp.NewServer(a, toolsets, version.Number)
	site := pages.Options{App: a, Version: version.Number, Toolsets: toolsets, Quit: s.quit}
	site.Console = newConsole(a, agents, listener)
	protocol := agents.Handler()
	return web.New(listener, web.Options{
		App: a, Version: version.Number, Toolsets: toolsets, Pages: pages.New(site), Login: pages.Login,
		MCP: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			protocol.ServeHTTP(w, r.WithContext(mcp.WithRequestID(r.Context(), w.Header().Get(httpserver.RequestIDHeader))))
		}),
		Log: slog.New(slog.NewTextHandler(s.stderr, &slog.HandlerOptions{Level: level})),
	})
}

// announce says where the server is: to a script as JSON, which is how it learns a port that the system chose.
func (s *session) announce(listener *httpserver.Listener) error {
	s.notef("Serving jobsift at %s (Ctrl-C stops)", listener.URL())
	if !s.json {
		return nil
	}
	return s.printJSON(map[string]string{"url": listener.URL()})
}
