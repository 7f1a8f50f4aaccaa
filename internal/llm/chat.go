package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

var errNoTools = errors.New("a request with tools was refused")

// Chat takes one turn of a conversation, uncached. The answer comes without its reasoning, and with
// its tool calls in Calls even where the model wrote them as text.
func (c *Client) Chat(ctx context.Context, meter *Meter, p Prompt) (Message, Usage, error) {
	if err := c.Ready(); err != nil {
		return Message{}, Usage{}, err
	}
	counted := p.Tokens()
	if counted > c.Room() {
		return Message{}, Usage{}, job.Errorf(job.TooLarge, "a prompt of %d tokens and its answer do not fit a context of %d", counted, c.Settings.ContextTokens).
			WithHint("Give the model a larger context, and say so in %s.", message.Setting("model.context_tokens", ""))
	}
	allowed, err := c.reserve(c.Settings.Name, counted, c.Settings.AnswerTokens)
	if err != nil {
		return Message{}, Usage{}, err
	}
	var used Usage
	defer func() { c.settle(counted+allowed, used) }()
	reply, err := c.complete(ctx, meter, p, allowed)
	if err != nil {
		// openai-go has retried already. Only a model that cannot take tools may yet answer a prompt without them.
		if !errors.Is(err, errNoTools) {
			c.abandon(c.Settings.Name, err)
		}
		return Message{}, used, err
	}
	answer, finish := reply.answer(p)
	used = Usage{reply.Usage.Prompt, reply.Usage.Completion}
	if used.Prompt <= 0 {
		used = Usage{counted, reply.written()}
	} else if used.Prompt < (Prompt{Messages: p.Messages}).Tokens()*6/10 { // a schema is not part of every server's prompt
		c.warn("the endpoint reports far fewer prompt tokens than were sent, so it may be cutting prompts: set model.context_tokens to its real context size")
	}
	meter.paid(used, reply.Usage.Prompt > 0, c.Price(used.Prompt, used.Completion))
	switch {
	case finish == "length" && allowed < c.Settings.AnswerTokens:
		return Message{}, used, c.overBudget()
	case finish == "length":
		return Message{}, used, c.tally(c.badAnswer("it was cut off at the token limit").
			WithHint("Raise %s, or set %s.", message.Setting("model.answer_tokens", ""), message.Setting("model.reasoning_effort", noEffort)))
	case finish == "error" || finish == "content_filter":
		return Message{}, used, c.tally(c.badAnswer("it ended with " + finish))
	case answer.Content == "" && len(answer.Calls) == 0:
		return Message{}, used, c.tally(c.badAnswer("it was empty"))
	}
	return answer, used, nil
}

func (c *Client) badAnswer(why string) *job.Error {
	return job.Errorf(job.ModelUnavailable, "%s gave %w: %s", c.Settings.Name, ErrBadAnswer, c.quote(why)).WithHint("Try a more capable model.")
}

// complete sends a prompt, giving up each parameter that the server refuses, and remembers the dialect that worked.
func (e *Endpoint) complete(ctx context.Context, meter *Meter, p Prompt, answerTokens int) (reply completion, err error) {
	e.mu.Lock()
	d := e.dialect
	e.mu.Unlock()
	var x exchange
	for again := true; again; {
		x, err = e.send(ctx, meter, e.Settings.Name, "chat/completions", d.request(e.Settings.Name, p, answerTokens))
		d, again = d.adapt(x, p)
	}
	said, _ := complaint(x.body)
	if err != nil && len(p.Tools) > 0 && (x.status == http.StatusBadRequest || strings.Contains(said, "tool")) {
		return reply, job.Errorf(job.ModelUnavailable, "%w: %s", errNoTools, err.Error()).WithHint("Use a model and a server that can call tools.")
	}
	if err != nil {
		return reply, err
	}
	e.mu.Lock()
	e.dialect = d
	e.mu.Unlock()
	if json.Unmarshal(x.body, &reply) != nil {
		return reply, e.foreign("a chat completion")
	}
	return reply, nil
}

func (e *Endpoint) foreign(wanted string) error {
	return job.Errorf(job.ModelUnavailable, "%s answered with something other than %s", e.Address, wanted).
		WithHint("Check that the base URL is that of an OpenAI-compatible API; it usually ends in /v1.")
}
