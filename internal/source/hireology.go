package source

import (
	"fmt"
	"net/url"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var hireology = Kind{
	Name: "hireology", Class: ClassEmployer, Robots: true, Example: "hireology:acme", Covers: "careers.hireology.com/acme", Pages: 10,
	validBoard: isSlug, parse: parseHireology, locate: locateHireology, envelope: "data", rowMarks: "job_description career_site_url",
	request: func(c Call) (fetch.Request, error) {
		return getURL(fmt.Sprintf("https://api.hireology.com/v2/public/careers/%s?page_size=500&page=%d", c.Board, c.Page+1))
	},
}

func locateHireology(host string, path []string, _ url.Values) (string, bool) {
	switch host {
	case "careers.hireology.com":
		return path[0], true
	case "api.hireology.com":
		return segmentAfter(path, "careers")
	}
	return tenantOf(host, "hireology.careers")
}

type hireologyJob struct {
	ID           looseText
	Name         string
	Remote       *bool
	Organization struct{ Name string }
	Locations    []struct{ City, State string }

	Description string    `json:"job_description"`
	Employment  string    `json:"employment_status"`
	URL         string    `json:"career_site_url"`
	Created     looseTime `json:"created_at"`
}

func parseHireology(body []byte, _ string) (Listing, error) {
	var reply struct {
		Count int
		Data  []hireologyJob
	}
	err := decodeRows(body, &reply, &reply.Data)
	records := recordsOf(reply.Data, func(j *hireologyJob) job.Record {
		record := job.Record{
			ExternalID: string(j.ID), Title: j.Name, Company: j.Organization.Name, Description: j.Description, URL: j.URL,
			PostedAt: j.Created.at, Remote: j.Remote, EmploymentType: j.Employment,
		}
		for _, place := range j.Locations {
			addPlace(&record, addressOf(place.City, place.State), "")
		}
		return record
	})
	return Listing{Records: records, Total: reply.Count, board: boardOfRecords(records, locateHireology)}, err
}
