// Package message holds what jobsift tells its users as data: a key with arguments. Each surface words it in its own way.
package message

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Message is a reason, a warning, a hint or an error's cause. The zero Message says nothing.
//
// Its key is the English text as a fmt format, which is also how a catalogue of translations finds it. An argument may be
// another Message, a Step, or an error that has a Message of its own. In JSON, a Message is its text.
type Message struct {
	key     string
	args    []any
	wording *Wording
}

// New makes a message. The key must be a constant: users' text goes in the arguments.
func New(key string, args ...any) Message {
	if false {
		_ = fmt.Errorf(key, args...) // has go vet check each key against its arguments
	}
	return Message{key: key, args: args}
}

// Text is a message of words that are not ours to translate, such as a server's answer.
func Text(text string) Message {
	if text == "" {
		return Message{}
	}
	return New("%s", text)
}

// Join puts a separator between those messages that say something.
func Join(separator string, messages ...Message) Message {
	var joined Message
	var verbs []string
	for _, m := range messages {
		if !m.IsZero() {
			verbs = append(verbs, "%s")
			joined.args = append(joined.args, m)
			joined.wording = m.wording
		}
	}
	joined.key = strings.Join(verbs, strings.ReplaceAll(separator, "%", "%%"))
	return joined
}

// Key is the message's English format.
func (m Message) Key() string { return m.key }

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.key == "" }

// For gives the message as a surface words it. The dispatcher does this to every message in a result or an error.
func (m Message) For(wording *Wording) Message {
	if !m.IsZero() {
		m.wording = wording
	}
	return m
}

// String words the message: for its surface if it has one, else in English with each step by its bare name.
func (m Message) String() string { return m.wording.word(m, m.wording.step) }

// Strings words each message.
func Strings(messages []Message) []string {
	texts := make([]string, len(messages))
	for i, m := range messages {
		texts[i] = m.String()
	}
	return texts
}

// MarshalText gives the message's words.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText takes words as they stand.
func (m *Message) UnmarshalText(text []byte) error {
	*m = Text(string(text))
	return nil
}

// Encode writes the message for the store or another process. Its steps stay data; the rest becomes text.
func (m Message) Encode() string {
	parts := m.Parts()
	if len(parts) == 0 || len(parts) == 1 && parts[0].Step == nil && !strings.HasPrefix(parts[0].Text, "[") {
		return m.String()
	}
	encoded, _ := json.Marshal(parts) // strings always encode
	return string(encoded)
}

// Decode reads what Encode wrote.
func Decode(encoded string) Message {
	var parts []Part
	if json.Unmarshal([]byte(encoded), &parts) != nil {
		return Text(encoded)
	}
	m := Message{key: strings.Repeat("%s", len(parts))}
	for _, part := range parts {
		if part.Step != nil {
			m.args = append(m.args, *part.Step)
		} else {
			m.args = append(m.args, part.Text)
		}
	}
	return m
}
