package source

import (
	"fmt"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var arbeitnow = Kind{
	Name: "arbeitnow", Class: ClassFeed, Example: "arbeitnow", Covers: "the newest jobs in Germany, of every occupation", Via: "Arbeitnow",
	Countries: []string{"DE", "AT", "CH"}, Interval: time.Hour, Gap: time.Second, Pages: 5,
	locate: onHosts("arbeitnow.com"), parse: parseArbeitnow, envelope: "data", rowMarks: "slug company_name job_types created_at", replyMarks: []string{"links meta data=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL(fmt.Sprintf("https://www.arbeitnow.com/api/job-board-api?page=%d", c.Page+1))
	},
}

type arbeitnowJob struct {
	Slug, Title, Description, URL, Location string
	Company                                 string    `json:"company_name"`
	Types                                   looseList `json:"job_types"`
	Created                                 looseTime `json:"created_at"`
	Tags                                    looseList
	Remote                                  *bool
}

func parseArbeitnow(body []byte, _ string) (Listing, error) {
	const pageSize = 100
	var reply struct {
		Data  []arbeitnowJob
		Links *struct{ Next string }
	}
	err := decodeRows(body, &reply, &reply.Data)
	more := reply.Links == nil && len(reply.Data) >= pageSize || reply.Links != nil && reply.Links.Next != ""
	return Listing{More: more, Records: recordsOf(reply.Data, func(j *arbeitnowJob) job.Record {
		// One list holds both the kind of contract and the level.
		types := addressOf(j.Types...)
		record := job.Record{
			ExternalID: j.Slug, Title: j.Title, Company: j.Company, Department: addressOf(j.Tags...), Description: unescapedHTML(j.Description), URL: j.URL,
			PostedAt: j.Created.at, Remote: j.Remote, EmploymentType: types, Seniority: types,
		}
		addPlace(&record, j.Location, "")
		return record
	})}, err
}
