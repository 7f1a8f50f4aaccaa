package rerank

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/rank"
)

// Reply is the agent's answer to a question.
type Reply struct {
	Answer string `json:"answer"`
	Steps  []Step `json:"steps"`
}

// Ask answers a question about the store with the same loop. The stage says what it cost, also when it fails.
func (m Model) Ask(ctx context.Context, session Tools, binding Binding, question string) (reply Reply, stage job.Stage, err error) {
	l, err := m.newLoop(ctx, session, binding, askInstructions, question)
	if err != nil {
		return reply, job.Stage{Name: rank.StageAgent}, err
	}
	l.accept = func(answer string) error {
		reply.Answer = answer
		return nil
	}
	err = l.run(ctx)
	reply.Steps = l.steps
	return reply, l.meter.Stage(0, 0), err
}
