package source

import (
	"cmp"
	"encoding/xml"
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// Recruitee's JSON list wants the employer's token from 2027-02-10, and its XML feed does not. A saved JSON list is still read.
var recruitee = Kind{
	Name: "recruitee", Class: ClassEmployer, Example: "recruitee:acme", Covers: "acme.recruitee.com",
	validBoard: isSlug, locate: locateRecruitee, parse: parseRecruitee, markupRoot: "offers",
	envelope: "offers", rowMarks: "careers_url employment_type_code", replyMarks: []string{"offers=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://" + c.Board + ".recruitee.com/api/feeds/offers.xml")
	},
}

func locateRecruitee(host string, _ []string, _ url.Values) (string, bool) {
	return tenantOf(host, "recruitee.com")
}

type recruiteeOffer struct {
	ID             looseText `xml:"id"`
	Title          string    `xml:"title"`
	Department     string    `xml:"department"`
	Description    string    `xml:"description"`
	Requirements   string    `xml:"requirements"`
	Location       string    `xml:"location"`
	Company        string    `xml:"company_name" json:"company_name"`
	URL            string    `xml:"careers_url" json:"careers_url"`
	Published      string    `xml:"published_at" json:"published_at"`
	Closes         string    `xml:"close_at" json:"close_at"`
	EmploymentType string    `xml:"employment_type_code" json:"employment_type_code"`
	Experience     string    `xml:"experience_code" json:"experience_code"`
	OnSite         bool      `xml:"on_site" json:"on_site"`
	Remote         bool      `xml:"remote"`
	Hybrid         bool      `xml:"hybrid"`
	Locations      []struct {
		City    string `xml:"city"`
		State   string `xml:"state"`
		Country string `xml:"country"`
		Code    string `xml:"country_code" json:"country_code"`
	} `xml:"locations>location"`
	Salary struct {
		Min      looseText `xml:"min"`
		Max      looseText `xml:"max"`
		Currency string    `xml:"currency"`
		Period   string    `xml:"period"`
	} `xml:"salary"`
}

func parseRecruitee(body []byte, board string) (listing Listing, err error) {
	var reply struct {
		XMLName xml.Name         `xml:"offers" json:"-"`
		Offers  []recruiteeOffer `xml:"offer"`
		// Other catches a feed whose rows have another name, which must not pass for an empty board.
		Other []struct{} `xml:",any" json:"-"`
	}
	if markupRoot(body) == "" {
		err = decodeRows(body, &reply, &reply.Offers)
	} else {
		err = decodeXML(body, &reply)
	}
	if len(reply.Offers) == 0 && len(reply.Other) > 0 {
		return listing, errNoList
	}
	listing.Records = recordsOf(reply.Offers, (*recruiteeOffer).record)
	listing.board = boardOfRecords(listing.Records, locateRecruitee)
	if listing.board+board == "" && len(reply.Offers) > 0 {
		listing.board = strings.Join(words.Split(reply.Offers[0].Company), "")
	}
	return listing, err
}

func (o *recruiteeOffer) record() job.Record {
	salary := o.Salary
	record := job.Record{
		ExternalID: strings.TrimSpace(string(o.ID)), Title: o.Title, Company: o.Company, Department: o.Department, URL: o.URL,
		PostedAt: boardTime(o.Published), ClosesAt: boardTime(o.Closes),
		Description: joinFilled("\n", o.Description, o.Requirements), EmploymentType: o.EmploymentType, Seniority: o.Experience,
		Pay: declaredPay(plainNumber(string(salary.Min)), plainNumber(string(salary.Max)), salary.Currency, salary.Period),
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
	for _, at := range o.Locations {
		// The country's name may be in the board's own language.
		addPlace(&record, addressOf(at.City, at.State, cmp.Or(place.CountryName(at.Code), at.Country)), "")
	}
	if len(record.Locations) == 0 {
		addPlace(&record, o.Location, "")
	}
	return record
}
