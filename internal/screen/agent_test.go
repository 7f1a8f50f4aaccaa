package screen_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/screen"
)

func TestAnAgentStaysInItsRootAndSpendsNothing(t *testing.T) {
	files := applicants()
	files["late/job.md"] = backendJob
	f := newFixture(t, files)
	server := f.withModel()
	whole := do(f, recruiter.ScreenResumes, staged)
	f.Config.Files.Root = filepath.Join(f.folder, "late")
	inner := do(f, recruiter.ScreenResumes, staged)
	server.Take()
	agent := app.Caller{Surface: "mcp", Brief: true, Toolsets: []app.Toolset{app.ToolsetScreen}}
	for _, c := range [][3]string{
		{"screen_resumes", `{"job": "nurse", "resumes": ".."}`, "permission_denied"},
		{"screen_resumes", `{"job_file": "../zelda.txt"}`, "permission_denied"},
		{"screen_resumes", `{"job": "nurse", "mode": "staged"}`, "permission_denied"},
		{"screen_resumes", `{"job": "nurse", "semantic": true}`, "permission_denied"},
		{"screen_resumes", `{"job": "nurse", "job_id": "abcd"}`, "invalid_argument"},
		{"chat_review", `{"message": "who?"}`, "permission_denied"},
		{"get_review", `{"review_id": "` + whole.ReviewID + `"}`, "not_found"},
		{"read_shortlist", `{}`, "Backend Developer"},
		{"refine_review", `{"changes": "+php"}`, `"mode_used":"deterministic"`},
		{"screen_resumes", `{"job_file": "job.md"}`, inner.ReviewID},
		{"screen_resumes", `{"review_id": "` + inner.ReviewID + `"}`, `"assessed":1`},
		{"finish_review", `{}`, "No log was written"},
	} {
		wantAll(t, c[0]+f.callJSON(agent, c[0], c[1]), c[2])
	}
	if sent := server.Take(); len(sent) > 0 {
		t.Errorf("the agent spent %d requests", len(sent))
	}
}

func TestAnAgentIsToldNoNameOrPersonalDetail(t *testing.T) {
	files := applicants()
	files["emma-walker.txt"] = "Emma Walker\nemma@example.com\nSummary\nBorn 1988, married, a Python engineer returning after cancer treatment." + juniorWork
	files["maria-delgado.pdf"] = "not a PDF"
	f := newFixture(t, files)
	f.screen(backendJob)
	f.decide("Quillon", screen.Advance, "stronger than Emma Walker or otto")
	agent := app.Caller{Surface: "mcp", Toolsets: []app.Toolset{app.ToolsetScreen}}
	for _, call := range [][2]string{
		{"screen_resumes", `{"job": "python engineer"}`},
		{"screen_resumes", fmt.Sprintf(`{"job": %q}`, backendJob)},
		{"get_review", `{}`},
		{"refine_review", `{"changes": "+php +mysql -kubernetes"}`},
		{"compare_candidates", `{"candidates": ["1", "2", "3"]}`},
		{"explain_candidate", `{"candidate": "Emma Walker"}`},
		{"draft_interview", `{"candidate": "Emma Walker"}`},
		{"read_shortlist", `{}`},
		{"decide_candidates", `{"candidates": ["Zelda"], "decision": "hold"}`},
		{"finish_review", `{}`},
	} {
		reply := f.callJSON(agent, call[0], call[1])
		wantAll(t, reply, "Candidate ")
		wantNone(t, reply, "zelda", "quillon", "otto", "emma", "walker", "delgado", "marsh", "example.com", "1988", "married", "cancer")
	}
	if row := f.row(do(f, recruiter.GetReview, recruiter.GetReviewInput{}), "zelda.txt"); row.Decision != screen.Hold {
		t.Errorf("the agent's decision was not kept: %+v", row)
	}
	wantAll(t, fmt.Sprint(do(f, recruiter.FinishReview, recruiter.FinishInput{}).Decisions), "Zelda Quillon zelda.txt hold stronger than Emma Walker")
	agent.Toolsets = append(agent.Toolsets, app.ToolsetFiles)
	wantAll(t, f.callJSON(agent, "get_review", `{}`), "Zelda Quillon", "zelda.txt")
}

// callJSON gives an operation's result, or its error, as JSON.
func (f *fixture) callJSON(caller app.Caller, name, arguments string) string {
	f.Helper()
	op, err := catalog.Lookup(caller, name)
	if err != nil {
		f.Fatal(err)
	}
	out, err := op.CallJSON(f.Context(), f.App, caller, json.RawMessage(arguments))
	if err != nil {
		out = err
	}
	reply, _ := json.Marshal(out)
	return string(reply)
}
