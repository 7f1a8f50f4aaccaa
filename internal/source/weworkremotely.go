package source

import (
	"net/url"
	"strings"
	"time"
	"unicode"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var weWorkRemotely = Kind{
	Name: "weworkremotely", Class: ClassFeed, RemoteWork: true,
	Example: "weworkremotely:remote-design-jobs", Covers: "the newest remote jobs, or all of one category",
	Via: "We Work Remotely", Interval: time.Hour, Gap: time.Second, validBoard: isSlug, parse: parseWeWorkRemotely,
	locate: func(host string, path []string, _ url.Values) (string, bool) {
		category, _ := segmentAfter(path, "categories")
		return strings.TrimSuffix(category, ".rss"), strings.TrimPrefix(host, "www.") == "weworkremotely.com"
	},
	feedMark: "<link>https://weworkremotely.com/",
	request: func(c Call) (fetch.Request, error) {
		if c.Board == "" {
			return getURL("https://weworkremotely.com/remote-jobs.rss")
		}
		return fetch.Request{URL: "https://weworkremotely.com/categories/" + c.Board + ".rss", Stay: true}, nil
	},
}

func parseWeWorkRemotely(body []byte, _ string) (Listing, error) {
	feed, err := decodeFeed(body)
	return Listing{Records: recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		if company, role, ok := strings.Cut(record.Title, ": "); ok {
			record.Company, record.Title = company, role
		}
		record.Department = item.value("category")
		record.EmploymentType = item.value("type")
		record.Workplace = "remote"
		if skills := item.value("skills"); skills != "" {
			record.Skills = tagsAsSkills(strings.Split(strings.NewReplacer(", and ", ",", " and ", ",", ", ", ",").Replace(skills), ","))
		}
		// Each country follows its flag. They narrow the region, which reads "Anywhere in the World" all the same; the state is the head office's.
		for country := range strings.FieldsFuncSeq(item.value("country"), func(r rune) bool { return unicode.Is(unicode.Regional_Indicator, r) }) {
			addPlace(&record, strings.TrimSuffix(country, " and "), "")
		}
		if len(record.Locations) == 0 {
			addPlace(&record, item.value("region"), "")
		}
		return record
	})}, err
}
