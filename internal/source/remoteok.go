package source

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var remoteOK = Kind{
	Name: "remoteok", Class: ClassFeed, RemoteWork: true,
	Example: "remoteok", Covers: "the newest hundred remote jobs", Via: "Remote OK", Interval: time.Hour,
	locate: onHosts("remoteok.com", "remoteok.io"), parse: parseRemoteOK, rowMarks: "epoch position slug company", replyMarks: []string{"legal last_updated"},
	request: func(Call) (fetch.Request, error) { return getURL("https://remoteok.com/api") },
}

type remoteOKJob struct {
	ID                                                   looseText
	Legal, Position, Company, Description, Location, URL string
	Epoch                                                looseTime
	Min                                                  looseNumber `json:"salary_min"`
	Max                                                  looseNumber `json:"salary_max"`
}

func parseRemoteOK(body []byte, _ string) (Listing, error) {
	var rows []remoteOKJob
	err := decodeRows(body, &struct{}{}, &rows)
	rows = slices.DeleteFunc(rows, func(j remoteOKJob) bool { return j.Legal != "" })
	return Listing{Records: recordsOf(rows, func(j *remoteOKJob) job.Record {
		// The closing passage against spam is the feed's, not the employer's, and holds the caller's own IP address.
		description, _, _ := strings.Cut(j.Description, "Please mention the word **")
		// The tags are left out: the feed gives a shop assistant those of an architect.
		record := job.Record{
			ExternalID: string(j.ID), Title: j.Position, Company: j.Company, Description: description, URL: strings.Replace(j.URL, "remoteOK.com", "remoteok.com", 1),
			PostedAt: j.Epoch.at, Remote: new(true), Pay: declaredPay(j.Min, j.Max, "USD", "year"),
		}
		if record.Pay != nil && max(j.Min, j.Max) < 1000 {
			record.Pay.Period = "" // the field is meant for a year's pay, but some put an hour's in it
		}
		addPlace(&record, addressOf(strings.Split(j.Location, ",")...), "")
		return record
	})}, err
}
