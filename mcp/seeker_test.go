package mcp_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
)

func TestTheSeekersToolsAreFewAndShort(t *testing.T) {
	t.Parallel()
	c := connect(t, newApp(t), app.ToolsetSeeker)
	listed, err := c.ListTools(t.Context(), nil)
	check(t, err)
	encoded, _ := json.Marshal(listed)
	t.Logf("%d tools in %d bytes", len(listed.Tools), len(encoded))
	if len(listed.Tools) != 14 || len(encoded) > 20_000 {
		t.Errorf("%d tools in %d bytes; want 14 in at most 20,000", len(listed.Tools), len(encoded))
	}
	for _, name := range []string{"find_jobs", "tailor_resume", "write_letter", "prepare_interview"} {
		if _, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name}); err != nil {
			t.Errorf("the prompt %s: %v", name, err)
		}
	}
	c.expect("query_sql", `{"sql": "SELECT 1"}`, "permission_denied")
}

const nursesResume = `Amara Whitlock
Columbus, OH | amara@example.com

SUMMARY
Born in 1988 and back at work after an illness.

EXPERIENCE
Registered Nurse, Riverside General Hospital, Columbus, OH
March 2019 - present
- Planned the ward's holiday rota.
- Taught wound care to 12 new nurses.

LICENSES
Registered Nurse (RN), Ohio`

func TestAnAgentGoesFromAResumeToATrackedApplication(t *testing.T) {
	t.Parallel()
	c := connect(t, newApp(t), app.ToolsetSeeker)
	type reply struct {
		File    string
		Results []struct{ ID string }
	}
	calls := 0
	call := func(tool, arguments, want string) (out reply) {
		t.Helper()
		calls++
		text := c.call(tool, arguments)
		if !strings.Contains(text, want) {
			t.Fatalf("%s lacks %s: %s", tool, want, text)
		}
		for _, private := range []string{"Whitlock", "amara@", "illness"} {
			if strings.Contains(text, private) {
				t.Errorf("%s tells %q: %s", tool, private, text)
			}
		}
		_ = json.Unmarshal([]byte(text), &out)
		return out
	}
	resume, _ := json.Marshal(nursesResume)
	call("save_profile", `{"resume_text": `+string(resume)+`}`, "Registered Nurse")
	call("add_posting", `{"title": "Registered Nurse", "company": "Alder Clinic", "location": "Columbus, OH",
		"text": "Requirements:\n- Current RN license\n- Experience in wound care\n- Experience with Cerner"}`, "Alder Clinic")
	id := `{"job_id": "` + call("rank_jobs", `{}`, "Alder Clinic").Results[0].ID + `"`
	call("get_job_fit", id+`}`, "not_shown")
	call("tailor_resume", id+`}`, `"id":"r1.2"`)
	call("tailor_resume", id+`, "wording": [{"lines": ["r1.2"], "text": "Taught wound care in Cerner."}]}`, "invalid_argument")
	const honest = "Helped 12 new nurses with wound care."
	saved := call("tailor_resume", id+`, "save": true, "format": "md", "wording": [{"lines": ["r1.2"], "text": "`+honest+`"}]}`, "reworded")
	if text, err := os.ReadFile(saved.File); !strings.Contains(string(text), honest) || !strings.Contains(string(text), "Amara Whitlock") {
		t.Errorf("the file holds %q, %v", text, err)
	}
	call("write_letter", id+`, "save": true, "wording": [{"lines": ["r1.2"], "text": "I taught wound care to 12 nurses."}]}`, ".docx")
	call("prepare_interview", id+`}`, "questions")
	call("track_job", id+`, "stage": "applied"}`, "letter-alder-clinic-registered-nurse.docx")
	if calls > 12 {
		t.Errorf("it took %d calls", calls)
	}
}
