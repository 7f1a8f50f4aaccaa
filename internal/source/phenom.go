package source

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// A Phenom board is HOST/COUNTRY/LANGUAGE, as its careers address starts. The host is the employer's own.
var phenom = Kind{
	Name: "phenom", Class: ClassEmployer, Robots: true, Example: "phenom:careers.acme.com/us/en", Covers: "careers.acme.com/us/en/search-results",
	Interval: time.Hour, Gap: time.Second, Pages: 40, Searches: true, ByPlace: true, Ceiling: 3000,
	request: requestPhenom, parse: parsePhenom, parseDetail: parseJobPage, replyMarks: []string{"refineSearch.totalHits"},
	vendorDomain: ".phenompro.com", siteMarks: []string{"cdn.phenompeople.com"},
	validBoard: func(board string) bool {
		host, locale, _ := strings.Cut(board, "/")
		return isHostName(host) && phenomLocale.MatchString(locale)
	},
	locate: func(host string, path []string, _ url.Values) (string, bool) {
		if len(path) < 3 || path[2] != "search-results" {
			return "", false
		}
		return host + "/" + path[0] + "/" + path[1], true
	},
	boardAt: func(site *url.URL) string {
		locale := strings.Join(append(pathSegments(site), "")[:2], "/")
		if !phenomLocale.MatchString(locale) {
			locale = "global/en"
		}
		return strings.ToLower(site.Hostname()) + "/" + locale
	},
	detailURL: func(_ string, listed job.Record) string { return listed.URL },
}

var phenomLocale = regexp.MustCompile(`^[a-z]{2,6}/[a-z]{2}$`)

func requestPhenom(c Call) (fetch.Request, error) {
	const body = `{"ddoKey":"refineSearch","pageName":"search-results","siteType":"external","deviceType":"desktop","jobs":true,` +
		`"lang":"%s_%s","country":"%[2]s","from":%d,"size":100,"keywords":%s,"selected_fields":{%s}}`
	parts := strings.Split(c.Board, "/")
	city := ""
	if c.Query.Where != "" && c.Query.Where != c.Query.Region {
		city = fmt.Sprintf(`"city":[%s]`, quotedJSON(c.Query.Where))
	}
	return fetch.Request{URL: "https://" + parts[0] + "/widgets", Body: fmt.Sprintf(body, parts[2], parts[1], c.Offset, quotedJSON(c.Query.What), city)}, nil
}

type phenomJob struct {
	JobID                                                                    looseText
	Title, City, State, Country, Type, Category, ApplyURL, DescriptionTeaser string
	PostedDate                                                               looseTime
	Places                                                                   looseList `json:"multi_location"`
}

func parsePhenom(body []byte, board string) (Listing, error) {
	var reply struct {
		RefineSearch struct {
			TotalHits int
			Data      struct{ Jobs []phenomJob }
		}
	}
	search := &reply.RefineSearch
	err := decodeRows(body, &reply, &search.Data.Jobs)
	return Listing{Total: search.TotalHits, Records: recordsOf(search.Data.Jobs, func(j *phenomJob) job.Record {
		record := job.Record{
			ExternalID: string(j.JobID), Title: j.Title, Department: j.Category, Description: j.DescriptionTeaser,
			ApplyURL: j.ApplyURL, PostedAt: j.PostedDate.at, EmploymentType: j.Type,
		}
		if board != "" {
			record.URL = "https://" + board + "/job/" + url.PathEscape(record.ExternalID)
		}
		record.URL = cmp.Or(record.URL, j.ApplyURL)
		for _, place := range j.Places {
			addPlace(&record, place, "")
		}
		if len(j.Places) == 0 {
			addPlace(&record, addressOf(j.City, j.State, j.Country), "")
		}
		return record
	})}, err
}
