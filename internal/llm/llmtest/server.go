// Package llmtest is an OpenAI-compatible endpoint on loopback for tests, with one mode for each way in which real ones misbehave.
package llmtest

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"jobsift/internal/config"
	"jobsift/internal/llm"
	"jobsift/internal/words"
)

// Key is the secret that Settings holds, which must never be shown or stored.
const Key = "secret-for-the-fake-endpoint"

// Request is what a client sent.
type Request struct {
	Model    string
	Messages []llm.Message
	Tools    []struct{ Function struct{ Name string } }
	// Input holds the texts of a request for embeddings.
	Input []string
	// Body is the whole request, and Authorization its header.
	Body, Authorization string `json:"-"`
}

// Last is the text of the last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Content }

// Text is all the messages' text.
func (r Request) Text() string {
	var b strings.Builder
	for _, m := range r.Messages {
		b.WriteString(m.Content + "\n")
	}
	return b.String()
}

// Reply is what the model says. A Quirk holds for this reply alone.
type Reply struct {
	Content string
	Calls   []llm.Call
	Quirk   Quirk
}

// JSON is a Reply that holds a value.
func JSON[T any](value T) Reply {
	encoded, _ := json.Marshal(value)
	return Reply{Content: string(encoded)}
}

// Call is a Reply that calls one tool.
func Call(tool, arguments string) Reply {
	return Reply{Calls: []llm.Call{{ID: "call-" + tool, Name: tool, Arguments: arguments}}}
}

// Server is the endpoint. It embeds a text as the bag of its words, so that texts that share words are similar.
type Server struct {
	URL string

	mu       sync.Mutex
	model    func(Request) Reply
	quirk    Quirk
	requests []Request
}

// New starts a Server whose chat model is the function, called for one request at a time. The test's end stops it.
func New(t testing.TB, model func(Request) Reply) *Server {
	s := &Server{model: model}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Settings point at the server.
func (s *Server) Settings() config.Model {
	return config.Model{Name: "fake-chat", EmbeddingModel: "fake-embedding", BaseURL: s.URL, APIKey: Key}
}

// Misbehave sets the quirk of every reply from now on.
func (s *Server) Misbehave(quirk Quirk) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quirk = quirk
}

// Take gives the requests since the last Take.
func (s *Server) Take() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.requests
	s.requests = nil
	return taken
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := Request{Body: string(body), Authorization: r.Header.Get("Authorization")}
	_ = json.Unmarshal(body, &request)
	reply := s.answer(request)
	w.Header().Set("Content-Type", "application/json")
	switch {
	case reply.Quirk == Hang:
		<-r.Context().Done()
	case reply.Quirk.refuse(w, request):
	case strings.HasSuffix(r.URL.Path, "/embeddings"):
		_ = json.NewEncoder(w).Encode(embeddings(request, reply.Quirk))
	default:
		_ = json.NewEncoder(w).Encode(completion(request, reply.Quirk.distort(reply)))
	}
}

func (s *Server) answer(request Request) (reply Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if len(request.Messages) > 0 && s.model != nil {
		reply = s.model(request)
	}
	if reply.Quirk == Behave {
		reply.Quirk = s.quirk
	}
	if s.quirk == RateLimitOnce {
		s.quirk = Behave
	}
	return reply
}

type object = map[string]any

func completion(request Request, reply Reply) object {
	message := object{"role": "assistant", "content": reply.Content}
	choice := object{"message": message, "finish_reason": "stop"}
	usage := object{"prompt_tokens": llm.Prompt{Messages: request.Messages}.Tokens() + overhead(request), "completion_tokens": llm.Count(reply.Content)}
	body := object{"choices": []object{choice}, "usage": usage}
	var calls []object
	for _, call := range reply.Calls {
		function := object{"name": call.Name, "arguments": call.Arguments}
		if reply.Quirk == LooseCalls {
			call.ID, function["arguments"] = "", json.RawMessage(call.Arguments)
		}
		calls = append(calls, object{"id": call.ID, "type": "function", "function": function})
		message["tool_calls"] = calls
		choice["finish_reason"] = "tool_calls"
	}
	switch reply.Quirk {
	case ContentParts:
		message["content"] = []object{{"type": "text", "text": reply.Content}}
	case NoUsage:
		delete(body, "usage")
	case CutsPrompt:
		usage["prompt_tokens"] = 5
	case CutOff:
		choice["finish_reason"] = "length"
	case FinishError:
		choice["finish_reason"] = "error"
	case NoChoices:
		body["choices"] = []object{}
	}
	return body
}

// overhead is the tokens of a request's tools and schema.
func overhead(request Request) int {
	var parts struct {
		Tools  json.RawMessage
		Format struct {
			Named struct{ Schema json.RawMessage } `json:"json_schema"`
		} `json:"response_format"`
	}
	_ = json.Unmarshal([]byte(request.Body), &parts)
	return llm.Count(fmt.Sprintf("%s%s", parts.Tools, parts.Format.Named.Schema))
}

func embeddings(request Request, quirk Quirk) object {
	const dimensions = 256
	var data []object
	tokens := 0
	for i, text := range request.Input {
		vector := make([]float32, dimensions+1)
		vector[dimensions] = 0.1 // no text has the zero vector
		for _, word := range words.Split(text) {
			hash := fnv.New32a()
			_, _ = hash.Write([]byte(word))
			vector[hash.Sum32()%dimensions] = 1
		}
		data = append(data, object{"index": i, "embedding": vector})
		tokens = tokens + llm.Count(text)
	}
	slices.Reverse(data) // the order is no part of the contract
	switch quirk {
	case NoUsage:
		return object{"data": data}
	case NoChoices:
		data = data[1:]
	}
	return object{"data": data, "usage": object{"prompt_tokens": tokens}}
}
