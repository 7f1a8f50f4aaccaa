package source

import (
	"net/url"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var breezy = Kind{
	Name: "breezy", Class: ClassEmployer, Robots: true, Example: "breezy:acme", Covers: "acme.breezy.hr",
	validBoard: isSlug, parse: parseBreezy, parseDetail: parseJobPage, locate: locateBreezy, rowMarks: "friendly_id published_date",
	request: func(c Call) (fetch.Request, error) {
		return fetch.Request{URL: "https://" + c.Board + ".breezy.hr/json", Stay: true}, nil
	},
	// The row's own link is not followed: it could lead to any host.
	detailURL: func(board string, listed job.Record) string {
		return "https://" + board + ".breezy.hr/p/" + url.PathEscape(listed.ExternalID)
	},
}

func locateBreezy(host string, _ []string, _ url.Values) (string, bool) {
	return tenantOf(host, "breezy.hr")
}

type breezyPlace struct {
	City           string
	State, Country struct{ Name string }
	Remote         bool `json:"is_remote"`
}

type breezyJob struct {
	ID, Name, URL, Department, Salary string
	Type, Company                     struct{ Name string }
	Published                         looseTime `json:"published_date"`
	Location                          breezyPlace
	Locations                         []breezyPlace
}

func parseBreezy(body []byte, _ string) (Listing, error) {
	var rows []breezyJob
	err := decodeRows(body, new(struct{}), &rows)
	records := recordsOf(rows, func(j *breezyJob) job.Record {
		record := job.Record{
			ExternalID: j.ID, Title: j.Name, Company: j.Company.Name, Department: j.Department, URL: j.URL,
			PostedAt: j.Published.at, PayText: j.Salary, EmploymentType: j.Type.Name,
		}
		for _, place := range append([]breezyPlace{j.Location}, j.Locations...) {
			addPlace(&record, addressOf(place.City, place.State.Name, place.Country.Name), "")
			if place.Remote {
				record.Remote = new(true)
			}
		}
		return record
	})
	return Listing{Records: records, board: boardOfRecords(records, locateBreezy)}, err
}
