package source

import (
	"cmp"
	"net/url"
	"strconv"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var himalayas = Kind{
	Name: "himalayas", Class: ClassFeed, RemoteWork: true,
	Example: "himalayas", Covers: "remote jobs of every occupation, searched by title and country", Via: "Himalayas",
	Interval: 6 * time.Hour, Gap: time.Second, Pages: 15, Searches: true, ByCountry: true,
	locate: onHosts("himalayas.app"), parse: parseHimalayas,
	envelope: "jobs", rowMarks: "companyName locationRestrictions guid", replyMarks: []string{"totalCount jobs=[]"},
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{}
		if c.Query.What+c.Query.Country != "" {
			setFilled(query, "q", c.Query.What)
			setFilled(query, "country", c.Query.Country)
			query.Set("page", strconv.Itoa(c.Page+1))
			return getURL("https://himalayas.app/jobs/api/search?" + query.Encode())
		}
		query.Set("limit", "20")
		setFilled(query, "cursor", c.Cursor)
		if c.Cursor == "" && c.Offset > 0 {
			query.Set("offset", strconv.Itoa(c.Offset))
		}
		return getURL("https://himalayas.app/jobs/api?" + query.Encode())
	},
}

type himalayasJob struct {
	GUID, Title, CompanyName, CompanySlug, Description, ApplicationLink string
	EmploymentType, Currency, SalaryPeriod                              string
	MinSalary, MaxSalary                                                looseNumber
	Seniority, LocationRestrictions, ParentCategories                   looseList
	PubDate, ExpiryDate                                                 looseTime
}

func parseHimalayas(body []byte, _ string) (Listing, error) {
	var reply struct {
		TotalCount int
		NextCursor string
		Jobs       []himalayasJob
	}
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{Total: reply.TotalCount, Cursor: reply.NextCursor, Records: recordsOf(reply.Jobs, (*himalayasJob).record)}, err
}

func (j *himalayasJob) record() job.Record {
	record := job.Record{
		ExternalID: j.GUID, Title: j.Title, Company: j.CompanyName, Department: addressOf(j.ParentCategories...), Description: j.Description, URL: j.GUID,
		PostedAt: j.PubDate.at, ClosesAt: j.ExpiryDate.at, Workplace: "remote", EmploymentType: j.EmploymentType, Seniority: addressOf(j.Seniority...),
		Pay: declaredPay(j.MinSalary, j.MaxSalary, j.Currency, j.SalaryPeriod),
	}
	// Some replies hold the field's name in place of its value.
	if j.CompanyName == "" || j.CompanyName == "name" {
		record.Company = cmp.Or(spelledName(j.CompanySlug, []job.Record{record}), capitalised(j.CompanySlug))
	}
	if j.ApplicationLink != j.GUID {
		record.ApplyURL = j.ApplicationLink
	}
	for _, country := range j.LocationRestrictions {
		addPlace(&record, country, "")
	}
	if len(record.Locations) == 0 {
		addPlace(&record, job.Worldwide, "")
	}
	return record
}
