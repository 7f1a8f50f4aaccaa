package source

import (
	"net/url"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

var workableSearch = Kind{
	Name: "workable-search", Class: ClassFeed, Example: "workable-search", Via: "Workable",
	Covers:   "every employer that hires through Workable, worldwide, searched by title and place",
	Interval: 6 * time.Hour, Gap: time.Second, Alone: true, Robots: true, Pages: 15, Searches: true, ByPlace: true,
	locate: onHosts("jobs.workable.com"), parse: parseWorkableSearch, replyMarks: []string{"totalSize jobs"},
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{}
		setFilled(query, "query", c.Query.What)
		// It ignores a place that is written with a code.
		setFilled(query, "location", addressOf(c.Query.Where, c.Query.Region, place.CountryName(c.Query.Country)))
		setFilled(query, "pageToken", c.Cursor)
		return getURL("https://jobs.workable.com/api/v1/jobs?" + query.Encode())
	},
}

type workableSearchJob struct {
	ID                                                       looseText
	Title, Description, RequirementsSection, BenefitsSection string
	EmploymentType, Department, Workplace, URL, LinkoutURL   string
	Created                                                  looseTime
	Company                                                  struct{ Title string }
	Location                                                 struct{ City, Subregion, CountryName string }
	Locations                                                looseList
}

func parseWorkableSearch(body []byte, _ string) (Listing, error) {
	var reply struct {
		NextPageToken string
		Jobs          []workableSearchJob
	}
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{
		More: reply.NextPageToken != "", Cursor: reply.NextPageToken,
		Records: recordsOf(reply.Jobs, (*workableSearchJob).record),
	}, err
}

func (j *workableSearchJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Title, Company: j.Company.Title, Department: j.Department,
		URL: j.URL, ApplyURL: j.LinkoutURL, PostedAt: j.Created.at, Workplace: j.Workplace, EmploymentType: j.EmploymentType,
		Description: joinFilled("\n", j.Description,
			titledHTML("Requirements", j.RequirementsSection), titledHTML("Benefits", j.BenefitsSection)),
	}
	addPlace(&record, addressOf(j.Location.City, j.Location.Subregion, j.Location.CountryName), "")
	for _, other := range j.Locations {
		if other != "TELECOMMUTE" {
			addPlace(&record, other, "")
		}
	}
	return record
}
