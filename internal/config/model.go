package config

// Model says which OpenAI-compatible endpoint the model modes use. Setting it sends nothing.
type Model struct {
	Name           string `toml:"name" env:"JOBSIFT_MODEL" doc:"The chat model."`
	EmbeddingModel string `toml:"embedding_model" env:"JOBSIFT_EMBEDDING_MODEL" doc:"The model for --semantic."`
	BaseURL        string `toml:"base_url" env:"OPENAI_BASE_URL" doc:"The endpoint; OpenAI's unless set."`
	APIKey         string `toml:"api_key" env:"OPENAI_API_KEY" doc:"The endpoint's key."`
}
