package strictjson

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
)

type wish struct {
	Title  string             `json:"title"`
	Days   int                `json:"days,omitempty"`
	Remote bool               `json:"remote,omitempty"`
	Skills []string           `json:"skills,omitempty"`
	Rates  map[string]float64 `json:"rates,omitempty"`
	Pay    *struct {
		Amount float64 `json:"amount"`
	} `json:"pay,omitempty"`
}

func TestDecode(t *testing.T) {
	schema, err := jsonschema.For[wish](nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, given string
		forgiving   bool
		want        string
	}{
		{"a whole number may have a point", `{"title": "a", "days": 5.0}`, false, `{"title":"a","days":5}`},
		{"but no fraction", `{"title": "a", "days": 5.5}`, true, "days must be a whole number"},
		{"null is no value", `{"title": "a", "pay": null}`, false, `{"title":"a"}`},
		{"a required key is named", `{"days": 1}`, false, "title is missing"},
		{"an unknown key gets the nearest", `{"title": "a", "pay": {"amont": 1}}`, false, `Did you mean "pay.amount"`},
		{"a program's text is no number", `{"title": "a", "days": "5"}`, false, "days must be a whole number"},
		{"an item is named by its place", `{"title": "a", "skills": ["Go", {}]}`, true, "skills[1] must be text"},
		{"a map's values are checked", `{"title": "a", "rates": {"EUR": "much"}}`, true, "rates.EUR must be a number"},
		{"NaN is no number", `{"title": "a", "days": "NaN"}`, true, "days must be a whole number"},
		{
			"a person's plain meaning is taken", `{"title": 7, "days": " 5", "remote": "Yes", "skills": "Go", "rates": {"EUR": "1.1"}}`, true,
			`{"title":"7","days":5,"remote":true,"skills":["Go"],"rates":{"EUR":1.1}}`,
		},
	} {
		var object Object
		if err := json.Unmarshal([]byte(c.given), &object); err != nil {
			t.Fatal(err)
		}
		var decoded wish
		err := Decode(Decoder{Schema: schema, Forgiving: c.forgiving}, object, &decoded)
		encoded, _ := json.Marshal(decoded)
		got := string(encoded)
		if err != nil {
			got = job.AsError(err).WithItsHint().String()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
