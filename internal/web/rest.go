package web

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/wording"
)

// clientLeft is the customary status of a request whose client did not wait. Only the log sees it.
const clientLeft = 499

var statuses = map[job.Code]int{
	job.InvalidArgument:   http.StatusBadRequest,
	job.NotFound:          http.StatusNotFound,
	job.TooLarge:          http.StatusRequestEntityTooLarge,
	job.UnsupportedFormat: http.StatusUnsupportedMediaType,
	job.PermissionDenied:  http.StatusForbidden,
	job.Timeout:           http.StatusGatewayTimeout,
	job.Canceled:          clientLeft,
	job.Busy:              http.StatusTooManyRequests,
	job.StillRunning:      http.StatusAccepted,
	job.CheckFailed:       http.StatusUnprocessableEntity,
	job.StoreUnavailable:  http.StatusServiceUnavailable,
	job.SourceUnavailable: http.StatusBadGateway,
	job.ModelUnavailable:  http.StatusBadGateway,
}

func fail(w http.ResponseWriter, err error) {
	failure := job.AsError(err)
	if failure.Code == job.Busy {
		w.Header().Set("Retry-After", "5")
	}
	httpserver.Fail(w, cmp.Or(statuses[failure.Code], http.StatusInternalServerError), failure)
}

func (s *Server) caller(w http.ResponseWriter) app.Caller {
	return app.Caller{Surface: "rest", Toolsets: s.Toolsets, Wording: wording.Tools(s.Toolsets), RequestID: w.Header().Get(httpserver.RequestIDHeader)}
}

// rest answers with what call gives.
func (s *Server) rest(call func(*http.Request, app.Caller) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if out, err := call(r, s.caller(w)); err != nil {
			fail(w, err)
		} else {
			httpserver.Reply(w, http.StatusOK, out)
		}
	})
}

func (s *Server) callTool(r *http.Request, caller app.Caller, name string) (any, error) {
	arguments, err := bodyOf(r)
	if err != nil {
		return nil, err
	}
	return catalog.Call(r.Context(), s.App, caller, name, arguments)
}

// bodyOf reads a POST's arguments, whatever type they claim to have: `curl -d` calls JSON a form.
func bodyOf(r *http.Request) (json.RawMessage, error) {
	if err := noQuery(r, "Send the arguments in the body, as a JSON object."); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, bodyError(err)
	}
	return body, nil
}

func noQuery(r *http.Request, hint string) error {
	if r.URL.RawQuery == "" {
		return nil
	}
	return job.Errorf(job.InvalidArgument, "this route takes no query parameters").WithHint("%s", hint)
}

// arguments are a call's arguments by name.
type arguments map[string]json.RawMessage

func (a arguments) json() json.RawMessage {
	body, _ := json.Marshal(a) // every value is JSON already
	return body
}

func quoted(text string) json.RawMessage {
	body, _ := json.Marshal(text) // strings always encode
	return body
}

// queryOf turns query parameters into the arguments that the schema describes. An empty one is not given, as in a form.
// What does not fit stays a string, for the dispatcher to refuse in the words that it has for every surface.
func queryOf(r *http.Request, schema *jsonschema.Schema) (arguments, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, job.Errorf(job.InvalidArgument, "the query cannot be read: %w", err).WithHint("Percent-encode its values.")
	}
	given := arguments{}
	for name, values := range query {
		text, property := values[0], schema.Properties[name]
		truth, notTruth := strconv.ParseBool(text)
		switch {
		case property == nil:
			given[name] = quoted(text)
		case len(values) > 1:
			return nil, job.Errorf(job.InvalidArgument, "%s is given %d times", name, len(values)).WithHint("Give it once.")
		case text == "":
		case property.Type == "boolean" && notTruth == nil:
			given[name] = strconv.AppendBool(nil, truth)
		case (property.Type == "integer" || property.Type == "number") && json.Valid([]byte(text)):
			given[name] = json.RawMessage(text)
		default:
			given[name] = quoted(text)
		}
	}
	return given, nil
}
