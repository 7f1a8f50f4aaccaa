package source

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// neogovSchools opens the name of a board on schooljobs.com.
const neogovSchools = "schools/"

var neogov = Kind{
	Name: "neogov", Class: ClassEmployer, Example: "neogov:springfield", Covers: "governmentjobs.com/careers/springfield, and schooljobs.com",
	Interval: time.Hour, Gap: time.Second, parse: parseNEOGOV, locate: locateNEOGOV, pageMark: "neogov.com/namespaces/JobListing",
	validBoard: func(board string) bool { return isSlug(strings.TrimPrefix(board, neogovSchools)) },
	request: func(c Call) (fetch.Request, error) {
		if agency, ok := strings.CutPrefix(c.Board, neogovSchools); ok {
			return getURL("https://www.schooljobs.com/SearchEngine/JobsFeed?agency=" + agency)
		}
		return getURL("https://www.governmentjobs.com/SearchEngine/JobsFeed?agency=" + c.Board)
	},
}

func locateNEOGOV(host string, path []string, query url.Values) (string, bool) {
	agency, _ := segmentAfter(path, "careers")
	agency = cmp.Or(query.Get("agency"), agency)
	switch strings.TrimPrefix(host, "www.") {
	case "governmentjobs.com":
		return agency, agency != ""
	case "schooljobs.com":
		return neogovSchools + agency, agency != ""
	}
	return "", false
}

func parseNEOGOV(body []byte, _ string) (Listing, error) {
	feed, err := decodeFeed(body)
	records := recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		record.ExternalID = cmp.Or(item.value("jobId"), record.ExternalID)
		record.Company = feed.value("title")
		record.Department = item.value("department")
		record.EmploymentType = item.value("jobType")
		record.Description += titledHTML("Duties", item.html("examplesOfDuties")) + titledHTML("Qualifications", item.html("qualifications"))
		record.PostedAt = cmp.Or(boardTime(item.value("advertiseFromDateUTC")), record.PostedAt)
		record.ClosesAt = boardTime(item.value("advertiseToDateTimeUTC", "advertiseToDateUTC"))
		amount := func(name string) float64 { return plainNumber(strings.ReplaceAll(item.value(name), ",", "")) }
		record.Pay = declaredPay(amount("minimumSalary"), amount("maximumSalary"), item.value("salaryCurrency"), item.value("salaryInterval"))
		// The location is often a town alone.
		addPlace(&record, item.value("location"), addressOf(item.value("location"), item.value("state"), "United States"))
		return record
	})
	return Listing{Records: records, board: boardOfRecords(records, locateNEOGOV)}, err
}
