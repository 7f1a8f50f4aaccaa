package rerank_test

import (
	"slices"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rank"
	"jobsift/internal/rerank"
)

func (b *bench) addThree() {
	b.add(advert{ID: "a", Company: "A", Description: "Go, Kafka and PostgreSQL."}, advert{ID: "b", Company: "B", Description: "Go and Kafka."},
		advert{ID: "c", Company: "C"}, advert{ID: "away", Company: "Away", Location: "Lima, Peru"})
}

// scripted is an agent that gives these replies in turn, the last for ever, and a sound model otherwise.
func scripted(replies *[]llmtest.Reply) func(llmtest.Request) llmtest.Reply {
	turn := -1
	return func(r llmtest.Request) llmtest.Reply {
		if len(r.Tools) == 0 {
			return llmtest.Ranker(r)
		}
		turn++
		return (*replies)[min(turn, len(*replies)-1)]
	}
}

func TestTheAgentRanksThroughMCP(t *testing.T) {
	for _, quirk := range []llmtest.Quirk{llmtest.Behave, llmtest.LooseCalls, llmtest.CallsAsText, llmtest.Thinks} {
		t.Run("with an endpoint that "+string(quirk), func(t *testing.T) {
			b := newBench(t, llmtest.Ranker)
			b.addThree()
			b.server.Misbehave(quirk)
			out := b.rank(rank.ModeAgent, 3)
			if scored(out) != "B=90 A=80 C" || out.ModeUsed != rank.ModeAgent || out.FallbackUsed {
				t.Fatalf("%s in mode %s: %v", scored(out), out.ModeUsed, out.Warnings)
			}
			steps := slices.DeleteFunc(b.events, func(p job.Progress) bool { return p.Kind != "step" })
			if len(steps) != 2 || steps[0].RequestID == "" || !strings.HasPrefix(steps[0].Message, "1. rank_jobs") {
				t.Errorf("steps: %+v", steps)
			}
			for _, request := range b.server.Take() {
				if strings.Contains(request.Body, "example.org") {
					t.Errorf("contact details were sent: %s", request.Text())
				}
			}
			if again := b.rank(rank.ModeAgent, 3); scored(again) != scored(out) || len(b.server.Take()) != 0 {
				t.Errorf("the second run gave %s, or called the model", scored(again))
			}
			if b.add(advert{Title: "Baker"}); app.TotalOf(b.rank(rank.ModeAgent, 3).Stages).Requests == 0 {
				t.Error("the answer outlived a change in the store")
			}
		})
	}
}

func TestTheAgentIsToldWhatWentWrong(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.addThree()
	submitted := llmtest.Submit(b.id("c"), b.id("c"))
	submitted.Quirk = llmtest.ArgumentsAlone
	turns := []struct {
		reply llmtest.Reply
		told  string
	}{
		{llmtest.Call("get_job_details", `{"job_ids":["nosuchjob"]}`), "not_found"},
		{llmtest.Call("label_job", `{}`), "there is no tool"},
		{llmtest.Call("rank_jobs", `{"limit":`), "not a JSON object"},
		{llmtest.Submit("nosuchjob"), `no job has the id \"nosuchjob\"`},
		{llmtest.Submit(b.id("away")), "contradicts the profile"},
	}
	for _, turn := range turns {
		replies = append(replies, turn.reply)
	}
	replies = append(replies, submitted)
	if out := b.rank(rank.ModeAgent, 3); scored(out) != "C=90 A B" || out.FallbackUsed {
		t.Fatalf("%s: %v", scored(out), out.Warnings)
	}
	for i, request := range b.server.Take()[1:] {
		if !strings.Contains(request.Last(), turns[i].told) {
			t.Errorf("after turn %d the model was told %s", i+1, request.Last())
		}
	}
}

func TestTheAgentFallsBack(t *testing.T) {
	for name, c := range map[string]struct {
		reply  llmtest.Reply
		turns  int
		mode   rank.Mode
		reason string
	}{
		"when its steps run out":        {llmtest.Call("corpus_stats", `{}`), 5, rank.ModeStaged, "no answer in 5 steps"},
		"when its retries run out":      {llmtest.Call("submit_rankings", `{"rankings":[]}`), 3, rank.ModeStaged, "rankings is empty"},
		"when it only talks":            {llmtest.Reply{Content: "They all look fine."}, 3, rank.ModeStaged, "no JSON object"},
		"when the model takes no tools": {llmtest.Reply{Quirk: llmtest.RefusesTools}, 1, rank.ModeStaged, "does not support tools"},
		"when the model says nothing":   {llmtest.Reply{}, 3, rank.ModeDeterministic, "empty"},
		"when the key is refused":       {llmtest.Reply{Quirk: llmtest.Unauthorized}, 1, rank.ModeDeterministic, "401"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, scripted(&[]llmtest.Reply{c.reply}))
			b.app.Config.Model.MaxSteps = 5
			b.addThree()
			out := b.rank(rank.ModeAgent, 3)
			want, requests := "A=50 B=50 C=50", c.turns+4
			if c.mode == rank.ModeDeterministic {
				want, requests = "A B C", c.turns
			}
			if got := len(b.server.Take()); scored(out) != want || got != requests || out.ModeUsed != c.mode || !out.FallbackUsed || !strings.Contains(out.FallbackReason, c.reason) {
				t.Errorf("%s in mode %s after %d requests, because %q", scored(out), out.ModeUsed, got, out.FallbackReason)
			}
		})
	}
}

func TestTheAgentChoosesOnlyAmongTheJobsAskedFor(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.addThree()
	replies = []llmtest.Reply{llmtest.Submit(b.id("a")), llmtest.Submit(b.id("c"))}
	in := b.input(rank.ModeAgent, 3)
	in.JobIDs = []string{b.id("b"), b.id("c")}
	if out := b.run(in); scored(out) != "C=90 B" {
		t.Errorf("got %s", scored(out))
	}
}

func TestTheAgentMayPickFromFarDownTheRanking(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.add(append(make([]advert, rerank.StagedRows(1)+5), advert{ID: "last", Company: "Last", Description: "Little is said."})...)
	if plan, err := app.PlanModelRanking.Call(t.Context(), b.app, b.caller(), b.input(rank.ModeAgent, 1)); err != nil || !slices.Contains(plan.Tools, "rank_jobs") || len(b.server.Take()) != 0 {
		t.Errorf("the dry run: %+v, %v", plan, err)
	}
	replies = []llmtest.Reply{llmtest.Submit(b.id("last"))}
	if out := b.rank(rank.ModeAgent, 1); scored(out) != "Last=90" || out.Results[0].Score == 0 {
		t.Errorf("%s, %v", scored(out), out.Warnings)
	}
}

func TestTheAgentWorksInOllamasContext(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.app.Config.Model.ContextTokens = 4096
	b.add(wordy(3)...)
	for _, external := range []string{"ad-1", "ad-2", "ad-3"} {
		replies = append(replies, llmtest.Call("get_job_details", `{"job_ids":["`+b.id(external)+`"]}`))
	}
	replies = append(replies, llmtest.Submit(b.id("ad-3")))
	if out := b.rank(rank.ModeAgent, 1); scored(out) != "Firm 3=90" {
		t.Fatalf("%s: %v", scored(out), out.Warnings)
	}
	last := b.server.Take()[3]
	if size := llm.Count(last.Text()); size > 3072 || !strings.Contains(last.Text(), "dropped to fit") || !strings.Contains(last.Last(), "of system 2") {
		t.Errorf("the last prompt has %d tokens: %s", size, last.Text())
	}
}

func TestTheAgentReadsAStoredProfileWithoutItsSummary(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.addThree()
	save, err := catalog.Lookup(b.caller(), "save_profile")
	if err == nil {
		_, err = save.CallJSON(t.Context(), b.app, b.caller(), []byte(llmtest.JSON(map[string]job.Profile{"profile": b.profile}).Content))
	}
	if err != nil {
		t.Fatal(err)
	}
	replies = []llmtest.Reply{llmtest.Call("get_candidate_profile", `{}`), llmtest.Submit(b.id("a"))}
	b.run(app.ModelRankInput{Mode: rank.ModeAgent, RankInput: app.RankInput{ProfileRef: app.ProfileRef{ProfileName: job.DefaultProfile}}})
	if told := b.server.Take()[1].Last(); !strings.Contains(told, "Kafka") || strings.Contains(told, "payment services") {
		t.Errorf("the model was told %s", told)
	}
}

func TestAskAnswersFromTheTools(t *testing.T) {
	b := newBench(t, llmtest.Ranker)
	b.addThree()
	out, err := app.Ask.Call(t.Context(), b.app, b.caller(), app.AskInput{Question: "How many jobs are there?"})
	if err != nil || out.Answer != "The store holds 4 jobs." || len(out.Steps) != 1 || out.Stages[0].Requests != 2 {
		t.Errorf("%+v, %v", out, err)
	}
	for _, tool := range b.server.Take()[0].Tools {
		if op, err := catalog.Lookup(b.caller(), tool.Function.Name); err != nil || op.Writes || op.Spends {
			t.Errorf("%s is offered, and is not read-only: %v", tool.Function.Name, err)
		}
	}
}

func TestTheAgentsCachedRankingEndsWithARewrittenDescription(t *testing.T) {
	var replies []llmtest.Reply
	b := newBench(t, scripted(&replies))
	b.addThree()
	replies = []llmtest.Reply{llmtest.Submit(b.id("a"))}
	requests := func() int {
		b.rank(rank.ModeAgent, 3)
		return len(b.server.Take())
	}
	first, cached := requests(), requests()
	b.add(advert{ID: "a", Company: "A", Description: "Go, Kafka and PostgreSQL, in other words."})
	if rewritten := requests(); first == 0 || cached != 0 || rewritten == 0 {
		t.Errorf("requests: %d at first, %d from the cache, %d after the rewriting", first, cached, rewritten)
	}
}
