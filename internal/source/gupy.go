package source

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const gupyPageSize = 100

var gupy = Kind{
	Name: "gupy", Class: ClassFeed, Example: "gupy", Covers: "jobs in Brazil of every occupation, searched by title",
	Countries: []string{"BR"}, Robots: true, Interval: time.Hour, Gap: time.Second, Pages: 10, Searches: true,
	parse: parseGupy, envelope: "data", rowMarks: "careerPageName jobUrl", replyMarks: []string{"pagination.total data=[]"},
	locate: func(host string, _ []string, _ url.Values) (string, bool) {
		return "", strings.HasSuffix(host, ".gupy.io")
	},
	request: func(c Call) (fetch.Request, error) {
		return getURL(fmt.Sprintf("https://portal.gupy.io/api/job-search/jobs?jobName=%s&limit=%d&offset=%d",
			url.QueryEscape(c.Query.What), gupyPageSize, c.Offset))
	},
}

type gupyJob struct {
	ID                                                             looseText
	Name, Description, CareerPageName, Type, JobURL, WorkplaceType string
	City, State, Country                                           string
	PublishedDate, ApplicationDeadline                             looseTime
	IsRemoteWork                                                   *bool
}

func parseGupy(body []byte, _ string) (Listing, error) {
	var reply struct {
		Data       []gupyJob
		Pagination struct{ Total int }
	}
	err := decodeRows(body, &reply, &reply.Data)
	// Its total can be cut to the size of a page, so a full page is never the last.
	return Listing{
		Total: reply.Pagination.Total, More: len(reply.Data) >= gupyPageSize,
		Records: recordsOf(reply.Data, (*gupyJob).record),
	}, err
}

func (j *gupyJob) record() job.Record {
	contract := strings.TrimPrefix(strings.TrimPrefix(j.Type, "vacancy_"), "type_")
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Name, Company: j.CareerPageName, Description: gupyLines(j.Description), URL: j.JobURL,
		PostedAt: j.PublishedDate.at, ClosesAt: j.ApplicationDeadline.at, Remote: j.IsRemoteWork, Workplace: j.WorkplaceType,
		EmploymentType: cmp.Or(map[string]string{"effective": "CLT", "legal_entity": "PJ"}[contract], strings.ReplaceAll(contract, "_", " ")),
	}
	// A careers page may bear a slogan for a name; its host still names the employer.
	if tenant, ok := tenantOf(linkHost(j.JobURL), "gupy.io"); ok && (record.Company == "" || strings.ContainsAny(record.Company, "!#?")) {
		record.Company = cmp.Or(spelledName(tenant, []job.Record{{Description: record.Company}, record}), capitalised(tenant))
	}
	addPlace(&record, addressOf(j.City, j.State, cmp.Or(j.Country, "Brasil")), "")
	return record
}

var (
	gupyHeadings = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`Responsabilidades e atribuições|Requisitos e qualificações|Informações adicionais`)
	})
	// A capital straight after a stop, or a short capitalised word after a long one, opened a paragraph. JavaScript and ASP.NET stay whole.
	gupySeams = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([;:!?]|[\p{Ll})]\.)(\p{Lu})|(\S\.|\)|(?:^|[\s\x{a0}])\p{Ll}{4,})(\p{Lu}\p{Ll}{2})`)
	})
)

// gupyLines restores the line breaks of a text whose tags were removed with nothing put in their place.
func gupyLines(text string) string {
	if strings.Contains(text, "</") {
		return text
	}
	text = gupyHeadings().ReplaceAllString(html.UnescapeString(text), "\n$0\n")
	return gupySeams().ReplaceAllString(text, "$1$3\n$2$4")
}
