package web

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
)

func rankRoutes() []Route {
	input := app.RankWithModel.InputSchema()
	input.Properties["use_llm"] = &jsonschema.Schema{Type: "boolean", Description: "Have the model agent rank, unless mode picks another way"}
	input.Properties["mode"].Description = "deterministic unless given, or agent with use_llm"
	return []Route{{
		Method: http.MethodPost, Path: "/rank", Name: "rank", Summary: "Rank jobs, with a model if asked",
		Description: "Deterministic and free unless use_llm, mode or semantic brings in a model, which needs the model toolset. " +
			"If the model fails, the deterministic ranking comes back with fallback_used.",
		Toolsets: rankToolsets(), Input: input, Output: app.RankJobs.OutputSchema(), long: true,
		handler: func(s *Server) http.Handler {
			return s.rest(func(r *http.Request, caller app.Caller) (any, error) {
				body, err := bodyOf(r)
				if err != nil {
					return nil, err
				}
				return s.rank(r.Context(), caller, body)
			})
		},
	}, {
		Method: http.MethodGet, Path: socketPath, Name: "watch_rank", Summary: "Rank jobs and watch each stage, over a WebSocket",
		Description: "Send one message, the body of POST /rank. Events follow, each with request_id and a kind: stage, step, progress or warning, " +
			"and last result or error. Closing the socket cancels the run.",
		Toolsets: rankToolsets(), limit: streamLimit,
		handler: func(s *Server) http.Handler { return http.HandlerFunc(s.watchRank) },
	}}
}

func rankToolsets() []app.Toolset {
	return slices.Concat(app.RankJobs.Toolsets, app.RankWithModel.Toolsets)
}

// rank runs the ranking that the body asks for.
func (s *Server) rank(ctx context.Context, caller app.Caller, body json.RawMessage) (any, error) {
	given := arguments{}
	if len(bytes.TrimSpace(body)) > 0 && (json.Unmarshal(body, &given) != nil || given == nil) {
		return app.RankJobs.CallJSON(ctx, s.App, caller, body) // the dispatcher says what is wrong with it
	}
	op, err := chooseRanking(given)
	if err != nil {
		return nil, err
	}
	return op.CallJSON(ctx, s.App, caller, given.json())
}

// chooseRanking picks the operation, and leaves in given the arguments that it takes. Nothing is spent unless it is plainly asked for.
func chooseRanking(given arguments) (*app.Op, error) {
	var asked struct {
		UseLLM    *bool     `json:"use_llm"`
		Mode      rank.Mode `json:"mode"`
		Semantic  bool      `json:"semantic"`
		MaxTokens uint      `json:"max_tokens"`
	}
	// Only these exact keys are read here: the decoder would also take other cases of them.
	choice := arguments{}
	for _, name := range []string{"use_llm", "mode", "semantic", "max_tokens"} {
		if value, ok := given[name]; ok {
			choice[name] = value
			delete(given, name)
			if json.Unmarshal(choice.json(), &asked) != nil {
				return nil, job.Errorf(job.InvalidArgument, "%s has the wrong type", name).
					WithHint("use_llm and semantic are true or false, mode is a string, and max_tokens is a positive whole number.")
			}
		}
	}
	mode, err := app.OneOf("mode", asked.Mode, rank.Modes)
	switch wanted, refused := asked.UseLLM != nil && *asked.UseLLM, asked.UseLLM != nil && !*asked.UseLLM; {
	case err != nil:
		return nil, err
	case mode == "" && wanted:
		mode = rank.ModeAgent
	case mode == "":
		mode = rank.ModeDeterministic
	case refused && mode != rank.ModeDeterministic:
		return nil, job.Errorf(job.InvalidArgument, "mode %s needs a model, and use_llm is false", mode).WithHint("Leave one of them out.")
	}
	if mode == rank.ModeDeterministic && !asked.Semantic {
		return app.RankJobs.Op, nil
	}
	delete(choice, "use_llm")
	choice["mode"] = quoted(string(mode))
	maps.Copy(given, choice)
	return app.RankWithModel.Op, nil
}
