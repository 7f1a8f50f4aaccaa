package source

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// adzunaCurrencies lists Adzuna's countries.
var adzunaCurrencies = map[string]string{
	"at": "EUR", "au": "AUD", "be": "EUR", "br": "BRL", "ca": "CAD", "ch": "CHF", "de": "EUR", "es": "EUR", "fr": "EUR", "gb": "GBP",
	"in": "INR", "it": "EUR", "mx": "MXN", "nl": "EUR", "nz": "NZD", "pl": "PLN", "sg": "SGD", "us": "USD", "za": "ZAR",
}

// Adzuna's terms allow 25 calls a minute and 2,500 a month; four syncs a day of 15 calls stay below that.
var adzuna = Kind{
	Name: "adzuna", Class: ClassKeyed, Example: "adzuna:gb", Covers: "every occupation in 19 countries, searched by title and place", Via: "Jobs by Adzuna",
	KeysFrom: "developer.adzuna.com",
	Keys: []Key{
		{Name: "adzuna_app_id", Env: "ADZUNA_APP_ID", Label: "Adzuna application id", Doc: "Your application id from developer.adzuna.com."},
		{Name: "adzuna_app_key", Env: "ADZUNA_APP_KEY", Label: "Adzuna key", Doc: "Its key."},
	},
	Countries:    strings.Fields(strings.ToUpper(strings.Join(slices.Sorted(maps.Keys(adzunaCurrencies)), " "))),
	SharedBudget: true, SignedLinks: true,
	Interval: 6 * time.Hour, Gap: 2500 * time.Millisecond, Alone: true, Pages: 15, Searches: true, ByPlace: true,
	request: requestAdzuna, parse: parseAdzuna, envelope: "results", rowMarks: "redirect_url salary_is_predicted", replyMarks: []string{"count results=[]"},
	validBoard: func(country string) bool { return adzunaCurrencies[strings.ToLower(country)] != "" },
	locate: func(host string, _ []string, _ url.Values) (string, bool) {
		return adzunaCountry(host), slices.Contains(strings.Split(host, "."), "adzuna")
	},
}

func adzunaCountry(host string) string {
	ending := host[strings.LastIndexByte(host, '.')+1:]
	return cmp.Or(map[string]string{"uk": "gb", "com": "us"}[ending], ending)
}

func requestAdzuna(c Call) (fetch.Request, error) {
	country := strings.ToLower(cmp.Or(c.Board, c.Query.Country))
	if adzunaCurrencies[country] == "" || c.Query.Country != "" && !strings.EqualFold(c.Query.Country, country) {
		return fetch.Request{}, ErrNotServed
	}
	query := url.Values{
		"app_id": {c.Keys["adzuna_app_id"]}, "app_key": {c.Keys["adzuna_app_key"]},
		"results_per_page": {"50"}, "sort_by": {"date"}, "content-type": {"application/json"},
	}
	setFilled(query, "title_only", c.Query.What)
	// Its regions are the gazetteer's only in these countries, which also have the most towns of one name.
	if slices.Contains([]string{"us", "ca", "au"}, country) {
		c.Query.Where = addressOf(c.Query.Where, c.Query.Region)
	}
	setFilled(query, "where", c.Query.Where)
	setRadius(query, "distance", c.Query.RadiusKm)
	return fetch.Request{URL: fmt.Sprintf("https://api.adzuna.com/v1/api/jobs/%s/search/%d?%s", country, c.Page+1, query.Encode()), Stay: true}, nil
}

type adzunaJob struct {
	ID                 looseText
	Title, Description string
	Created            looseTime
	Link               string      `json:"redirect_url"`
	Min                looseNumber `json:"salary_min"`
	Max                looseNumber `json:"salary_max"`
	Predicted          looseText   `json:"salary_is_predicted"`
	Time               string      `json:"contract_time"`
	Type               string      `json:"contract_type"`
	Category           struct{ Label string }
	Company, Location  struct {
		Name string `json:"display_name"`
		Area []string
	}
}

func parseAdzuna(body []byte, _ string) (Listing, error) {
	var reply struct {
		Count   int
		Results []adzunaJob
	}
	err := decodeRows(body, &reply, &reply.Results)
	return Listing{Total: reply.Count, Records: recordsOf(reply.Results, (*adzunaJob).record)}, err
}

func (j *adzunaJob) record() job.Record {
	plain := strings.NewReplacer("<strong>", "", "</strong>", "")
	// Adzuna's terms ask that people go through this very link.
	record := job.Record{
		ExternalID: string(j.ID), Title: plain.Replace(j.Title), Company: j.Company.Name, Department: j.Category.Label, Description: plain.Replace(j.Description),
		URL: j.Link, PostedAt: j.Created.at, EmploymentType: cmp.Or(strings.TrimPrefix(j.Type, "permanent"), j.Time),
	}
	// A predicted salary is Adzuna's guess, not the employer's word.
	if j.Predicted != "1" {
		record.Pay = declaredPay(j.Min, j.Max, adzunaCurrencies[adzunaCountry(linkHost(j.Link))], "year")
	}
	slices.Reverse(j.Location.Area)
	addPlace(&record, j.Location.Name, addressOf(j.Location.Area...))
	return record
}
