package httpserver

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"

	"jobsift/internal/job"
)

// RequestIDHeader is the response header that holds a request's id, where the server gives ids.
const RequestIDHeader = "X-Request-Id"

// Reply sends a JSON object, with the request's id as its first field if it has one.
func Reply(w http.ResponseWriter, status int, object any) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		Fail(w, http.StatusInternalServerError, job.AsError(err))
		return
	}
	body := buffer.Bytes()
	if id := w.Header().Get(RequestIDHeader); id != "" {
		field, _ := json.Marshal(id) // strings always encode
		if body[1] != '}' {
			field = append(field, ',')
		}
		body = slices.Concat([]byte(`{"request_id":`), field, body[1:])
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has left needs none
}

// Fail sends an error in the shape that every surface uses.
func Fail(w http.ResponseWriter, status int, failure *job.Error) {
	Reply(w, status, map[string]*job.Error{"error": failure})
}

// Health answers that the server is up. It tells nothing of the store, and so needs no token.
func Health(version string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		Reply(w, http.StatusOK, map[string]string{"status": "ok", "version": version})
	})
}
