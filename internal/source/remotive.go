package source

import (
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// Remotive advises four calls a day, and blocks more than two a minute.
var remotive = Kind{
	Name: "remotive", Class: ClassFeed, RemoteWork: true,
	Example: "remotive", Covers: "remote jobs", Via: "Remotive", Interval: 6 * time.Hour, Gap: 31 * time.Second,
	locate: onHosts("remotive.com", "remotive.io"), parse: parseRemotive,
	envelope: "jobs", rowMarks: "candidate_required_location company_name publication_date", replyMarks: []string{"0-legal-notice jobs"},
	request: func(Call) (fetch.Request, error) { return getURL("https://remotive.com/api/remote-jobs") },
}

type remotiveJob struct {
	ID, Salary                        looseText
	URL, Title, Category, Description string
	Company                           string    `json:"company_name"`
	Type                              string    `json:"job_type"`
	Published                         looseTime `json:"publication_date"`
	Location                          string    `json:"candidate_required_location"`
	Tags                              looseList
}

func parseRemotive(body []byte, _ string) (Listing, error) {
	var reply struct{ Jobs []remotiveJob }
	err := decodeRows(body, &reply, &reply.Jobs)
	return Listing{Records: recordsOf(reply.Jobs, func(j *remotiveJob) job.Record {
		record := job.Record{
			ExternalID: string(j.ID), Title: j.Title, Company: j.Company, Department: j.Category, Description: j.Description, URL: j.URL,
			PostedAt: j.Published.at, PayText: string(j.Salary), Workplace: "remote", EmploymentType: j.Type, Skills: tagsAsSkills(j.Tags),
		}
		addPlace(&record, j.Location, "")
		return record
	})}, err
}

// tagsAsSkills drops a list so long that it was written to be found, not to describe the job.
func tagsAsSkills(tags []string) []string {
	const most = 12
	if len(tags) > most {
		return nil
	}
	return tags
}
