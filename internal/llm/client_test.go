package llm_test

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/store"
)

type mark struct {
	Score int      `json:"score"`
	Notes []string `json:"notes,omitempty"`
}

var question = llm.Question[mark]{System: "Give a mark.", User: "The work."}

func seventy(llmtest.Request) llmtest.Reply { return llmtest.JSON(mark{Score: 70}) }

func newStore(t *testing.T) *store.Store {
	t.Helper()
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	return st
}

func newEndpoint(t *testing.T, st *store.Store, settings config.Model) *llm.Endpoint {
	t.Helper()
	e, err := llm.NewEndpoint(settings, st, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestSeesThroughQuirks(t *testing.T) {
	for quirk, requests := range map[llmtest.Quirk]int{
		llmtest.Behave: 1, llmtest.Fenced: 1, llmtest.Thinks: 1, llmtest.ClosesThought: 1, llmtest.Prose: 1, llmtest.ContentParts: 1, llmtest.NoUsage: 1,
		llmtest.CutsPrompt: 1, llmtest.RefusesSchema: 2, llmtest.RefusesFormat: 3, llmtest.RefusesLimit: 2, llmtest.RefusesSystem: 2, llmtest.RateLimitOnce: 2,
	} {
		t.Run("an endpoint that "+string(quirk), func(t *testing.T) {
			server := llmtest.New(t, seventy)
			server.Misbehave(quirk)
			endpoint, meter := newEndpoint(t, nil, server.Settings()), llm.NewMeter("test")
			client := endpoint.Client(0)
			got, used, err := llm.Ask(t.Context(), client, meter, question)
			if err != nil || got.Score != 70 {
				t.Fatalf("got %v, %v", got, err)
			}
			sent, stage := server.Take(), meter.Stage(0, 0)
			if len(sent) != requests || stage.Requests != requests || !strings.Contains(sent[requests-1].Text(), `{"score":integer,"notes":[string]}`) {
				t.Errorf("%d requests, %d metered, want %d that describe the answer: %v", len(sent), stage.Requests, requests, sent)
			}
			if (stage.TokenSource == "counted") != (quirk == llmtest.NoUsage) || used.Prompt == 0 || used.Completion == 0 || stage.PromptTokens != used.Prompt {
				t.Errorf("used %+v, metered %+v", used, stage)
			}
			if warned := len(client.Warnings()) > 0; warned != (quirk == llmtest.CutsPrompt) {
				t.Errorf("warnings: %v", client.Warnings())
			}
			if _, _, err := llm.Ask(t.Context(), endpoint.Client(0), meter, question); err != nil || len(server.Take()) != 1 {
				t.Errorf("the next run did not start with the dialect that worked: %v", err)
			}
		})
	}
}

func TestStopsCallingAFailingModel(t *testing.T) {
	st := newStore(t)
	for _, c := range []struct {
		quirk    llmtest.Quirk
		requests int
		says     string
	}{
		{llmtest.IgnoresSchema, 9, "score"},
		{llmtest.CutOff, 3, "cut off"},
		{llmtest.FinishError, 3, "ended with error"},
		{llmtest.NoChoices, 3, "empty"},
		{llmtest.ErrorUnder200, 1, "402: Insufficient credits"},
		{llmtest.RateLimit, 3, "429"},
		{llmtest.Down, 3, "503: the model is loading"},
		{llmtest.Unauthorized, 1, "401: Incorrect API key provided: Bearer [key]"},
		{llmtest.WebPage, 1, "something other than a chat completion"},
		{llmtest.Hang, 1, "no answer in 0.05 seconds"},
	} {
		t.Run("that "+string(c.quirk), func(t *testing.T) {
			server := llmtest.New(t, seventy)
			server.Misbehave(c.quirk)
			settings := server.Settings()
			if c.quirk == llmtest.Hang {
				settings.TimeoutSeconds = 0.05
			}
			client, meter := newEndpoint(t, st, settings).Client(0), llm.NewMeter("test")
			var err error
			for range 6 {
				_, err = llm.AskOnce(t.Context(), client, meter, llm.Key{Kind: "mark"}, question)
			}
			if !job.HasCode(err, job.ModelUnavailable) || errors.Is(err, llm.ErrBadAnswer) || !strings.Contains(err.Error(), c.says) || job.AsError(err).Hint.IsZero() {
				t.Errorf("got %v, want a final failure that says %q, with a hint", err, c.says)
			}
			if got := meter.Stage(0, 0).Requests; got != c.requests {
				t.Errorf("%d requests, want %d", got, c.requests)
			}
			if stats, _ := st.CacheStats(t.Context()); stats.Entries != 0 {
				t.Error("a failure was cached")
			}
		})
	}
}

func TestAServerThatIsGoneIsNamedWithoutItsCredentials(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	settings := config.Model{Name: "m", BaseURL: strings.Replace(gone.URL, "//", "//me:hunter2@", 1) + "/v1?key=hunter2"}
	_, _, err := llm.Ask(t.Context(), newEndpoint(t, nil, settings).Client(0), llm.NewMeter("test"), question)
	if err == nil || !strings.Contains(err.Error(), "cannot reach "+gone.URL+"/v1") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestNoKeyIsEchoed(t *testing.T) {
	server := llmtest.New(t, seventy)
	server.Misbehave(llmtest.Unauthorized)
	for _, key := range []string{"k9", "sk-test", "a+b/c=="} {
		settings := server.Settings()
		settings.APIKey = key
		if _, _, err := llm.Ask(t.Context(), newEndpoint(t, nil, settings).Client(0), llm.NewMeter("test"), question); !strings.HasSuffix(err.Error(), "Bearer [key]") {
			t.Errorf("got %v", err)
		}
	}
}

func TestARefusedAnswerIsSentBackWithTheReason(t *testing.T) {
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		if strings.Contains(r.Last(), "over 100") {
			return llmtest.Reply{Content: `{"score": 200} or rather {"score": 70, "mood": "fine"}`}
		}
		return llmtest.JSON(mark{Score: 170})
	})
	checked := question
	checked.Check = func(m *mark) error {
		if m.Score > 100 {
			return errors.New("over 100")
		}
		return nil
	}
	got, _, err := llm.Ask(t.Context(), newEndpoint(t, nil, server.Settings()).Client(0), llm.NewMeter("test"), checked)
	if err != nil || got.Score != 70 || len(server.Take()) != 2 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnAnswerIsPaidForOnce(t *testing.T) {
	st, server, other := newStore(t), llmtest.New(t, seventy), llmtest.New(t, seventy)
	first, renamed := llm.Key{Kind: "mark", Version: "1", Subject: "a"}, server.Settings()
	renamed.Name = "another"
	ask := func(settings config.Model, key llm.Key) job.Stage {
		settings.InputPrice, settings.OutputPrice = 2, 8
		meter := llm.NewMeter("test")
		if got, err := llm.AskOnce(t.Context(), newEndpoint(t, st, settings).Client(0), meter, key, question); err != nil || got.Score != 70 {
			t.Fatalf("got %v, %v", got, err)
		}
		return meter.Stage(1, 1)
	}
	paid, free := ask(server.Settings(), first), ask(server.Settings(), first)
	if *paid.Cost != float64(2*paid.PromptTokens+8*paid.CompletionTokens)/1e6 || paid.PromptTokens != question.Prompt().Tokens() {
		t.Errorf("the first run: %+v", paid)
	}
	if free.Requests != 0 || free.CacheHits != 1 || free.SavedTokens != paid.PromptTokens+paid.CompletionTokens {
		t.Errorf("the second run: %+v", free)
	}
	for change, stage := range map[string]job.Stage{
		"endpoint": ask(other.Settings(), first), "model": ask(renamed, first),
		"version": ask(server.Settings(), llm.Key{Kind: "mark", Version: "2", Subject: "a"}),
		"subject": ask(server.Settings(), llm.Key{Kind: "mark", Version: "1", Subject: "b"}),
		"content": ask(server.Settings(), llm.Key{Kind: "mark", Version: "1", Subject: "a", Content: []string{"new"}}),
	} {
		if stage.Requests != 1 {
			t.Errorf("another %s was answered from the cache", change)
		}
	}
	err := st.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.ForgetCached(t.Context(), "a")
		return err
	})
	if stats, _ := st.CacheStats(t.Context()); err != nil || stats.Entries != 1 {
		t.Errorf("after forgetting one of two subjects: %+v, %v", stats, err)
	}
}

func TestAStoreThatCannotBeWrittenCostsAWarning(t *testing.T) {
	st, server := newStore(t), llmtest.New(t, seventy)
	client := newEndpoint(t, st, server.Settings()).Client(0)
	_ = st.Close()
	if llm.Remember(t.Context(), client, llm.Answer[mark]{}); len(client.Warnings()) != 1 {
		t.Errorf("warnings: %v", client.Warnings())
	}
}

func TestABudgetIsNeverExceeded(t *testing.T) {
	server := llmtest.New(t, seventy)
	settings := server.Settings()
	settings.MaxTokens, settings.Parallel = 400, 4
	client, meter := newEndpoint(t, nil, settings).Client(10_000), llm.NewMeter("test")
	err := client.Each(t.Context(), 50, func(ctx context.Context, _ int) error {
		_, _, err := llm.Ask(ctx, client, meter, question)
		return err
	})
	stage, sent := meter.Stage(0, 0), server.Take()
	if !errors.Is(err, llm.ErrBudget) || stage.Requests < 2 || stage.PromptTokens+stage.CompletionTokens > 400 {
		t.Errorf("%v after %+v", err, stage)
	}
	if want := fmt.Sprintf(`"max_tokens":%d`, 400-question.Prompt().Tokens()); !strings.Contains(sent[0].Body, want) {
		t.Errorf("the answer is not held to %s: %s", want, sent[0].Body)
	}
}

func TestAPromptBeyondTheContextIsNotSent(t *testing.T) {
	server := llmtest.New(t, seventy)
	settings := server.Settings()
	settings.ContextTokens = 4096
	_, _, err := llm.Ask(t.Context(), newEndpoint(t, nil, settings).Client(0), llm.NewMeter("test"), llm.Question[mark]{User: strings.Repeat("word ", 3000)})
	if !job.HasCode(err, job.TooLarge) || len(server.Take()) != 0 {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheConfiguredKeyIsSent(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "from-the-environment")
	t.Setenv("OPENAI_ORG_ID", "from-the-environment")
	server := llmtest.New(t, seventy)
	for key, want := range map[string]string{"": "", "mine": "Bearer mine"} {
		settings := server.Settings()
		settings.APIKey = key
		if _, _, err := llm.Ask(t.Context(), newEndpoint(t, nil, settings).Client(0), llm.NewMeter("test"), question); err != nil {
			t.Fatal(err)
		}
		if got := server.Take()[0].Authorization; got != want {
			t.Errorf("sent %q, want %q", got, want)
		}
	}
}

func TestToolCallsAreRepaired(t *testing.T) {
	for _, quirk := range []llmtest.Quirk{llmtest.Behave, llmtest.LooseCalls, llmtest.CallsAsText} {
		server := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Call("look", `{"at":1}`) })
		server.Misbehave(quirk)
		client := newEndpoint(t, nil, server.Settings()).Client(0)
		prompt := llm.Prompt{Messages: []llm.Message{{Role: llm.User, Content: "Look."}}, Tools: []llm.Tool{{Name: "look", Parameters: llm.SchemaOf[mark]()}}}
		answer, _, err := client.Chat(t.Context(), llm.NewMeter("test"), prompt)
		if err != nil || len(answer.Calls) != 1 || answer.Calls[0].ID == "" || answer.Calls[0].Arguments != `{"at":1}` {
			t.Fatalf("an endpoint that %s: %+v, %v", quirk, answer, err)
		}
		prompt.Messages = append(prompt.Messages, answer, llm.Message{Role: llm.Result, CallID: answer.Calls[0].ID, Content: "seen"})
		if _, _, err = client.Chat(t.Context(), llm.NewMeter("test"), prompt); err != nil || strings.Count(server.Take()[1].Body, answer.Calls[0].ID) != 2 {
			t.Errorf("an endpoint that %s: the result is not tied to its call: %v", quirk, err)
		}
	}
}

// No case here sends anything.
func TestSettings(t *testing.T) {
	for name, c := range map[string]struct {
		settings config.Model
		context  int
		says     string
	}{
		"Ollama gets its small context":   {config.Model{Name: "m", BaseURL: "http://localhost:11434/v1"}, 4096, ""},
		"a set context stands":            {config.Model{Name: "m", BaseURL: "http://localhost:11434/v1", ContextTokens: 8192}, 8192, ""},
		"OpenAI needs a key":              {config.Model{Name: "m"}, 32768, "no key"},
		"a key does not choose a model":   {config.Model{APIKey: "k"}, 32768, "no chat model"},
		"an address needs a scheme":       {config.Model{BaseURL: "localhost:8080"}, 0, "not an http"},
		"a price cannot be negative":      {config.Model{InputPrice: -1}, 0, "negative"},
		"the answer must leave some room": {config.Model{ContextTokens: 2048, AnswerTokens: 2000}, 0, "no room"},
	} {
		e, err := llm.NewEndpoint(c.settings, nil, time.Now)
		size := 0
		if err == nil {
			size, err = e.Settings.ContextTokens, e.Ready()
		}
		if size != c.context || (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: context %d, %v", name, size, err)
		}
	}
}

func TestCountAndClip(t *testing.T) {
	if got := llm.Count("Hello, world!"); got != 4 {
		t.Errorf("got %d tokens", got)
	}
	for text, want := range map[string]string{"one two three": "one two three", "one two three four five": "one two three…", "": ""} {
		if got := llm.Clip(text, 4); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("```json\n{\"score\": 3}\n```")
	f.Add(`{{"score": null}{"score": 1e400}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := llm.Decode[mark](text, nil); err == nil && !strings.Contains(text, "{") {
			t.Errorf("an answer was found in %q", text)
		}
	})
}
