package job

import "jobsift/internal/message"

// Run is the record of one import, sync, ranking or screening.
type Run struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	RequestID string `json:"request_id"`
	Profile   string `json:"profile,omitempty"`
	Mode      string `json:"mode,omitempty"`
	// ModeAsked is the mode that a ranking was asked for, and FallbackReason says why Mode is another.
	ModeAsked      string `json:"mode_asked,omitempty"`
	FallbackReason string `json:"fallback_reason,omitempty"`
	// Status is "ok" or the code of the error that ended the run.
	Status     string  `json:"status"`
	StartedAt  string  `json:"started_at"`
	DurationMS float64 `json:"duration_ms"`
	Stages     []Stage `json:"stages"`
}

// Stage is what one step of a run took in, gave out and cost.
type Stage struct {
	Name             string  `json:"name"`
	In               int     `json:"jobs_in"`
	Out              int     `json:"jobs_out"`
	DurationMS       float64 `json:"duration_ms"`
	Requests         int     `json:"requests,omitempty"`
	PromptTokens     int     `json:"prompt_tokens,omitempty"`
	CompletionTokens int     `json:"completion_tokens,omitempty"`
	// TokenSource is "reported" by the endpoint, "counted" by us, or "mixed".
	TokenSource string `json:"token_source,omitempty"`
	CacheHits   int    `json:"cache_hits,omitempty"`
	// SavedTokens is what the cache hits cost when they were first paid for.
	SavedTokens int `json:"saved_tokens,omitempty"`
	// Cost is set where prices are configured, in their currency.
	Cost *float64 `json:"cost,omitempty"`
	// Endpoint and Model say where the stage's requests went.
	Endpoint string `json:"endpoint,omitempty"`
	Model    string `json:"model,omitempty"`
}

// Factor is what one signal gave a job. The points of all factors add up to the score.
type Factor struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	// Max is the most that the factor can give; 0 for one that only adjusts.
	Max    float64         `json:"max"`
	Detail message.Message `json:"detail,omitzero"`
}

// Progress is one event of a running operation.
type Progress struct {
	RequestID string `json:"request_id"`
	// Kind is "progress" (Done of Total), "stage" (a finished Stage), "step" (of an agent) or "warning".
	Kind    string `json:"kind"`
	Message string `json:"message,omitempty"`
	Done    int64  `json:"done,omitempty"`
	Total   int64  `json:"total,omitempty"`
	Stage   *Stage `json:"stage,omitempty"`
}

// Reporter receives Progress, from any goroutine. A nil Reporter drops it.
type Reporter func(Progress)

// Send reports p.
func (r Reporter) Send(p Progress) {
	if r != nil {
		r(p)
	}
}
