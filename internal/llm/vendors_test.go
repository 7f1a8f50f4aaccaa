package llm_test

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"jobsift/internal/config"
	"jobsift/internal/llm"
)

// vendor is an endpoint whose reply is a function of the request's body. A reply that holds "error" has status 400.
func vendor(t *testing.T, effort string, reply func(request string) string) *llm.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		body := reply(string(request))
		if strings.Contains(body, `"error"`) {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	settings := config.Model{BaseURL: server.URL, Name: "chat", EmbeddingModel: "embed", ReasoningEffort: effort}
	return newEndpoint(t, newStore(t), settings).Client(0)
}

const scored = `{"choices":[{"message":{"content":"{\"score\":70}"}}]}`

func TestVendorsWaysOfAnswering(t *testing.T) {
	for name, c := range map[string]struct{ effort, needs, refuses, refusal, answer string }{
		"reasoning must be off": {
			needs: `"reasoning_effort":"none"`, refusal: `{"error":{"message":"Function tools with reasoning_effort are not supported"}}`,
		},
		"reasoning is unknown":        {effort: "low", refuses: "reasoning_effort", refusal: `{"error":{"message":"Unrecognized: reasoning_effort"}}`},
		"errors come in a list":       {refuses: "json_schema", refusal: `[{"error":{"message":"Invalid response_format"}}]`},
		"the JSON comes as reasoning": {answer: `{"choices":[{"message":{"content":"","reasoning_content":"{\"score\":70}"}}]}`},
	} {
		client := vendor(t, c.effort, func(request string) string {
			if !strings.Contains(request, c.needs) || c.refuses != "" && strings.Contains(request, c.refuses) {
				return c.refusal
			}
			return cmp.Or(c.answer, scored)
		})
		if got, _, err := llm.Ask(t.Context(), client, llm.NewMeter("test"), question); err != nil || got.Score != 70 {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestASecondTurnSuitsEachVendor(t *testing.T) {
	const calls = `{"choices":[{"message":{"reasoning_content":"hmm","tool_calls":[
		{"id":"1","function":{"name":"look","arguments":"{}"},"extra_content":{"signature":"abc"}}]}}]}`
	for name, c := range map[string]struct{ needs, refuses, refusal string }{
		"the signature goes back":   {needs: `"extra_content":{"signature":"abc"}`},
		"the reasoning goes back":   {needs: `"reasoning_content":"hmm"`},
		"unless it is refused":      {refuses: "reasoning_content", refusal: "property 'reasoning_content' is unsupported"},
		"no user may follow a tool": {refuses: `"1"},{"role":"user"`, refusal: "Unexpected role 'user' after role 'tool'"},
	} {
		client := vendor(t, "", func(request string) string {
			switch {
			case !strings.Contains(request, `"role":"tool"`):
				return calls
			case !strings.Contains(request, c.needs) || c.refuses != "" && strings.Contains(request, c.refuses):
				return `{"error":{"message":"` + c.refusal + `"}}`
			}
			return scored
		})
		prompt := llm.Prompt{Messages: []llm.Message{{Role: llm.User, Content: "Go."}}, Tools: []llm.Tool{{Name: "look"}}}
		turn, _, err := client.Chat(t.Context(), llm.NewMeter("test"), prompt)
		if err != nil {
			t.Fatal(err)
		}
		prompt.Messages = append(prompt.Messages, turn,
			llm.Message{Role: llm.Result, CallID: "1", Content: "seen"}, llm.Message{Role: llm.User, Content: "Answer."})
		if _, _, err := client.Chat(t.Context(), llm.NewMeter("test"), prompt); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestATextThatIsTooLongToEmbedIsShortened(t *testing.T) {
	client := vendor(t, "", func(request string) string {
		if len(request) > 1200 {
			return `{"error":{"message":"input is too large to process"}}`
		}
		return `{"data":[{"embedding":[3,4]}]}`
	})
	vectors, err := client.Embed(t.Context(), llm.NewMeter("test"), []llm.Text{{Content: strings.Repeat("word ", 500)}})
	if err != nil || len(vectors) != 1 {
		t.Errorf("got %v, %v", vectors, err)
	}
}
