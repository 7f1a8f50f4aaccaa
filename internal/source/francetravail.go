package source

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

const (
	franceTravailPageSize = 150
	// franceTravailDeepest is the last offset that a search is known to take.
	franceTravailDeepest = 1000
)

var franceTravail = Kind{
	Name: "francetravail", Class: ClassKeyed, Example: "francetravail", Via: "France Travail",
	Covers:    "every occupation in France, searched by title and region",
	Countries: []string{"FR"}, KeysFrom: "francetravail.io",
	Keys: []Key{
		{Name: "francetravail_id", Env: "FRANCETRAVAIL_CLIENT_ID", Label: "France Travail client id", Doc: "Your client id from francetravail.io."},
		{Name: "francetravail_key", Env: "FRANCETRAVAIL_CLIENT_SECRET", Label: "France Travail secret", Doc: "Its secret."},
	},
	Interval: 3 * time.Hour, Gap: 500 * time.Millisecond, Pages: 10, Searches: true, ByPlace: true,
	locate:  onHosts("francetravail.fr", "candidat.francetravail.fr"),
	request: requestFranceTravail, parse: parseFranceTravail,
	envelope: "resultats", rowMarks: "intitule lieuTravail", replyMarks: []string{"resultats=[]"},
	signIn: func(keys Keys) fetch.Request {
		form := url.Values{
			"grant_type": {"client_credentials"}, "scope": {"api_offresdemploiv2 o2dsoffre"},
			"client_id": {keys["francetravail_id"]}, "client_secret": {keys["francetravail_key"]},
		}
		return fetch.Request{
			URL:  "https://entreprise.francetravail.fr/connexion/oauth2/access_token?realm=%2Fpartenaire",
			Body: form.Encode(), Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, Stay: true,
		}
	},
}

// frenchRegions gives a region's official code by its name in the gazetteer, which is found through its capital.
var frenchRegions = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for capital, code := range map[string]string{
		"Paris": "11", "Orléans": "24", "Dijon": "27", "Rouen": "28", "Lille": "32", "Strasbourg": "44", "Nantes": "52",
		"Rennes": "53", "Bordeaux": "75", "Toulouse": "76", "Lyon": "84", "Marseille": "93", "Ajaccio": "94",
	} {
		for _, found := range place.Parse(capital + ", France") {
			codes[found.Region] = code
		}
	}
	delete(codes, "")
	return codes
})

func requestFranceTravail(c Call) (fetch.Request, error) {
	query := url.Values{"sort": {"1"}, "range": {fmt.Sprintf("%d-%d", c.Offset, c.Offset+franceTravailPageSize-1)}}
	setFilled(query, "motsCles", c.Query.What)
	setFilled(query, "region", frenchRegions()[c.Query.Region])
	return fetch.Request{
		URL:    "https://api.francetravail.io/partenaire/offresdemploi/v2/offres/search?" + query.Encode(),
		Header: http.Header{"Authorization": {"Bearer " + c.Token}, "Accept": {"application/json"}}, Stay: true,
	}, nil
}

type franceTravailOffer struct {
	ID          looseText
	Title       string `json:"intitule"`
	Description string
	Created     looseTime                `json:"dateCreation"`
	Contract    string                   `json:"typeContrat"`
	Hours       string                   `json:"dureeTravailLibelleConverti"`
	Experience  string                   `json:"experienceLibelle"`
	Place       struct{ Libelle string } `json:"lieuTravail"`
	Salary      struct{ Libelle string } `json:"salaire"`
	Employer    struct{ Nom string }     `json:"entreprise"`
}

func parseFranceTravail(body []byte, _ string) (Listing, error) {
	if len(body) == 0 {
		return Listing{}, nil // It answers 204 when nothing matches.
	}
	var reply struct{ Resultats []franceTravailOffer }
	err := decodeRows(body, &reply, &reply.Resultats)
	listing := Listing{Records: recordsOf(reply.Resultats, (*franceTravailOffer).record)}
	if len(reply.Resultats) >= franceTravailPageSize {
		listing.Total = franceTravailDeepest
	}
	return listing, err
}

var (
	// franceTravailPay is a label such as "Mensuel de 1800.0 Euros à 2000.0 Euros sur 12 mois".
	franceTravailPay = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(Annuel|Mensuel|Horaire) de ([\d.]+) Euros(?: à ([\d.]+) Euros)?`)
	})
	// franceTravailDistrict is what stands around the town in "69 - LYON 03" and "75 - Paris 15e Arrondissement".
	franceTravailDistrict = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w{2,3} - | \d.*$`) })
)

func (o *franceTravailOffer) record() job.Record {
	record := job.Record{
		ExternalID: string(o.ID), Title: o.Title, Company: o.Employer.Nom, Description: o.Description, PostedAt: o.Created.at,
		URL:        "https://candidat.francetravail.fr/offres/recherche/detail/" + url.PathEscape(string(o.ID)),
		Experience: strings.ReplaceAll(o.Experience, "(s)", "s"), PayText: o.Salary.Libelle,
		EmploymentType: cmp.Or(map[string]string{"CDD": "temporary", "MIS": "temporary", "SAI": "temporary"}[o.Contract], o.Hours),
	}
	if pay := franceTravailPay().FindStringSubmatch(strings.ReplaceAll(o.Salary.Libelle, ",", ".")); pay != nil {
		period := map[string]string{"Annuel": "year", "Mensuel": "month", "Horaire": "hour"}[pay[1]]
		record.Pay = declaredPay(plainNumber(pay[2]), plainNumber(cmp.Or(pay[3], pay[2])), "EUR", period)
		record.PayText = ""
	}
	addPlace(&record, addressOf(franceTravailDistrict().ReplaceAllString(o.Place.Libelle, ""), "France"), "")
	return record
}
