package source

import (
	"cmp"
	"net/url"
	"strconv"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// jobTechDeepest is the largest offset that the search takes.
const jobTechDeepest = 2000

var jobTech = Kind{
	Name: "jobtech", Class: ClassFeed, Example: "jobtech", Via: "Platsbanken",
	Covers:    "every occupation in Sweden (Platsbanken), searched by title and place",
	Countries: []string{"SE"}, Interval: 3 * time.Hour, Gap: time.Second, Pages: 10, Searches: true, ByPlace: true,
	locate: onHosts("arbetsformedlingen.se", "jobsearch.api.jobtechdev.se"), parse: parseJobTech,
	envelope: "hits", rowMarks: "headline webpage_url", replyMarks: []string{"total.value hits=[]"},
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{"limit": {"100"}, "offset": {strconv.Itoa(c.Offset)}, "sort": {"pubdate-desc"}}
		// Its free text knows places, and its radius is reported to find nothing.
		setFilled(query, "q", joinFilled(" ", c.Query.What, c.Query.Where))
		return getURL("https://jobsearch.api.jobtechdev.se/search?" + query.Encode())
	},
}

type jobTechAd struct {
	ID          looseText
	Headline    string
	URL         string    `json:"webpage_url"`
	Published   looseTime `json:"publication_date"`
	Deadline    looseTime `json:"application_deadline"`
	Salary      string    `json:"salary_description"`
	Employer    struct{ Name string }
	Occupation  struct{ Label string }
	Hours       struct{ Label string }                               `json:"working_hours_type"`
	Application struct{ URL string }                                 `json:"application_details"`
	Address     struct{ City, Municipality, Region, Country string } `json:"workplace_address"`
	Description struct {
		Text string
		HTML string `json:"text_formatted"`
	}
}

func parseJobTech(body []byte, _ string) (Listing, error) {
	var reply struct {
		Total struct{ Value int }
		Hits  []jobTechAd
	}
	err := decodeRows(body, &reply, &reply.Hits)
	return Listing{Total: min(reply.Total.Value, jobTechDeepest), Records: recordsOf(reply.Hits, (*jobTechAd).record)}, err
}

func (ad *jobTechAd) record() job.Record {
	record := job.Record{
		ExternalID: string(ad.ID), Title: ad.Headline, Company: ad.Employer.Name, Department: ad.Occupation.Label,
		Description: cmp.Or(ad.Description.HTML, ad.Description.Text), URL: ad.URL, ApplyURL: ad.Application.URL,
		PostedAt: ad.Published.at, ClosesAt: ad.Deadline.at, PayText: ad.Salary, EmploymentType: ad.Hours.Label,
	}
	addPlace(&record, addressOf(cmp.Or(ad.Address.Municipality, ad.Address.City, ad.Address.Region), ad.Address.Country), "")
	return record
}
