package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

func (s *Server) addPrompts() {
	if s.offers.Has(app.ToolsetSeeker) {
		s.addSeekerPrompts()
	}
	if !s.offers.Has(app.ToolsetJobs) && !s.offers.Has(app.ToolsetRadar) {
		return
	}
	s.sdk.AddPrompt(&sdk.Prompt{
		Name: "rank_jobs", Title: "Find my best jobs",
		Description: "Shortlists the stored jobs for a person: metadata first, details only for the few that matter.",
		Arguments: []*sdk.PromptArgument{
			{Name: "profile", Description: "A stored profile's name; the default one unless given"},
			{Name: "top", Description: "How many jobs to recommend, 1 to 25; 5 unless given"},
			{Name: "wishes", Description: "Anything else that matters to the person"},
		},
	}, s.rankPrompt)
}

func (s *Server) rankPrompt(_ context.Context, request *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
	arguments := request.Params.Arguments
	top, err := strconv.Atoi(cmp.Or(strings.TrimSpace(arguments["top"]), "5"))
	if err != nil || top < 1 || top > app.MaxRows {
		return nil, protocolError(job.Errorf(job.InvalidArgument, "top must be a whole number from 1 to %d", app.MaxRows).WithHint("Leave it out for 5."))
	}
	named := ""
	if name := arguments["profile"]; name != "" {
		named = fmt.Sprintf(" and profile_name %q", words.Clip(name, 100))
	}
	steps := []string{fmt.Sprintf("Call rank_jobs with limit %d%s. If no profile is stored, ask me for my target titles, skills, years of experience and "+
		"location, and pass them as profile. The reply is metadata with reasons and tradeoffs: choose the likeliest jobs from that alone.", min(3*top, app.MaxRows), named)}
	if s.offers.Has(app.ToolsetJobs) {
		steps = append(steps, "Call get_candidate_profile to see what I look for, unless I have just told you.",
			fmt.Sprintf("Call get_job_details once, for at most %d of those jobs, and again only for its remaining_ids. Read no other description.", min(top+3, app.MaxRows)))
	}
	steps = append(steps, "Where a score surprises you, or the funnel shows that one gate dropped nearly everything, call explain_match or rank_jobs with dropped.",
		"Give me each job's title, company, place, pay and link, why it fits, and what speaks against it. Say so where a posting leaves something unknown.")
	task := fmt.Sprintf("Find the %d stored jobs that fit me best.", top)
	if wishes := strings.TrimSpace(arguments["wishes"]); wishes != "" {
		task += " This also matters to me: " + words.Clip(wishes, 2000)
	}
	return stepsPrompt(task, steps), nil
}
