package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const myCareersFutureAPI = "https://api.mycareersfuture.gov.sg/v2/"

var myCareersFuture = Kind{
	Name: "mycareersfuture", Class: ClassFeed, Example: "mycareersfuture", Via: "MyCareersFuture",
	Covers:    "every occupation in Singapore, searched by title",
	Countries: []string{"SG"}, Interval: 6 * time.Hour, Gap: 500 * time.Millisecond, Robots: true, Pages: 6, Searches: true,
	locate: onHosts("mycareersfuture.gov.sg"), parse: parseMyCareersFuture,
	envelope: "results", rowMarks: "uuid postedCompany", replyMarks: []string{"countWithoutFilters results=[]"},
	detailMarks: []string{"uuid postedCompany metadata.jobPostId"},
	request: func(c Call) (fetch.Request, error) {
		body, err := json.Marshal(struct {
			Search string   `json:"search"`
			SortBy []string `json:"sortBy"`
		}{c.Query.What, []string{"new_posting_date"}})
		return fetch.Request{URL: fmt.Sprintf("%ssearch?limit=100&page=%d", myCareersFutureAPI, c.Page), Body: string(body)}, err
	},
	detailURL: func(_ string, listed job.Record) string {
		return myCareersFutureAPI + "jobs/" + url.PathEscape(listed.ExternalID)
	},
	parseDetail: func(body []byte, _ string) (job.Record, error) {
		var ad myCareersFutureAd
		err := decodeLoosely(body, &ad)
		return ad.record(), err
	},
}

type myCareersFutureAd struct {
	UUID, Title, Description     string
	HiringCompany, PostedCompany struct{ Name string }
	MinimumYearsExperience       looseText
	EmploymentTypes              []struct{ EmploymentType string }
	Metadata                     struct {
		JobDetailsURL              string
		NewPostingDate, ExpiryDate looseTime
	}
	Address struct{ OverseasCountry string }
	Salary  struct {
		Minimum, Maximum looseNumber
		Type             struct{ SalaryType string }
	}
}

func parseMyCareersFuture(body []byte, _ string) (Listing, error) {
	var reply struct {
		Total   int
		Results []myCareersFutureAd
	}
	err := decodeRows(body, &reply, &reply.Results)
	return Listing{Total: reply.Total, Records: recordsOf(reply.Results, (*myCareersFutureAd).record)}, err
}

func (ad *myCareersFutureAd) record() job.Record {
	record := job.Record{
		ExternalID: ad.UUID, Title: ad.Title, Company: cmp.Or(ad.HiringCompany.Name, ad.PostedCompany.Name),
		Description: ad.Description, URL: ad.Metadata.JobDetailsURL,
		PostedAt: ad.Metadata.NewPostingDate.at, ClosesAt: ad.Metadata.ExpiryDate.at,
		Pay:       declaredPay(ad.Salary.Minimum, ad.Salary.Maximum, "SGD", ad.Salary.Type.SalaryType),
		Locations: []string{cmp.Or(ad.Address.OverseasCountry, "Singapore")},
	}
	for _, kind := range ad.EmploymentTypes {
		record.EmploymentType = addressOf(record.EmploymentType, kind.EmploymentType)
	}
	if ad.MinimumYearsExperience != "" {
		record.Experience = string(ad.MinimumYearsExperience) + " years"
	}
	return record
}
