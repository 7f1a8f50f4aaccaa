package source

import (
	"cmp"
	"net/url"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var dvinci = Kind{
	Name: "dvinci", Class: ClassEmployer, Example: "dvinci:acme", Covers: "acme.dvinci-hr.com",
	validBoard: isSlug, parse: parseDvinci, locate: locateDvinci, rowMarks: "position jobPublicationURL",
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://" + c.Board + ".dvinci-hr.com/jobPublication/list.json")
	},
}

func locateDvinci(host string, _ []string, _ url.Values) (string, bool) {
	return tenantOf(host, "dvinci-hr.com")
}

type dvinciJob struct {
	ID                                                                 looseText
	Position, JobPublicationURL, Introduction, Tasks, Profile, WeOffer string
	StartDate, EndDate                                                 looseTime
	JobOpening                                                         struct {
		Location     string
		CreatedDate  looseTime
		Company      struct{ Name string }
		WorkingTimes []struct{ Name string }
		Locations    []struct {
			Name    string
			Address struct{ City string }
			Country struct{ Name string }
		}
	}
}

func parseDvinci(body []byte, _ string) (Listing, error) {
	var reply struct{ JobPublications []dvinciJob }
	err := decodeRows(body, &reply, &reply.JobPublications)
	records := recordsOf(reply.JobPublications, (*dvinciJob).record)
	return Listing{Records: records, board: boardOfRecords(records, locateDvinci)}, err
}

func (j *dvinciJob) record() job.Record {
	opening := j.JobOpening
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Position, Company: opening.Company.Name, URL: j.JobPublicationURL,
		PostedAt: cmp.Or(j.StartDate.at, opening.CreatedDate.at), ClosesAt: j.EndDate.at,
		// English headings are understood in a posting of any language.
		Description: j.Introduction + titledHTML("Responsibilities", j.Tasks) + titledHTML("Requirements", j.Profile) + titledHTML("Benefits", j.WeOffer),
	}
	for _, hours := range opening.WorkingTimes {
		record.EmploymentType = addressOf(record.EmploymentType, hours.Name)
	}
	for _, place := range opening.Locations {
		addPlace(&record, addressOf(cmp.Or(place.Address.City, place.Name), place.Country.Name), "")
	}
	if len(record.Locations) == 0 {
		addPlace(&record, opening.Location, "")
	}
	return record
}
