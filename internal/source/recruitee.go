package source

import (
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

var recruitee = Kind{
	Name: "recruitee", Class: ClassEmployer, Example: "recruitee:acme", Covers: "acme.recruitee.com",
	validBoard: isSlug, locate: locateRecruitee, parse: parseRecruitee, envelope: "offers", rowMarks: "careers_url employment_type_code", replyMarks: []string{"offers=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://" + c.Board + ".recruitee.com/api/offers/")
	},
}

func locateRecruitee(host string, _ []string, _ url.Values) (string, bool) {
	return tenantOf(host, "recruitee.com")
}

type recruiteeOffer struct {
	ID                                                     looseText
	Title, Department, Description, Requirements, Location string
	Company                                                string    `json:"company_name"`
	URL                                                    string    `json:"careers_url"`
	Published                                              looseTime `json:"published_at"`
	EmploymentType                                         string    `json:"employment_type_code"`
	Experience                                             string    `json:"experience_code"`
	OnSite                                                 bool      `json:"on_site"`
	Remote, Hybrid                                         bool
	Locations                                              []struct{ City, State, Country string }
	Salary                                                 struct {
		Min, Max         looseNumber
		Currency, Period string
	}
}

func parseRecruitee(body []byte, board string) (Listing, error) {
	var reply struct{ Offers []recruiteeOffer }
	err := decodeRows(body, &reply, &reply.Offers)
	listing := Listing{Records: recordsOf(reply.Offers, (*recruiteeOffer).record)}
	if listing.board = boardOfRecords(listing.Records, locateRecruitee); listing.board+board == "" && len(reply.Offers) > 0 {
		listing.board = strings.Join(words.Split(reply.Offers[0].Company), "")
	}
	return listing, err
}

func (o *recruiteeOffer) record() job.Record {
	record := job.Record{
		ExternalID: string(o.ID), Title: o.Title, Company: o.Company, Department: o.Department, URL: o.URL, PostedAt: o.Published.at,
		Description: joinFilled("\n", o.Description, o.Requirements), EmploymentType: o.EmploymentType, Seniority: o.Experience,
		Pay: declaredPay(o.Salary.Min, o.Salary.Max, o.Salary.Currency, o.Salary.Period),
	}
	// Several can be set; the freest is open to the applicant.
	switch {
	case o.Remote:
		record.Workplace = "remote"
	case o.Hybrid:
		record.Workplace = "hybrid"
	case o.OnSite:
		record.Workplace = "on-site"
	}
	for _, place := range o.Locations {
		addPlace(&record, addressOf(place.City, place.State, place.Country), "")
	}
	if len(record.Locations) == 0 {
		addPlace(&record, o.Location, "")
	}
	return record
}
