package pages

import (
	"cmp"

	"jobsift/internal/message"
)

// wording words the steps of messages by the names of pages and fields.
var wording = &message.Wording{Step: func(step message.Step) string { return linkOf(step).Text }}

// link is a stretch of a message: plain words, or with a Path, a link.
type link struct {
	Text string
	Path string `json:",omitempty"`
}

// operationPages gives the page that does each operation's work.
var operationPages = map[string]link{
	"add_default_sources":   {"Sources", "/app/sources"},
	"add_posting":           {"Paste a posting", "/app/sources#paste"},
	"add_source":            {"Add a source", "/app/sources#add"},
	"add_sources":           {"Add a source", "/app/sources#add"},
	"backup":                {"Back up", "/app/data"},
	"clear_cache":           {"Clear the cache", "/app/runs#cache"},
	"discover_sources":      {"Find employers' boards", "/app/sources/discover"},
	"doctor":                {"Check your data", "/app/data/check"},
	"edit_profile":          {"Profile", "/app/profile"},
	"forget_career":         {"Forget my resume", "/app/profile"},
	"get_career":            {"Profile", "/app/profile"},
	"get_candidate_profile": {"Profile", "/app/profile"},
	"get_job_details":       {"the job's page", ""},
	"get_schema":            {"the list of views", "/app/console/sql"},
	"import":                {"Import a file", "/app/sources#import"},
	"import_applications":   {"Import applications", "/app/applications#import"},
	"init":                  {"Get started", "/app/start"},
	"label_job":             {"the marks on the shortlist", "/app/shortlist"},
	"list_applications":     {"Applications", "/app/applications"},
	"list_resumes":          {"People", "/app/screen/people"},
	"list_reviews":          {"Screening", "/app/screen"},
	"list_sources":          {"Sources", "/app/sources"},
	"query_sql":             {"SQL", "/app/console/sql"},
	"rank_jobs":             {"Shortlist", "/app/shortlist"},
	"save_career":           {"Profile", "/app/profile"},
	"save_profile":          {"Profile", "/app/profile"},
	"screen_resumes":        {"Screening", "/app/screen"},
	"search_jobs":           {"Search", "/app/search"},
	"sync":                  {"Sync", "/app/sources"},
	"sync_sources":          {"Sync", "/app/sources"},
	"track_job":             {"Applications", "/app/applications"},
}

// fieldLabels names the fields whose label is not their argument's name, by argument or by "argument value".
var fieldLabels = map[string]string{
	"dates dmy": "Day first",
	"dates mdy": "Month first",
	"text":      "Search descriptions too",
}

// settingNames names the settings as the Settings page does.
var settingNames = map[string]string{
	"model.api_key":         "the model's key",
	"model.base_url":        "the model's address",
	"model.embedding_model": "the embedding model",
	"model.name":            "the model's name",
}

func linkOf(step message.Step) link {
	switch step.Kind {
	case message.KindOperation:
		return cmp.Or(operationPages[step.Name], link{Text: spaced(step.Name)})
	case message.KindArgument:
		return link{Text: "“" + cmp.Or(fieldLabels[step.String()], fieldLabels[step.Name], capital(spaced(step.Name))) + "”"}
	}
	if label := sourceKeyLabel(step.Name); label != "" {
		return link{"the " + label, "/app/settings"}
	}
	if label, ok := settingNames[step.Name]; ok {
		return link{label, "/app/settings"}
	}
	return link{Text: "the setting “" + spaced(step.Name) + "”"}
}

// linked gives a message's words, with a link for each step that a page can do.
func linked(m message.Message) []link {
	var links []link
	for _, part := range m.For(wording).Parts() {
		if part.Step != nil {
			links = append(links, linkOf(*part.Step))
		} else {
			links = append(links, link{Text: part.Text})
		}
	}
	return links
}
