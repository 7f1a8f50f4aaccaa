package source

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// A Jibe board is the host of a careers site of iCIMS, which is often the employer's own.
var jibe = Kind{
	Name: "jibe", Class: ClassEmployer, Robots: true, Example: "jibe:acme.jibeapply.com", Covers: "acme.jibeapply.com, or the employer's own host",
	Interval: time.Hour, Gap: 500 * time.Millisecond, Pages: 40, Searches: true, ByPlace: true, Ceiling: 3000,
	validBoard: isHostName, parse: parseJibe, replyMarks: []string{"jobs.data.req_id"},
	vendorDomain: ".jibeapply.com", siteMarks: []string{"jibecdn.com"},
	locate: func(host string, _ []string, _ url.Values) (string, bool) {
		_, ok := tenantOf(host, "jibeapply.com")
		return host, ok
	},
	request: func(c Call) (fetch.Request, error) {
		query := url.Values{"page": {strconv.Itoa(c.Page + 1)}, "limit": {"100"}}
		if c.Query.What != "" {
			query.Set("keywords", c.Query.What)
		}
		if c.Query.Where != "" {
			query.Set("location", addressOf(c.Query.Where, c.Query.Region))
			setRadius(query, "stretch", c.Query.RadiusKm/kmPerMile)
			query.Set("stretchUnit", "MILES")
		}
		return getURL("https://" + c.Board + "/api/jobs?" + query.Encode())
	},
}

type jibeJob struct {
	Slug                                                     looseText
	Title, Description, Qualifications, City, State, Country string
	Categories                                               []struct{ Name string }

	Company      string      `json:"hiring_organization"`
	FullLocation string      `json:"full_location"`
	Employment   string      `json:"employment_type"`
	ApplyURL     string      `json:"apply_url"`
	Posted       looseTime   `json:"posted_date"`
	Closes       looseTime   `json:"posting_expiry_date"`
	LeastPay     looseNumber `json:"salary_min_value"`
	MostPay      looseNumber `json:"salary_max_value"`
	Period       string      `json:"salary_frequency"`
	Currency     string      `json:"salary_currency"`
}

func parseJibe(body []byte, board string) (Listing, error) {
	type row struct{ Data jibeJob }
	var reply struct {
		TotalCount int
		Jobs       []row
	}
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{Total: reply.TotalCount, Records: recordsOf(reply.Jobs, func(r *row) job.Record { return r.Data.record(board) })}, err
}

func (j *jibeJob) record(board string) job.Record {
	record := job.Record{
		ExternalID: string(j.Slug), Title: j.Title, Company: j.Company, Description: j.Description, URL: j.ApplyURL,
		PostedAt: j.Posted.at, ClosesAt: j.Closes.at, EmploymentType: j.Employment, Pay: declaredPay(j.LeastPay, j.MostPay, j.Currency, j.Period),
	}
	if board != "" {
		record.URL = "https://" + board + "/jobs/" + url.PathEscape(record.ExternalID)
	}
	if !strings.Contains(j.Description, j.Qualifications) {
		record.Description += titledHTML("Qualifications", j.Qualifications)
	}
	if len(j.Categories) > 0 {
		record.Department = j.Categories[0].Name
	}
	address := addressOf(j.City, j.State, j.Country)
	// A job in several places names them all only in its full location.
	if places := strings.Split(j.FullLocation, ";"); len(places) > 1 {
		for _, place := range places {
			addPlace(&record, place, "")
		}
	} else {
		addPlace(&record, cmp.Or(address, j.FullLocation), "")
	}
	return record
}
