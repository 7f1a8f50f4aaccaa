package pages

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/message"
	"jobsift/internal/web/locale"
)

// voice words everything that a page says, in one language.
type voice struct{ *locale.Locale }

// languageCookie holds the language that was chosen under Settings. Without it, the browser's counts.
const languageCookie = "jobsift_language"

func (v *visit) voice() voice {
	return voice{locale.Choose(v.cookie(languageCookie), v.r.Header.Get("Accept-Language"))}
}

// wording words the steps of messages by the names of pages and fields.
func (vo voice) wording() *message.Wording {
	return &message.Wording{Step: func(step message.Step) string { return vo.linkOf(step).Text }, Sprintf: vo.sprintf}
}

func (vo voice) word(m message.Message) string { return m.For(vo.wording()).String() }

// sprintf writes a message in a job seeker's words, and with the label of a field that it names by its key.
func (vo voice) sprintf(key string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case counted:
			args[i] = vo.Count(arg.n, arg.noun)
		case string:
			if fieldLabels[arg] != "" && (strings.Contains(arg, "_") || i == 0 && strings.HasPrefix(key, "%s: ")) {
				args[i] = vo.Text(fieldLabels[arg])
			}
		}
	}
	return vo.Sprintf(cmp.Or(plainKeys[key], key), args...)
}

// counted is so many of a regular noun, as an argument of a message.
type counted struct {
	n    int
	noun string
}

func plural(n int, noun string) counted { return counted{n, noun} }

func (c counted) String() string { return locale.English.Count(c.n, c.noun) }

// ownWord is a text of ours, as an argument of a message.
type ownWord string

// plainKeys rewords the messages that speak of keys, or of the program's own workings.
var plainKeys = map[string]string{
	"exchange_rates: the rate of %q must be above 0":                 "the exchange rate of %q must be above 0",
	"Give what one unit is worth in the currency of minimum_salary.": "Give what one unit is worth in your own currency.",
	"Use ISO 4217, such as USD, EUR or BRL.":                         "Write its three letters, such as USD, EUR or BRL.",
}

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
	"add_taxonomy":          {"More job titles", "/app/settings#titles"},
	"add_directory":         {"Find employers", "/app/sources/employers"},
	"find_employers":        {"Find employers", "/app/sources/employers"},
	"suggest_employers":     {"Find employers", "/app/sources/employers"},
	"get_job_fit":           {"the job's page", ""},
	"backup":                {"Back up", "/app/data"},
	"clear_cache":           {"Clear the cache", "/app/runs#cache"},
	"discover_sources":      {"Find employers' boards", "/app/sources/discover"},
	"doctor":                {"Check your data", "/app/data/check"},
	"edit_profile":          {"Profile", "/app/profile"},
	"forget_career":         {"Forget my resume", "/app/profile/resume#forget"},
	"get_career":            {"Your resume", "/app/profile/resume"},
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
	"save_career":           {"Your resume", "/app/profile/resume"},
	"save_profile":          {"Profile", "/app/profile"},
	"screen_resumes":        {"Screening", "/app/screen"},
	"search_jobs":           {"Search", "/app/search"},
	"sync":                  {"Fetch new jobs", "/app/sources"},
	"sync_sources":          {"Fetch new jobs", "/app/sources"},
	"track_job":             {"Applications", "/app/applications"},
}

// fieldLabels names the fields whose label is not their argument's name, by argument or by "argument value".
var fieldLabels = map[string]string{
	"dates dmy":               "Day first",
	"dates mdy":               "Month first",
	"text":                    "Search descriptions too",
	"map":                     "Columns and dates",
	"replace":                 "Replace newer postings",
	"amount":                  "Least pay",
	"min_salary":              "Least pay",
	"minimum_salary":          "Least pay",
	"minimum_salary.amount":   "Least pay",
	"minimum_salary.currency": "Currency",
	"minimum_salary.period":   "Per",
	"target_titles":           "Job titles",
	"years_experience":        "Years of experience",
	"seniority":               "Level",
	"credentials":             "Licences",
	"licensed_in":             "Licensed in",
	"locations":               "Where you live or would work",
	"radius":                  "Longest commute",
	"radius_km":               "Longest commute",
	"radius_miles":            "Longest commute",
	"remote_required":         "Only remote jobs",
	"needs_sponsorship":       "I need a visa sponsored",
	"employment_type":         "Contract",
	"employment_types":        "Contracts",
	"exclude_titles":          "Never these titles",
	"exclude_companies":       "Never these companies",
	"exchange_rates":          "Exchange rates",
	"max_age_days":            "Oldest posting",
	"max_tokens":              "Most tokens",
	"top":                     "Jobs",
}

func fieldLabel(name string) string { return cmp.Or(fieldLabels[name], capital(spaced(name))) }

// settingNames names the settings as the Settings page does.
var settingNames = map[string]string{
	"model.api_key":         "the model's key",
	"model.base_url":        "the model's address",
	"model.embedding_model": "the embedding model",
	"model.name":            "the model's name",
}

func (vo voice) linkOf(step message.Step) link {
	switch step.Kind {
	case message.KindOperation:
		page := cmp.Or(operationPages[step.Name], link{Text: spaced(step.Name)})
		return link{vo.Text(page.Text), page.Path}
	case message.KindArgument:
		return link{Text: "“" + vo.Text(cmp.Or(fieldLabels[step.String()], fieldLabel(step.Name))) + "”"}
	}
	if label := sourceKeyLabel(step.Name); label != "" {
		return link{vo.Sprintf("the %s", ownWord(label)), "/app/settings"}
	}
	if label := settingNames[step.Name]; label != "" {
		return link{vo.Text(label), "/app/settings"}
	}
	return link{Text: vo.Sprintf("the setting “%s”", spaced(step.Name))}
}

// linked gives a message's words, with a link for each step that a page can do.
func (vo voice) linked(m message.Message) []link {
	var links []link
	for _, part := range m.For(vo.wording()).Parts() {
		if part.Step != nil {
			links = append(links, vo.linkOf(*part.Step))
		} else {
			links = append(links, link{Text: part.Text})
		}
	}
	return links
}
