package rerank

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/rank"
	"jobsift/internal/words"
)

const (
	// answerRetries is how often a final answer may be sent back; openai-go's retries are apart from these.
	answerRetries = 2
	callsPerStep  = 8
	droppedResult = "[dropped to fit the context; call the tool again if you need it]"
)

// Step is one tool call of an agent.
type Step struct {
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"`
}

// loop is a conversation in which the model calls tools until it gives an answer that accept takes.
type loop struct {
	Model
	meter  *llm.Meter
	box    *toolbox
	prompt llm.Prompt
	// final is the tool that carries the answer, or "" if it comes as text. Text is offered to accept in either
	// case, as some servers cannot make a model call a tool.
	final  string
	accept func(answer string) error

	steps    []Step
	used     llm.Usage
	refusals int
}

// newLoop opens a conversation. The tools may take two fifths of the context.
func (m Model) newLoop(ctx context.Context, session Tools, binding Binding, instructions, task string, final ...llm.Tool) (*loop, error) {
	box, err := newToolbox(ctx, session, binding, m.Client.Room()*2/5)
	if err != nil {
		return nil, err
	}
	l := &loop{Model: m, meter: llm.NewMeter(rank.StageAgent), box: box, prompt: llm.Prompt{
		Messages: []llm.Message{{Role: llm.System, Content: instructions}, {Role: llm.User, Content: task}}, Tools: slices.Concat(box.offered, final),
	}}
	for _, tool := range final {
		l.final = tool.Name
	}
	return l, nil
}

func (l *loop) run(ctx context.Context) error {
	most := l.Client.Settings.MaxSteps
	for step := 1; step <= most; step++ {
		if step == most && step > 1 {
			l.say(llm.Message{Role: llm.User, Content: "This is your last step: give your answer now."})
		}
		l.fitContext()
		answer, used, err := l.Client.Chat(ctx, l.meter, l.prompt)
		l.used = llm.Usage{Prompt: l.used.Prompt + used.Prompt, Completion: l.used.Completion + used.Completion}
		var done bool
		switch {
		case errors.Is(err, llm.ErrBadAnswer):
			err = l.refuse(step, err)
		case err == nil:
			done, err = l.act(ctx, step, answer)
		}
		if done || err != nil {
			return err
		}
	}
	return job.Errorf(job.ModelUnavailable, "the agent gave no answer in %d steps", most).WithHint("Raise model.max_steps, or try a more capable model.")
}

// act takes one turn's answer or runs its calls.
func (l *loop) act(ctx context.Context, step int, turn llm.Message) (done bool, err error) {
	turn.Calls = turn.Calls[:min(len(turn.Calls), callsPerStep)]
	l.say(turn)
	if len(turn.Calls) == 0 {
		if err = l.accept(turn.Content); err == nil {
			l.report(step, "answered")
			return true, nil
		}
		l.say(llm.Message{Role: llm.User, Content: fmt.Sprintf("That is no answer: %v. Finish by calling %s.", err, l.final)})
		return false, l.refuse(step, err)
	}
	for _, call := range turn.Calls {
		l.steps = append(l.steps, Step{call.Name, call.Arguments})
		l.report(step, words.Clip(call.Name+" "+call.Arguments, 160))
		if l.final == "" || call.Name != l.final {
			l.say(llm.Message{Role: llm.Result, CallID: call.ID, Content: l.box.call(ctx, call)})
			continue
		}
		if err = l.accept(call.Arguments); err == nil {
			return true, nil
		}
		refusal := job.Errorf(job.InvalidArgument, "%s", words.Clip(err.Error(), 600)).WithHint("Correct that and call %s again.", l.final)
		l.say(llm.Message{Role: llm.Result, CallID: call.ID, Content: failureResult(refusal)})
		if err = l.refuse(step, err); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

// refuse counts an answer that was not taken, and fails at one too many.
func (l *loop) refuse(step int, why error) error {
	reason := words.Clip(why.Error(), 240)
	l.report(step, "refused: "+reason)
	l.refusals++
	if l.refusals <= answerRetries {
		return nil
	}
	return job.Errorf(job.ModelUnavailable, "the agent's answer was refused %d times, last because %s", l.refusals, reason).WithHint("Try a more capable model.")
}

func (l *loop) say(m llm.Message) { l.prompt.Messages = append(l.prompt.Messages, m) }

func (l *loop) report(step int, what string) {
	l.Report.Send(job.Progress{Kind: "step", Message: fmt.Sprintf("%d. %s", step, what), Done: int64(step), Total: int64(l.Client.Settings.MaxSteps)})
}

// fitContext shortens tool results, oldest first, until the prompt fits: some servers would cut its start in silence.
func (l *loop) fitContext() {
	const leastResult, slack = 60, 8
	for i := range l.prompt.Messages {
		m := &l.prompt.Messages[i]
		if m.Role != llm.Result || m.Content == droppedResult {
			continue
		}
		excess := l.prompt.Tokens() - l.Client.Room()
		if excess <= 0 {
			return
		}
		if keep := llm.Count(m.Content) - excess - slack; keep >= leastResult {
			m.Content = llm.Clip(m.Content, keep)
		} else {
			m.Content = droppedResult
		}
	}
}
