package source

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

var usaJobs = Kind{
	Name: "usajobs", Class: ClassKeyed, Example: "usajobs", Covers: "jobs in the US federal government, searched by title and place", Via: "USAJOBS",
	Countries: []string{"US"}, KeysFrom: "developer.usajobs.gov",
	Keys: []Key{
		{Name: "usajobs_key", Env: "USAJOBS_API_KEY", Label: "USAJOBS key", Doc: "Your key from developer.usajobs.gov."},
		{Name: "usajobs_email", Env: "USAJOBS_EMAIL", Label: "USAJOBS e-mail address", Doc: "The e-mail address that the USAJOBS key was issued to."},
	},
	Interval: time.Hour, Gap: time.Second, Pages: 15, Searches: true, ByPlace: true,
	locate: onHosts("usajobs.gov", "data.usajobs.gov"), request: requestUSAJobs, parse: parseUSAJobs, replyMarks: []string{"SearchResult.SearchResultItems"},
}

func requestUSAJobs(c Call) (fetch.Request, error) {
	query := url.Values{"ResultsPerPage": {"250"}, "Page": {strconv.Itoa(c.Page + 1)}, "Fields": {"Full"}}
	setFilled(query, "PositionTitle", c.Query.What)
	setFilled(query, "LocationName", addressOf(c.Query.Where, c.Query.Region))
	setRadius(query, "Radius", c.Query.RadiusKm/kmPerMile)
	// Its contract asks for the key holder's address as the User-Agent.
	header := http.Header{"Authorization-Key": {c.Keys["usajobs_key"]}, "User-Agent": {c.Keys["usajobs_email"]}}
	return fetch.Request{URL: "https://data.usajobs.gov/api/Search?" + query.Encode(), Header: header, Stay: true}, nil
}

type usaJobsItem struct {
	MatchedObjectID         looseText
	MatchedObjectDescriptor struct {
		PositionID, PositionTitle, PositionURI, OrganizationName, QualificationSummary string
		PublicationStartDate, ApplicationCloseDate                                     looseTime
		PositionLocation                                                               []struct{ LocationName, CountryCode string }
		JobCategory, PositionSchedule                                                  []struct{ Name, Code string }
		PositionRemuneration                                                           []struct {
			MinimumRange, MaximumRange looseNumber
			RateIntervalCode           string
		}
		UserArea struct {
			Details struct {
				JobSummary, MajorDuties, Requirements, Education looseList
				RemoteIndicator                                  *bool
			}
		}
	}
}

func parseUSAJobs(body []byte, _ string) (Listing, error) {
	var reply struct {
		SearchResult struct {
			SearchResultCountAll int
			SearchResultItems    []usaJobsItem
		}
	}
	err := decodeRows(body, &reply, &reply.SearchResult.SearchResultItems)
	return Listing{Total: reply.SearchResult.SearchResultCountAll, Records: recordsOf(reply.SearchResult.SearchResultItems, (*usaJobsItem).record)}, err
}

func (item *usaJobsItem) record() job.Record {
	d := &item.MatchedObjectDescriptor
	details := d.UserArea.Details
	section := func(heading string, parts ...string) string { return titledHTML(heading, joinFilled("<br>", parts...)) }
	record := job.Record{
		ExternalID: cmp.Or(string(item.MatchedObjectID), d.PositionID), Title: d.PositionTitle, Company: d.OrganizationName,
		URL: strings.Replace(d.PositionURI, ":443/", "/", 1), PostedAt: d.PublicationStartDate.at,
		ClosesAt: d.ApplicationCloseDate.at.Truncate(24 * time.Hour), Remote: details.RemoteIndicator,
		Description: section("Summary", details.JobSummary...) + section("Duties", details.MajorDuties...) + section("Requirements", details.Requirements...) +
			section("Qualifications", d.QualificationSummary) + section("Education", details.Education...),
	}
	for _, place := range d.PositionLocation {
		addPlace(&record, place.LocationName, addressOf(place.LocationName, place.CountryCode))
	}
	if len(d.JobCategory) > 0 {
		record.Department = d.JobCategory[0].Name
	}
	if len(d.PositionSchedule) > 0 {
		record.EmploymentType = cmp.Or(map[string]string{"1": "full-time", "2": "part-time"}[d.PositionSchedule[0].Code], d.PositionSchedule[0].Name)
	}
	if len(d.PositionRemuneration) > 0 {
		pay := d.PositionRemuneration[0]
		period := map[string]string{"PA": "year", "PM": "month", "PD": "day", "PH": "hour", "BW": "bi-weekly"}[pay.RateIntervalCode]
		record.Pay = declaredPay(pay.MinimumRange, pay.MaximumRange, "USD", cmp.Or(period, pay.RateIntervalCode))
	}
	return record
}
