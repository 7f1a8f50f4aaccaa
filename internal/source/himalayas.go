package source

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var himalayas = Kind{
	Name: "himalayas", Class: ClassFeed, Example: "himalayas", Covers: "remote jobs of every occupation, searched by title", Via: "Himalayas",
	Interval: 6 * time.Hour, Gap: time.Second, Pages: 15, Searches: true,
	locate: onHosts("himalayas.app"), parse: parseHimalayas,
	envelope: "jobs", rowMarks: "companyName locationRestrictions guid", replyMarks: []string{"totalCount jobs=[]"},
	request: func(c Call) (fetch.Request, error) {
		const pageSize = 20
		if c.Query.What == "" {
			return getURL(fmt.Sprintf("https://himalayas.app/jobs/api?limit=%d&offset=%d", pageSize, c.Page*pageSize))
		}
		return getURL(fmt.Sprintf("https://himalayas.app/jobs/api/search?q=%s&page=%d", url.QueryEscape(c.Query.What), c.Page+1))
	},
}

type himalayasJob struct {
	GUID, Title, CompanyName, CompanySlug, Description, ApplicationLink string
	EmploymentType, Currency, SalaryPeriod                              string
	MinSalary, MaxSalary                                                looseNumber
	Seniority, LocationRestrictions, ParentCategories                   looseList
	PubDate                                                             looseTime
}

func parseHimalayas(body []byte, _ string) (Listing, error) {
	var reply struct {
		TotalCount int
		Jobs       []himalayasJob
	}
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{Total: reply.TotalCount, Records: recordsOf(reply.Jobs, (*himalayasJob).record)}, err
}

func (j *himalayasJob) record() job.Record {
	record := job.Record{
		ExternalID: j.GUID, Title: j.Title, Company: j.CompanyName, Department: addressOf(j.ParentCategories...), Description: j.Description, URL: j.GUID,
		PostedAt: j.PubDate.at, Workplace: "remote", EmploymentType: j.EmploymentType, Seniority: addressOf(j.Seniority...),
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
