package source

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/source/sourcetest"
)

// servedReply gives a kind's last reply for a list, as the test server sends it.
func servedReply(tb testing.TB, server *sourcetest.Server, kind *Kind) (Ref, []byte) {
	tb.Helper()
	ref, _, err := Resolve(sourcetest.Names[kind.Name])
	if err != nil {
		tb.Fatal(err)
	}
	request, err := ref.Request(Call{Keys: sourcetest.Keys})
	if err != nil {
		tb.Fatal(err)
	}
	body := servedAt(tb, server, request.URL, request.Body)
	if listing, _ := ref.Parse(body); listing.Follow != "" {
		body = servedAt(tb, server, listing.Follow, "")
	}
	return ref, body
}

func servedAt(tb testing.TB, server *sourcetest.Server, address, posted string) []byte {
	tb.Helper()
	u, _ := url.Parse(address)
	method := http.MethodGet
	if posted != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, server.URL+u.RequestURI(), io.NopCloser(strings.NewReader(posted)))
	if err != nil {
		tb.Fatal(err)
	}
	return server.Usual(request)
}

func recordLine(r job.Record) string {
	pay := r.PayText
	if r.Pay != nil {
		pay = r.Pay.String()
	}
	return strings.Join([]string{r.Source, r.ExternalID, r.Title, r.Company, strings.Join(r.Locations, "; "), r.URL, pay, r.Workplace, r.EmploymentType}, "|")
}

func TestEveryKindReadsItsReplyLiveAndSaved(t *testing.T) {
	want := map[string]string{
		"greenhouse":         "greenhouse:northwind|1|Nurse, Ward 1|North Wind|Leeds|https://job-boards.greenhouse.io/northwind/jobs/1|30,000–40,000 GBP/year|On-Site|Full-time",
		"lever":              "lever:northwind|1|Nurse, Ward 1|North Wind|Leeds; York|https://jobs.lever.co/northwind/1|30,000–40,000 GBP/year|onsite|Full-time",
		"ashby":              "ashby:northwind|1|Nurse, Ward 1|North Wind|Leeds; York|https://jobs.ashbyhq.com/northwind/1|30,000–40,000 GBP/year||FullTime",
		"workable":           "workable:northwind|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom; York, United Kingdom|https://apply.workable.com/northwind/j/1|||Full-time",
		"smartrecruiters":    "smartrecruiters:northwind|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom|https://jobs.smartrecruiters.com/northwind/1-job||hybrid|",
		"recruitee":          "recruitee:northwind|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom|https://careers.northwind.example/o/1|2,500–3,000 GBP/month|hybrid|fulltime_permanent",
		"personio":           "personio:northwind|1|Nurse, Ward 1|North Wind|Leeds; York|https://northwind.jobs.personio.de/job/1|||full-time",
		"teamtailor":         "teamtailor:northwind.teamtailor.com|1|Nurse, Ward 1|North Wind|Leeds, GB|https://northwind.teamtailor.com/jobs/1|30,000–40,000 GBP/year||",
		"bamboohr":           "bamboohr:northwind|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom|https://northwind.bamboohr.com/careers/1|£15 an hour|on-site|",
		"workday":            "workday:northwind.wd3/external|1|Nurse, Ward 1|North Wind|Leeds; York|https://northwind.wd3.myworkdayjobs.com/External/job/Leeds/Job_1|||Full time",
		"oracle":             "oracle:northwind.fa.em2.oraclecloud.com/cx_1|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom; York, United Kingdom|https://northwind.fa.em2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/job/1||hybrid|Full time",
		"ukg":                "ukg:recruiting.ultipro.com/northwind/b0a2d|1|Nurse, Ward 1|North Wind|Dayton, Ohio, United States|https://recruiting.ultipro.com/northwind/JobBoard/b0a2d/OpportunityDetail?opportunityId=1|30,000–40,000 USD|on-site|full-time",
		"neogov":             "neogov:northwind|1|Nurse, Ward 1|North Wind|Dayton|https://www.governmentjobs.com/careers/northwind/jobs/1|30.50–40 USD/hour||Full-Time",
		"jibe":               "jibe:northwind.jibeapply.com|1|Nurse, Ward 1|North Wind|Dayton, Ohio, United States|https://northwind.jibeapply.com/jobs/1|30–40 USD/hour||FULL_TIME",
		"successfactors":     "successfactors:jobs.northwind.example|1|Nurse, Ward 1|North Wind|Leeds, GB|https://jobs.northwind.example/job/1/|||",
		"adp":                "adp:c1d/19000101_000001|1|Nurse, Ward 1||Dayton, OH|https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html?cid=c1d&ccId=19000101_000001&lang=en_US&locale=en_US&jobId=1|30 to 40 (USD) Hourly||Full-time",
		"phenom":             "phenom:careers.northwind.example/gb/en|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom|https://careers.northwind.example/gb/en/job/1|||Full time",
		"paylocity":          "paylocity:b0a2d|1|Nurse, Ward 1|North Wind|Dayton, OH, USA|https://recruiting.paylocity.com/Recruiting/Jobs/Details/1|||",
		"pinpoint":           "pinpoint:northwind|1|Nurse, Ward 1|North Wind|Leeds, West Yorkshire|https://northwind.pinpointhq.com/en/postings/1|30,000–40,000 GBP/year|onsite|Full Time",
		"breezy":             "breezy:northwind|1|Nurse, Ward 1|North Wind|Leeds, United Kingdom|https://northwind.breezy.hr/p/1-job|£30k||Full-Time",
		"hireology":          "hireology:northwind|1|Nurse, Ward 1|North Wind|Dayton, OH|https://careers.hireology.com/northwind/1/description|||Full Time - hourly",
		"dvinci":             "dvinci:northwind|1|Nurse, Ward 1|North Wind|Bonn, Deutschland|https://northwind.dvinci-hr.com/de/jobs/1|||Vollzeit",
		"remotive":           "remotive|1|Nurse, Ward 1|North Wind|UK|https://remotive.com/remote-jobs/care/1|£30k|remote|full_time",
		"remoteok":           "remoteok|1|Nurse, Ward 1|North Wind|Leeds|https://remoteok.com/remote-jobs/job-1|||",
		"arbeitnow":          "arbeitnow|1|Nurse, Ward 1|North Wind|Bonn|https://www.arbeitnow.com/jobs/1|||",
		"himalayas":          "himalayas|https://himalayas.app/jobs/1|Nurse, Ward 1|North Wind|Worldwide|https://himalayas.app/jobs/1|from 20 GBP/hour|remote|",
		"jobicy":             "jobicy|1|Nurse, Ward 1|North Wind|UK; Ireland|https://jobicy.com/jobs/1|30,000–40,000 GBP/year|remote|Full-Time",
		"weworkremotely":     "weworkremotely|https://weworkremotely.com/remote-jobs/1|Nurse, Ward 1|North Wind|Bosnia and Herzegovina; Ireland; United Kingdom|https://weworkremotely.com/remote-jobs/1||remote|Contract",
		"gupy":               "gupy|1|Nurse, Ward 1|North Wind|Recife, Brasil|https://northwind.gupy.io/job/1||hybrid|PJ",
		"hackernews":         "hackernews|1|Lead Nurse, Ward 1|North Wind|Leeds, UK|https://news.ycombinator.com/item?id=1|£30k-£40k||Full-time",
		"adzuna":             "adzuna|1|Nurse, Ward 1|North Wind|Leeds, West Yorkshire|https://www.adzuna.co.uk/jobs/land/ad/1?se=x&utm_source=a1b2|30,000–40,000 GBP/year||full_time",
		"usajobs":            "usajobs|1|Nurse, Ward 1|North Wind|Dayton, Ohio|https://www.usajobs.gov/job/1|30,000–40,000 USD/year||full-time",
		"workable-search":    "workable-search|1|Nurse, Ward 1|North Wind|Leeds, England, United Kingdom|https://jobs.workable.com/view/1||on_site|Full-time",
		"nhs":                "nhs|1|Nurse, Ward 1|North Wind|Leeds, LS9 7TF|https://beta.jobs.nhs.uk/candidate/jobadvert/C9-1|£30000.00 to £40000.00||Permanent",
		"teaching-vacancies": "teaching-vacancies|https://teaching-vacancies.service.gov.uk/jobs/1|Nurse, Ward 1|North Wind|Leeds, GB|https://teaching-vacancies.service.gov.uk/jobs/1|£30,000 to £40,000 GBP per year||FULL_TIME",
		"jobtech":            "jobtech|1|Nurse, Ward 1|North Wind|Lund, Sverige|https://arbetsformedlingen.se/platsbanken/annonser/1|35 000 kr per månad||Heltid",
		"jobbank":            "jobbank|1|Nurse, Ward 1|North Wind|London, ON, Canada|https://www.jobbank.gc.ca/jobsearch/jobposting/1|$30.00 hourly||",
		"mycareersfuture":    "mycareersfuture|1|Nurse, Ward 1|North Wind|Singapore|https://www.mycareersfuture.gov.sg/job/1|3,000–4,000 SGD/month||Full Time",
		"arbeitsagentur":     "arbeitsagentur|1|Nurse, Ward 1|North Wind|Ulm, Baden-Württemberg, Deutschland|https://www.arbeitsagentur.de/jobsuche/jobdetail/1|30,000–40,000 EUR/year|hybrid|full-time",
		"francetravail":      "francetravail|1|Nurse, Ward 1|North Wind|Lyon, France|https://candidat.francetravail.fr/offres/recherche/detail/1|2,500–3,000 EUR/month||Temps plein",
		"reed":               "reed|1|Nurse, Ward 1|North Wind|Leeds|https://www.reed.co.uk/jobs/1|15–18 GBP/hour||full-time",
		"rss":                "rss:care.example/jobs.xml|1|Nurse, Ward 1|North Wind|Leeds|https://care.example/jobs/1|£30k||",
		"page":               "page:care.example/vacancies|1|Nurse, Ward 1|North Wind|Leeds, GB|https://care.example/jobs/1|15 GBP/hour||",
	}
	server := sourcetest.New(t, sourcetest.Jobs(2)...)
	for _, kind := range Kinds {
		t.Run(kind.Name, func(t *testing.T) {
			ref, body := servedReply(t, server, kind)
			listing, err := ref.Parse(body)
			if err != nil || len(listing.Records) != 2 {
				t.Fatalf("got %d records, %v", len(listing.Records), err)
			}
			if saved, ok := Reply(body, "saved.json"); !ok || len(saved) != 2 || !strings.HasPrefix(saved[0].Source, kind.Name) || saved[0].ExternalID != listing.Records[0].ExternalID {
				t.Errorf("the saved list gives %v, %v", saved, ok)
			}
			live := listing.Records[:1]
			if kind.NeedsDetails() {
				body = servedAt(t, server, ref.DetailURL(live[0]), "")
				if live[0], err = ref.ParseDetail(body, live[0]); err != nil {
					t.Fatal(err)
				}
			}
			ref.NameCompany(live, "")
			name := "saved.json"
			if kind == &personio || kind == &jibe {
				name = ref.Name() // nothing in its reply names the board
			}
			saved, _ := Reply(append([]byte("\ufeff \n"), body...), name)
			if kind.detailIsText {
				saved = live // A text alone is no posting.
			}
			if len(saved) == 0 {
				t.Fatal("the saved reply is not recognised")
			}
			both := []job.Record{live[0], saved[0]}
			if slices.Contains([]*Kind{&smartRecruiters, &oracle, &ukg, &adp, &phenom, &paylocity, &breezy}, kind) {
				both = both[:1] // a job's own page leaves some facts to its row in the list
			}
			for _, got := range both {
				if recordLine(got) != want[kind.Name] {
					t.Errorf("got  %s\nwant %s", recordLine(got), want[kind.Name])
				}
				if !strings.Contains(got.Description, "patients of ward 1.") || strings.Contains(got.Description, "&lt;") || strings.Contains(got.Description, "TEAPOT") {
					t.Errorf("the text is %q", got.Description)
				}
				if strings.Contains(string(body), "2126") && got.ClosesAt.Year() != 2126 {
					t.Errorf("it closes at %v", got.ClosesAt)
				}
				dated := got.PostedAt.Format(time.DateOnly) == "2026-03-02" || kind == &pinpoint && !got.ClosesAt.IsZero()
				if !dated || got.Direct != (kind.Class == ClassEmployer) || got.Via != kind.Via {
					t.Errorf("posted %v, direct %v, via %q", got.PostedAt, got.Direct, got.Via)
				}
			}
		})
	}
}

func TestAnEmptyBoardIsNoError(t *testing.T) {
	server := sourcetest.New(t)
	for _, kind := range Kinds {
		if kind == &anyPage {
			continue
		}
		ref, body := servedReply(t, server, kind)
		if listing, err := ref.Parse(body); err != nil || len(listing.Records) > 0 {
			t.Errorf("%s: %v, %v", kind.Name, listing.Records, err)
		}
		// The empty lists of these hold nothing that names their kind.
		unmarked := slices.Contains([]*Kind{&lever, &paylocity, &pinpoint, &breezy, &hireology, &dvinci}, kind)
		if _, ok := Reply(body, "saved"); !ok && !unmarked {
			t.Errorf("%s: the saved reply is not recognised", kind.Name)
		}
	}
}

func TestReplyLeavesOtherDocumentsAlone(t *testing.T) {
	for name, body := range map[string]string{
		"nothing":                     "",
		"own records":                 `[{"id":"1","title":"Cook","company":"Crumb","url":"https://crumb.example/1"}]`,
		"own records in an envelope":  `{"apiVersion":"v1","jobs":[{"title":"Cook"}]}`,
		"a scraper's like-named keys": `[{"title":"Cook","jobUrl":"https://crumb.example/1","descriptionHtml":"<p>Cook</p>"}]`,
		"a mark inside a text":        `{"title":"Cook","description":"\"hostedUrl\": \"categories\": \"text\":"}`,
		"a table":                     "title,company\nCook,Crumb\n",
		"a page without postings":     `<html><p>JobPosting</p></html>`,
		"other XML":                   `<?xml version="1.0"?><urlset/>`,
		"a feed that is cut short":    `<rss><channel><item><title>Cook</title>`,
		"a board that is cut short":   `{"jobs":[{"jobUrl":"x","isListed":true},{"jobU`,
		"XML that nests without end":  "<rss>" + strings.Repeat("<a>", 500) + strings.Repeat("</a>", 500) + "</rss>",
	} {
		if records, ok := Reply([]byte(body), "file"); ok {
			t.Errorf("%s was claimed: %v", name, records)
		}
	}
}

func TestASavedErrorMessageIsNoJob(t *testing.T) {
	if Refusal([]byte(`{"type":"not_found","title":"No such thing.","details":"None.","meta":[]}`)) == nil || Refusal([]byte(`{"title":"Cook","type":"full-time"}`)) != nil {
		t.Error("an error message and a job are not told apart")
	}
}

func TestOddReplies(t *testing.T) {
	const ld = `<script type="application/ld+json">`
	for _, c := range []struct{ name, body, want string }{
		{"one odd job does not cost the board", `{"jobs":[{"id":1,"title":["x"],"jobUrl":"https://jobs.ashbyhq.com/crumb/1","isListed":true},
			{"id":"2","title":"Cook","publishedAt":"soon","address":[],"compensation":"lots","isRemote":"maybe"},{"id":"3","title":"Hidden","isListed":false}]}`,
			"ashby:crumb|1||Crumb||https://jobs.ashbyhq.com/crumb/1|||\nashby:crumb|2|Cook|Crumb|||||"},
		{"a board on the employer's own site is named after the company", `{"id":7,"title":"Cook","company_name":"Crumb Co","absolute_url":"https://crumb.example/?gh_jid=7","location":{"name":"Bath"}}`,
			"greenhouse:crumbco|7|Cook|Crumb Co|Bath|https://crumb.example/?gh_jid=7|||"},
		{"a reply that names no board takes the file's name", `{"results":[{"shortcode":"AB12CD","accountUid":"u","title":"Cook","state":"published","type":"part","locations":[{"city":"Bath"}]}]}`,
			"workable:crumb|AB12CD|Cook||Bath|https://apply.workable.com/j/AB12CD|||part-time"},
		{"Teamtailor's RSS", `<rss xmlns:tt="https://teamtailor.com/locations"><channel><title>Crumb</title><link>https://crumb.teamtailor.com/jobs</link><item><title>Cook</title><guid>g</guid>
			<remoteStatus>fully</remoteStatus><tt:locations><tt:location><tt:name>EU</tt:name></tt:location></tt:locations></item></channel></rss>`,
			"teamtailor:crumb.teamtailor.com|g|Cook|Crumb|EU|||remote|"},
		{"a feed in Latin-1 with HTML's entities and a bare ampersand", "<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item><title>K\xf6chin &amp; Caf&eacute; & Bar\x02</title><guid>https://crumb.example/1</guid><city>Bonn</city></item></channel></rss>",
			"rss:crumb|https://crumb.example/1|Köchin & Café & Bar||Bonn|https://crumb.example/1|||"},
		{"RSS 1.0", `<rdf:RDF xmlns:rdf="r"><channel><title>Jobs</title></channel><item><title>Cook</title><link>https://crumb.example/1</link></item></rdf:RDF>`,
			"rss:crumb|https://crumb.example/1|Cook|||https://crumb.example/1|||"},
		{"JSON-LD with a raw line break, remote, and pay in words", ld + "//<![CDATA[\n" + `{"@type":["JobPosting"],"title":"Cook","description":"a` + "\n" + `b","jobLocationType":"TELECOMMUTE",
			"applicantLocationRequirements":[{"name":"Spain"}],"employmentType":["FULL_TIME","CONTRACTOR"],"baseSalary":{"currency":"EUR","value":{"minValue":"30.000,00","unitText":"YEAR"}}}//]]></script>`,
			"page:crumb|cook spain|Cook||Spain||30.000,00 EUR per year|remote|FULL_TIME, CONTRACTOR"},
		{"postings that share an identifier stay apart", `<meta property="og:url" content="https://crumb.example/jobs">` + ld + `[{"@type":"JobPosting","identifier":"crumb","title":"Cook"},
			{"@type":"JobPosting","identifier":"crumb","title":"Baker","jobLocation":{"name":"Bath, UK","address":{"addressLocality":"Leeds"}}}]</script>`,
			"page:crumb.example/jobs|crumb cook|Cook|||https://crumb.example/jobs|||\npage:crumb.example/jobs|crumb baker bath uk|Baker||Bath, UK|https://crumb.example/jobs|||"},
		{"bare JSON-LD", `{"@type":"JobPosting","title":"Cook","hiringOrganization":"Crumb","url":"https://crumb.example/1","baseSalary":2000,"salaryCurrency":"EUR"}`,
			"page:crumb.example/1|https://crumb.example/1|Cook|Crumb||https://crumb.example/1|2,000 EUR||"},
		{"Adzuna's guess at the pay is left out", `{"results":[{"id":1,"title":"Cook","redirect_url":"","salary_is_predicted":"1","salary_min":20000}]}`, "adzuna|1|Cook||||||"},
		{"Recruitee's JSON", `{"offers":[{"id":7,"title":"Cook","careers_url":"https://crumb.recruitee.com/o/cook","employment_type_code":"parttime","salary":{"min":"12","period":"hour","currency":"EUR"}}]}`,
			"recruitee:crumb|7|Cook|Crumb||https://crumb.recruitee.com/o/cook|from 12 EUR/hour||parttime"},
		{"a reply to an ad is no ad", `{"hits":[{"objectID":"3","comment_text":"Is this open to Turkey?","parent_id":2,"story_id":1}]}`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			records, ok := Reply([]byte(c.body), "saved/Crumb.json.gz")
			var lines []string
			for _, record := range records {
				lines = append(lines, recordLine(record))
			}
			if got := strings.Join(lines, "\n"); !ok || got != c.want {
				t.Errorf("got (%v)\n%s\nwant\n%s", ok, got, c.want)
			}
		})
	}
}

func TestHackerNewsHeadlines(t *testing.T) {
	for text, want := range map[string]string{
		"Crumb | REMOTE (EU) | Go / Rust / SQL | Senior Engineer | Designer | Visa ok<p>More.": "Senior Engineer / Designer|Crumb|REMOTE (EU)",
		"Crumb (Remote US) — Backend Developer<p>More.":                                        "Backend Developer|Crumb|Remote US",
		`Crumb (<a href="x">crumb.example</a>) | Bath | Onsite<p>We need:<p>- Data Analyst`:    "Data Analyst|Crumb|Bath; Onsite",
		"Crumb is looking for a baker.<p>More.":                                                "Crumb is looking for a baker.|Crumb|",
	} {
		r := hackerNewsRecord(text)
		if got := r.Title + "|" + r.Company + "|" + strings.Join(r.Locations, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestGupyTextGetsItsLinesBack(t *testing.T) {
	got := gupyLines("Cuidamos de gente.Requisitos e qualificaçõesSaber JavaScript e ASP.NET;Ter&nbsp;paciênciaGostar de ler")
	if want := "Cuidamos de gente.\nRequisitos e qualificações\nSaber JavaScript e ASP.NET;\nTer\u00a0paciência\nGostar de ler"; strings.ReplaceAll(got, "\u00a0", " ") != strings.ReplaceAll(want, "\u00a0", " ") {
		t.Errorf("got %q", got)
	}
}

func TestCompanyIsNamedFromTheBoard(t *testing.T) {
	for _, c := range []struct{ board, text, want string }{
		{"northwind", "ABOUT NORTH WIND. North Wind cares.", "North Wind"},
		{"northwindhq", "NorthWind cares.", "NorthWind"},
		{"getcrumb", "See crumb.example or /Crumb. Crumb bakes.", "Crumb"},
		{"crumb.com.au", "CRUMB bakes.", "CRUMB"},
		{"north-wind", "Northwinds blow.", "North Wind"},
	} {
		records := []job.Record{{Description: c.text}}
		if (Ref{&ashby, c.board}).NameCompany(records, ""); records[0].Company != c.want {
			t.Errorf("%s gives %q, want %q", c.board, records[0].Company, c.want)
		}
	}
}

func TestBoardTimes(t *testing.T) {
	for text, want := range map[string]string{
		"1772442000": "2026-03-02T09:00:00Z", "1772442000000": "2026-03-02T09:00:00Z", "Mon, 2 Mar 2026 09:00:00 GMT": "2026-03-02T09:00:00Z",
		"March 2, 2026": "2026-03-02T00:00:00Z", "2026-03-02T11:00:00+0200": "2026-03-02T09:00:00Z", "0001-01-01": "", "7": "", "NaN": "", "soon": "",
	} {
		if got := job.Stamp(boardTime(text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// FuzzReply also feeds every kind's parser with every other kind's reply.
func FuzzReply(f *testing.F) {
	server := sourcetest.New(f, sourcetest.Jobs(1)...)
	var refs []Ref
	for _, kind := range Kinds {
		ref, body := servedReply(f, server, kind)
		refs = append(refs, ref)
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		before := bytes.Clone(body)
		records, _ := Reply(body, "file")
		for _, ref := range refs {
			listing, err := ref.Parse(body)
			if err != nil && job.AsError(err).Code == job.Internal {
				t.Errorf("%s: %v", ref.Name(), err)
			}
			records = append(records, listing.Records...)
		}
		for _, r := range records {
			if r.Source == "" || r.Addresses != nil && len(r.Addresses) != len(r.Locations) {
				t.Error(r)
			}
		}
		if !bytes.Equal(before, body) {
			t.Error("the reply was changed")
		}
	})
}
