package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/rerank"
	"jobsift/internal/sanitize"
	"jobsift/internal/version"
	"jobsift/mcp"
)

// modelFlags adds the flags that bring in a model, and gives the function that ranks as they say.
// It gives no ranking when it has printed the answer itself, as a dry run does.
func (s *session) modelFlags(cmd *cobra.Command) func(app.RankInput) (*app.RankOutput, error) {
	in := app.ModelRankInput{Mode: rank.ModeDeterministic}
	choiceFlag(cmd, &in.Mode, "mode", "how far a model takes part", rank.Modes)
	cmd.Flags().BoolVar(&in.Semantic, "semantic", false, "add a factor from the embedding model")
	dryRun := cmd.Flags().Bool("dry-run", false, "show what would be sent to the model, and its cost; call nothing")
	useModel := s.spendingFlags(cmd, &in.MaxTokens)
	return func(ranking app.RankInput) (*app.RankOutput, error) {
		in.RankInput = ranking
		if in.Mode == rank.ModeDeterministic && !in.Semantic {
			if *dryRun || cmd.Flags().Changed("model") {
				return nil, usagef("no model takes part without --mode staged, --mode agent or --semantic")
			}
			out, err := call(cmd.Context(), s, app.RankJobs, ranking)
			return &out, err
		}
		if err := useModel(); err != nil {
			return nil, err
		}
		if *dryRun {
			return nil, run(cmd, s, app.PlanModelRanking, in, renderPlan)
		}
		out, err := call(cmd.Context(), s, app.RankWithModel, in)
		return &out, err
	}
}

// spendingFlags adds --model and --max-tokens, and gives the function that applies the first.
func (s *session) spendingFlags(cmd *cobra.Command, maxTokens *int) func() error {
	name := cmd.Flags().String("model", "", "the chat model's `NAME` (default: JOBSIFT_MODEL, or the settings)")
	cmd.Flags().IntVar(maxTokens, "max-tokens", 0, "spend at most `N` tokens, sent and received")
	return func() error {
		if cmd.Flags().Changed("max-tokens") && *maxTokens <= 0 {
			return usagef("--max-tokens must be positive")
		}
		a, err := s.app(cmd.Context())
		if err == nil {
			a.Config.Model.Name = cmp.Or(*name, a.Config.Model.Name)
		}
		return err
	}
}

// explainFlags adds --semantic, and gives the function that explains as it says.
func (s *session) explainFlags(cmd *cobra.Command) func(app.ExplainInput) (app.Explanation, error) {
	semantic := cmd.Flags().Bool("semantic", false, "add the factor from the embedding model")
	return func(in app.ExplainInput) (app.Explanation, error) {
		if !*semantic {
			return call(cmd.Context(), s, app.ExplainMatch, in)
		}
		out, err := call(cmd.Context(), s, app.ExplainSemantic, in)
		if out.Warning != "" {
			s.notef("warning: %s", out.Warning)
		}
		return out.Explanation, err
	}
}

// renderModelVerdict prints what a model said of one row of a shortlist.
func renderModelVerdict(v *view, indent string, verdict *rank.ModelVerdict) {
	var unverified string
	if verdict.Unverified > 0 {
		unverified = fmt.Sprintf("%d left out: the quote is not in the posting", verdict.Unverified)
	}
	v.wrap(indent, dotted(v.paint(cyan, fmt.Sprintf("model %.0f", verdict.Score)), v.paint(faint, unverified)))
	points := func(sign string, points []rank.Point) {
		for _, p := range points {
			if p.Quote != "" {
				p.Text += v.paint(faint, " “"+p.Quote+"”")
			}
			v.wrap(indent+"  "+sign, p.Text)
		}
	}
	points(v.paint(green, "+ "), verdict.Reasons)
	points(v.paint(yellow, "- "), verdict.Concerns)
}

// renderModelCost prints, under a shortlist, what its model stages cost.
func renderModelCost(v *view, out app.RankOutput) { renderSpending(v, out.Stages) }

func renderSpending(v *view, stages []job.Stage) {
	header := []string{"STAGE", "JOBS", "REQUESTS", "TOKENS IN", "OUT", "CACHED", "SAVED", "COST"}
	if app.TotalOf(stages).Cost == nil {
		header = header[:len(header)-1]
	}
	var rows [][]string
	for _, s := range stages {
		if s.Requests+s.CacheHits == 0 {
			continue
		}
		prompt := count(s.PromptTokens)
		if s.TokenSource != "" {
			prompt += " " + s.TokenSource
		}
		jobs := count(s.In) + " → " + count(s.Out)
		row := []string{s.Name, jobs, count(s.Requests), prompt, count(s.CompletionTokens), count(s.CacheHits), count(s.SavedTokens), price(s.Cost)}
		rows = append(rows, row[:len(header)])
	}
	if len(rows) > 0 {
		v.linef("")
		v.table(header, rows)
	}
}

func price(cost *float64) string {
	if cost == nil {
		return ""
	}
	return strconv.FormatFloat(*cost, 'f', 4, 64)
}

func renderPlan(v *view, plan app.ModelPlan) {
	shown := map[string]bool{}
	for i, request := range plan.Requests {
		v.heading(fmt.Sprintf("Request %d of %d: %s, %s tokens", i+1, len(plan.Requests), request.Stage, count(request.PromptTokens)))
		for _, message := range request.Messages {
			paragraphs := strings.Split(sanitize.Printable(message.Content), "\n\n")
			for k, text := range paragraphs {
				if shown[text] {
					paragraphs[k] = v.paint(faint, "(as above)")
				}
				shown[text] = true
			}
			v.wrap(v.paint(faint, pad(string(message.Role), 8)), strings.Join(paragraphs, "\n"))
		}
	}
	v.heading("Dry run: nothing was sent")
	v.fields([2]string{"Endpoint", plan.Endpoint}, [2]string{"Model", plan.Model}, [2]string{"Tools", list(plan.Tools)},
		[2]string{"Prompt tokens", count(plan.PromptTokens)}, [2]string{"Cost", price(plan.Cost)})
	renderSpending(v, plan.Stages)
	switch {
	case len(plan.Requests) == 0:
	case plan.Mode == rank.ModeAgent:
		v.notef("That is the agent's first request; each further step sends it again with what the tools gave. --max-tokens caps the whole.")
	default:
		v.notef("The answers' tokens are an estimate, and the triage may choose other jobs to read.")
	}
	for _, warning := range plan.Warnings {
		v.notef("warning: %s", warning)
	}
}

// connectAgent gives the agent its way to the store: a real MCP client session.
func connectAgent(a *app.App) {
	a.ConnectAgent(func(ctx context.Context, requestID string) (rerank.Tools, error) {
		return agentServer(a).OpenSession(ctx, requestID)
	})
}

// agentServer offers the built-in agent the read-only tools, whatever other agents are offered.
func agentServer(a *app.App) *mcp.Server {
	return mcp.NewServer(a, []app.Toolset{app.ToolsetJobs}, version.Number)
}
