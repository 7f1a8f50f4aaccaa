package source

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const teamtailorNamespace = "https://teamtailor.com/locations"

// A Teamtailor board is a whole host, as many employers use their own. Its JSON has the pay, and its RSS the workplace.
var teamtailor = Kind{
	Name: "teamtailor", Class: ClassEmployer, Example: "teamtailor:acme", Covers: "acme.teamtailor.com, or teamtailor:careers.acme.com", Pages: 30,
	vendorDomain: ".teamtailor.com", siteMarks: []string{teamtailorNamespace, "assets-aws.teamtailor-cdn.com/assets", `"_jobposting"`},
	validBoard: isHostName, parse: parseTeamtailor, replyMarks: []string{"items._jobposting", "feed_url items=[]"},
	feedMark: teamtailorNamespace,
	SupplementURL: func(board string, offset int) string {
		return fmt.Sprintf("https://%s/jobs.rss?offset=%d&per_page=100", board, offset)
	},
	locate: func(host string, _ []string, _ url.Values) (string, bool) {
		_, ok := tenantOf(strings.Replace(host, ".na.", ".", 1), "teamtailor.com")
		return host, ok
	},
	request: func(c Call) (fetch.Request, error) {
		if c.Page > 0 {
			return getURL(fmt.Sprintf("https://%s/jobs.json?page=%d", c.Board, c.Page+1))
		}
		return getURL("https://" + c.Board + "/jobs.json")
	},
}

type teamtailorItem struct {
	ID         looseText
	Title, URL string
	Content    string    `json:"content_html"`
	Published  looseTime `json:"date_published"`
	Posting    ldValue   `json:"_jobposting"`
}

func parseTeamtailor(body []byte, _ string) (Listing, error) {
	if markupRoot(body) != "" {
		return parseTeamtailorRSS(body)
	}
	var reply struct {
		Title string
		Home  string `json:"home_page_url"`
		Next  string `json:"next_url"`
		Items []teamtailorItem
	}
	err := decodeRows(body, &reply, &reply.Items)
	return Listing{More: reply.Next != "", board: linkHost(reply.Home), Records: recordsOf(reply.Items, func(item *teamtailorItem) job.Record {
		record := item.Posting.record()
		record.ExternalID = string(item.ID)
		record.Title = cmp.Or(item.Title, record.Title)
		record.URL = item.URL
		record.PostedAt = item.Published.at
		record.Company = cmp.Or(record.Company, reply.Title)
		record.Description = cmp.Or(item.Content, record.Description)
		return record
	})}, err
}

func parseTeamtailorRSS(body []byte) (Listing, error) {
	feed, err := decodeFeed(body)
	return Listing{board: linkHost(feed.link("alternate")), Records: recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		record.Company = feed.value("title")
		record.Department = item.value("department")
		record.Workplace = map[string]string{"fully": "remote", "hybrid": "hybrid", "none": "on-site"}[item.value("remoteStatus")]
		for _, list := range item.named("locations") {
			for _, place := range list.named("location") {
				addPlace(&record, place.value("name"), addressOf(place.value("city"), place.value("country")))
			}
		}
		return record
	})}, err
}

func linkHost(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}
