package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

// The parts of OpenAPI 3.1 that the document uses. Its schemas are plain JSON Schema, the same that MCP lists.
type (
	document struct {
		OpenAPI    string                          `json:"openapi"`
		Info       map[string]string               `json:"info"`
		Security   []map[string][]string           `json:"security"`
		Paths      map[string]map[string]operation `json:"paths"`
		Components components                      `json:"components"`
	}
	components struct {
		Schemas         map[string]*jsonschema.Schema `json:"schemas"`
		SecuritySchemes map[string]map[string]string  `json:"securitySchemes"`
	}
	operation struct {
		ID          string                `json:"operationId"`
		Summary     string                `json:"summary"`
		Description string                `json:"description,omitempty"`
		Tags        []string              `json:"tags,omitempty"`
		Security    []map[string][]string `json:"security,omitempty"`
		Parameters  []parameter           `json:"parameters,omitempty"`
		RequestBody *payload              `json:"requestBody,omitempty"`
		Responses   map[string]payload    `json:"responses"`
	}
	parameter struct {
		Name        string             `json:"name"`
		In          string             `json:"in"`
		Description string             `json:"description,omitempty"`
		Required    bool               `json:"required,omitempty"`
		Schema      *jsonschema.Schema `json:"schema"`
	}
	payload struct {
		Description string                                   `json:"description,omitempty"`
		Required    bool                                     `json:"required,omitempty"`
		Content     map[string]map[string]*jsonschema.Schema `json:"content,omitempty"`
	}
)

func (s *Server) serveOpenAPI() http.Handler {
	body := sync.OnceValues(func() ([]byte, error) { return json.Marshal(describe(Routes(s.Toolsets), s.Version)) })
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		// The format allows no field of ours, so the request's id is in the header alone.
		if body, err := body(); err != nil {
			fail(w, err)
		} else {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(body)
		}
	})
}

func describe(routes []Route, version string) document {
	failure := app.ResultSchema(reflect.TypeFor[job.Error]())
	failure.AdditionalProperties = nil
	doc := document{
		OpenAPI: "3.1.0",
		Info: map[string]string{"title": "jobsift", "version": version,
			"description": "The operations of this server's toolsets. `jobsift token` prints the token; the sample needs none."},
		Security: []map[string][]string{{"token": {}}, {}},
		Paths:    map[string]map[string]operation{},
		Components: components{
			Schemas:         map[string]*jsonschema.Schema{"Failure": withRequestID(object(map[string]*jsonschema.Schema{"error": failure}))},
			SecuritySchemes: map[string]map[string]string{"token": {"type": "http", "scheme": "bearer"}},
		},
	}
	for _, route := range routes {
		doc.Paths[route.Path] = map[string]operation{strings.ToLower(route.Method): route.operation()}
	}
	return doc
}

func (r Route) operation() operation {
	failure := asJSON(&jsonschema.Schema{Ref: "#/components/schemas/Failure"})
	op := operation{ID: r.Name, Summary: r.Summary, Description: r.Description,
		Responses: map[string]payload{"default": {Description: "A coded error", Content: failure}}}
	for _, toolset := range r.Toolsets {
		op.Tags = append(op.Tags, string(toolset))
	}
	if r.Public {
		op.Security = []map[string][]string{{}}
	}
	if r.long {
		op.Responses["202"] = payload{Description: "still_running: pass request_id to get_run as run_id", Content: failure}
	}
	switch {
	case r.Path == socketPath:
		op.Responses["101"] = payload{Description: "The WebSocket is open"}
	case r.Output == nil:
		op.Responses["200"] = payload{Description: "Done"}
	default:
		op.Responses["200"] = payload{Description: "Done", Content: asJSON(withRequestID(r.Output))}
	}
	switch {
	case r.Input == nil:
	case r.Method == http.MethodPost:
		op.RequestBody = &payload{Required: len(r.Input.Required) > 0, Content: asJSON(r.Input)}
	default:
		for _, name := range slices.Sorted(maps.Keys(r.Input.Properties)) {
			schema := r.Input.Properties[name]
			p := parameter{Name: name, In: "query", Description: schema.Description, Required: slices.Contains(r.Input.Required, name), Schema: schema}
			if strings.Contains(r.Path, "{"+name+"}") {
				p.In = "path"
			}
			op.Parameters = append(op.Parameters, p)
		}
	}
	return op
}

func asJSON(schema *jsonschema.Schema) map[string]map[string]*jsonschema.Schema {
	return map[string]map[string]*jsonschema.Schema{"application/json": {"schema": schema}}
}

// object is the schema of an object that has all of these properties.
func object(properties map[string]*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: slices.Sorted(maps.Keys(properties))}
}

func withRequestID(schema *jsonschema.Schema) *jsonschema.Schema {
	reply := schema.CloneSchemas()
	reply.Properties["request_id"] = &jsonschema.Schema{Type: "string", Description: "Finds the call in the log, and in the views runs and audit_log"}
	reply.Required = slices.Concat([]string{"request_id"}, reply.Required)
	return reply
}
