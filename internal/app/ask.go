package app

import (
	"context"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/rerank"
	"jobsift/internal/sanitize"
)

const longestQuestion = 4000

// Connector opens a session on the store's read-only tools, whose calls are audited under a request's id.
type Connector func(ctx context.Context, requestID string) (rerank.Tools, error)

// ConnectAgent gives the agent its tools. MCP serves the operations that start the agent, so this package cannot
// import it: whoever opens the App calls this, before any operation.
func (a *App) ConnectAgent(connect Connector) { a.connectAgent = connect }

func (a *App) withTools(ctx context.Context, use func(rerank.Tools) error) error {
	connect := a.connectAgent
	if connect == nil {
		return job.Errorf(job.Internal, "the agent has no tools").WithHint("Call ConnectAgent after opening the store.")
	}
	tools, err := connect(ctx, CallerOf(ctx).RequestID)
	if err != nil {
		return err
	}
	defer func() { _ = tools.Close() }()
	return use(tools)
}

func (r ProfileRef) binding() rerank.Binding {
	return rerank.Binding{Profile: r.Profile, Name: r.ProfileName}
}

// AskInput is a question about the store.
type AskInput struct {
	Question string `json:"question"`
	ProfileRef
	MaxTokens int `json:"max_tokens,omitempty"`
}

// AskOutput is a model's answer, how it came to it, and what that cost.
type AskOutput struct {
	RunID string `json:"run_id"`
	rerank.Reply
	Stages   []job.Stage `json:"stages"`
	Warnings []string    `json:"warnings,omitempty"`
}

// Ask answers a question with the agent. It is the owner's alone: another agent has the same tools at first hand.
var Ask = Define(Spec{
	Name: "ask_question", Title: "Ask about the store", Spends: true, OpenWorld: true,
	Description: "Has the owner's model answer a question about the store, using the read-only tools.",
}, func(a *App, ctx context.Context, in AskInput) (out AskOutput, err error) {
	switch in.Question = strings.TrimSpace(in.Question); {
	case in.Question == "":
		return out, job.Errorf(job.InvalidArgument, "the question is empty").WithHint(`Ask one such as "which employers pay most for Go?"`)
	case len(in.Question) > longestQuestion:
		return out, job.Errorf(job.TooLarge, "the question has %d bytes; the most is %d", len(in.Question), longestQuestion).WithHint("Ask more briefly.")
	}
	if in.ProfileRef != (ProfileRef{}) {
		if _, err := a.profile(ctx, in.ProfileRef); err != nil {
			return out, err
		}
	}
	m, err := a.ranker(ctx, in.MaxTokens)
	if err == nil {
		err = m.Client.Ready()
	}
	if err != nil {
		return out, err
	}
	run := a.StartRun(ctx, "ask")
	defer func() { run.Finish(err) }()
	err = a.withTools(ctx, func(tools rerank.Tools) error {
		reply, stage, err := m.Ask(ctx, tools, in.binding(), in.Question)
		out.Reply = reply
		run.Mode = string(rank.ModeAgent)
		run.Stages = []job.Stage{stage}
		CallerOf(ctx).Report.Send(job.Progress{Kind: "stage", Stage: &stage})
		return err
	})
	out.RunID, out.Answer, out.Stages, out.Warnings = run.ID, sanitize.Printable(out.Answer), run.Stages, m.Client.Warnings()
	return out, err
})
