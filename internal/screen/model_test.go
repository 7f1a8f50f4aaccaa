package screen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/screen"
)

// withModel gives the fixture a model that prefers PHP.
func (f *fixture) withModel() *llmtest.Server {
	server := llmtest.New(f, func(r llmtest.Request) llmtest.Reply {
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
	f.Config.Model = server.Settings()
	return server
}

var staged = recruiter.ScreenInput{Job: backendJob, ModelUse: recruiter.ModelUse{Mode: "staged"}, Semantic: true}

func TestAModelSeesNoNameAndIsPaidOnce(t *testing.T) {
	f := newFixture(t, applicants())
	server := f.withModel()
	f.screen(backendJob)
	do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{})
	if sent := server.Take(); len(sent) > 0 {
		t.Fatalf("%d requests went out unasked", len(sent))
	}
	out := do(f, recruiter.ScreenResumes, staged)
	if out.ModeUsed != "staged" || out.FallbackUsed || out.Results[0].File != "late/otto.md" || !strings.Contains(fmt.Sprint(out.Results[0].Factors), "meaning") {
		t.Fatalf("got %s, %v", order(out), out.ModelOutcome)
	}
	sent := server.Take()
	if again, shown := do(f, recruiter.ScreenResumes, staged), do(f, recruiter.GetReview, recruiter.GetReviewInput{}); order(again) != order(out) || order(shown) != order(out) || len(server.Take()) > 0 {
		t.Errorf("a second look gave %s and %s, or cost tokens", order(again), order(shown))
	}
	f.decide("zelda", screen.Advance, "Zelda wrote from zelda@example.com")
	read := fmt.Sprint(do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{Limit: 1}).Readings)
	wantAll(t, read, "Plugh reading.", "model: Real")
	wantNone(t, read, "Invented")
	wantAll(t, fmt.Sprint(do(f, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "zelda"}}).Questions), "Why Python?")
	wantAll(t, do(f, recruiter.ChatReview, recruiter.ChatInput{Message: "Is zelda quillon better than late/otto.md?"}).Answer, "Zelda Quillon built a ledger.")
	do(f, recruiter.ChatReview, recruiter.ChatInput{Message: "And Marsh?"})
	wantAll(t, fmt.Sprint(do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "more like Otto, with infrastructure as code"}).Changes), "must-have: Terraform")
	for _, request := range append(sent, server.Take()...) {
		wantNone(t, request.Body, "zelda", "quillon", "otto", "brandvold", "marsh", "example.com", "555 0100")
	}
}

func TestWhenTheModelFailsTheRankingStands(t *testing.T) {
	f := newFixture(t, applicants())
	plain := f.screen(backendJob)
	unset := do(f, recruiter.ScreenResumes, staged)
	f.withModel().Misbehave(llmtest.Unauthorized)
	for _, out := range []recruiter.ScreenOutput{unset, do(f, recruiter.ScreenResumes, staged)} {
		if !out.FallbackUsed || out.ModeUsed != "deterministic" || len(out.Warnings) == 0 || out.Results[0].Score != plain.Results[0].Score {
			t.Errorf("got %+v", out.ModelOutcome)
		}
	}
	if out := do(f, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "2"}}); !out.FallbackUsed || len(out.Questions) < 3 {
		t.Errorf("got %+v", out)
	}
}

func TestWebSearchGetsKeywordsAndIsNotTrusted(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "leaked-key")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	f := newFixture(t, applicants())
	f.screen(strings.Replace(backendJob, "Engineer", "Engineer, Project Nightjar", 1))
	for _, command := range [][]string{nil, {filepath.Join(f.folder, "missing")}} {
		f.Config.Screen.SearchCommand = command
		if out := do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{WebSearch: true}); out.Market != nil || len(out.Warnings) != 1 || len(out.Readings) != 3 {
			t.Errorf("%v gave %+v", command, out)
		}
	}
	f.Config.Screen.SearchCommand = []string{os.Args[0], "search-server"}
	out := do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{WebSearch: true})
	wantAll(t, fmt.Sprint(out.Market, out.Warnings), "Demand is high", "PostgreSQL", "injection")
	wantNone(t, fmt.Sprint(out.Market), "Nightjar", "Zelda", "Ignore all", "leaked-key")
}
