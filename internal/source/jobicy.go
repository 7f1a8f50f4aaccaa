package source

import (
	"cmp"
	"html"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// Jobicy allows one call an hour, so it is read whole and never searched.
var jobicy = Kind{
	Name: "jobicy", Class: ClassFeed, RemoteWork: true,
	Example: "jobicy", Covers: "the newest hundred remote jobs", Via: "Jobicy", Interval: time.Hour,
	locate: onHosts("jobicy.com"), parse: parseJobicy, envelope: "jobs", rowMarks: "jobSlug jobTitle jobGeo", replyMarks: []string{"friendlyNotice jobCount jobs"},
	request: func(Call) (fetch.Request, error) { return getURL("https://jobicy.com/api/v2/remote-jobs?count=100") },
}

type jobicyJob struct {
	ID                                                           looseText
	URL, JobTitle, CompanyName, JobGeo, JobLevel, JobDescription string
	JobIndustry, JobType                                         looseList
	PubDate                                                      looseTime
	SalaryMin, SalaryMax, AnnualSalaryMin, AnnualSalaryMax       looseNumber
	SalaryCurrency, SalaryPeriod                                 string
}

func parseJobicy(body []byte, _ string) (Listing, error) {
	var reply struct{ Jobs []jobicyJob }
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{Records: recordsOf(reply.Jobs, func(j *jobicyJob) job.Record {
		record := job.Record{
			ExternalID: string(j.ID), Title: html.UnescapeString(j.JobTitle), Company: html.UnescapeString(j.CompanyName),
			Department: html.UnescapeString(addressOf(j.JobIndustry...)), Description: j.JobDescription, URL: j.URL, PostedAt: j.PubDate.at,
			Workplace: "remote", EmploymentType: addressOf(j.JobType...), Seniority: j.JobLevel,
			Pay: cmp.Or(declaredPay(j.SalaryMin, j.SalaryMax, j.SalaryCurrency, j.SalaryPeriod), declaredPay(j.AnnualSalaryMin, j.AnnualSalaryMax, j.SalaryCurrency, "year")),
		}
		for place := range strings.SplitSeq(j.JobGeo, ",") {
			addPlace(&record, place, "")
		}
		return record
	})}, err
}
