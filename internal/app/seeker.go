package app

import "slices"

// seekerTools take an agent from a resume to a tracked application with its documents. They are few, as each
// tool's description costs the agent tokens in every turn.
var seekerTools = []string{
	"save_profile", "add_default_sources", "sync_sources", "get_run", "add_posting",
	"rank_jobs", "search_jobs", "get_job_details", "get_job_fit",
	"tailor_resume", "write_letter", "prepare_interview", "track_job", "list_applications",
}

// OfferedIn lists every toolset that offers the operation: its own, and the seeker's, which picks from several.
func (o *Op) OfferedIn() []Toolset {
	if slices.Contains(seekerTools, o.Name) && !slices.Equal(o.Toolsets, []Toolset{ToolsetRadar}) {
		return append(slices.Clone(o.Toolsets), ToolsetSeeker)
	}
	return o.Toolsets
}
