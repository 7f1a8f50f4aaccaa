package source

import (
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// leverEurope opens the name of a board on Lever's European servers.
const leverEurope = "eu/"

var lever = Kind{
	Name: "lever", Class: ClassEmployer, Example: "lever:acme", Covers: "jobs.lever.co/acme; lever:eu/acme for jobs.eu.lever.co",
	validBoard: func(board string) bool { return isPathName(strings.TrimPrefix(board, leverEurope)) },
	locate:     locateLever, parse: parseLever, rowMarks: "hostedUrl categories text",
	request: func(c Call) (fetch.Request, error) {
		host := "api.lever.co"
		site, europe := strings.CutPrefix(c.Board, leverEurope)
		if europe {
			host = "api.eu.lever.co"
		}
		return getURL("https://" + host + "/v0/postings/" + url.PathEscape(site) + "?mode=json")
	},
}

func locateLever(host string, path []string, _ url.Values) (string, bool) {
	var region string
	if strings.Contains(host, ".eu.") {
		region = leverEurope
	}
	switch strings.Replace(host, ".eu.", ".", 1) {
	case "jobs.lever.co":
		return region + path[0], true
	case "api.lever.co":
		site, ok := segmentAfter(path, "postings")
		return region + site, ok
	}
	return "", false
}

type leverJob struct {
	ID                                         looseText
	Text, HostedURL, Country, WorkplaceType    string
	Description, Additional, SalaryDescription string
	CreatedAt                                  looseTime
	Lists                                      []struct{ Text, Content string }
	Categories                                 struct {
		Commitment, Department, Team, Location string
		AllLocations                           []string
	}
	SalaryRange struct {
		Currency, Interval string
		Min, Max           looseNumber
	}
}

func parseLever(body []byte, _ string) (Listing, error) {
	var jobs []leverJob
	err := decodeRows(body, &struct{}{}, &jobs)
	records := recordsOf(jobs, (*leverJob).record)
	return Listing{Records: records, board: boardOfRecords(records, locateLever)}, err
}

func (j *leverJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Text, Department: addressOf(j.Categories.Department, j.Categories.Team), URL: j.HostedURL, PostedAt: j.CreatedAt.at,
		EmploymentType: j.Categories.Commitment, Workplace: strings.TrimPrefix(j.WorkplaceType, "unspecified"),
		Pay: declaredPay(j.SalaryRange.Min, j.SalaryRange.Max, j.SalaryRange.Currency, j.SalaryRange.Interval),
	}
	parts := []string{titledHTML("", j.Description)}
	for _, list := range j.Lists {
		parts = append(parts, titledHTML(list.Text, "<ul>"+list.Content+"</ul>"))
	}
	record.Description = joinFilled("\n", append(parts, titledHTML("", j.SalaryDescription), titledHTML("", j.Additional))...)
	addPlace(&record, j.Categories.Location, j.Country)
	for _, place := range j.Categories.AllLocations {
		addPlace(&record, place, "")
	}
	return record
}
