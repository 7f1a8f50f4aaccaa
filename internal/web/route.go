package web

import (
	"net/http"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/httpserver"
)

// toolPrefix begins the route that every operation has under its own name.
const toolPrefix = "/tools/"

// Route is one route of the API. The server's mux and its OpenAPI document both come from the list of them.
type Route struct {
	Method, Path string
	// Name is the OpenAPI operationId; for a tool, its name.
	Name                 string
	Summary, Description string
	// Toolsets are those that offer the route. With none, it is always there.
	Toolsets []app.Toolset
	// Public routes need no token.
	Public bool
	// Input describes the path and query parameters of a GET, or the body of a POST; Output the reply, less its request_id.
	// Either is nil where the route has none, or speaks a protocol of its own.
	Input, Output *jsonschema.Schema

	// long work may answer still_running.
	long    bool
	limit   limit
	handler func(*Server) http.Handler
}

// Routes lists the API that the toolsets offer: the short routes, and then one for each operation.
func Routes(toolsets []app.Toolset) []Route {
	return slices.DeleteFunc(mounted(toolsets), func(route Route) bool {
		return len(route.Toolsets) > 0 && !slices.ContainsFunc(route.Toolsets, app.Caller{Toolsets: toolsets}.Has)
	})
}

// mounted is Routes and the short routes that are off, which answer by saying how to turn them on.
func mounted(toolsets []app.Toolset) []Route {
	caller := app.Caller{Surface: "rest", Toolsets: toolsets}
	routes := slices.Concat(serverRoutes(), jobRoutes(caller), rankRoutes())
	for _, op := range catalog.Offered(caller) {
		routes = append(routes, toolRoute(op))
	}
	return routes
}

func serverRoutes() []Route {
	return []Route{{
		Method: http.MethodGet, Path: "/health", Name: "health", Summary: "See that the server is up", Public: true,
		Output:  object(map[string]*jsonschema.Schema{"status": {Type: "string"}, "version": {Type: "string"}}),
		handler: func(s *Server) http.Handler { return httpserver.Health(s.Version) },
	}, {
		Method: http.MethodGet, Path: "/openapi.json", Name: "openapi", Summary: "Describe the API in OpenAPI 3.1",
		handler: (*Server).serveOpenAPI,
	}, {
		Method: http.MethodPost, Path: "/mcp", Name: "mcp", Summary: "Speak the Model Context Protocol",
		Description: "Streamable HTTP without sessions, for protocol revisions 2025-03-26 to 2026-07-28.",
		handler:     func(s *Server) http.Handler { return s.MCP },
	}}
}

func toolRoute(op *app.Op) Route {
	return Route{
		Method: http.MethodPost, Path: toolPrefix + op.Name, Name: op.Name, Summary: op.Title, Description: op.Description,
		Toolsets: op.OfferedIn(), Input: op.InputSchema(), Output: op.OutputSchema(), long: op.Long,
		handler: func(s *Server) http.Handler {
			return s.rest(func(r *http.Request, caller app.Caller) (any, error) { return s.callTool(r, caller, op.Name) })
		},
	}
}
