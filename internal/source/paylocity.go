package source

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const paylocitySite = "https://recruiting.paylocity.com/Recruiting/Jobs/"

// A Paylocity board is the GUID in its careers address. Its list is JSON inside that page.
var paylocity = Kind{
	Name: "paylocity", Class: ClassEmployer, Robots: true, Example: "paylocity:GUID", Covers: "recruiting.paylocity.com/recruiting/jobs/All/GUID",
	Interval: time.Hour, Gap: time.Second, validBoard: isSlug, parse: parsePaylocity, parseDetail: parseJobPage, pageMark: `"Jobs":[`,
	locate: func(host string, path []string, _ url.Values) (string, bool) {
		if len(path) < 4 || !strings.EqualFold(path[2], "all") {
			return "", false
		}
		return path[3], host == "recruiting.paylocity.com"
	},
	request:    func(c Call) (fetch.Request, error) { return getURL(paylocitySite + "All/" + c.Board) },
	detailURL:  func(_ string, listed job.Record) string { return listed.URL },
	employerIn: func(string) string { return "" },
}

type paylocityJob struct {
	JobID                                    looseText
	JobTitle, LocationName, HiringDepartment string
	PublishedDate                            looseTime
	IsRemote                                 *bool
	IsInternal                               bool
	JobLocation                              struct{ City, State, Country string }
}

func parsePaylocity(body []byte, _ string) (Listing, error) {
	var page struct {
		ModuleTitle string
		Jobs        []paylocityJob
	}
	if _, err := decodeAfter(body, "window.pageData", &page); err != nil || page.Jobs == nil {
		return Listing{}, errNoList
	}
	public := slices.DeleteFunc(page.Jobs, func(j paylocityJob) bool { return j.IsInternal })
	return Listing{Records: recordsOf(public, func(j *paylocityJob) job.Record {
		record := job.Record{
			ExternalID: string(j.JobID), Title: j.JobTitle, Company: page.ModuleTitle, Department: j.HiringDepartment,
			URL: paylocitySite + "Details/" + url.PathEscape(string(j.JobID)), PostedAt: j.PublishedDate.at, Remote: j.IsRemote,
		}
		// The location's name is often that of a building.
		at := j.JobLocation
		addPlace(&record, cmp.Or(addressOf(at.City, at.State, at.Country), j.LocationName), "")
		return record
	})}, nil
}
