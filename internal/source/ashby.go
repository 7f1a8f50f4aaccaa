package source

import (
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"jobsift/internal/job"
)

type ashbyAddress struct {
	PostalAddress struct{ AddressLocality, AddressRegion, AddressCountry string }
}

func (a ashbyAddress) String() string {
	p := a.PostalAddress
	return strings.Trim(strings.ReplaceAll(p.AddressLocality+", "+p.AddressRegion+", "+p.AddressCountry, ", , ", ", "), ", ")
}

type ashbyJob struct {
	ID, Title, Department, EmploymentType, WorkplaceType, Location, JobURL, DescriptionHTML string

	PublishedAt        time.Time
	IsRemote           *bool
	Address            ashbyAddress
	SecondaryLocations []struct {
		Location string
		Address  ashbyAddress
	}
	Compensation struct {
		SummaryComponents []struct {
			CompensationType, Interval, CurrencyCode string
			MinValue, MaxValue                       float64
		}
	}
}

func parseAshby(body []byte) ([]job.Record, error) {
	var board struct{ Jobs []ashbyJob }
	if err := json.Unmarshal(body, &board); err != nil {
		return nil, err
	}
	var records []job.Record
	for _, j := range board.Jobs {
		name, _, _ := strings.Cut(strings.TrimPrefix(j.JobURL, "https://jobs.ashbyhq.com/"), "/")
		name, _ = url.PathUnescape(name)
		record := job.Record{
			Source: "ashby:" + strings.ToLower(name), ExternalID: j.ID, Direct: true, Title: j.Title, Company: name, Department: j.Department,
			Locations: []string{j.Location}, Addresses: []string{j.Address.String()}, Description: j.DescriptionHTML, URL: j.JobURL,
			PostedAt: j.PublishedAt, Remote: j.IsRemote, Workplace: j.WorkplaceType, EmploymentType: j.EmploymentType,
		}
		for _, other := range j.SecondaryLocations {
			record.Locations, record.Addresses = append(record.Locations, other.Location), append(record.Addresses, other.Address.String())
		}
		for _, c := range j.Compensation.SummaryComponents {
			if c.CompensationType == "Salary" && c.MinValue+c.MaxValue > 0 && record.Pay == nil {
				period := job.Period(strings.ToLower(strings.TrimPrefix(c.Interval, "1 ")))
				record.Pay = &job.Pay{Min: c.MinValue, Max: c.MaxValue, Currency: c.CurrencyCode, Period: period}
			}
		}
		records = append(records, record)
	}
	return records, nil
}
