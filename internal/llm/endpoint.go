// Package llm talks to OpenAI-compatible endpoints. It repairs and checks what they answer, caches it
// in the store, meters what it costs, and stops calling a model that keeps failing.
package llm

import (
	"cmp"
	"net/url"
	"strings"
	"sync"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

const (
	ollamaPort    = "11434"
	ollamaContext = 4096
	usualContext  = 32768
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
	s.BaseURL, s.APIKey = cmp.Or(strings.TrimSpace(s.BaseURL), config.OpenAI), strings.TrimSpace(s.APIKey)
	base, err := url.Parse(s.BaseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, job.Errorf(job.InvalidArgument, "the model's base URL is not an http or https address").
			WithHint("Set OPENAI_BASE_URL or model.base_url to one such as http://localhost:11434/v1.")
	}
	if min(s.ContextTokens, s.AnswerTokens, s.JobTokens, s.MaxTokens, s.MaxSteps, s.Parallel) < 0 || min(s.TimeoutSeconds, s.InputPrice, s.OutputPrice, s.EmbeddingPrice) < 0 {
		return nil, job.Errorf(job.InvalidArgument, "a number in the [model] settings is negative").WithHint("Correct %s.", config.Path())
	}
	if base.Port() == ollamaPort || strings.HasPrefix(base.Hostname(), "ollama") {
		s.ContextTokens, s.TimeoutSeconds = cmp.Or(s.ContextTokens, ollamaContext), cmp.Or(s.TimeoutSeconds, 300)
	}
	if base.Scheme == "http" {
		s.Parallel = cmp.Or(s.Parallel, 1) // a local server answers one at a time, and the rest would time out in its queue
	}
	s.ContextTokens, s.TimeoutSeconds, s.Parallel = cmp.Or(s.ContextTokens, usualContext), cmp.Or(s.TimeoutSeconds, 60), cmp.Or(s.Parallel, 4)
	s.AnswerTokens, s.JobTokens, s.MaxSteps = cmp.Or(s.AnswerTokens, min(s.ContextTokens/4, 4096)), cmp.Or(s.JobTokens, 730), cmp.Or(s.MaxSteps, 12)
	if s.ContextTokens < leastContext || s.ContextTokens-s.AnswerTokens < leastContext*3/4 {
		return nil, job.Errorf(job.InvalidArgument, "a context of %d tokens with %d for the answer leaves no room for a prompt", s.ContextTokens, s.AnswerTokens).
			WithHint("Raise model.context_tokens to %d or more, or lower model.answer_tokens.", leastContext)
	}
	e := &Endpoint{Settings: s, Address: base.Scheme + "://" + base.Host + strings.TrimRight(base.Path, "/"), store: st, now: now}
	e.dialect.completionTokens = s.AtOpenAI()
	return e, nil
}

// Ready says what is missing, if anything, before the chat model can be called.
func (e *Endpoint) Ready() error {
	return e.ready(e.Settings.Name, "chat", "JOBSIFT_MODEL or model.name")
}

// ReadyToEmbed says what is missing, if anything, before the embedding model can be called.
func (e *Endpoint) ReadyToEmbed() error {
	return e.ready(e.Settings.EmbeddingModel, "embedding", "JOBSIFT_EMBEDDING_MODEL or model.embedding_model")
}

func (e *Endpoint) ready(model, kind, setting string) error {
	switch {
	case model == "":
		return job.Errorf(job.ModelUnavailable, "no %s model is set", kind).WithHint("Set %s, and OPENAI_BASE_URL for an endpoint other than OpenAI's.", setting)
	case e.Settings.AtOpenAI() && e.Settings.APIKey == "":
		return job.Errorf(job.ModelUnavailable, "no key is set for OpenAI").WithHint("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server that needs none.")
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
