package source

import (
	"cmp"
	"net/url"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var pinpoint = Kind{
	Name: "pinpoint", Class: ClassEmployer, Robots: true, Example: "pinpoint:acme", Covers: "acme.pinpointhq.com",
	validBoard: isSlug, parse: parsePinpoint, locate: locatePinpoint, envelope: "data", rowMarks: "title compensation_visible",
	request: func(c Call) (fetch.Request, error) {
		return fetch.Request{URL: "https://" + c.Board + ".pinpointhq.com/postings.json", Stay: true}, nil
	},
}

func locatePinpoint(host string, _ []string, _ url.Values) (string, bool) {
	return tenantOf(host, "pinpointhq.com")
}

type pinpointJob struct {
	ID                                looseText
	Title, URL, Description, Benefits string
	Location                          struct{ Name, City, Province string }
	Job                               struct{ Department struct{ Name string } }

	Duties        string      `json:"key_responsibilities"`
	DutiesHeading string      `json:"key_responsibilities_header"`
	Skills        string      `json:"skills_knowledge_expertise"`
	Workplace     string      `json:"workplace_type"`
	Employment    string      `json:"employment_type_text"`
	Deadline      looseTime   `json:"deadline_at"`
	PayIsPublic   bool        `json:"compensation_visible"`
	LeastPay      looseNumber `json:"compensation_minimum"`
	MostPay       looseNumber `json:"compensation_maximum"`
	Currency      string      `json:"compensation_currency"`
	Period        string      `json:"compensation_frequency"`
}

func parsePinpoint(body []byte, _ string) (Listing, error) {
	var reply struct{ Data []pinpointJob }
	err := decodeRows(body, &reply, &reply.Data)
	records := recordsOf(reply.Data, func(j *pinpointJob) job.Record {
		record := job.Record{
			ExternalID: string(j.ID), Title: j.Title, Department: j.Job.Department.Name, URL: j.URL,
			ClosesAt: j.Deadline.at, Workplace: j.Workplace, EmploymentType: j.Employment,
			Description: j.Description + titledHTML(j.DutiesHeading, j.Duties) + titledHTML("Requirements", j.Skills) + titledHTML("Benefits", j.Benefits),
		}
		if j.PayIsPublic {
			record.Pay = declaredPay(j.LeastPay, j.MostPay, j.Currency, j.Period)
		}
		addPlace(&record, cmp.Or(addressOf(j.Location.City, j.Location.Province), j.Location.Name), "")
		return record
	})
	return Listing{Records: records, board: boardOfRecords(records, locatePinpoint)}, err
}
