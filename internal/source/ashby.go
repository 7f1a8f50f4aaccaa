package source

import (
	"net/url"
	"slices"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var ashby = Kind{
	Name: "ashby", Class: ClassEmployer, Example: "ashby:acme", Covers: "jobs.ashbyhq.com/acme",
	validBoard: isPathName, locate: locateAshby, parse: parseAshby,
	envelope: "jobs", rowMarks: "jobUrl isListed", replyMarks: []string{"apiVersion jobs.jobUrl", "apiVersion jobs=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://api.ashbyhq.com/posting-api/job-board/" + url.PathEscape(c.Board) + "?includeCompensation=true")
	},
}

func locateAshby(host string, path []string, _ url.Values) (string, bool) {
	if host == "api.ashbyhq.com" {
		return segmentAfter(path, "job-board")
	}
	return path[0], host == "jobs.ashbyhq.com" && path[0] != "api"
}

type ashbyAddress struct {
	PostalAddress struct{ AddressLocality, AddressRegion, AddressCountry string }
}

func (a ashbyAddress) String() string {
	return addressOf(a.PostalAddress.AddressLocality, a.PostalAddress.AddressRegion, a.PostalAddress.AddressCountry)
}

type ashbyJob struct {
	ID                                                                 looseText
	Title, Department, EmploymentType, WorkplaceType, Location, JobURL string
	DescriptionHTML                                                    string
	PublishedAt                                                        looseTime
	IsRemote, IsListed                                                 *bool
	Address                                                            ashbyAddress
	SecondaryLocations                                                 []struct {
		Location string
		Address  ashbyAddress
	}
	Compensation struct {
		SummaryComponents []struct {
			CompensationType, Interval, CurrencyCode string
			MinValue, MaxValue                       looseNumber
		}
	}
}

func parseAshby(body []byte, _ string) (listing Listing, err error) {
	var reply struct{ Jobs []ashbyJob }
	err = decodeRows(body, &reply, &reply.Jobs)
	// An unlisted job is for those who were sent its link.
	listed := slices.DeleteFunc(reply.Jobs, func(j ashbyJob) bool { return j.IsListed != nil && !*j.IsListed })
	listing.Records = recordsOf(listed, (*ashbyJob).record)
	listing.board = boardOfRecords(listing.Records, locateAshby)
	return listing, err
}

func (j *ashbyJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Title, Department: j.Department, Description: j.DescriptionHTML, URL: j.JobURL,
		PostedAt: j.PublishedAt.at, Remote: j.IsRemote, Workplace: j.WorkplaceType, EmploymentType: j.EmploymentType,
	}
	addPlace(&record, j.Location, j.Address.String())
	for _, other := range j.SecondaryLocations {
		addPlace(&record, other.Location, other.Address.String())
	}
	for _, c := range j.Compensation.SummaryComponents {
		if c.CompensationType == "Salary" && record.Pay == nil {
			record.Pay = declaredPay(c.MinValue, c.MaxValue, c.CurrencyCode, c.Interval)
		}
	}
	return record
}
