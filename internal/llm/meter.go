package llm

import (
	"sync"
	"time"

	"jobsift/internal/job"
)

// Usage is the tokens of one or more requests.
type Usage struct{ Prompt, Completion int }

// Meter adds up what one stage of a run costs. It is safe for concurrent use.
type Meter struct {
	mu      sync.Mutex
	stage   job.Stage
	started time.Time
}

// NewMeter starts the clock of a stage.
func NewMeter(stage string) *Meter { return &Meter{stage: job.Stage{Name: stage}, started: time.Now()} }

// Stage is the record of the stage so far, which took in and gave out so many jobs.
func (m *Meter) Stage(in, out int) job.Stage {
	m.mu.Lock()
	defer m.mu.Unlock()
	stage := m.stage
	stage.In = in
	stage.Out = out
	stage.DurationMS = float64(time.Since(m.started).Microseconds()) / 1000
	return stage
}

func (m *Meter) requested(address, model string, attempts int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stage.Endpoint = address
	m.stage.Model = model
	m.stage.Requests += attempts
}

func (m *Meter) paid(used Usage, reported bool, cost *float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	source := "counted"
	if reported {
		source = "reported"
	}
	if m.stage.TokenSource != "" && m.stage.TokenSource != source {
		source = "mixed"
	}
	m.stage.TokenSource = source
	m.stage.PromptTokens += used.Prompt
	m.stage.CompletionTokens += used.Completion
	if cost != nil && m.stage.Cost != nil {
		cost = new(*cost + *m.stage.Cost)
	}
	m.stage.Cost = cost
}

// Hit records an answer that came from the cache, with what it cost at first.
func (m *Meter) Hit(saved Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stage.CacheHits++
	m.stage.SavedTokens += saved.Prompt + saved.Completion
}
