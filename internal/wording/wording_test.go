package wording

import (
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/message"
)

func TestSteps(t *testing.T) {
	agent := Tools([]app.Toolset{app.ToolsetJobs})
	for _, c := range []struct {
		step                  message.Step
		atTerminal, toAnAgent string
	}{
		{message.Do("rank_jobs").With("dropped", ""), "`jobsift rank --dropped`", "rank_jobs (dropped)"},
		{message.Do("get_job_details").With("job_ids", "k3"), "`jobsift show k3`", `get_job_details (job_ids "k3")`},
		{message.Do("sync_sources"), "`jobsift sync`", "sync_sources (the owner turns it on by adding setup to --toolsets)"},
		{message.Do("import"), "`jobsift import FILE`", "`jobsift import FILE` (the person runs it)"},
		{message.Argument("dry_run", ""), "--dry-run", "dry_run"},
		{message.Setting("toolsets", "setup"), "--toolsets setup", "--toolsets setup"},
		{message.Setting("model.name", ""), "JOBSIFT_MODEL (or model.name)", "JOBSIFT_MODEL (or model.name)"},
	} {
		if got := CommandLine.Step(c.step); got != c.atTerminal {
			t.Errorf("on the command line: got %q, want %q", got, c.atTerminal)
		}
		if got := agent.Step(c.step); got != c.toAnAgent {
			t.Errorf("to an agent: got %q, want %q", got, c.toAnAgent)
		}
	}
}
