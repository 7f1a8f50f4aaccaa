package source

import (
	"bytes"
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// A SuccessFactors board is the host of a newer careers site, or HOST/COMPANY for an older one on SAP's own host.
var successFactors = Kind{
	Name: "successfactors", Class: ClassEmployer, Robots: true, Example: "successfactors:jobs.acme.com",
	Covers:   "the employer's own host, or career5.successfactors.eu/career?company=acme",
	Interval: time.Hour, Gap: time.Second, parse: parseSuccessFactors, pageMark: "<Job-Listing",
	vendorDomain: ".successfactors.com", siteMarks: []string{"rmkcdn.successfactors.com", "j2w.init"},
	validBoard: func(board string) bool {
		host, company, older := strings.Cut(board, "/")
		if older {
			return successFactorsHost.MatchString(host) && isSlug(company)
		}
		return isHostName(host)
	},
	locate: func(host string, path []string, query url.Values) (string, bool) {
		if path[0] == "googlefeed.xml" {
			return host, true
		}
		return host + "/" + query.Get("company"), successFactorsHost.MatchString(host)
	},
	request: func(c Call) (fetch.Request, error) {
		if host, company, older := strings.Cut(c.Board, "/"); older {
			return getURL("https://" + host + "/career?company=" + company + "&career_ns=job_listing_summary&resultType=XML")
		}
		return getURL("https://" + c.Board + "/googlefeed.xml")
	},
	employerIn: func(board string) string { return board[strings.Index(board, "/")+1:] },
}

var successFactorsHost = regexp.MustCompile(`^career\d{0,4}\.(successfactors|sapsf)\.(com|eu)$`)

// nameless matches an element without a name, which older sites write and no XML parser takes.
var nameless = regexp.MustCompile(`<>[^<]*</>`)

func parseSuccessFactors(body []byte, board string) (Listing, error) {
	if markupRoot(body) == "job-listing" {
		return parseJobListing(body, board)
	}
	feed, err := decodeFeed(body)
	return Listing{board: linkHost(feed.link("alternate")), Records: recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		place := item.value("location")
		record.ExternalID = cmp.Or(item.value("id"), record.ExternalID)
		record.Title = strings.TrimSuffix(record.Title, " ("+place+")")
		record.Description = unescapedHTML(record.Description)
		record.Company = item.value("employer")
		record.Department = item.value("jobFunction")
		addPlace(&record, place, "")
		return record
	})}, err
}

// isSuccessFactorsFeed tells the feed of a newer site from others in Google's namespace.
func isSuccessFactorsFeed(body []byte) bool {
	return bytes.Contains(body, []byte("base.google.com/ns/")) && bytes.Contains(body, []byte(":job_function"))
}

func parseJobListing(body []byte, board string) (Listing, error) {
	var listing xmlNode
	err := decodeXML(nameless.ReplaceAll(body, nil), &listing)
	return Listing{Records: recordsOf(listing.named("Job"), func(row *xmlNode) job.Record {
		record := job.Record{
			ExternalID: row.value("ReqId"), Title: html.UnescapeString(row.value("JobTitle")),
			Description: row.html("Job-Description"), Department: row.value("Department"),
		}
		if host, company, ok := strings.Cut(board, "/"); ok {
			record.URL = "https://" + host + "/career?company=" + company + "&career_ns=job_listing&career_job_req_id=" + url.QueryEscape(record.ExternalID)
		}
		record.PostedAt, _ = time.Parse("01/02/2006", row.value("Posted-Date")) // the feed is asked for in American English
		filter := filtersOf(row)
		record.Company = filter("company")
		record.Workplace = filter("work location", "work model", "remote")
		record.EmploymentType = filter("employment", "job type")
		addPlace(&record, cmp.Or(addressOf(filter("city"), filter("state", "region"), filter("country")), filter("location")), "")
		return record
	})}, err
}

// filtersOf finds a job's values by how their labels start. Each employer numbers and labels its filters as it likes.
func filtersOf(row *xmlNode) func(labels ...string) string {
	const most = 30
	var filters []xmlNode
	for n := 1; n <= most; n++ {
		filters = append(filters, row.named("filter"+strconv.Itoa(n))...)
	}
	return func(labels ...string) string {
		for _, filter := range filters {
			for _, label := range labels {
				if strings.HasPrefix(words.Key(filter.value("label")), label) && filter.value("value") != "" {
					return filter.value("value")
				}
			}
		}
		return ""
	}
}
