package source

import (
	"net/url"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestOtherSavedReplies(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"an older SuccessFactors site, with its nameless elements": {
			`<Job-Listing><Job><JobTitle>Baker</JobTitle><ReqId>700100</ReqId><>1</><filter1><label>Country</label><value>Ireland</value></filter1>
			<filter4><label>City/Town</label><value>Cork</value></filter4><filter9><label>Company</label><value>Crumb</value></filter9></Job></Job-Listing>`,
			"successfactors:saved|700100|Baker|Crumb|Cork, Ireland||||",
		},
		"ADP MyJobs": {
			`{"count":1,"jobRequisitions":[{"reqId":"500100","publishedJobTitle":"Baker","workLevelCode":"Part-time","careerSiteDomains":["crumb"],
			"requisitionLocations":[{"address":{"cityName":"Erie","countrySubdivisionLevel1":{"codeValue":"PA"},"country":{"longName":"United States"}}}]}]}`,
			"adp:saved|500100|Baker||Erie, PA, United States|https://myjobs.adp.com/crumb/cx/job/500100|||Part-time",
		},
		"a UKG job whose pay is hidden": {
			`<html><script>new CandidateOpportunityDetail({"Id":"a1b2c3","Title":"Baker","PayRange":{"PayRangeMinimum":9}})</script></html>`,
			"ukg:saved|a1b2c3|Baker||||||",
		},
	} {
		records, ok := Reply([]byte(c.body), "saved.xml")
		if !ok || len(records) != 1 || recordLine(records[0]) != c.want {
			t.Errorf("%s: got %+v, want %s", name, records, c.want)
		}
	}
}

func TestAJobThatIsGoneIsNotFoundThoughTheStatusIs200(t *testing.T) {
	for kind, body := range map[*Kind]string{&oracle: `{"items":[],"count":0}`, &ukg: "<html>Sorry</html>", &breezy: "<html>Closed</html>"} {
		if _, err := (Ref{Kind: kind}).ParseDetail([]byte(body), job.Record{}); !job.HasCode(err, job.NotFound) {
			t.Errorf("%s: got %v", kind.Name, err)
		}
	}
}

func TestASiteOnTheEmployersOwnHostIsKnownByItsPage(t *testing.T) {
	for mark, want := range map[string]string{
		"https://cdn.phenompeople.com/app.js":     "phenom:careers.acme.example/us/en",
		"https://app.jibecdn.com/app.js":          "jibe:careers.acme.example",
		"https://rmkcdn.successfactors.com/a.css": "successfactors:careers.acme.example",
	} {
		asked := &url.URL{Scheme: "https", Host: "acme.example", Path: "/careers"}
		ref, err := Probe(asked, "https://careers.acme.example/us/en", []byte(`<html><script src="`+mark+`"></script></html>`))
		if err != nil || ref.Name() != want || ref.BuiltIn() {
			t.Errorf("%s: got %v, %v; want %s, which no agent may add", mark, ref, err, want)
		}
	}
}

func TestALargeBoardIsAskedForTheTitleAndThePlace(t *testing.T) {
	for _, name := range []string{"oracle:a.fa.us2.oraclecloud.com/CX_1", "jibe:acme", "phenom:careers.acme.example/us/en"} {
		ref, _, err := Resolve(name)
		if err != nil {
			t.Fatal(err)
		}
		request, err := ref.Request(Call{Query: Query{What: `Cook",limit=1`, Where: "Houston", Region: "Texas"}})
		sent, _ := url.QueryUnescape(request.URL)
		sent += request.Body
		if err != nil || !strings.Contains(sent, "Cook") || !strings.Contains(sent, "Houston") {
			t.Errorf("%s is sent %s, %v", name, sent, err)
		}
		if ref.Kind != &jibe && strings.Contains(sent, `Cook",`) {
			t.Errorf("%s: the title breaks out of its value in %s", name, sent)
		}
	}
}
