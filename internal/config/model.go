package config

import (
	"os"
	"strings"
)

// OpenAI is the endpoint that is used when none is set.
const OpenAI = "https://api.openai.com/v1"

// Model says which OpenAI-compatible endpoint the model modes use. Setting it sends nothing.
type Model struct {
	Name            string  `toml:"name" env:"JOBSIFT_MODEL" doc:"The chat model."`
	EmbeddingModel  string  `toml:"embedding_model" env:"JOBSIFT_EMBEDDING_MODEL" doc:"The model for --semantic."`
	BaseURL         string  `toml:"base_url" env:"OPENAI_BASE_URL" doc:"The endpoint; OpenAI's unless set. If this file sets base_url or api_key, it beats the variable."`
	APIKey          string  `toml:"api_key" env:"OPENAI_API_KEY" doc:"The endpoint's key. A key goes only to the endpoint that is set in the same place: both in this file, or both in the environment."`
	ContextTokens   int     `toml:"context_tokens" doc:"The model's context size, which every prompt and its answer must fit: 4096 for Ollama and LM Studio, else 32768."`
	AnswerTokens    int     `toml:"answer_tokens" doc:"The longest answer, reasoning included: a quarter of the context, and at most 4096."`
	JobTokens       int     `toml:"job_tokens" doc:"The size of the prompt in which the model reads one job: 490. More lets it see more of a long description."`
	ReasoningEffort string  `toml:"reasoning_effort" doc:"How much a reasoning model may think, such as none, low or high: none for Ollama, else the model's own default."`
	MaxTokens       int     `toml:"max_tokens" doc:"The most tokens, sent and received, that any one run may spend; no limit unless set."`
	MaxSteps        int     `toml:"max_steps" doc:"The most turns that the agent may take: 12."`
	Parallel        int     `toml:"parallel" doc:"How many requests may be under way at once: 1 for an endpoint on plain HTTP, else 4."`
	TimeoutSeconds  float64 `toml:"timeout_seconds" doc:"How long to wait for one answer: 300 for Ollama and any server on this machine, else 60."`
	InputPrice      float64 `toml:"input_price" doc:"The price of a million prompt tokens. With prices, runs record what they cost."`
	OutputPrice     float64 `toml:"output_price" doc:"The price of a million answer tokens."`
	EmbeddingPrice  float64 `toml:"embedding_price" doc:"The price of a million embedded tokens."`
	PriceCurrency   string  `toml:"price_currency" doc:"The currency of these prices, such as USD, for the web app to show with costs."`
}

// preferOwnEndpoint undoes the OPENAI_ variables where the file names an endpoint or a key: other programs set
// those variables too. The environment's key is kept only for the endpoint that the environment names.
func (m *Model) preferOwnEndpoint(file Model) {
	if file.BaseURL == "" && file.APIKey == "" {
		return
	}
	m.BaseURL = file.BaseURL
	if file.APIKey != "" || !sameEndpoint(file.BaseURL, os.Getenv("OPENAI_BASE_URL")) {
		m.APIKey = file.APIKey
	}
}

// AtOpenAI reports whether the endpoint is OpenAI's own.
func (m Model) AtOpenAI() bool { return sameEndpoint(m.BaseURL, OpenAI) }

func sameEndpoint(a, b string) bool {
	plain := func(address string) string { return strings.TrimSuffix(strings.TrimRight(address, "/"), OpenAI) }
	return plain(a) == plain(b)
}
