package source

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const smartRecruitersAPI = "https://api.smartrecruiters.com/v1/companies/"

var smartRecruiters = Kind{
	Name: "smartrecruiters", Class: ClassEmployer, Example: "smartrecruiters:Acme", Covers: "jobs.smartrecruiters.com/Acme", Pages: 100, EmptyIsUnknown: true,
	validBoard: isSlug, locate: locateSmartRecruiters, parse: parseSmartRecruiters,
	envelope: "content", rowMarks: "releasedDate company.identifier", replyMarks: []string{"totalFound content=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL(fmt.Sprintf("%s%s/postings?limit=100&offset=%d", smartRecruitersAPI, c.Board, c.Offset))
	},
	detailURL: func(board string, listed job.Record) string {
		return smartRecruitersAPI + board + "/postings/" + url.PathEscape(listed.ExternalID)
	},
	parseDetail: func(body []byte, _ string) (job.Record, error) {
		var detail smartRecruitersJob
		err := decodeLoosely(body, &detail)
		return detail.record(), err
	},
}

func locateSmartRecruiters(host string, path []string, _ url.Values) (string, bool) {
	switch host {
	case "api.smartrecruiters.com":
		return segmentAfter(path, "companies")
	case "jobs.smartrecruiters.com", "careers.smartrecruiters.com":
		if path[0] == "oneclick-ui" || path[0] == "external-referrals" {
			return segmentAfter(path, "company")
		}
		return path[0], true
	}
	return "", false
}

type smartRecruitersJob struct {
	ID               looseText
	Name, PostingURL string
	ReleasedDate     looseTime
	Company          struct{ Identifier, Name string }
	Location         struct {
		City, Region, Country, FullLocation string
		Remote                              *bool
		Hybrid                              bool
	}
	Department, Function, TypeOfEmployment, ExperienceLevel struct{ Label string }
	Compensation                                            struct {
		Min, Max         looseNumber
		Currency, Period string
	}
	JobAd struct {
		Sections struct{ CompanyDescription, JobDescription, Qualifications, AdditionalInformation struct{ Title, Text string } }
	}
}

func parseSmartRecruiters(body []byte, _ string) (Listing, error) {
	var reply struct {
		TotalFound int
		Content    []smartRecruitersJob
	}
	err := decodeRows(body, &reply, &reply.Content)
	records := recordsOf(reply.Content, (*smartRecruitersJob).record)
	return Listing{Records: records, Total: reply.TotalFound, board: boardOfRecords(records, locateSmartRecruiters)}, err
}

func (j *smartRecruitersJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Name, Company: j.Company.Name, Department: cmp.Or(j.Department.Label, j.Function.Label),
		URL: j.PostingURL, PostedAt: j.ReleasedDate.at, Remote: j.Location.Remote, EmploymentType: j.TypeOfEmployment.Label, Seniority: j.ExperienceLevel.Label,
		Pay: declaredPay(j.Compensation.Min, j.Compensation.Max, j.Compensation.Currency, j.Compensation.Period),
	}
	if record.URL == "" && j.Company.Identifier != "" {
		record.URL = "https://jobs.smartrecruiters.com/" + url.PathEscape(j.Company.Identifier) + "/" + url.PathEscape(record.ExternalID)
	}
	if j.Location.Hybrid {
		record.Workplace = "hybrid"
	}
	s := j.JobAd.Sections
	for _, section := range []struct{ Title, Text string }{s.CompanyDescription, s.JobDescription, s.Qualifications, s.AdditionalInformation} {
		record.Description += titledHTML(section.Title, section.Text)
	}
	addPlace(&record, addressOf(strings.Split(j.Location.FullLocation, ",")...), addressOf(j.Location.City, j.Location.Region, strings.ToUpper(j.Location.Country)))
	return record
}
