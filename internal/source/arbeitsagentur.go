package source

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const arbeitsagenturAPI = "https://rest.arbeitsagentur.de/jobboerse/jobsuche-service/pc/"

var arbeitsagentur = Kind{
	Name: "arbeitsagentur", Class: ClassFeed, Example: "arbeitsagentur", Via: "Bundesagentur für Arbeit",
	Covers:    "every occupation in Germany, searched by title and place; it has no official API",
	Countries: []string{"DE"}, Unofficial: true,
	Interval: 6 * time.Hour, Gap: 700 * time.Millisecond, Alone: true, Pages: 6, Searches: true, ByPlace: true,
	locate: onHosts("arbeitsagentur.de"), request: requestArbeitsagentur, parse: parseArbeitsagentur,
	envelope: "ergebnisliste", rowMarks: "stellenangebotsTitel", replyMarks: []string{"maxErgebnisse"},
	detailIsText: true,
	detailURL: func(_ string, listed job.Record) string {
		return arbeitsagenturAPI + "v4/jobdetails/" + url.PathEscape(base64.StdEncoding.EncodeToString([]byte(listed.ExternalID)))
	},
	parseDetail: func(body []byte, _ string) (job.Record, error) {
		var detail struct{ StellenangebotsBeschreibung string }
		err := decodeLoosely(body, &detail)
		return job.Record{Description: detail.StellenangebotsBeschreibung}, err
	},
}

func requestArbeitsagentur(c Call) (fetch.Request, error) {
	query := url.Values{"angebotsart": {"1"}, "size": {"100"}, "page": {strconv.Itoa(c.Page + 1)}}
	setFilled(query, "was", c.Query.What)
	setFilled(query, "wo", c.Query.Where)
	setRadius(query, "umkreis", c.Query.RadiusKm)
	// This is no key, but the name under which the agency's own site asks.
	header := http.Header{"X-Api-Key": {"jobboerse-jobsuche"}}
	return fetch.Request{URL: arbeitsagenturAPI + "v6/jobs?" + query.Encode(), Header: header}, nil
}

type arbeitsagenturAd struct {
	Reference  string      `json:"referenznummer"`
	Title      string      `json:"stellenangebotsTitel"`
	Company    string      `json:"firma"`
	Occupation string      `json:"hauptberuf"`
	Published  looseTime   `json:"datumErsteVeroeffentlichung"`
	PayFrom    looseNumber `json:"gehaltsspanneVon"`
	PayTo      looseNumber `json:"gehaltsspanneBis"`
	PayKind    string      `json:"verguetungsangabe"`
	FullTime   bool        `json:"arbeitszeitVollzeit"`
	HomeOffice bool        `json:"homeofficemoeglich"`
	ApplyURL   string      `json:"externeURL"`
	Places     []struct {
		Adresse struct{ Ort, Region, Land string }
	} `json:"stellenlokationen"`
}

func parseArbeitsagentur(body []byte, _ string) (Listing, error) {
	var reply struct {
		Total *looseNumber       `json:"maxErgebnisse"`
		Ads   []arbeitsagenturAd `json:"ergebnisliste"`
	}
	// A search that finds nothing has a total and no list.
	if err := decodeLoosely(body, &reply); err != nil || reply.Total == nil {
		return Listing{}, errNoList
	}
	return Listing{Total: int(*reply.Total), Records: recordsOf(reply.Ads, (*arbeitsagenturAd).record)}, nil
}

func (ad *arbeitsagenturAd) record() job.Record {
	period := map[string]string{"JAHRESGEHALT": "year", "MONATSGEHALT": "month", "STUNDENLOHN": "hour"}[ad.PayKind]
	record := job.Record{
		ExternalID: ad.Reference, Title: ad.Title, Company: ad.Company, Department: ad.Occupation, PostedAt: ad.Published.at,
		URL: "https://www.arbeitsagentur.de/jobsuche/jobdetail/" + url.PathEscape(ad.Reference), ApplyURL: ad.ApplyURL,
		Pay: declaredPay(ad.PayFrom, ad.PayTo, "EUR", period),
	}
	if ad.FullTime {
		record.EmploymentType = "full-time"
	}
	if ad.HomeOffice {
		record.Workplace = "hybrid"
	}
	for _, at := range ad.Places {
		addPlace(&record, addressOf(germanName(at.Adresse.Ort), germanName(at.Adresse.Region), germanName(at.Adresse.Land)), "")
	}
	return record
}

// germanName turns NORDRHEIN_WESTFALEN and OESTERREICH into names. A part that is missing can be the word "null".
func germanName(name string) string {
	if name == "null" {
		return ""
	}
	if name != strings.ToUpper(name) {
		return name
	}
	name = strings.NewReplacer("ue", "ü", "oe", "ö", "ae", "ä").Replace(strings.ToLower(name))
	return strings.ReplaceAll(capitalised(name), " ", "-")
}
