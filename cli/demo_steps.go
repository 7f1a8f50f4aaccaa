package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/app/files"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/labels"
)

const demoNote, demoNoteText = "notes/call.txt", "Call the first candidate on Monday."

// demoRow is what the steps check of a job or a candidate in a list.
type demoRow struct {
	ID, Title, Company, File, Description string
	Score                                 float64
	Reasons                               []string
}

type demoList struct{ Results, Jobs []demoRow }

func firstOf[T any](items []T) (first T) {
	if len(items) > 0 {
		first = items[0]
	}
	return first
}

func (l demoList) bestFirst() bool {
	return len(l.Results) > 1 && slices.IsSortedFunc(l.Results, func(a, b demoRow) int { return cmp.Compare(b.Score, a.Score) })
}

// demoSteps run in order. Each says what it saw and whether that held; none depends on which jobs or resumes the sample has.
var demoSteps = []struct {
	name string
	run  func(*demo) (detail string, held bool)
}{
	{"tools/list", func(d *demo) (string, bool) {
		listed, err := d.client.ListTools(d.ctx, nil)
		if err != nil {
			return err.Error(), false
		}
		bare := slices.ContainsFunc(listed.Tools, func(t *sdk.Tool) bool { return t.Annotations == nil || t.OutputSchema == nil })
		return fmt.Sprintf("%d tools, over protocol %s", len(listed.Tools), d.client.InitializeResult().ProtocolVersion), len(listed.Tools) > 0 && !bare
	}},
	{"get_candidate_profile", func(d *demo) (string, bool) {
		titles := demoCall[struct{ Profile job.Profile }](d, "get_candidate_profile", nil).Profile.TargetTitles
		return "looks for " + list(titles), len(titles) > 0
	}},
	{"list_jobs", func(d *demo) (string, bool) {
		rows := demoCall[demoList](d, "list_jobs", demoArguments{"limit": 5}).Results
		return fmt.Sprintf("%d jobs, without descriptions", len(rows)), len(rows) == 5 && rows[0].Description == ""
	}},
	{"rank_jobs", func(d *demo) (string, bool) {
		ranked := demoCall[demoList](d, "rank_jobs", demoArguments{"limit": 5})
		best := firstOf(ranked.Results)
		d.jobID = best.ID
		return fmt.Sprintf("best: %s at %s, %.0f", best.Title, best.Company, best.Score), ranked.bestFirst() && len(best.Reasons) > 0
	}},
	{"explain_match", func(d *demo) (string, bool) {
		out := demoCall[struct{ Factors []struct{} }](d, "explain_match", demoArguments{"job_id": d.jobID})
		return fmt.Sprintf("%d factors make up its score", len(out.Factors)), len(out.Factors) > 0
	}},
	{"get_job_details", func(d *demo) (string, bool) {
		read := firstOf(demoCall[demoList](d, "get_job_details", demoArguments{"job_ids": []string{d.jobID}}).Jobs)
		d.jobTitle = read.Title
		return fmt.Sprintf("its description has %d bytes", len(read.Description)), read.ID == d.jobID && read.Description != ""
	}},
	{"search_jobs", func(d *demo) (string, bool) {
		rows := demoCall[demoList](d, "search_jobs", demoArguments{"query": d.jobTitle}).Results
		return fmt.Sprintf("%d found by its title", len(rows)), slices.ContainsFunc(rows, func(r demoRow) bool { return r.ID == d.jobID })
	}},
	{"export_shortlist", func(d *demo) (string, bool) {
		out := demoCall[app.Export](d, "export_shortlist", demoArguments{"limit": 3})
		return fmt.Sprintf("%d jobs as %s", out.Jobs, out.Format), out.Jobs == 3 && out.Content != ""
	}},
	{"corpus_stats, SQL", func(d *demo) (string, bool) {
		stats := demoCall[app.StatsOutput](d, "corpus_stats", nil)
		rows := demoCall[struct{ Rows [][]int }](d, "query_sql", demoArguments{"sql": "SELECT count(*) FROM jobs"}).Rows
		return fmt.Sprintf("both count %d jobs", stats.Jobs), stats.Jobs > 0 && firstOf(firstOf(rows)) == stats.Jobs
	}},
	{"jobs://schema", func(d *demo) (string, bool) {
		page := d.resource("jobs://schema")
		return fmt.Sprintf("%d views", strings.Count(page, "\n## ")), strings.Contains(page, "## jobs\n")
	}},
	{"list_files", func(d *demo) (string, bool) {
		for _, file := range demoCall[files.FileList](d, "list_files", nil).Files {
			d.resumes = append(d.resumes, file.Path)
		}
		return fmt.Sprintf("%d resumes", len(d.resumes)), len(d.resumes) > 0 && strings.Contains(d.resource("resume://index"), d.resumes[0])
	}},
	{"read_file", func(d *demo) (string, bool) {
		out := demoCall[files.FileContent](d, "read_file", demoArguments{"path": firstOf(d.resumes)})
		return fmt.Sprintf("%s has %d characters", out.Path, out.TotalChars), out.Content != "" && strings.HasPrefix(d.resource("resume://"+out.Path), out.Content)
	}},
	{"batch_process", func(d *demo) (string, bool) {
		out := demoCall[files.BatchOutput](d, "batch_process", demoArguments{"operation": "metadata", "paths": append([]string{"missing.pdf"}, d.resumes...)})
		return fmt.Sprintf("%d described; %d missing, which stopped nothing", out.Succeeded, out.Failed), out.Succeeded == len(d.resumes) && out.Failed == 1
	}},
	{"screen_resumes", func(d *demo) (string, bool) {
		description, err := labels.FS.ReadFile("job.md")
		ranked := demoCall[demoList](d, "screen_resumes", demoArguments{"job": string(description), "limit": 3})
		best := firstOf(ranked.Results)
		return fmt.Sprintf("best: %s, %.0f", best.File, best.Score), err == nil && ranked.bestFirst() && slices.Contains(d.resumes, best.File)
	}},
	{"watch_directory", func(d *demo) (string, bool) {
		out := demoCall[files.DirectoryChanges](d, "watch_directory", demoArguments{"watch_id": "demo"})
		return fmt.Sprintf("a baseline of %d files", out.Files), out.Baseline && out.Files == len(d.resumes)
	}},
	{"write_file", func(d *demo) (string, bool) {
		out := demoCall[files.WriteFileOutput](d, "write_file", demoArguments{"path": demoNote, "content": demoNoteText})
		return fmt.Sprintf("%d bytes to %s", out.BytesWritten, out.Path), out.BytesWritten == len(demoNoteText)
	}},
	{"watch_directory", func(d *demo) (string, bool) {
		out := demoCall[files.DirectoryChanges](d, "watch_directory", demoArguments{"watch_id": "demo"})
		return "new: " + list(out.New), slices.Equal(out.New, []string{demoNote})
	}},
	{"search_in_file", func(d *demo) (string, bool) {
		found := firstOf(demoCall[files.FileMatches](d, "search_in_file", demoArguments{"path": demoNote, "query": "monday"}).Matches)
		return fmt.Sprintf("monday at character %d", found.Offset), found.Offset == strings.Index(demoNoteText, "Monday")
	}},
	{"refusals", func(d *demo) (string, bool) {
		return "a write in SQL, a path outside the folder, a tool that is off and an unknown job each get their code",
			d.refused("query_sql", demoArguments{"sql": "DELETE FROM job"}, job.PermissionDenied) &&
				d.refused("read_file", demoArguments{"path": "../outside.txt"}, job.PermissionDenied) &&
				d.refused("track_job", nil, job.PermissionDenied) &&
				d.refused("explain_match", demoArguments{"job_id": "no-such-job"}, job.NotFound)
	}},
}
