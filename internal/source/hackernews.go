package source

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

const hackerNewsAPI = "https://hn.algolia.com/api/v1/"

var hackerNews = Kind{
	Name: "hackernews", Class: ClassFeed, RemoteWork: true,
	Example: "hackernews", Covers: `this month's "Who is hiring" thread`, Via: "Hacker News", Interval: time.Hour,
	locate: onHosts("news.ycombinator.com", "hn.algolia.com"), parse: parseHackerNews,
	replyMarks: []string{"children.story_id children.text", "hits.comment_text hits.objectID"},
	request: func(Call) (fetch.Request, error) {
		return getURL(hackerNewsAPI + "search_by_date?tags=story,author_whoishiring")
	},
}

// hackerNewsItem is a comment of a thread, or a hit of a search.
type hackerNewsItem struct {
	ID, ObjectID looseText
	Title, Text  string
	Comment      string    `json:"comment_text"`
	Created      looseTime `json:"created_at"`
	Parent       looseText `json:"parent_id"`
	Story        looseText `json:"story_id"`
}

func parseHackerNews(body []byte, _ string) (listing Listing, err error) {
	var reply struct{ Children, Hits []hackerNewsItem }
	if err = decodeLoosely(body, &reply); err == nil && reply.Children == nil && reply.Hits == nil {
		err = errNoList
	}
	for _, item := range slices.Concat(reply.Children, reply.Hits) {
		id := string(cmp.Or(item.ID, item.ObjectID))
		text := cmp.Or(item.Text, item.Comment)
		switch {
		case strings.Contains(strings.ToLower(item.Title), "who is hiring"):
			return Listing{Follow: hackerNewsAPI + "items/" + url.PathEscape(id)}, err
		case item.Title == "" && item.Parent == item.Story && len(text) > len("[flagged]"):
			record := hackerNewsRecord(text)
			record.ExternalID = id
			record.URL = "https://news.ycombinator.com/item?id=" + url.QueryEscape(id)
			record.PostedAt = item.Created.at
			listing.Records = append(listing.Records, record)
		}
	}
	return listing, err
}

var (
	headlineWords = spreadsheet.NamesOf("headline")
	headlineLinks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<a [^>]*>[^<]*</a>|<[^>]*>`) })
	headlineMoney = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$€£]\s?\d|\d\d[kK]\b|\d\s?[€£]`) })
)

func headlineKind(part string) string {
	found := map[string]bool{"pay": headlineMoney().MatchString(part)}
	for _, word := range words.Split(part) {
		found[headlineWords()[word].Name] = true
		found[headlineWords()[strings.TrimSuffix(word, "s")].Name] = true
	}
	for _, kind := range []string{"role", "contract", "pay", "place", "other"} {
		if found[kind] {
			return kind
		}
	}
	return ""
}

// hackerNewsRecord reads an ad by the habit of its first line: Company | Role | Place, in any order after the company.
func hackerNewsRecord(text string) job.Record {
	lines := strings.Split(html.UnescapeString(headlineLinks().ReplaceAllString(strings.ReplaceAll(text, "<p>", "\n"), "")), "\n")
	headline := strings.ReplaceAll(words.Clip(lines[0], 1000), "()", "")
	if !strings.Contains(headline, "|") {
		headline = strings.NewReplacer(" — ", "|", " – ", "|", " - ", "|").Replace(headline)
	}
	parts := strings.Split(headline, "|")
	record := job.Record{Description: text}
	company, aside, _ := strings.Cut(parts[0], "(")
	aside = strings.Trim(aside, " )")
	if headlineKind(aside) == "place" {
		parts = append(parts, aside)
	}
	for _, verb := range []string{" is ", " are "} {
		company, _, _ = strings.Cut(company, verb)
	}
	if len(strings.Fields(company)) <= 6 {
		record.Company = strings.TrimSpace(company)
	}
	var roles []string
	for _, part := range parts[1:] {
		switch part = strings.TrimSpace(part); headlineKind(part) {
		case "role":
			roles = append(roles, part)
		case "contract":
			record.EmploymentType = addressOf(record.EmploymentType, part)
			if strings.Contains(strings.ToLower(part), "remote") {
				record.Remote = new(true)
			}
		case "pay":
			record.PayText = cmp.Or(record.PayText, part)
		case "place":
			addPlace(&record, part, "")
		case "":
			// What is left is a place or a list of tools; the tools are in the text as well.
			if strings.Count(part, "/") < 2 && len(part) < 80 {
				addPlace(&record, part, "")
			}
		}
	}
	record.Title = words.Clip(cmp.Or(joinFilled(" / ", roles...), strings.TrimSpace(cmp.Or(roleInBody(lines[1:]), lines[0])), "Open roles"), 200)
	return record
}

// roleInBody gives the first short line that names a role.
func roleInBody(lines []string) string {
	const longest = 80
	for _, line := range lines {
		line = strings.Trim(strings.ReplaceAll(strings.TrimPrefix(line, "Open roles:"), " • ", " / "), " /-•*")
		if len(line) <= longest && !strings.HasSuffix(line, ":") && headlineKind(line) == "role" {
			return line
		}
	}
	return ""
}
