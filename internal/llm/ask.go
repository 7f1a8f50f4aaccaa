package llm

import (
	"context"
	"fmt"

	"jobsift/internal/words"
)

// repairs is how often a model is told what is wrong with its answer and asked again.
const repairs = 2

// Question asks for an answer of type T: a struct whose fields are required unless tagged omitempty.
type Question[T any] struct {
	// System holds the instructions, to which the form of the answer is added; User, the material.
	System, User string
	// Check, if set, refuses an answer with words for the model, or tidies it. Only what passes is cached.
	Check func(*T) error
}

// Prompt is the request that Ask sends first.
func (q Question[T]) Prompt() Prompt {
	f := formOf[T]()
	return Prompt{Messages: []Message{
		{Role: System, Content: q.System + "\nAnswer only with JSON: " + f.outline},
		{Role: User, Content: q.User},
	}, schema: f.strict}
}

// Ask gets a checked answer, uncached, and gives what all its attempts cost. After an error that is
// ErrBadAnswer the run may ask other questions; after any other it should stop.
func Ask[T any](ctx context.Context, c *Client, meter *Meter, q Question[T]) (value T, total Usage, err error) {
	prompt := q.Prompt()
	for attempt := 0; ; attempt++ {
		answer, used, err := c.Chat(ctx, meter, prompt)
		total = Usage{total.Prompt + used.Prompt, total.Completion + used.Completion}
		if err != nil {
			return value, total, err
		}
		if value, err = Decode(answer.Content, q.Check); err == nil {
			return value, total, c.tally(nil)
		}
		// The bad answer is not sent back: the question with the complaint is shorter, and does not grow.
		again := q
		again.User += fmt.Sprintf("\n\nYour last answer was refused: %s. Answer again, only with the JSON.", words.Clip(err.Error(), 240))
		prompt = again.Prompt()
		if prompt.Tokens() > c.Room() {
			prompt = q.Prompt()
		}
		if attempt == repairs {
			return value, total, c.tally(c.badAnswer(err.Error()))
		}
	}
}

// AskOnce is Ask through the cache. A key without Content stands for the question's own text.
func AskOnce[T any](ctx context.Context, c *Client, meter *Meter, key Key, q Question[T]) (T, error) {
	if key.Content == nil {
		key.Content = []string{q.System, q.User}
	}
	known, err := Recall[T](ctx, c, []Key{key})
	if err != nil {
		return *new(T), err
	}
	if known[0] != nil {
		meter.Hit(known[0].Usage)
		return known[0].Value, nil
	}
	value, used, err := Ask(ctx, c, meter, q)
	if err == nil {
		Remember(ctx, c, Answer[T]{key, value, used})
	}
	return value, err
}
