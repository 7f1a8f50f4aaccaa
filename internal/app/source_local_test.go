package app

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"jobsift/internal/source/sourcetest"
)

// TestAResumeLeadsToLocalJobsWithNoBoardsNameAndNoKey has each stand-in answer only the search that the person needs.
func TestAResumeLeadsToLocalJobsWithNoBoardsNameAndNoKey(t *testing.T) {
	for _, c := range []struct {
		name, resume string
		path, asks   string
		reply        string
	}{
		{
			"a nurse in Leeds",
			"Ann Birch\nLeeds, UK\n\nExperience\nStaff Nurse, Moor Hospital, 2019 - present\n- Cared for patients on a medical ward\n",
			"/api/v1/search_xml", "Nurse",
			`<nhsJobs><vacancyDetails><id>1</id><title>Staff Nurse</title><employer>Near</employer><locations><location>Bradford, BD9 6RJ</location></locations></vacancyDetails>
			<vacancyDetails><id>2</id><title>Staff Nurse</title><employer>Far</employer><locations><location>Truro, TR1 3LJ</location></locations></vacancyDetails></nhsJobs>`,
		},
		{
			"an accountant in Houston",
			"Bo Clay\nHouston, TX\n\nExperience\nAccountant, Bayou Freight, 2019 - present\n- Closed the books each month\n",
			"/api/v1/jobs", "location=Houston%2C+Texas%2C+United+States&query=Accountant",
			`{"jobs":[{"id":"1","title":"Accountant","company":{"title":"Near"},"location":{"city":"Houston","subregion":"Texas","countryName":"United States"}},
			{"id":"2","title":"Accountant","company":{"title":"Far"},"location":{"city":"Dallas","subregion":"Texas","countryName":"United States"}}]}`,
		},
		{
			"a teacher in São Paulo",
			"Clara Dias\nSão Paulo, SP\n\nExperiência\nProfessora de Matemática, Colégio Aurora, 2019 - atual\n- Lecionei matemática para turmas do ensino médio\n",
			"/api/job-search/jobs", "jobName=Professor",
			`{"data":[{"id":1,"name":"Professor de Matemática","careerPageName":"Near","city":"Osasco","state":"São Paulo"},
			{"id":2,"name":"Professor de Matemática","careerPageName":"Far","city":"Recife","state":"Pernambuco"}]}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			server := sourcetest.New(t)
			server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
				wanted := r.URL.Path == c.path && strings.Contains(r.URL.RawQuery, c.asks)
				if wanted {
					_, _ = fmt.Fprint(w, c.reply)
				}
				return wanted
			})
			s := newTestApp(t)
			if _, err := s.tool(atTerminal, "save_profile", fmt.Sprintf(`{"resume_text": %q}`, c.resume)); err != nil {
				t.Fatal(err)
			}
			out := got(s, atTerminal, Init, InitInput{Endpoint: server.URL})
			if found := employersRanked(*out.Ranking); found != "Near" || out.Sync.Failed > 0 {
				t.Errorf("the shortlist is %q, from %+v", found, out.Sync.Sources)
			}
		})
	}
}
