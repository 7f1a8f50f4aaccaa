package app

import (
	"sync"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/llm"
)

// endpoints keeps what has been learnt of a server's dialect from one run to the next.
type endpoints struct {
	mu    sync.Mutex
	known map[config.Model]*llm.Endpoint
}

// ModelClient starts one run's use of the chat and embedding models, which may spend maxTokens; 0 leaves that to the settings.
// It sends nothing, and fails only on settings that make no sense: the client's Ready says whether a model is set.
func (a *App) ModelClient(maxTokens int) (*llm.Client, error) {
	if maxTokens < 0 {
		return nil, job.Errorf(job.InvalidArgument, "the token limit cannot be %d", maxTokens).WithHint("Give a positive number, or none.")
	}
	e := &a.endpoints
	e.mu.Lock()
	defer e.mu.Unlock()
	settings := a.Settings().Model
	if e.known[settings] == nil {
		endpoint, err := llm.NewEndpoint(settings, a.Store, a.Now)
		if err != nil {
			return nil, err
		}
		e.known = map[config.Model]*llm.Endpoint{settings: endpoint}
	}
	return e.known[settings].Client(maxTokens), nil
}
