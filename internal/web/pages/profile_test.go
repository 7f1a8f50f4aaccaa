package pages

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

const nurseResume = `Jane Doe
Registered Nurse · Leeds, United Kingdom · jane@example.com

Experience
Staff Nurse, Example Hospital, 2018 - present
- Triage and wound care on a surgical ward

Skills
Triage, Wound Care
`

func (c *client) profiles() map[string]job.Profile {
	c.t.Helper()
	out, err := app.ListProfiles.Call(c.t.Context(), c.app, app.Caller{Surface: "cli", Owner: true}, struct{}{})
	if err != nil {
		c.t.Fatal(err)
	}
	byName := map[string]job.Profile{}
	for _, named := range out.Profiles {
		byName[named.Name] = named.Profile
	}
	return byName
}

func TestAResumeFillsTheFormAndStoresNothing(t *testing.T) {
	c := newClient(t)
	c.upload("/app/profile/read", "resume", "cv.txt", nurseResume).says(200, "Nurse", "Leeds", "nothing is stored until you save")
	c.post("/app/profile/read", "resume_text", nurseResume).says(200, "Wound Care")
	c.get("/app/start").submit("pasted-resume").says(400, "No resume was given.", "Drop your resume here")
	c.upload("/app/profile/read", "resume", "cv.png", "\x89PNG\r\n\x1a\n\x00\x00", pageField, "/app/start").says(415, "Drop your resume here")
	if stored := c.profiles(); len(stored) > 0 {
		t.Errorf("stored %v", stored)
	}
}

func TestANewerResumeKeepsTheWishesOfItsOwnProfileOnly(t *testing.T) {
	c := sampleClient(t)
	c.upload("/app/profile/read", "resume", "cv.txt", nurseResume).says(200, "Nurse", `value="70000"`)
	c.upload("/app/profile/read", "resume", "cv.txt", nurseResume, "fresh", "1").says(200, "Nurse", "This profile's name").lacks("70000")
}

func TestEveryFieldOfAProfileSurvivesItsForm(t *testing.T) {
	want := job.Profile{
		TargetTitles: []string{"Nurse, Theatre", "Midwife"}, Skills: []string{"Triage", "Wound Care"}, YearsExperience: new(0.0), Seniority: job.Junior,
		Locations: []string{"Leeds, UK", "York, UK"}, RadiusKm: new(12.5), RemoteRequired: true, NeedsSponsorship: true,
		MinimumSalary: &job.MinimumSalary{Amount: 20.5, Currency: "GBP", Period: job.Hour}, EmploymentTypes: []job.EmploymentType{job.FullTime, job.Contract},
		Languages: []string{"English"}, Credentials: []string{"RN"}, ExchangeRates: map[string]float64{"EUR": 0.85, "USD": 0.8},
		ExcludeTitles: []string{"Manager"}, ExcludeCompanies: []string{"Acme, Inc."}, MaxAgeDays: 30, Summary: "Nights suit me.",
		Shifts: []job.Shift{job.NightShift}, LicensedIn: []string{"Texas"}, Avoid: []string{"gambling"},
	}
	for field, value := range reflect.ValueOf(want).Fields() {
		if value.IsZero() && !slices.Contains([]string{"MinimumSalaryBRL", "RadiusMiles", "Career"}, field.Name) {
			t.Fatalf("the form must carry %s", field.Name)
		}
	}
	c, form := newClient(t), formOf(want)
	c.send("POST", "/app/profile", "application/x-www-form-urlencoded", strings.NewReader(form.Encode())).says(200, "The profile is saved.")
	if got := c.profiles()["default"]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	page := c.get("/app/profile")
	for name := range form {
		page.says(200, `name="`+name+`"`)
	}
	if reais := formOf(job.Profile{MinimumSalaryBRL: 9000}); reais.Get("amount")+reais.Get("currency")+reais.Get("period") != "9000BRLmonth" {
		t.Errorf("got %v", reais)
	}
}

func TestARefusedProfileKeepsWhatWasTyped(t *testing.T) {
	c := newClient(t)
	for _, bad := range [][3]string{
		{"years_experience", "NaN", "is not a number"}, {"max_age_days", "soon", "is not a number"}, {"exchange_rates", "USD", "such as USD = 0.92"}, {"seniority", "boss", "boss"},
	} {
		c.get("/app/profile").submit("profile", "target_titles", "Baker", bad[0], bad[1]).says(400, bad[2], ">Baker</textarea>")
	}
}

func TestProfilesAreAddedChosenAndRemoved(t *testing.T) {
	c := sampleClient(t)
	c.get("/app/profile/new").says(200, "Another profile").lacks("Backend Engineer")
	c.post("/app/profile", "fresh", "1", "name", "graded").says(400, "is stored already")
	c.post("/app/profile", "fresh", "1", "name", "design", "target_titles", "Product Designer").at("/app/shortlist").says(200, "Product Designer · anywhere", "jobs anywhere pass")
	c.post("/app/profile/use", "profile", "default", "back", "/app/profile").at("/app/profile").says(200, "Backend Engineer")
	c.post("/app/profile/use", "profile", "nobody").says(404)
	c.post("/app/profile/remove", "name", "default").says(200, "is removed", "Product Designer")
	c.post("/app/profile/remove", "name", "default").says(404)
}

func TestCommasInAFieldOfLinesAreUnderstood(t *testing.T) {
	c := newClient(t)
	c.get("/app/profile").submit("profile", "target_titles", "Nurse, Midwife\nNurse, Theatre", "exclude_titles", "manager, sales",
		"exclude_companies", "Acme, Inc., Globex", "locations", "Leeds, York").says(200, "“Nurse, Midwife” is read as 2", "“Nurse, Theatre” is read as one")
	p := c.profiles()["default"]
	got := fmt.Sprintf("%q %q %q", p.TargetTitles, p.ExcludeTitles, p.ExcludeCompanies)
	if want := `["Nurse" "Midwife" "Nurse, Theatre"] ["manager" "sales"] ["Acme, Inc." "Globex"]`; got != want {
		t.Errorf("got %s", got)
	}
	if places := place.Parse(p.Locations[0]); len(places)+len(p.Locations) != 3 {
		t.Errorf("%q are read as %v", p.Locations, places)
	}
	c.get("/app/profile").submit("profile", "skills", "Triage").says(200).lacks("is read as")
}

func TestACorrectionFromAnOlderPageChangesNoOtherEntry(t *testing.T) {
	c := newClient(t)
	do(c, app.SaveProfile, app.SaveProfileInput{ResumeText: nurseResume})
	key := c.get("/app/profile/resume").find(`(?s)/resume/roles.*?name="entry" value="(\w+)"`)
	c.get("/app/profile/resume").submit("new-roles", "title", "Ward Manager", "dates", "2024 - present").says(200, "Ward Manager")
	c.post("/app/profile/resume/roles", "entry", key, "employer", "Leeds General").says(200)
	c.post("/app/profile/resume/roles", "entry", key, "remove", "1").says(409, "has changed since")
	if roles := do(c, app.GetCareer, app.ProfileName{}).Career.Roles; len(roles) != 2 || roles[0].Employer != "" || roles[1].Employer != "Leeds General" {
		t.Errorf("got %+v", roles)
	}
}
