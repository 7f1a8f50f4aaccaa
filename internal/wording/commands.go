// Package wording words the steps of messages for the command line and for agents. The pages have a wording of their own.
package wording

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/config"
	"jobsift/internal/message"
)

// commands gives the command that does each operation's work. A word in capitals stands for the argument of that name.
var commands = map[string]string{
	"add_default_sources":   "init",
	"add_directory":         "directory add",
	"find_employers":        "source find WORDS",
	"suggest_employers":     "source suggest",
	"add_posting":           "add",
	"add_source":            "source add SOURCE",
	"add_sources":           "source add SOURCE",
	"add_taxonomy":          "taxonomy add PATH",
	"backup":                "backup",
	"clear_cache":           "cache clear",
	"correct_posting":       "correct JOB",
	"discover_sources":      "source discover",
	"doctor":                "doctor",
	"edit_profile":          "profile edit",
	"get_job_fit":           "fit JOB",
	"explain_match":         "explain JOB",
	"forget_career":         "career forget",
	"get_career":            "career show",
	"get_candidate_profile": "profile show",
	"get_job_details":       "show JOB",
	"get_schema":            "sql --schema",
	"import":                "import FILE",
	"import_applications":   "track import FILE",
	"init":                  "init RESUME",
	"label_job":             "label JOB GRADE",
	"list_applications":     "track list",
	"list_resumes":          "resumes list",
	"list_reviews":          "review list",
	"list_runs":             "runs",
	"list_source_kinds":     "source kinds",
	"list_sources":          "source list",
	"query_sql":             "sql QUERY",
	"rank_jobs":             "rank",
	"save_career":           "career edit",
	"save_profile":          "profile set FILE",
	"screen_resumes":        "screen JOB --resumes DIR",
	"search_jobs":           "search QUERY",
	"serve_files":           "mcp --http --toolsets files --root DIR --allow-write",
	"tailor_resume":         "tailor JOB",
	"write_letter":          "letter JOB",
	"show_token":            "token",
	"sync":                  "sync",
	"sync_sources":          "sync",
	"track_job":             "track JOB STAGE",
	"unmerge_job":           "unmerge JOB POSTING",
}

// startFlags gives the flag of each setting that is usually chosen when jobsift starts.
var startFlags = map[string]string{
	"allow_host":    "--allow-host",
	"allow_write":   "--allow-write",
	"db":            "--db",
	"files.mcp_url": "--mcp-url",
	"files.root":    "--root",
	"sample":        "--sample",
	"toolsets":      "--toolsets",
}

// CommandLine words steps as commands, flags and settings.
var CommandLine = &message.Wording{Step: onCommandLine}

func onCommandLine(step message.Step) string {
	switch step.Kind {
	case message.KindOperation:
		return command(step)
	case message.KindArgument:
		return flag(step)
	}
	return setting(step)
}

func command(step message.Step) string {
	parts := strings.Fields(commands[step.Name])
	if len(parts) == 0 {
		return step.Name
	}
	for _, argument := range step.Arguments {
		name, _, _ := strings.Cut(argument.Name, "_id")
		if at := slices.Index(parts, strings.ToUpper(name)); at >= 0 {
			parts[at] = cmp.Or(argument.Value, parts[at])
		} else {
			parts = append(parts, flag(argument))
		}
	}
	return "`jobsift " + strings.Join(parts, " ") + "`"
}

func flag(argument message.Step) string {
	return withValue("--"+strings.ReplaceAll(argument.Name, "_", "-"), argument.Value)
}

func setting(step message.Step) string {
	if name, ok := startFlags[step.Name]; ok {
		return withValue(name, step.Value)
	}
	for _, known := range new(config.Config).Settings() {
		if known.Key == step.Name && known.Env != "" {
			return withValue(known.Env+" (or "+known.Key+")", step.Value)
		}
	}
	return step.String()
}

func withValue(name, value string) string { return strings.TrimSpace(name + " " + value) }
