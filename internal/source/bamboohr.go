package source

import (
	"cmp"
	"net/url"
	"path"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var bambooHR = Kind{
	Name: "bamboohr", Class: ClassEmployer, Example: "bamboohr:acme", Covers: "acme.bamboohr.com/careers",
	validBoard: isSlug, parse: parseBambooHR, envelope: "result", rowMarks: "jobOpeningName id",
	replyMarks: []string{"meta.totalCount result=[]"}, detailMarks: []string{"result.jobOpening.jobOpeningName"},
	locate: func(host string, _ []string, _ url.Values) (string, bool) { return tenantOf(host, "bamboohr.com") },
	request: func(c Call) (fetch.Request, error) {
		return fetch.Request{URL: bambooHRLink(c.Board, "list"), Stay: true}, nil
	},
	detailURL: func(board string, listed job.Record) string {
		return bambooHRLink(board, listed.ExternalID) + "/detail"
	},
	parseDetail: func(body []byte, _ string) (job.Record, error) {
		var reply struct {
			Result struct{ JobOpening bambooHRJob }
		}
		err := decodeLoosely(body, &reply)
		record := reply.Result.JobOpening.record()
		if record.URL != "" {
			record.ExternalID = path.Base(record.URL)
		}
		return record, err
	},
}

func bambooHRLink(board, id string) string {
	return "https://" + board + ".bamboohr.com/careers/" + url.PathEscape(id)
}

type bambooHRJob struct {
	ID, LocationType, Compensation                            looseText
	JobOpeningName, JobOpeningShareURL, Description           string
	DepartmentLabel, EmploymentStatusLabel, MinimumExperience string
	DatePosted                                                looseTime
	IsRemote                                                  *bool
	Location, ATSLocation                                     struct{ City, State, Province, Country, AddressCountry string }
}

func parseBambooHR(body []byte, board string) (Listing, error) {
	var reply struct {
		Meta   struct{ TotalCount int }
		Result []bambooHRJob
	}
	err := decodeRows(body, &reply, &reply.Result)
	records := recordsOf(reply.Result, (*bambooHRJob).record)
	for i := 0; board != "" && i < len(records); i++ {
		records[i].URL = bambooHRLink(board, records[i].ExternalID)
	}
	return Listing{Records: records, Total: reply.Meta.TotalCount}, err
}

func (j *bambooHRJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.JobOpeningName, Department: j.DepartmentLabel, Description: j.Description, URL: j.JobOpeningShareURL,
		PostedAt: j.DatePosted.at, PayText: string(j.Compensation), Remote: j.IsRemote, EmploymentType: j.EmploymentStatusLabel, Seniority: j.MinimumExperience,
		Workplace: map[looseText]string{"0": "on-site", "1": "remote", "2": "hybrid"}[j.LocationType],
	}
	office, other := j.Location, j.ATSLocation
	addPlace(&record, cmp.Or(addressOf(office.City, office.State, office.AddressCountry), addressOf(other.City, other.State, other.Province, other.Country)), "")
	return record
}
