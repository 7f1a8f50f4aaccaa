package message

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

var shouting = &Wording{
	Step: func(s Step) string { return "<" + s.Name + ">" },
	Sprintf: func(key string, args ...any) string {
		return fmt.Sprintf(strings.ReplaceAll(key, "Try", "Tente"), args...)
	},
}

func TestWording(t *testing.T) {
	hint := New("Try %s or %s.", Do("sync"), Argument("dates", "dmy"))
	for name, c := range map[string]struct {
		message Message
		want    string
	}{
		"nothing says nothing":                    {Message{}, ""},
		"without a surface, steps are bare names": {hint, "Try sync or dates dmy."},
		"a surface words keys and steps":          {hint.For(shouting), "Tente <sync> or <dates>."},
		"and those of an inner message":           {New("No jobs. %s", hint).For(shouting), "No jobs. Tente <sync> or <dates>."},
		"users' text is never a key":              {Text("Try 100%s").For(shouting), "Try 100%s"},
		"a join skips what is empty":              {Join(" % ", Text("a"), Message{}, Text("b")), "a % b"},
		"steps outlast the store":                 {Decode(hint.Encode()).For(shouting), "Try <sync> or <dates>."},
		"text that looks encoded stays text":      {Decode(Text(`[{"text":"x"}]`).Encode()), `[{"text":"x"}]`},
	} {
		if got := c.message.String(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestJSONHoldsTheWords(t *testing.T) {
	got, err := json.Marshal(struct {
		Hint Message `json:"hint"`
		None Message `json:"none,omitzero"`
	}{Hint: New("%d jobs", 2)})
	if err != nil || string(got) != `{"hint":"2 jobs"}` {
		t.Errorf("got %s, %v", got, err)
	}
}
