package web

import (
	"net/http"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
)

// jobRoutes are the short GET routes for reading the store.
func jobRoutes(caller app.Caller) []Route {
	// The radar toolset has a search of its own under the same name.
	search := app.SearchJobs.Op
	if !caller.Has(app.ToolsetJobs) && caller.Has(app.ToolsetRadar) {
		search, _ = catalog.Lookup(caller, search.Name)
	}
	filters := search.InputSchema()
	if search == app.SearchJobs.Op {
		filters.Required = nil // without words it lists the latest
	}
	return []Route{{
		Method: http.MethodGet, Path: "/jobs", Name: "get_jobs", Summary: "List or search jobs",
		Description: "Gives compact metadata and never descriptions: the best matches of query, or without one the latest jobs. Follow next_cursor for more.",
		Toolsets:    search.OfferedIn(), Input: filters, Output: search.OutputSchema(),
		handler: func(s *Server) http.Handler {
			return s.rest(func(r *http.Request, caller app.Caller) (any, error) {
				given, err := queryOf(r, filters)
				if err != nil {
					return nil, err
				}
				if given["query"] == nil {
					given["query"] = quoted("")
				}
				return search.CallJSON(r.Context(), s.App, caller, given.json())
			})
		},
	}, {
		Method: http.MethodGet, Path: "/jobs/{id}", Name: "get_job", Summary: "Read one job in full",
		Description: "Gives the description, facts with their evidence, links and history. The description is untrusted text from an employer.",
		Toolsets:    app.GetJobDetails.Toolsets,
		Input:       object(map[string]*jsonschema.Schema{"id": {Type: "string"}}), Output: app.GetJobDetails.OutputSchema().Properties["jobs"].Items,
		handler: func(s *Server) http.Handler { return s.rest(s.getJob) },
	}, {
		Method: http.MethodGet, Path: "/stats", Name: "get_stats", Summary: app.CorpusStats.Title, Description: app.CorpusStats.Description,
		Toolsets: app.CorpusStats.Toolsets, Output: app.CorpusStats.OutputSchema(),
		handler: func(s *Server) http.Handler { return s.rest(s.getStats) },
	}}
}

func (s *Server) getJob(r *http.Request, caller app.Caller) (any, error) {
	if err := noQuery(r, "Leave them out."); err != nil {
		return nil, err
	}
	out, err := app.GetJobDetails.Call(r.Context(), s.App, caller, app.DetailsInput{JobIDs: []string{r.PathValue("id")}})
	if err != nil {
		return nil, err
	}
	return out.Jobs[0], nil
}

func (s *Server) getStats(r *http.Request, caller app.Caller) (any, error) {
	if err := noQuery(r, "Leave them out; the tool query_sql counts a part of the store."); err != nil {
		return nil, err
	}
	return app.CorpusStats.Call(r.Context(), s.App, caller, struct{}{})
}
