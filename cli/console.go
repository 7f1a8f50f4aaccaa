package cli

import (
	"jobsift/internal/app"
	"jobsift/internal/httpserver"
	"jobsift/internal/web/pages"
	"jobsift/mcp"
)

// newConsole gives the console's pages the server at /mcp, and a view of its traffic and of the built-in agent's.
func newConsole(a *app.App, server *mcp.Server, listener *httpserver.Listener) *pages.Console {
	builtIn := agentServer(a)
	a.ConnectAgent(builtIn.OpenSession)
	return &pages.Console{
		URL: listener.URL(), Started: a.Now(), MCP: server.Handler(),
		Observe: func(see func(pages.Message)) {
			for agent, observed := range map[bool]*mcp.Server{false: server, true: builtIn} {
				observed.Observe(func(t mcp.Traffic) {
					see(pages.Message{At: t.At, Agent: agent, Incoming: t.Incoming, Method: t.Method, Body: t.Message})
				})
			}
		},
	}
}
