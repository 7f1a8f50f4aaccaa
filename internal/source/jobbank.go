package source

import (
	"html"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

const jobBankPageSize = 100

var jobBank = Kind{
	Name: "jobbank", Class: ClassFeed, Example: "jobbank", Via: "Job Bank",
	Covers:    "every occupation in Canada, searched by title and province; no descriptions",
	Countries: []string{"CA"}, Interval: 6 * time.Hour, Gap: 5 * time.Second, Alone: true, Robots: true,
	Pages: 6, Searches: true, ByPlace: true,
	locate: onHosts("jobbank.gc.ca", "guichetemplois.gc.ca"), parse: parseJobBank, feedMark: "jobbank.gc.ca/jobsearch/",
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{"sort": {"D"}, "rows": {strconv.Itoa(jobBankPageSize)}, "page": {strconv.Itoa(c.Page + 1)}}
		// Its clients disagree on which of these two filters.
		setFilled(query, "searchstring", c.Query.What)
		setFilled(query, "dkw", c.Query.What)
		setFilled(query, "fprov", provinceCodes[words.Key(c.Query.Region)])
		return getURL("https://www.jobbank.gc.ca/jobsearch/feed/jobSearchRSSfeed?" + query.Encode())
	},
}

var provinceCodes = map[string]string{
	"alberta": "AB", "british columbia": "BC", "manitoba": "MB", "new brunswick": "NB", "newfoundland and labrador": "NL",
	"northwest territories": "NT", "nova scotia": "NS", "nunavut": "NU", "ontario": "ON", "prince edward island": "PE",
	"quebec": "QC", "saskatchewan": "SK", "yukon": "YT",
}

// jobBankFact is one labelled line of an entry's summary.
var jobBankFact = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<strong>([^<:]+):</strong>([^<]*)`) })

func parseJobBank(body []byte, _ string) (Listing, error) {
	feed, err := decodeFeed(body)
	records := recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		facts := map[string]string{}
		for _, fact := range jobBankFact().FindAllStringSubmatch(record.Description, -1) {
			facts[fact[1]] = strings.TrimSpace(html.UnescapeString(fact[2]))
		}
		if record.URL != "" {
			record.ExternalID = path.Base(record.URL)
		}
		record.Company = facts["Employer"]
		record.PayText = facts["Salary"]
		addPlace(&record, addressOf(strings.NewReplacer(" (", ", ", ")", "").Replace(facts["Location"]), "Canada"), "")
		return record
	})
	return Listing{More: len(records) >= jobBankPageSize, Records: records}, err
}
