package match

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

var today = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

type (
	facts   = job.Facts
	profile = job.Profile
)

func posting(title string, f facts) *job.Job {
	f.Occupations = occupation.Classify(title, "", f.Skills)
	return &job.Job{N: 1, Title: title, Company: "Northwind Ltd", Facts: f, FirstSeenAt: today, LastSeenAt: today}
}

func office(location string) facts {
	return facts{Workplace: job.Onsite, Places: place.Parse(location)}
}

func remote(location string) facts {
	return facts{Workplace: job.Remote, Places: place.Parse(location)}
}

func territory(part string) facts {
	f := remote("United States")
	f.Territory = []job.Place{{Country: "US", Region: part}}
	return f
}

func asks(need job.Need, names ...string) (f facts) {
	for _, name := range names {
		f.Skills = append(f.Skills, job.Skill{Name: name, Need: need})
	}
	return f
}

func pays(low, high float64, currency string, period job.Period) facts {
	return facts{Pay: &job.Pay{Min: low, Max: high, Currency: currency, Period: period}}
}

func judge(p profile, f facts) Judgement {
	return New(p, Setting{Now: today}).Judge(posting("Accountant", f), Text{})
}

var (
	denver       = profile{Locations: []string{"Denver, CO"}}
	denverRemote = profile{Locations: []string{"Denver, CO"}, RemoteRequired: true}
	midLevel     = profile{Seniority: job.Mid, YearsExperience: new(4.0)}
	wants80k     = profile{MinimumSalary: &job.MinimumSalary{Amount: 80000, Currency: "USD"}}
)

func TestGatesDropOnlyOnAKnownContradiction(t *testing.T) {
	for name, c := range map[string]struct {
		profile profile
		facts   facts
		gate    Gate
		says    string
	}{
		"other work":                            {profile{TargetTitles: []string{"Welder"}}, facts{}, GateLineOfWork, "other work than Welder"},
		"a suburb":                              {denver, office("Aurora, Colorado"), "", "miles from you"},
		"another city":                          {denver, office("Miami, FL"), GatePlace, "in Miami, more than 31 miles from Denver"},
		"another city inside a wide radius":     {profile{Locations: denver.Locations, RadiusKm: new(120.0)}, office("Colorado Springs, CO"), "", "km from you"},
		"one office of several":                 {denver, office("Miami, FL; Denver, CO"), "", "in Denver"},
		"no place":                              {denver, facts{}, "", "place not stated"},
		"only the country":                      {denver, facts{Places: place.Parse("United States")}, "", "names only United States"},
		"a city in the wanted country":          {profile{Locations: []string{"Germany"}}, office("Leipzig"), "", "in Leipzig"},
		"a city in the wanted area":             {profile{Locations: []string{"Europe"}}, office("Lisbon"), "", "in Lisbon"},
		"remote in the country":                 {denverRemote, remote("United States"), "", "remote, open to United States"},
		"remote in an area":                     {denverRemote, remote("North America"), "", "remote, open to"},
		"remote abroad":                         {denver, remote("Canada"), GatePlace, "remote only from Canada"},
		"remote but for this country":           {denver, facts{Workplace: job.Remote, ExcludedCountries: []string{"US"}}, GatePlace, "not from United States"},
		"remote but for another country":        {denver, facts{Workplace: job.Remote, ExcludedCountries: []string{"CA"}}, "", "outside Canada"},
		"remote from nowhere stated":            {denverRemote, facts{Workplace: job.Remote}, "", "does not say from which countries"},
		"remote with a hint of another country": {denverRemote, facts{Workplace: job.Remote, HintedCountry: "DE"}, "", "points to Germany"},
		"a territory elsewhere":                 {denverRemote, territory("East Coast"), "", "its title names East Coast, where you do not live"},
		"remote under another city":             {denverRemote, remote("Miami, FL"), "", "listed in Miami"},
		"an office when remote is required":     {denverRemote, office("Denver, CO"), GatePlace, "the work is onsite"},
		"a city and no word of remote":          {denverRemote, facts{Places: place.Parse("Miami, FL")}, GatePlace, "no remote option"},
		"the own city and no word of remote":    {denverRemote, facts{Places: place.Parse("Denver, CO")}, "", "says nothing of remote work"},
		"remote required from anywhere":         {profile{RemoteRequired: true}, facts{Places: place.Parse("Miami, FL")}, GatePlace, "no remote option"},
		"remote required and offered":           {profile{RemoteRequired: true}, remote("Canada"), "", "remote"},
		"one step up":                           {midLevel, facts{Seniority: job.Senior}, "", "a step up"},
		"two steps up":                          {midLevel, facts{Seniority: job.Staff}, GateSeniority, "2 steps above"},
		"one step down":                         {midLevel, facts{Seniority: job.Junior}, "", "a step down"},
		"two steps down":                        {midLevel, facts{Seniority: job.Intern}, GateSeniority, "2 steps below"},
		"a first team to lead":                  {profile{Seniority: job.Senior}, facts{Seniority: job.Manager}, "", "manages people"},
		"a long career with no level given":     {profile{YearsExperience: new(20.0)}, facts{Seniority: job.Director}, "", "gives only years"},
		"a year short":                          {midLevel, facts{YearsMin: new(5)}, "", "asks for 5+ years; you have 4"},
		"many years short":                      {midLevel, facts{YearsMin: new(12)}, GateSeniority, "asks for 12+ years"},
		"many years to spare":                   {profile{YearsExperience: new(15.0)}, facts{YearsMin: new(1)}, "", "only 1+ years"},
		"no level":                              {midLevel, facts{}, "", "level not stated"},
		"another employment type":               {profile{EmploymentTypes: []job.EmploymentType{job.FullTime}}, facts{EmploymentType: job.PartTime}, GateEmployment, "part-time"},
		"pay below":                             {wants80k, pays(50000, 70000, "USD", job.Year), GatePay, "pays 50,000–70,000 USD/year, below your 80,000 USD/year"},
		"pay by the hour":                       {wants80k, pays(40, 45, "USD", job.Hour), "", "pay meets"},
		"pay that straddles":                    {wants80k, pays(70000, 90000, "USD", job.Year), "", "upper part"},
		"pay with an open top":                  {wants80k, pays(70000, 0, "USD", job.Year), "", "starts below"},
		"pay without a period":                  {wants80k, pays(10, 20, "USD", ""), "", "lacks a currency or a period"},
		"pay in another currency":               {wants80k, pays(10, 20, "EUR", job.Year), "", "exchange rate"},
		"pay in a currency with a rate":         {profile{MinimumSalary: wants80k.MinimumSalary, ExchangeRates: map[string]float64{"EUR": 1.1}}, pays(70000, 70000, "EUR", job.Year), GatePay, "below"},
		"pay in reais a month":                  {profile{MinimumSalaryBRL: 10000}, pays(100000, 110000, "BRL", job.Year), GatePay, "10,000 BRL/month"},
		"pay in the home currency":              {profile{Locations: []string{"Leeds, UK"}, MinimumSalary: &job.MinimumSalary{Amount: 50000}}, pays(1, 2, "GBP", job.Year), GatePay, "50,000 GBP"},
		"no pay":                                {wants80k, facts{}, "", "pay not stated"},
		"no sponsorship":                        {profile{NeedsSponsorship: true}, facts{Sponsorship: new(false)}, GateSponsorship, "does not sponsor"},
		"sponsorship":                           {profile{NeedsSponsorship: true}, facts{Sponsorship: new(true)}, "", "sponsors visas"},
		"no word of sponsorship":                {profile{NeedsSponsorship: true}, facts{}, "", "says nothing of visa"},
		"a language lacking":                    {profile{Languages: []string{"English"}}, facts{Languages: []string{"German"}}, GateRequirements, "requires German"},
		"one language of a choice":              {profile{Languages: []string{"French"}}, facts{Languages: []string{"German or French"}, Shifts: []string{"night"}}, "", "shifts: night"},
		"a language and a profile silent":       {profile{}, facts{Languages: []string{"German"}}, "", "requires German"},
		"a licence lacking":                     {profile{Credentials: []string{"CFA"}}, facts{Licences: []string{"CPA"}}, GateRequirements, "requires CPA"},
		"a licence held":                        {profile{Credentials: []string{"cpa"}}, facts{Licences: []string{"CPA"}}, "", "CPA, which you hold"},
		"a licence and a profile silent":        {profile{Skills: []string{"SQL"}}, facts{Licences: []string{"CPA"}}, "", "requires CPA"},
		"a talent pool":                         {profile{}, facts{TalentPool: true}, "", "talent pool"},
		"an excluded title":                     {profile{ExcludeTitles: []string{"ACCOUNTANT"}}, facts{}, GateExclusions, "excluded titles"},
		"an excluded word inside a longer one":  {profile{ExcludeTitles: []string{"Account"}}, facts{}, "", ""},
		"an excluded employer":                  {profile{ExcludeCompanies: []string{"northwind"}}, facts{}, GateExclusions, "excluded the employer"},
	} {
		t.Run(name, func(t *testing.T) {
			v := judge(c.profile, c.facts)
			var gate Gate
			said := message.Strings(slices.Concat(v.Reasons, v.Tradeoffs))
			for _, f := range v.Factors {
				said = append(said, f.Detail.String())
			}
			if v.DroppedBy != nil {
				gate = v.DroppedBy.Gate
				said = []string{v.DroppedBy.Why.String()}
			}
			if gate != c.gate || !strings.Contains(strings.Join(said, "\n"), c.says) {
				t.Errorf("gate %q, said %q", gate, said)
			}
			sum := 0.0
			for _, f := range v.Factors {
				sum += f.Points
			}
			score, quick := New(c.profile, Setting{Now: today}).Score(posting("Accountant", c.facts), Text{})
			if math.Abs(sum-v.Score) > 0.1 || quick != gate || gate == "" && math.Abs(score-v.Score) > 0.05 {
				t.Errorf("the factors add up to %g, Judge gives %g, Score gives %g and %q", sum, v.Score, score, quick)
			}
		})
	}
}

func TestBetterFitsScoreHigher(t *testing.T) {
	coder := profile{Skills: []string{"Python", "PostgreSQL", "Kafka"}}
	stuffed := asks(job.Required, "Python", "Java", "Rust", "Figma", "Salesforce", "Kubernetes", "Terraform", "Tableau")
	for name, c := range map[string]struct {
		profile profile
		order   []facts
	}{
		"level: confirmed, unstated, a stretch": {midLevel, []facts{{Seniority: job.Mid}, {}, {Seniority: job.Senior}, {Seniority: job.Senior, YearsMin: new(8)}}},
		"place: here, near, unstated":           {denver, []facts{office("Denver, CO"), office("Boulder, CO"), {}, pays(1, 2, "INR", job.Year)}},
		"pay: enough, straddling, unstated":     {wants80k, []facts{pays(90000, 99000, "USD", job.Year), pays(70000, 90000, "USD", job.Year), {}}},
		"skills: more, fewer, none":             {coder, []facts{asks(job.Required, "Python", "Kafka"), asks(job.Required, "Python"), asks(job.Required, "Figma")}},
		"skills: required before preferred":     {coder, []facts{asks(job.Required, "Python"), asks(job.Preferred, "Python")}},
		"skills: a long list gains nothing":     {coder, []facts{asks(job.Required, "Python"), stuffed}},
	} {
		for i := 1; i < len(c.order); i++ {
			if a, b := judge(c.profile, c.order[i-1]), judge(c.profile, c.order[i]); a.Score <= b.Score {
				t.Errorf("%s: number %d scores %g, number %d scores %g", name, i, a.Score, i+1, b.Score)
			}
		}
	}
}

func TestARareSkillCountsForMore(t *testing.T) {
	m := New(profile{Skills: []string{"Python", "Kafka"}}, Setting{Rarity: Rarity{5000, map[string]int{"Python": 2500, "Kafka": 50}}})
	rare, _ := m.Score(posting("Developer", asks(job.Required, "Kafka")), Text{})
	if common, _ := m.Score(posting("Developer", asks(job.Required, "Python")), Text{}); rare <= common {
		t.Errorf("rare %g, common %g", rare, common)
	}
}

func TestAProfilesOwnPhraseCountsOnceAndUnderItsCeiling(t *testing.T) {
	m, j := New(profile{Skills: []string{"Python", "Zorbex Ledger"}}, Setting{}), posting("Accountant", facts{})
	none, _ := m.Score(j, Text{Description: "We keep a ledger for Zorbex."})
	once, _ := m.Score(j, Text{Description: "We use the ZORBEX ledger."})
	often, _ := m.Score(j, Text{Description: strings.Repeat("Zorbex Ledger. ", 50)})
	if ceiling, _ := m.Ceiling(j); !m.NeedsDescription() || none >= once || once != often || once > ceiling {
		t.Errorf("none %g, once %g, often %g, ceiling %g", none, once, often, ceiling)
	}
}

func TestAgeGatesOnlyWhenAskedAndOtherwiseSinksAJob(t *testing.T) {
	old := posting("Accountant", facts{})
	old.FirstSeenAt, old.Reposts = today.AddDate(0, -7, 0), 3
	v := New(profile{}, Setting{Now: today.AddDate(0, 2, 0)}).Judge(old, Text{})
	want := []string{"open since 2025-11-01 (7 months)", "unconfirmed: last seen listed on 2026-06-01", "reposted 3 times, last on 2025-11-01"}
	if v.DroppedBy != nil || v.Score >= judge(profile{}, facts{}).Score-5 || !slices.Equal(message.Strings(v.Tradeoffs), want) {
		t.Errorf("%+v", v)
	}
	if _, gate := New(profile{MaxAgeDays: 30}, Setting{Now: today}).Score(old, Text{}); gate != GateAge {
		t.Errorf("gate %q", gate)
	}
	old.ClosedAt = today
	if _, gate := New(profile{}, Setting{Now: today}).Score(old, Text{}); gate != GateClosed {
		t.Errorf("gate %q", gate)
	}
}

func TestLabelsMoveSimilarJobsAsANamedFactor(t *testing.T) {
	liked, disliked := posting("Backend Engineer, Payments", asks(job.Required, "Go", "Kafka")), posting("iOS Engineer", asks(job.Required, "Swift"))
	liked.N, disliked.N = 7, 8
	m := New(profile{Seniority: job.Mid}, Setting{Marks: []Mark{{liked, job.GradeYes}, {disliked, job.GradeNo}}})
	for title, c := range map[string]struct {
		facts facts
		sign  float64
	}{"Backend Engineer": {asks(job.Required, "Go", "Kafka"), 1}, "iOS Engineer, Maps": {asks(job.Required, "Swift"), -1}} {
		factors := m.Judge(posting(title, c.facts), Text{}).Factors
		if last := factors[len(factors)-1]; last.Name != "your_labels" || last.Points*c.sign < 2 || !strings.Contains(last.Detail.String(), "your labels") {
			t.Errorf("%s: %+v", title, last)
		}
	}
	if _, gate := m.Score(disliked, Text{}); gate != GateExclusions {
		t.Errorf("a job labelled no: gate %q", gate)
	}
}

func TestAnUnknownLocationWarnsAndGatesNothing(t *testing.T) {
	m := New(profile{Locations: []string{"Xqzzyplace"}}, Setting{})
	if _, gate := m.Score(posting("Cook", office("Miami, FL")), Text{}); gate != "" || len(m.Warnings()) != 1 {
		t.Errorf("gate %q, warnings %q", gate, m.Warnings())
	}
}

func TestOnlyATerritoryWithoutTheHomeCostsPoints(t *testing.T) {
	open, west, east := judge(denverRemote, remote("United States")), judge(denverRemote, territory("West")), judge(denverRemote, territory("East"))
	if west.Score != open.Score || east.Score >= open.Score {
		t.Errorf("no territory %v, West %v, East %v", open.Score, west.Score, east.Score)
	}
}

func TestAPostingThatNamesFewSkillsSaysLittleAgainstAPerson(t *testing.T) {
	p := profile{Skills: []string{"Excel", "QuickBooks"}}
	previous := judge(p, asks(job.Required, "Excel", "QuickBooks")).Score
	for _, names := range [][]string{nil, {"Welding"}, {"Welding", "Kubernetes", "Phlebotomy", "Figma"}} {
		score := judge(p, asks(job.Required, names...)).Score
		if score >= previous {
			t.Errorf("%v scores %v, after %v", names, score, previous)
		}
		previous = score
	}
}

func TestAProfessionsTitleImpliesItsLicence(t *testing.T) {
	for title, want := range map[string]Gate{"Physician": "", "Physician Assistant": GateRequirements} {
		p := profile{TargetTitles: []string{title}, Credentials: []string{"BLS"}}
		if _, gate := New(p, Setting{Now: today}).Score(posting(title, facts{Licences: []string{"MD"}}), Text{}); gate != want {
			t.Errorf("%s: gate %q, want %q", title, gate, want)
		}
	}
}

func TestLikedJobsRiseAndKeepTheirOrder(t *testing.T) {
	p := profile{TargetTitles: []string{"Accountant"}, Locations: []string{"Denver, CO"}}
	liked := posting("Accountant", office("Denver, CO"))
	liked.N = 2
	plain, taught := New(p, Setting{Now: today}), New(p, Setting{Now: today, Marks: []Mark{{liked, job.GradeYes}}})
	previous := 100.0
	for _, f := range []facts{office("Aurora, Colorado"), office("Boulder, Colorado"), {}} {
		before, _ := plain.Score(posting("Accountant", f), Text{})
		after, _ := taught.Score(posting("Accountant", f), Text{})
		if after <= before || after >= previous {
			t.Errorf("%v: from %v to %v, behind %v", f.Places, before, after, previous)
		}
		previous = after
	}
}
