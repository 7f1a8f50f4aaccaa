package source

import (
	"fmt"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var teachingVacancies = Kind{
	Name: "teaching-vacancies", Class: ClassFeed, Example: "teaching-vacancies", Via: "Teaching Vacancies",
	Covers:    "the newest jobs in England's schools",
	Countries: []string{"GB"}, Fields: []string{"education"},
	Interval: 12 * time.Hour, Gap: time.Second, Pages: 30,
	locate: onHosts("teaching-vacancies.service.gov.uk"), parse: parseTeachingVacancies,
	replyMarks: []string{"data.hiringOrganization data.validThrough links", "meta.totalPages data=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL(fmt.Sprintf("https://teaching-vacancies.service.gov.uk/api/v1/jobs.json?page=%d", c.Page+1))
	},
}

// parseTeachingVacancies reads rows that are schema.org JobPostings, and have no id but their link.
func parseTeachingVacancies(body []byte, _ string) (Listing, error) {
	var reply struct {
		Data  []ldValue
		Links struct{ Next string }
	}
	err := decodeRows(body, &reply, &reply.Data)
	return Listing{More: reply.Links.Next != "", Records: recordsOf(reply.Data, func(posting *ldValue) job.Record {
		record := posting.record()
		record.ExternalID = record.URL
		return record
	})}, err
}
