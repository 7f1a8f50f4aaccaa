package source

import (
	"cmp"
	"html"
	"net/url"
	"strings"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

var greenhouse = Kind{
	Name: "greenhouse", Class: ClassEmployer, Example: "greenhouse:acme", Covers: "job-boards.greenhouse.io/acme",
	validBoard: isSlug, locate: locateGreenhouse, parse: parseGreenhouse,
	envelope: "jobs", rowMarks: "absolute_url location.name", replyMarks: []string{"meta.total jobs=[]"},
	request: func(c Call) (fetch.Request, error) {
		return getURL("https://boards-api.greenhouse.io/v1/boards/" + c.Board + "/jobs?content=true&pay_transparency=true")
	},
}

func locateGreenhouse(host string, path []string, query url.Values) (string, bool) {
	switch strings.Replace(host, ".eu.", ".", 1) {
	case "boards-api.greenhouse.io", "api.greenhouse.io":
		return segmentAfter(path, "boards")
	case "boards.greenhouse.io", "job-boards.greenhouse.io":
		return cmp.Or(query.Get("for"), path[0]), query.Has("for") || path[0] != "embed"
	}
	return "", false
}

type greenhouseJob struct {
	ID             looseText
	Title, Content string
	URL            string    `json:"absolute_url"`
	Company        string    `json:"company_name"`
	Published      looseTime `json:"first_published"`
	Deadline       looseTime `json:"application_deadline"`
	Location       struct{ Name string }
	Departments    []struct{ Name string }
	Offices        []struct{ Name, Location string }
	Metadata       []struct {
		Name  string
		Value looseList
	}
	Pay []struct {
		Title    string
		Min      looseNumber `json:"min_cents"`
		Max      looseNumber `json:"max_cents"`
		Currency string      `json:"currency_type"`
	} `json:"pay_input_ranges"`
}

func parseGreenhouse(body []byte, board string) (Listing, error) {
	var reply struct {
		Jobs []greenhouseJob
		Meta struct{ Total int }
	}
	err := decodeRows(body, &reply, &reply.Jobs)
	listing := Listing{Records: recordsOf(reply.Jobs, (*greenhouseJob).record), Total: reply.Meta.Total}
	// Links to the employer's own site do not name the board, which nearly always bears the company's name.
	listing.board = boardOfRecords(listing.Records, locateGreenhouse)
	if listing.board+board == "" && len(reply.Jobs) > 0 {
		listing.board = strings.Join(words.Split(reply.Jobs[0].Company), "")
	}
	return listing, err
}

func (j *greenhouseJob) record() job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Title, Company: j.Company, Description: unescapedHTML(j.Content), URL: j.URL,
		PostedAt: j.Published.at, ClosesAt: j.Deadline.at,
	}
	var address string
	if len(j.Offices) == 1 && j.Offices[0].Name == j.Location.Name {
		address = j.Offices[0].Location
	}
	addPlace(&record, j.Location.Name, address)
	if len(j.Departments) > 0 {
		record.Department = j.Departments[0].Name
	}
	for _, field := range j.Metadata {
		switch words.Key(field.Name) {
		case "employment type", "job type", "time type":
			record.EmploymentType = addressOf(field.Value...)
		case "location type", "workplace type", "work type":
			record.Workplace = addressOf(field.Value...)
		}
	}
	if len(j.Pay) > 0 {
		first := j.Pay[0]
		record.Pay = declaredPay(first.Min/100, first.Max/100, first.Currency, strings.ReplaceAll(strings.ToLower(first.Title), "time", ""))
	}
	return record
}

// unescapedHTML undoes the extra escaping of HTML that has no tag left.
func unescapedHTML(text string) string {
	if strings.Contains(text, "<") || !strings.Contains(text, "&lt;") {
		return text
	}
	return html.UnescapeString(text)
}
