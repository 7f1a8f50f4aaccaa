package source

import (
	"encoding/xml"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// NHS Jobs takes a place too, but is reported to find nothing with one.
var nhs = Kind{
	Name: "nhs", Class: ClassFeed, Example: "nhs", Via: "NHS Jobs",
	Covers:    "health and care jobs in England and Wales, searched by title",
	Countries: []string{"GB"}, Fields: []string{"health", "care"},
	Interval: 6 * time.Hour, Gap: time.Second, Pages: 20, Searches: true,
	locate: onHosts("jobs.nhs.uk", "beta.jobs.nhs.uk"), parse: parseNHS, markupRoot: "nhsjobs",
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{"sort": {"publicationDateDesc"}, "limit": {"100"}, "page": {strconv.Itoa(c.Page + 1)}}
		setFilled(query, "keyword", c.Query.What)
		return fetch.Request{
			URL:    "https://www.jobs.nhs.uk/api/v1/search_xml?" + query.Encode(),
			Header: http.Header{"Accept": {"application/xml"}}, // It refuses a request that would also take JSON.
		}, nil
	},
}

type nhsVacancy struct {
	ID          string   `xml:"id"`
	Title       string   `xml:"title"`
	Description string   `xml:"description"`
	Employer    string   `xml:"employer"`
	Type        string   `xml:"type"`
	Salary      string   `xml:"salary"`
	Closes      string   `xml:"closeDate"`
	Posted      string   `xml:"postDate"`
	URL         string   `xml:"url"`
	Locations   []string `xml:"locations>location"`
}

func parseNHS(body []byte, _ string) (Listing, error) {
	var reply struct {
		XMLName   xml.Name     `xml:"nhsJobs"`
		Vacancies []nhsVacancy `xml:"vacancyDetails"`
		Total     int          `xml:"totalResults"`
	}
	err := decodeXML(body, &reply)
	return Listing{Total: reply.Total, Records: recordsOf(reply.Vacancies, (*nhsVacancy).record)}, err
}

func (v *nhsVacancy) record() job.Record {
	record := job.Record{
		ExternalID: v.ID, Title: v.Title, Company: v.Employer, Description: v.Description, URL: v.URL,
		PostedAt: boardTime(v.Posted), ClosesAt: boardTime(v.Closes), PayText: v.Salary, EmploymentType: v.Type,
	}
	for _, location := range v.Locations {
		// The postcode comes last.
		town := location[:max(strings.LastIndexByte(location, ','), 0)]
		addPlace(&record, location, addressOf(town, "United Kingdom"))
	}
	return record
}
