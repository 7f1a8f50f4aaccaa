// Package llm talks to OpenAI-compatible endpoints. It repairs and checks what they answer, caches it
// in the store, meters what it costs, and stops calling a model that keeps failing.
package llm

import (
	"cmp"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

const (
	ollamaPort   = "11434"
	lmStudioPort = "1234"
	// smallContext is what Ollama and LM Studio give a model unless told otherwise.
	smallContext = 4096
	usualContext = 32768
	// leastContext holds the smallest useful prompt and its answer.
	leastContext = 1024
)

// Endpoint is a server and its models, with what has been learnt of their dialect. It is safe for concurrent use.
type Endpoint struct {
	// Settings has every default filled in.
	Settings config.Model
	// Address is the base URL without credentials: the only form that is shown or stored.
	Address string

	store   *store.Store
	now     func() time.Time
	mu      sync.Mutex
	dialect dialect
}

// NewEndpoint checks the settings. It sends nothing, and needs neither a model nor a key: a dry run has none.
func NewEndpoint(settings config.Model, st *store.Store, now func() time.Time) (*Endpoint, error) {
	s := settings
	s.BaseURL = cmp.Or(strings.TrimSpace(s.BaseURL), config.OpenAI)
	s.APIKey = strings.TrimSpace(s.APIKey)
	base, err := url.Parse(s.BaseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, job.Errorf(job.InvalidArgument, "the model's base URL is not an http or https address").
			WithHint("Set %s to one such as http://localhost:11434/v1.", message.Setting("model.base_url", ""))
	}
	if min(s.ContextTokens, s.AnswerTokens, s.JobTokens, s.MaxTokens, s.MaxSteps, s.Parallel) < 0 ||
		min(s.TimeoutSeconds, s.InputPrice, s.OutputPrice, s.EmbeddingPrice) < 0 {
		return nil, job.Errorf(job.InvalidArgument, "a number in the [model] settings is negative").WithHint("Correct %s.", config.Path())
	}
	fillDefaults(&s, base)
	if s.ContextTokens < leastContext || s.ContextTokens-s.AnswerTokens < leastContext*3/4 {
		return nil, job.Errorf(job.InvalidArgument, "a context of %d tokens with %d for the answer leaves no room for a prompt",
			s.ContextTokens, s.AnswerTokens).WithHint("Raise %s to %d or more, or lower %s.",
			message.Setting("model.context_tokens", ""), leastContext, message.Setting("model.answer_tokens", ""))
	}
	return &Endpoint{
		Settings: s, Address: base.Scheme + "://" + base.Host + strings.TrimRight(base.Path, "/"), store: st, now: now,
		dialect: dialect{completionTokens: s.AtOpenAI(), effort: s.ReasoningEffort},
	}, nil
}

// fillDefaults goes by what the address tells of the server.
func fillDefaults(s *config.Model, base *url.URL) {
	ollama := base.Port() == ollamaPort || strings.HasPrefix(base.Hostname(), "ollama")
	if ollama {
		s.ReasoningEffort = cmp.Or(s.ReasoningEffort, noEffort) // thinking would use up the answer's tokens
	}
	if ollama || base.Port() == lmStudioPort {
		s.ContextTokens = cmp.Or(s.ContextTokens, smallContext)
	}
	if ollama || base.Port() == lmStudioPort || base.Hostname() == "localhost" || net.ParseIP(base.Hostname()).IsLoopback() {
		s.TimeoutSeconds = cmp.Or(s.TimeoutSeconds, 300)
	}
	if base.Scheme == "http" {
		s.Parallel = cmp.Or(s.Parallel, 1) // a local server answers one at a time, and the rest would time out in its queue
	}
	s.ContextTokens = cmp.Or(s.ContextTokens, usualContext)
	s.TimeoutSeconds = cmp.Or(s.TimeoutSeconds, 60)
	s.Parallel = cmp.Or(s.Parallel, 4)
	s.AnswerTokens = cmp.Or(s.AnswerTokens, min(s.ContextTokens/4, 4096))
	s.JobTokens = cmp.Or(s.JobTokens, 490)
	s.MaxSteps = cmp.Or(s.MaxSteps, 12)
}

// Ready says what is missing, if anything, before the chat model can be called.
func (e *Endpoint) Ready() error {
	return e.ready(e.Settings.Name, "chat", "model.name")
}

// ReadyToEmbed says what is missing, if anything, before the embedding model can be called.
func (e *Endpoint) ReadyToEmbed() error {
	return e.ready(e.Settings.EmbeddingModel, "embedding", "model.embedding_model")
}

func (e *Endpoint) ready(model, kind, setting string) error {
	switch {
	case model == "":
		return job.Errorf(job.ModelUnavailable, "no %s model is set", kind).
			WithHint("Set %s, and %s for an endpoint other than OpenAI's.", message.Setting(setting, ""), message.Setting("model.base_url", ""))
	case e.Settings.AtOpenAI() && e.Settings.APIKey == "":
		return job.Errorf(job.ModelUnavailable, "no key is set for OpenAI").
			WithHint("Set %s, or %s for a server that needs none.", message.Setting("model.api_key", ""), message.Setting("model.base_url", ""))
	}
	return nil
}

// Room is the most tokens that a prompt may have. A tenth is kept back, as other models' tokenizers count more than ours.
func (e *Endpoint) Room() int { return (e.Settings.ContextTokens - e.Settings.AnswerTokens) * 9 / 10 }

// Price is what so many chat tokens cost; nil where no prices are set.
func (e *Endpoint) Price(prompt, completion int) *float64 {
	if e.Settings.InputPrice == 0 && e.Settings.OutputPrice == 0 {
		return nil
	}
	return new((float64(prompt)*e.Settings.InputPrice + float64(completion)*e.Settings.OutputPrice) / 1e6)
}
