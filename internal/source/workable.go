package source

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

var workable = Kind{
	Name: "workable", Class: ClassEmployer, Example: "workable:acme", Covers: "apply.workable.com/acme", Alone: true, Gap: time.Second,
	validBoard: isSlug, locate: locateWorkable, parse: parseWorkable,
	envelope: "results", rowMarks: "shortcode accountUid", replyMarks: []string{"jobs.shortcode jobs.telecommuting", "name description jobs=[]", "total results=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://apply.workable.com/api/v1/widget/accounts/" + c.Board + "?details=true")
	},
}

func locateWorkable(host string, path []string, _ url.Values) (string, bool) {
	switch {
	case host != "apply.workable.com" && host != "www.workable.com":
		return tenantOf(host, "workable.com")
	case path[0] == "api":
		return segmentAfter(path, "accounts")
	}
	return path[0], host == "apply.workable.com" && path[0] != "j"
}

// workableJob holds the fields of the widget's rows and those of the paged list's.
type workableJob struct {
	Shortcode, Title, URL, Description, Requirements, Benefits string
	City, State, Country, Workplace, Type, Experience          string
	EmploymentType                                             string `json:"employment_type"`
	Department                                                 looseList
	Telecommuting, Remote                                      *bool
	Published                                                  looseTime
	PublishedOn                                                looseTime `json:"published_on"`
	Locations                                                  []struct{ City, Region, Country string }
}

func parseWorkable(body []byte, board string) (listing Listing, err error) {
	var reply struct {
		Name          string
		Jobs, Results []workableJob
	}
	err = decodeRows(body, &reply, &reply.Jobs)
	if reply.Results != nil {
		err = nil
	}
	// A job with several places has a row for each.
	position := map[string]int{}
	for _, record := range recordsOf(slices.Concat(reply.Jobs, reply.Results), (*workableJob).record) {
		if i, again := position[record.ExternalID]; again && record.ExternalID != "" {
			for _, place := range record.Locations {
				addPlace(&listing.Records[i], place, "")
			}
			continue
		}
		record.Company = reply.Name
		position[record.ExternalID] = len(listing.Records)
		listing.Records = append(listing.Records, record)
	}
	listing.board = boardOfRecords(listing.Records, locateWorkable)
	if listing.board+board == "" {
		listing.board = strings.Join(words.Split(reply.Name), "-")
	}
	return listing, err
}

func (j *workableJob) record() job.Record {
	record := job.Record{
		ExternalID: j.Shortcode, Title: j.Title, Department: addressOf(j.Department...), URL: cmp.Or(j.URL, "https://apply.workable.com/j/"+j.Shortcode),
		Description: joinFilled("\n", j.Description, titledHTML("Requirements", j.Requirements), titledHTML("Benefits", j.Benefits)),
		PostedAt:    cmp.Or(j.PublishedOn, j.Published).at, Remote: cmp.Or(j.Telecommuting, j.Remote), Workplace: j.Workplace,
		EmploymentType: cmp.Or(j.EmploymentType, j.Type), Seniority: j.Experience,
	}
	if j.Type == "full" || j.Type == "part" {
		record.EmploymentType += "-time"
	}
	// In the paged list, state is the posting's own and no part of an address.
	if j.Country != "" {
		addPlace(&record, addressOf(j.City, j.State, j.Country), "")
	}
	for _, place := range j.Locations {
		addPlace(&record, addressOf(place.City, place.Region, place.Country), "")
	}
	return record
}
