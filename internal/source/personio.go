package source

import (
	"encoding/xml"
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var personio = Kind{
	Name: "personio", Class: ClassEmployer, Example: "personio:acme", Covers: "acme.jobs.personio.de",
	validBoard: isSlug, parse: parsePersonio, markupRoot: "workzag-jobs",
	locate: func(host string, _ []string, _ url.Values) (string, bool) {
		return tenantOf(strings.Replace(host, ".personio.com", ".personio.de", 1), "jobs.personio.de")
	},
	request: func(c Call) (fetch.Request, error) {
		return fetch.Request{URL: personioSite(c.Board) + "/xml?language=en", Stay: true}, nil
	},
}

func personioSite(board string) string { return "https://" + board + ".jobs.personio.de" }

type personioPosition struct {
	ID             string   `xml:"id"`
	Name           string   `xml:"name"`
	Company        string   `xml:"subcompany"`
	Office         string   `xml:"office"`
	Offices        []string `xml:"additionalOffices>office"`
	Department     string   `xml:"department"`
	EmploymentType string   `xml:"employmentType"`
	Schedule       string   `xml:"schedule"`
	Seniority      string   `xml:"seniority"`
	Years          string   `xml:"yearsOfExperience"`
	Created        string   `xml:"createdAt"`
	Sections       []struct {
		Name  string `xml:"name"`
		Value string `xml:"value"`
	} `xml:"jobDescriptions>jobDescription"`
}

func parsePersonio(body []byte, board string) (listing Listing, err error) {
	var reply struct {
		XMLName   xml.Name           `xml:"workzag-jobs"`
		Positions []personioPosition `xml:"position"`
	}
	err = decodeXML(body, &reply)
	listing.Records = recordsOf(reply.Positions, (*personioPosition).record)
	for i := 0; board != "" && i < len(listing.Records); i++ {
		record := &listing.Records[i]
		record.URL = personioSite(board) + "/job/" + url.PathEscape(record.ExternalID)
		if record.Description == "" {
			// A job that has no English text has one in the employer's own language.
			listing.Follow = personioSite(board) + "/xml"
		}
	}
	return listing, err
}

func (p *personioPosition) record() job.Record {
	record := job.Record{
		ExternalID: strings.TrimSpace(p.ID), Title: p.Name, Company: p.Company, Department: p.Department, PostedAt: boardTime(p.Created),
		EmploymentType: addressOf(strings.TrimPrefix(p.EmploymentType, "permanent"), p.Schedule), Seniority: p.Seniority,
	}
	if p.Years != "" {
		record.Experience = strings.NewReplacer("lt-", "0-", "gt-", "at least ", "ht-", "at least ").Replace(p.Years) + " years"
	}
	for _, section := range p.Sections {
		record.Description += titledHTML(section.Name, section.Value)
	}
	for _, office := range append([]string{p.Office}, p.Offices...) {
		addPlace(&record, office, "")
	}
	return record
}
