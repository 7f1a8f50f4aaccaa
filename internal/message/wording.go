package message

import (
	"crypto/rand"
	"fmt"
	"strings"
)

// Wording is how one surface words messages. A nil Wording, or a nil field, gives plain English.
type Wording struct {
	Step func(Step) string
	// Sprintf translates a key and fills it in.
	Sprintf func(key string, args ...any) string
}

// Carrier is a value, usually an error, that has a message to stand for it in another one.
type Carrier interface{ AsMessage() Message }

func (w *Wording) step(step Step) string {
	if w == nil || w.Step == nil {
		return step.String()
	}
	return w.Step(step)
}

func (w *Wording) word(m Message, step func(Step) string) string {
	if m.IsZero() {
		return ""
	}
	args := make([]any, len(m.args))
	for i, arg := range m.args {
		switch arg := arg.(type) {
		case Message:
			args[i] = w.word(arg, step)
		case Carrier:
			args[i] = w.word(arg.AsMessage(), step)
		case Step:
			args[i] = step(arg)
		default:
			args[i] = arg
		}
	}
	key := strings.ReplaceAll(m.key, "%w", "%v")
	if w == nil || w.Sprintf == nil {
		return fmt.Sprintf(key, args...)
	}
	return w.Sprintf(key, args...)
}

// Part is a stretch of a message: words, or a step.
type Part struct {
	Text string `json:"text,omitempty"`
	Step *Step  `json:"step,omitempty"`
}

// Parts words the message but for its steps, so that a page can make links of them.
// A key that has several steps must show them in the order of its arguments.
func (m Message) Parts() []Part {
	// The mark is random, so users' text cannot pose as a step.
	mark := rand.Text()
	var steps []Step
	text := m.wording.word(m, func(step Step) string {
		steps = append(steps, step)
		return mark
	})
	var parts []Part
	for i, words := range strings.Split(text, mark) {
		if i > 0 && i <= len(steps) {
			parts = append(parts, Part{Step: &steps[i-1]})
		}
		if words != "" {
			parts = append(parts, Part{Text: words})
		}
	}
	return parts
}
