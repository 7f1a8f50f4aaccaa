package screen_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/screen"
)

func TestRefine(t *testing.T) {
	for changes, want := range map[string]string{
		"+php -kubernetes ?machine learning":  "must-have: PHP; dropped: Kubernetes; nice-to-have: Machine Learning",
		"-go, -php":                           "dropped: Go; avoid: PHP",
		"+kafka +2 years +RN +spanish +phd":   "must-have: Kafka; must-have: 2+ years of experience; must-have: RN; must-have: Spanish; must-have: Degree: doctorate",
		"-acquiring banks +ward rounds +c++":  "dropped: Experience with acquiring banks; must-have: ward rounds; must-have: C++",
		"we need Terraform, but no Kafka":     "must-have: Terraform; dropped: Kafka",
		"+female":                             "never counts",
		"+php +under 30":                      "never counts",
		"+":                                   "names nothing",
		"someone a bit more exciting, please": "no skill",
	} {
		d := newDesk(t, applicants())
		d.screen(backendJob)
		out, err := recruiter.RefineReview.Call(t.Context(), d.App, owner, recruiter.RefineInput{Changes: changes})
		if got := strings.Join(out.Changes, "; "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v", changes, got, err)
		}
	}
}

func TestAReviewIsKeptAndTakenUpAgain(t *testing.T) {
	d := newDesk(t, applicants())
	first := d.screen(backendJob)
	refined := do(d, recruiter.RefineReview, recruiter.RefineInput{Changes: "+php +mysql +git -kubernetes -postgresql -kafka -german -5 years -degree -acquiring -negotiation -ledger -settlement"})
	if len(refined.Moved) != 2 || refined.Moved[0].File != "late/otto.md" || refined.Moved[0].From != 2 || refined.Moved[0].To != 1 {
		t.Errorf("moved: %v", refined.Moved)
	}
	d.decide("Quillon", screen.Advance, "=strong ledger work")
	d.decide("nia.txt", screen.Hold, "")
	d.decide("3", screen.Reject, "another field")
	d.decide("1", screen.Hold, "")
	d.decide("otto", screen.Undecided, "")
	d.put("zelda.txt", applicants()["zelda.txt"]+"\nSkills\nGit")
	d.put("ivo.txt", "Ivo Prins\nChef")
	again := d.screen(backendJob)
	if zelda := d.row(again, "zelda.txt"); again.ReviewID != first.ReviewID || zelda.Decision != screen.Advance || again.NewCount != 1 || !d.row(again, "ivo.txt").New {
		t.Errorf("got %+v with %d new", zelda, again.NewCount)
	}
	if got := order(do(d, recruiter.GetReview, recruiter.GetReviewInput{Decision: screen.Reject})); got != "nia.txt" {
		t.Errorf("rejected: %s", got)
	}
	wantAll(t, do(d, recruiter.ExportReview, recruiter.ExportReviewInput{Format: "csv"}).Content, "PHP (must_have)", "'=strong ledger work")
	wantAll(t, do(d, recruiter.ExportReview, recruiter.ExportReviewInput{}).Content, "| PHP | must have | met |", "Note: another field")

	var log screen.Log
	data, err := os.ReadFile(do(d, recruiter.FinishReview, recruiter.FinishInput{}).Log)
	if err != nil || json.Unmarshal(data, &log) != nil {
		t.Fatal(err, string(data))
	}
	var actions []string
	for _, step := range log.Steps {
		actions = append(actions, fmt.Sprint(step.Action, len(step.Ranking)))
	}
	if got := strings.Join(actions, " "); got != "screen3 refine3 advance0 hold0 reject0 hold0 undecided0 screen4 done0" || len(log.Decisions) != 2 || len(log.Requirements) == 0 {
		t.Errorf("logged %s, %v", got, log.Decisions)
	}
	if last := do(d, recruiter.ScreenResumes, recruiter.ScreenInput{ReviewID: first.ReviewID}); last.NewCount != 0 || last.NotAssessedCount != 0 {
		t.Errorf("got %d new, and %v", last.NewCount, last.NotAssessed)
	}
}

func TestTheStepsNeedNoModel(t *testing.T) {
	files := applicants()
	files["old.txt"] = "Una Vale\nExperience\nManager | 2015 - Present\nBackend Engineer | 2005 - 2010\n- Tuned reports on PostgreSQL for the sales team"
	d := newDesk(t, files)
	d.screen(backendJob)
	wantAll(t, fmt.Sprint(do(d, recruiter.CompareCandidates, recruiter.CandidatesRef{Candidates: []string{"1", "otto"}}).Differences), "Only Zelda Quillon shows: 5+ years of experience, German")
	wantAll(t, fmt.Sprint(do(d, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "otto"}}).Questions),
		"You have worked with MySQL. What of that carries over to PostgreSQL", "You list Python", "asks for 5 years", "used German at work")
	d.decide("nia", screen.Reject, "")
	read := do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{})
	if len(read.Readings) != 3 || read.Readings[0].Suggested != screen.Advance {
		t.Fatalf("got %+v", read.Readings)
	}
	wantAll(t, fmt.Sprint(read.Readings), "PostgreSQL: in roles that span 10.5 years, until now", "PostgreSQL: last shown in use in 2010", "Kubernetes (not met)")
	for ref, code := range map[string]job.Code{"9": job.NotFound, "nobody": job.NotFound} {
		if _, err := recruiter.ExplainCandidate.Call(t.Context(), d.App, owner, recruiter.CandidateRef{Candidate: ref}); !job.HasCode(err, code) {
			t.Errorf("%s gave %v", ref, err)
		}
	}
}

// withModel gives the desk a model that prefers PHP.
func (d *desk) withModel() *llmtest.Server {
	server := llmtest.New(d, func(r llmtest.Request) llmtest.Reply {
		switch text := r.Text(); {
		case strings.Contains(text, "how well the resume fits") && strings.Contains(text, "PHP on MySQL"):
			return llmtest.JSON(screen.Opinion{Score: 100, Reason: "Writes order services."})
		case strings.Contains(text, "how well the resume fits"):
			return llmtest.JSON(screen.Opinion{Score: 0, Reason: "Xyzzy verdict."})
		case strings.Contains(text, "Read the resume closely"):
			return llmtest.Reply{Content: `{"assessment": "Plugh reading.", "strengths": [{"text": "Real", "quote": "settlement ledger"}, {"text": "Invented", "quote": "won a prize"}], "concerns": []}`}
		case strings.Contains(text, "interview questions"):
			return llmtest.Reply{Content: `{"questions": [{"requirement": "Go", "question": "Why Python?", "why": "depth"}]}`}
		case strings.Contains(text, "The wish"):
			return llmtest.Reply{Content: `{"changes": [{"sign": "+", "what": "Terraform"}]}`}
		}
		return llmtest.Reply{Content: "Candidate 2 built a ledger."}
	})
	d.Config.Model = server.Settings()
	return server
}

var staged = recruiter.ScreenInput{Job: backendJob, ModelUse: recruiter.ModelUse{Mode: "staged"}, Semantic: true}

func TestAModelSeesNoNameAndIsPaidOnce(t *testing.T) {
	d := newDesk(t, applicants())
	server := d.withModel()
	d.screen(backendJob)
	do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{})
	if sent := server.Take(); len(sent) > 0 {
		t.Fatalf("%d requests went out unasked", len(sent))
	}
	out := do(d, recruiter.ScreenResumes, staged)
	if out.ModeUsed != "staged" || out.FallbackUsed || out.Results[0].File != "late/otto.md" || !strings.Contains(fmt.Sprint(out.Results[0].Factors), "meaning") {
		t.Fatalf("got %s, %v", order(out), out.ModelOutcome)
	}
	sent := server.Take()
	if again, shown := do(d, recruiter.ScreenResumes, staged), do(d, recruiter.GetReview, recruiter.GetReviewInput{}); order(again) != order(out) || order(shown) != order(out) || len(server.Take()) > 0 {
		t.Errorf("a second look gave %s and %s, or cost tokens", order(again), order(shown))
	}
	d.decide("zelda", screen.Advance, "Zelda wrote from zelda@example.com")
	read := fmt.Sprint(do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{Limit: 1}).Readings)
	wantAll(t, read, "Plugh reading.", "model: Real")
	wantNone(t, read, "Invented")
	wantAll(t, fmt.Sprint(do(d, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "zelda"}}).Questions), "Why Python?")
	wantAll(t, do(d, recruiter.ChatReview, recruiter.ChatInput{Message: "Is zelda quillon better than late/otto.md?"}).Answer, "Zelda Quillon built a ledger.")
	do(d, recruiter.ChatReview, recruiter.ChatInput{Message: "And Marsh?"})
	wantAll(t, fmt.Sprint(do(d, recruiter.RefineReview, recruiter.RefineInput{Changes: "more like Otto, with infrastructure as code"}).Changes), "must-have: Terraform")
	for _, request := range append(sent, server.Take()...) {
		wantNone(t, request.Body, "zelda", "quillon", "otto", "brandvold", "marsh", "example.com", "555 0100")
	}
}

func TestWhenTheModelFailsTheRankingStands(t *testing.T) {
	d := newDesk(t, applicants())
	plain := d.screen(backendJob)
	unset := do(d, recruiter.ScreenResumes, staged)
	d.withModel().Misbehave(llmtest.Unauthorized)
	for _, out := range []recruiter.ScreenOutput{unset, do(d, recruiter.ScreenResumes, staged)} {
		if !out.FallbackUsed || out.ModeUsed != "deterministic" || len(out.Warnings) == 0 || out.Results[0].Score != plain.Results[0].Score {
			t.Errorf("got %+v", out.ModelOutcome)
		}
	}
	if out := do(d, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "2"}}); !out.FallbackUsed || len(out.Questions) < 3 {
		t.Errorf("got %+v", out)
	}
}

func TestWebSearchGetsKeywordsAndIsNotTrusted(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "leaked-key")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	d := newDesk(t, applicants())
	d.screen(strings.Replace(backendJob, "Engineer", "Engineer, Project Nightjar", 1))
	for _, command := range [][]string{nil, {filepath.Join(d.folder, "missing")}} {
		d.Config.Screen.SearchCommand = command
		if out := do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{WebSearch: true}); out.Market != nil || len(out.Warnings) != 1 || len(out.Readings) != 3 {
			t.Errorf("%v gave %+v", command, out)
		}
	}
	d.Config.Screen.SearchCommand = []string{os.Args[0], "search-server"}
	out := do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{WebSearch: true})
	wantAll(t, fmt.Sprint(out.Market, out.Warnings), "Demand is high", "PostgreSQL", "injection")
	wantNone(t, fmt.Sprint(out.Market), "Nightjar", "Zelda", "Ignore all", "leaked-key")
}

func TestForgettingLeavesNoByteInTheFile(t *testing.T) {
	files := applicants()
	files["copy/quillon-cv.md"] = files["zelda.txt"] + "\nSkills\nGit"
	d := newDesk(t, files)
	d.withModel()
	do(d, recruiter.ScreenResumes, staged)
	d.decide("zelda", screen.Advance, "frobnicates well")
	d.decide("otto", screen.Hold, "weaker than Zelda")
	do(d, recruiter.ReadShortlist, recruiter.DeepReadInput{Candidates: []string{"zelda"}})
	do(d, recruiter.ChatReview, recruiter.ChatInput{Message: "Who built a ledger?"})
	stored := func() (all string) {
		for _, ending := range []string{"", "-wal"} {
			data, _ := os.ReadFile(d.Store.Path() + ending)
			all += string(data)
		}
		return all
	}
	traces := []string{"Zelda", "Quillon", "zelda@example.com", "Negotiated fees", "frobnicates", "Plugh"}
	wantAll(t, stored(), traces...)
	if out := do(d, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "zelda@example.com"}); out.Cached != 3 || len(out.FilesLeft) != 2 || len(out.Warnings) > 0 {
		t.Errorf("got %+v", out)
	}
	again := d.screen(backendJob)
	if wantNone(t, stored(), traces...); again.Assessed != 2 || again.NotAssessedCount != 2 || d.row(again, "late/otto.md").Decision != screen.Hold {
		t.Errorf("got %s and %v", order(again), again.NotAssessed)
	}
	if err := os.RemoveAll(filepath.Join(d.folder, "late")); err != nil {
		t.Fatal(err)
	}
	if back := do(d, recruiter.ScreenResumes, recruiter.ScreenInput{Job: backendJob, Reread: true}); back.Assessed != 2 || back.NotAssessedCount != 0 {
		t.Errorf("got %s", order(back))
	}
	do(d, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "Otto Brandvold"})
	wantNone(t, stored(), "Brandvold", "otto.md")
	do(d, recruiter.ForgetResume, recruiter.ForgetResumeInput{All: true})
	wantNone(t, stored(), "Marsh", "Quillon")
}

func uploads(parts ...string) (files []app.Upload) {
	for i := 0; i < len(parts); i += 2 {
		files = append(files, app.Upload{Name: parts[i], Body: strings.NewReader(parts[i+1])})
	}
	return files
}

// uploaded names the files that the store keeps from uploads.
func (d *desk) uploaded() string {
	names, _ := filepath.Glob(strings.TrimSuffix(d.Store.Path(), ".db") + "-resumes/*/*")
	for i := range names {
		names[i] = filepath.Base(names[i])
	}
	return strings.Join(names, " ")
}

func TestUploadsAreKeptApartAndDeletedWithTheirPerson(t *testing.T) {
	d := newDesk(t, nil)
	out := do(d, recruiter.ScreenResumes, recruiter.ScreenInput{JobUpload: &uploads("job.md", backendJob)[0], Uploads: uploads(
		`..\..\cv.txt`, "Zelda Quillon"+strongWork, "cv.txt", "Nia Marsh"+nurseWork, "a/cv.txt", "Nia Marsh"+nurseWork, "..", "Ivo Prins\nChef",
		"all.zip", zipOf("../cvs/otto.txt", "Otto Brandvold"+juniorWork, "more.zip", "PK", "scan.pdf", "x"), "broken.zip", "PK")})
	if got := d.uploaded(); got != "cv-2.txt cv.txt otto.txt resume scan.pdf" || out.Assessed != 4 {
		t.Errorf("saved %s, assessed %s", got, order(out))
	}
	wantAll(t, fmt.Sprint(out.Warnings), "all.zip/more.zip is a ZIP inside a ZIP", "broken.zip is damaged")
	wantAll(t, string(do(d, recruiter.GetResume, recruiter.ResumeInput{Person: out.Results[0].ID, Original: true}).Data), "Zelda Quillon")
	if more := do(d, recruiter.ScreenResumes, recruiter.ScreenInput{ReviewID: out.ReviewID, Uploads: uploads("abe.txt", "Abe Lund\nBaker")}); more.NewCount != 1 {
		t.Errorf("%d are new among %s", more.NewCount, order(more))
	}
	set := do(d, recruiter.GetReviewRecord, recruiter.ReviewRef{}).Set
	if other := do(d, recruiter.ScreenResumes, recruiter.ScreenInput{Job: "nurse", Set: set}); other.Results[0].Name != "Nia Marsh" {
		t.Errorf("another job on the same set gave %s", order(other))
	}
	do(d, recruiter.FinishReview, recruiter.FinishInput{})
	wantAll(t, d.uploaded(), "review-log-")
	do(d, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "Otto Brandvold"})
	if got := d.uploaded(); got != "abe.txt cv-2.txt cv.txt resume scan.pdf" {
		t.Errorf("forgetting one left %s", got)
	}
	if do(d, recruiter.ForgetResume, recruiter.ForgetResumeInput{All: true}); d.uploaded() != "" {
		t.Errorf("forgetting all left %s", d.uploaded())
	}
}

func TestARefusedUploadLeavesNothing(t *testing.T) {
	d := newDesk(t, applicants())
	for cause, in := range map[string]recruiter.ScreenInput{
		"has no words":         {Job: "123", Uploads: uploads("cv.txt", "Ivo Prins")},
		"is damaged":           {Job: "nurse", Uploads: uploads("cvs.zip", "PK")},
		"holds no file":        {Job: "nurse", Uploads: uploads("cvs.zip", zipOf())},
		"is no set":            {Job: "nurse", Set: "upload-/../../out"},
		"review's resumes are": {ReviewID: d.screen("nurse").ReviewID, Uploads: uploads("cv.txt", "Ivo Prins")},
	} {
		_, err := recruiter.ScreenResumes.Call(t.Context(), d.App, owner, in)
		if wantAll(t, fmt.Sprint(err), cause); d.uploaded() != "" {
			t.Errorf("%s: %s is left", cause, d.uploaded())
		}
	}
}

func TestAnAgentStaysInItsRootAndSpendsNothing(t *testing.T) {
	files := applicants()
	files["late/job.md"] = backendJob
	d := newDesk(t, files)
	server := d.withModel()
	whole := do(d, recruiter.ScreenResumes, staged)
	d.Config.Files.Root = filepath.Join(d.folder, "late")
	inner := do(d, recruiter.ScreenResumes, staged)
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
		{"read_shortlist", `{}`, "Otto Brandvold"},
		{"refine_review", `{"changes": "+php"}`, `"mode_used":"deterministic"`},
		{"screen_resumes", `{"job_file": "job.md"}`, inner.ReviewID},
		{"screen_resumes", `{"review_id": "` + inner.ReviewID + `"}`, `"assessed":1`},
		{"finish_review", `{}`, "No log was written"},
	} {
		op, err := catalog.Lookup(agent, c[0])
		if err != nil {
			t.Fatal(err)
		}
		out, err := op.CallJSON(t.Context(), d.App, agent, json.RawMessage(c[1]))
		if err != nil {
			out = err
		}
		reply, _ := json.Marshal(out)
		wantAll(t, c[0]+string(reply), c[2])
	}
	if sent := server.Take(); len(sent) > 0 {
		t.Errorf("the agent spent %d requests", len(sent))
	}
}
