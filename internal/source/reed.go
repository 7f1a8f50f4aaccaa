package source

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

const reedAPI = "https://www.reed.co.uk/api/1.0/"

var reed = Kind{
	Name: "reed", Class: ClassKeyed, Example: "reed", Via: "Reed",
	Covers:    "every occupation in the United Kingdom, searched by title and place",
	Countries: []string{"GB"}, KeysFrom: "reed.co.uk/developers",
	Keys:     []Key{{Name: "reed_key", Env: "REED_API_KEY", Label: "Reed key", Doc: "Your key from reed.co.uk/developers."}},
	Interval: 6 * time.Hour, Gap: 500 * time.Millisecond, Pages: 6, Searches: true, ByPlace: true,
	locate: onHosts("reed.co.uk"), request: requestReed, parse: parseReed,
	envelope: "results", rowMarks: "jobId employerName locationName", replyMarks: []string{"totalResults results=[]"},
	detailMarks: []string{"jobId employerName yearlyMinimumSalary"},
	detailURL:   func(_ string, listed job.Record) string { return reedAPI + "jobs/" + url.PathEscape(listed.ExternalID) },
	parseDetail: func(body []byte, _ string) (job.Record, error) {
		var ad reedAd
		err := decodeLoosely(body, &ad)
		return ad.record(), err
	},
}

func requestReed(c Call) (fetch.Request, error) {
	query := url.Values{"resultsToTake": {"100"}, "resultsToSkip": {strconv.Itoa(c.Offset)}}
	setFilled(query, "keywords", c.Query.What)
	setFilled(query, "locationName", c.Query.Where)
	setRadius(query, "distanceFromLocation", c.Query.RadiusKm/kmPerMile)
	header := http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(c.Keys["reed_key"]+":"))}}
	return fetch.Request{URL: reedAPI + "search?" + query.Encode(), Header: header, Stay: true}, nil
}

// reedAd holds the fields of a search's rows and those of one job's details.
type reedAd struct {
	JobID                                                looseText
	JobTitle, EmployerName, LocationName, JobDescription string
	JobURL, ExternalURL, Currency, SalaryType            string
	Date, DatePosted, ExpirationDate, ContractType       string
	MinimumSalary, MaximumSalary                         looseNumber
	FullTime, PartTime                                   bool
}

func parseReed(body []byte, _ string) (Listing, error) {
	var reply struct {
		TotalResults int
		Results      []reedAd
	}
	err := decodeRows(body, &reply, &reply.Results)
	return Listing{Total: reply.TotalResults, Records: recordsOf(reply.Results, (*reedAd).record)}, err
}

func (ad *reedAd) record() job.Record {
	day := func(text string) time.Time { return spreadsheet.ParseDate(text, false).In(spreadsheet.DayFirst) }
	record := job.Record{
		ExternalID: string(ad.JobID), Title: ad.JobTitle, Company: ad.EmployerName, Description: ad.JobDescription,
		URL: ad.JobURL, ApplyURL: ad.ExternalURL, PostedAt: day(cmp.Or(ad.DatePosted, ad.Date)), ClosesAt: day(ad.ExpirationDate),
		Pay:            declaredPay(ad.MinimumSalary, ad.MaximumSalary, cmp.Or(ad.Currency, "GBP"), ad.SalaryType),
		EmploymentType: ad.ContractType,
	}
	switch {
	case ad.ContractType != "Permanent":
	case ad.FullTime:
		record.EmploymentType = "full-time"
	case ad.PartTime:
		record.EmploymentType = "part-time"
	}
	addPlace(&record, ad.LocationName, "")
	return record
}
