package cli

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestInitsQuestionsKeepWhatIsFilledIn(t *testing.T) {
	read := job.Profile{TargetTitles: []string{"Nurse"}, Locations: []string{"Boston, MA"}}
	for typed, want := range map[string]string{
		"": `{"target_titles":["Nurse"],"locations":["Boston, MA"]}`,
		"Midwife, Nurse\n\nmaybe\nn\n5000\n48/hour\ny\n": `{"target_titles":["Midwife","Nurse"],"locations":["Boston, MA"],` +
			`"minimum_salary":{"amount":48,"currency":"USD","period":"hour"},"needs_sponsorship":true}`,
		"\n-\nyes\n": `{"target_titles":["Nurse"],"remote_required":true}`,
	} {
		var asked strings.Builder
		got, err := json.Marshal(newSession(strings.NewReader(typed), io.Discard, &asked).askProfile(read))
		if err != nil || string(got) != want || !strings.Contains(asked.String(), "[Boston, MA]") {
			t.Errorf("%q: got %s, %v after %s", typed, got, err, asked.String())
		}
	}
}
