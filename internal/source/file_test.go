package source

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/spreadsheet"
)

type fileResult struct {
	Layout
	records []job.Record
	skipped []int
	err     error
}

func readFileText(text string, options Options) (got fileResult) {
	options.Name = "folder/Jobs.txt.gz"
	got.Layout, got.err = Read(context.Background(), strings.NewReader(text), options, Sink{
		Record: func(r job.Record) error {
			got.records = append(got.records, r)
			return nil
		},
		Skip: func(line int, _ string) { got.skipped = append(got.skipped, line) },
	})
	return got
}

func (f fileResult) titles() string {
	titles := make([]string, len(f.records))
	for i, r := range f.records {
		titles[i] = r.Title
	}
	return strings.Join(titles, " ")
}

func TestFileSpellingsOfOnePostingAgree(t *testing.T) {
	want := []job.Record{{
		Source: "file:jobs.txt", ExternalID: "7", LocalID: true, Title: "Cook", Company: "Crumb", Locations: []string{"Lyon, France"},
		PostedAt: time.Date(2025, 3, 24, 0, 0, 0, 0, time.UTC), Pay: &job.Pay{Min: 2100.5, Max: 2400, Currency: "EUR", Period: job.Month},
		Remote: new(false), Skills: []string{"Baking", "HACCP"},
	}}
	const flat = `{"id": 7, "title": "Cook", "company": "Crumb", "location": "Lyon, France", "posted_at": "2025-03-24", "remote": false,
		"salary_min": 2100.500, "salary_max": 2400, "currency": "EUR", "period": "month", "skills": ["Baking", "HACCP"], "url": NaN,}`
	for name, text := range map[string]string{
		"one object":              flat,
		"an array":                "[" + flat + "]",
		"an envelope":             `{"title": "My export", "facets": [{"title": "Food"}], "jobs": [` + flat + `]}`,
		"a deep envelope":         `{"data": {"search": {"edges": [{"cursor": "a", "node": ` + flat + `}]}}}`,
		"postings by id":          `{"a7": ` + flat + `}`,
		"a wrapped posting":       `[{"job": ` + flat + `}]`,
		"a code fence from chat":  "```json\n[" + flat + "]\n```\n",
		"nested and camel-cased":  `[{"jobId": "7", "jobTitle": "Cook", "employer": {"id": 3, "name": "Crumb"}, "location": {"city": "Lyon", "country": "France"}, "datePosted": 1742774400, "isRemote": 0, "salary": {"min": 2100.5, "max": "2,400", "currency": "eur", "period": "MONTHLY"}, "tags": [{"name": "Baking"}, {"name": "HACCP"}]}]`,
		"German headers":          "Kennziffer;Stellentitel;Firma;Ort;Datum;Homeoffice;Gehalt von;Gehalt bis;Währung;Zeitraum;Kenntnisse\n7;Cook;Crumb;Lyon, France;24.03.2025;nein;2.100,50;2.400;EUR;monatlich;Baking, HACCP\n",
		"Portuguese headers":      "CÓDIGO\tVAGA\tEMPRESA\tCIDADE\tPAÍS\tDATA\tREMOTO\tSALÁRIO MÍNIMO\tSALÁRIO MÁXIMO\tMOEDA\tPERÍODO\tHABILIDADES\n7.0\tCook\tCrumb\tLyon\tFrance\t24/03/2025\tNão\t2100,5\t2400\tEUR\tmensal\t['Baking', 'HACCP']\n",
		"the surer header stands": "position,id,title,company,location,date,remote,min_amount,max_amount,currency,interval,skills,url\n1,7,Cook,Crumb,\"Lyon, France\",3/24/25,no,2100.5,2400,EUR,monthly,Baking; HACCP,N/A\n",
	} {
		t.Run(name, func(t *testing.T) {
			got := readFileText(text, Options{})
			for i := range got.records {
				got.records[i].Addresses = nil
			}
			if got.err != nil || got.skipped != nil || !reflect.DeepEqual(got.records, want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestFileBadRowsCostOnlyThemselves(t *testing.T) {
	for _, c := range []struct {
		name, text, titles string
		skipped            []int
	}{
		{"a table", "title,company\nA,x\n,y\nB,y,z\nC,z\nTotal,3\n", "A C", []int{3, 4, 6}},
		{"JSON Lines", "{\"title\":\"A\"}\n{\"title\":\n\n7\n{\"company\":\"x\"}\n// a remark\n{\"title\":\"B\"}", "A B", []int{2, 4, 5}},
		{"JSON Lines whose first line is bad", "{oops\n{\"title\":\"A\"}\n", "A", []int{1}},
		{"JSON Lines that nest too deep", "{\"title\":\"A\"}\n" + strings.Repeat("[", 500) + strings.Repeat("]", 500), "A", []int{2}},
		{"an array", "\n[\n{\"title\":\"A\"},\n{\"title\":\"\"},\nnull,\n{\"title\":\"B\"}]", "A B", []int{4, 5}},
		{"a run of indented objects", "{\n \"title\": \"A\"\n}\n7\n{\n \"title\": \"B\", \"pay\": NaN\n}\n", "A B", []int{4}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := readFileText(c.text, Options{}); got.err != nil || got.titles() != c.titles || !slices.Equal(got.skipped, c.skipped) {
				t.Errorf("got %q, skipped %v, %v", got.titles(), got.skipped, got.err)
			}
		})
	}
}

func TestFileDamagedJSONKeepsTheRecordsBeforeTheDamage(t *testing.T) {
	for _, c := range []struct{ name, text, titles, says string }{
		{"bad syntax", "[\n{\"title\":\"A\"},\n{title: oops},\n{\"title\":\"B\"}]", "A", "line 3: the JSON is not valid"},
		{"cut short", "{\"n\": 3, \"tags\": [\"x\"], \"jobs\": [\n{\"title\":\"A\"},\n{\"title\":\"B\",\n\"comp", "A", "ends in the middle"},
		{"Python's numbers", `[{"title": "NaN hunter", "salary": NaN, "x": [-Infinity]}, {"title": "B"}, {"ti`, "NaN hunter B", "ends in the middle"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readFileText(c.text, Options{})
			if got.titles() != c.titles {
				t.Errorf("got the titles %q", got.titles())
			}
			if !job.HasCode(got.err, job.InvalidArgument) || !strings.Contains(got.err.Error(), c.says) {
				t.Errorf("got %v", got.err)
			}
		})
	}
}

func TestFileRecordPastTheLimitIsSkippedInEveryFormat(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", spreadsheet.MaxRow+1)
	item := "<item><title>%s</title><link>https://example.com/%[1]s</link><description>%s</description></item>"
	for name, text := range map[string]string{
		"CSV":        "title,description\nA," + long + "\nB,short\n",
		"JSON":       `[{"title":"A","description":"` + long + `"},{"title":"B"}]`,
		"JSON Lines": `{"title":"B"}` + "\n" + `{"title":"A","description":"` + long + `"}`,
		"RSS":        "<rss><channel>" + fmt.Sprintf(item, "A", long) + fmt.Sprintf(item, "B", "short") + "</channel></rss>",
	} {
		if got := readFileText(text, Options{}); got.err != nil || got.titles() != "B" || len(got.skipped) != 1 {
			t.Errorf("%s: got %q, skipped %v, %v", name, got.titles(), got.skipped, got.err)
		}
	}
}

func TestFileRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		name, text string
		code       job.Code
		says       string
	}{
		{"nothing", " \n", job.InvalidArgument, "empty"},
		{"prose", "We are hiring.\n", job.UnsupportedFormat, "no table"},
		{"numbers", "[1, 2]", job.UnsupportedFormat, "no table"},
		{"unknown headers", "who,what\na,b\n", job.UnsupportedFormat, "who, what"},
		{"unknown keys", `{"results": [{"who": "a", "what": "b"}]}`, job.UnsupportedFormat, "who, what"},
		{"Python's quotation marks", "[\n{'title': 'A'}]", job.InvalidArgument, "line 2"},
		{"endless nesting", strings.Repeat("[", 100_000), job.TooLarge, "levels deep"},
		{"objects 101 deep", strings.Repeat(`{"a":`, 100) + `{"title":"A"}` + strings.Repeat("}", 100), job.TooLarge, "100 levels"},
		{"arrays 101 deep", strings.Repeat("[", 100) + `{"title":"A"}` + strings.Repeat("]", 100), job.TooLarge, "100 levels"},
		{"a posting below too many envelopes", strings.Repeat(`{"a":`, 20) + `{"title":"A"}` + strings.Repeat("}", 20), job.UnsupportedFormat, "no table"},
		{"a board's error message", `{"ok": false, "error": "no such company"}`, job.UnsupportedFormat, "error message"},
		{"an ordinary page", "<!doctype html><p>Hello", job.UnsupportedFormat, "JobPosting"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if err := readFileText(c.text, Options{}).err; !job.HasCode(err, c.code) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %s with %q", err, c.code, c.says)
			}
		})
	}
}

func TestFileJobSpy(t *testing.T) {
	got := readFileText(`id,site,job_url,job_url_direct,title,salary_source,interval,min_amount,max_amount,currency,description
in-1,indeed,https://example.com/a,https://example.org/a,A,direct_data,hourly,35.0,55.0,USD,C\\+\\+ and C\# in C:\temp
bayt-99,bayt,https://example.com/b,,B,description,yearly,1.0,2.0,USD,
1.0093E+12,linkedin,https://example.com/c,,C,direct_data,yearly,50000.0,60000.0,C,
li-4,linkedin,https://example.com/d,,D,direct_data,yearly,50000.0,,€,
`, Options{Source: "mine"})
	want := []job.Record{
		{
			Source: "indeed", ExternalID: "in-1", Title: "A", URL: "https://example.com/a", ApplyURL: "https://example.org/a",
			Description: `C++ and C# in C:\temp`, Pay: &job.Pay{Min: 35, Max: 55, Currency: "USD", Period: job.Hour},
		},
		{Source: "bayt", Title: "B", URL: "https://example.com/b"},
		{Source: "linkedin", Title: "C", URL: "https://example.com/c", Pay: &job.Pay{Min: 50000, Max: 60000, Period: job.Year}},
		{Source: "linkedin", ExternalID: "li-4", Title: "D", URL: "https://example.com/d", PayText: "from 50,000 € per year"},
	}
	if got.Producer != producerJobSpy || !reflect.DeepEqual(got.records, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFileFields(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       job.Record
	}{
		{"pay in words stays words", "title,salary\nA,$90-110k\n", job.Record{PayText: "$90-110k"}},
		{"a header gives the unit", "title,Monthly salary (EUR)\nA,\"3.200\"\n", job.Record{PayText: "3,200 EUR per month"}},
		{"ends with signs are joined", "title,salary from,salary to\nA,$50k,$60k\n", job.Record{PayText: "$50k - $60k"}},
		{"an end without a figure is open", "title,salary from,salary to\nA,negotiable,£60k\n", job.Record{PayText: "up to £60k"}},
		{"zero is no pay", "title,salary_min,salary_max\nA,0,0\n", job.Record{}},
		{"a word in the remote column is the workplace", "title,remote,experience\nA,Hybrid,3+\n", job.Record{Workplace: "Hybrid", Experience: "3+ years"}},
		{"requirements join the description", "title,description,qualifications\nA,Bake.,Early riser\n", job.Record{Description: "Bake.\n\nRequirements:\nEarly riser"}},
		{"a country column helps to place a city", "title,location,country\nA,Windhoek,NA\n", job.Record{Locations: []string{"Windhoek"}, Addresses: []string{"Windhoek, NA"}}},
		{"several places", `{"title": "A", "locations": [{"name": "Lyon"}, "Remote"]}`, job.Record{Locations: []string{"Lyon", "Remote"}}},
		{"a posting's own lists are no postings", `{"title": "A", "benefits": [{"title": "Lunch"}]}`, job.Record{}},
		{
			"LinkedIn's saved jobs", "Saved Date,Job Url,Job Title,Company Name\n\"3/9/25, 4:07 PM\",http://www.linkedin.com/jobs/view/1,A,Crumb\n",
			job.Record{Source: "linkedin:export", Company: "Crumb", URL: "https://www.linkedin.com/jobs/view/1"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.want.Title = "A"; c.want.Source == "" {
				c.want.Source = "mine"
			}
			if got := readFileText(c.text, Options{Source: "mine"}); !reflect.DeepEqual(got.records, []job.Record{c.want}) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestFileRowsThatShareALinkStayApart(t *testing.T) {
	got := readFileText("title,url\nA,https://example.com/jobs\nB,https://example.com/jobs\nA,https://example.com/jobs\nB,https://example.com/jobs\n", Options{}).records
	if got[0].ExternalID != "" || got[2].ExternalID != "" || got[1].ExternalID == "" || got[3].ExternalID != got[1].ExternalID {
		t.Errorf("got %+v", got)
	}
}

func TestFileDateOrder(t *testing.T) {
	for _, c := range []struct {
		name, later   string
		order         spreadsheet.DateOrder
		want, warning string
	}{
		{"a later row proves the day first", "25/02/2025", "", "2025-02-01T00:00:00Z", ""},
		{"a later row proves the month first", "02/25/2025", "", "2025-01-02T00:00:00Z", ""},
		{"with no proof the date is left out", "03/04/2025", "", "", `line 2: the date "01/02/2025" is ambiguous`},
		{"the user settles it", "last week", spreadsheet.DayFirst, "2025-02-01T00:00:00Z", `line 3: "last week" is no calendar date`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readFileText("title,posted\nA,01/02/2025\nB,"+c.later, Options{Dates: c.order})
			warnings := strings.Join(message.Strings(got.Warnings), "")
			if got.titles() != "A B" || job.Stamp(got.records[0].PostedAt) != c.want || !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestFileMapOverrulesAliases(t *testing.T) {
	got := readFileText("What,Title,Company,Part 1,Part 2\nCook,Mr,Crumb,one,two\n", Options{Map: map[string]string{
		"what": "title", "Company": "ignore", "Part 1": "description", "Part 2": "description", "Parts": "url",
	}})
	want := []Column{{"What", "title", "Cook"}, {"Title", "", "Mr"}, {"Company", "", "Crumb"}, {"Part 1", "description", "one"}, {"Part 2", "description", "two"}}
	if r := got.records[0]; r.Title != "Cook" || r.Company != "" || r.Description != "one\n\ntwo" || !slices.Equal(got.Columns, want) || len(got.Warnings) != 1 {
		t.Errorf("got %+v", got)
	}
	if err := CheckMap(map[string]string{"a": "colour"}); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("an unknown field gives %v", err)
	}
}

func TestFileAliasesNameKnownFieldsOnce(t *testing.T) {
	for _, entry := range spreadsheet.Vocabulary.Entries(language.Any) {
		if !slices.Contains([]string{sureHeader, vagueHeader, unsureHeader}, entry.Kind) {
			continue
		}
		if meaning, _ := headers().Find(entry.Phrase); meaning.Name != entry.Value || fieldNamed(entry.Value) == noField {
			t.Errorf("%s: %q is listed for %s and means %s", entry.File, entry.Phrase, entry.Value, meaning.Name)
		}
	}
}

func TestFileColumnsThatPlainlyHoldAField(t *testing.T) {
	want := job.Record{
		Source: "mine", Title: "Cook", Company: "Crumb", Description: "Bake.",
		PostedAt: time.Date(2026, 1, 20, 0, 0, 0, 0, time.UTC), ClosesAt: time.Date(2026, 2, 3, 0, 0, 0, 0, time.UTC),
	}
	for name, c := range map[string]struct{ text, leftOut string }{
		"Gupy":                {"name,careerPageName,description,publishedDate,applicationDeadline,badge\nCook,Crumb,Bake.,2026-01-20,2026-02-03,x\n", "badge"},
		"Seek":                {`{"data": [{"title": "Cook", "advertiser": {"description": "Crumb"}, "content": null, "teaser": "Bake.", "listingDateDisplay": "2d ago", "listingDate": "2026-01-20", "expiresAt": "2026-02-03", "bulletPoints": ["a"]}]}`, "listingDateDisplay bulletPoints"},
		"JSearch":             {`[{"job_title": "Cook", "employer_name": "Crumb", "job_description": "Bake.", "job_posted_at": "2 days ago", "job_posted_at_datetime_utc": "2026-01-20T00:00:00.000Z", "job_offer_expiration_datetime_utc": "2026-02-03"}]`, "job_posted_at"},
		"a short description": {"Job Title,Employer,Short Description,Date Listing,Closing Date\nCook,Crumb,Bake.,20/01/2026,03/02/2026\n", ""},
		"Portuguese":          {"titulo_vaga;nome_empresa;descricao_completa;data_publicacao;data_encerramento\nCook;Crumb;Bake.;20/01/2026;03/02/2026\n", ""},
		"Italian":             {"Titolo;Azienda;Descrizione;Data pubblicazione;Scadenza\nCook;Crumb;Bake.;20 gennaio 2026;3 febbraio 2026\n", ""},
		"Polish":              {"Stanowisko;Pracodawca;Opis;Data publikacji;Ważna do\nCook;Crumb;Bake.;20.01.2026;03.02.2026\n", ""},
		"Swedish":             {"Rubrik;Arbetsgivare;Beskrivning;Publicerad;Sista ansökningsdag\nCook;Crumb;Bake.;2026-01-20;2026-02-03\n", ""},
		"a named envelope":    {`{"name": "Crumb", "description": "A bakery", "roles": [{"name": "Cook", "company": "Crumb", "body": "Bake.", "date": "2026-01-20", "deadline": "2026-02-03"}]}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := readFileText(c.text, Options{Source: "mine"})
			if !reflect.DeepEqual(got.records, []job.Record{want}) || strings.Join(got.LeftOut, " ") != c.leftOut {
				t.Errorf("got %+v, left out %q, %v", got.records, got.LeftOut, got.err)
			}
		})
	}
	if got := readFileText("name,company,email\nAda,Crumb,a@example.com\n", Options{}); got.err == nil {
		t.Errorf("a list of people gives %+v", got.records)
	}
}

func TestFileEndsOfARangeWithWordsBesideThem(t *testing.T) {
	for _, cells := range []string{"70000 min,90000", "min. 70000,max. 90000", "70000+,up to 90000", "ab 70.000,bis zu 90.000", "70000 (min),90000 (max)", "70000min,90000"} {
		got := readFileText("title,salary_min,salary_max\nA,"+cells, Options{}).records[0]
		if !reflect.DeepEqual(got.Pay, &job.Pay{Min: 70000, Max: 90000}) {
			t.Errorf("%q gives %v, %q", cells, got.Pay, got.PayText)
		}
	}
}

func TestPastedFindsTheCompanyAboveOrBelowTheTitle(t *testing.T) {
	lines := Lines{
		IsPlace: func(line string) bool { return strings.HasPrefix(line, "Leeds") },
		IsTitle: func(line string) bool { return strings.HasPrefix(line, "Pastry Cook") },
	}
	for _, heading := range []string{
		"Pastry Cook\nCrumb\nLeeds", "Crumb\nPastry Cook\nLeeds", "Crumb logo\nCrumb\nShare\nPastry Cook\nLeeds · 2 days ago", "Crumb\n4.1\nLeeds\nPastry Cook",
		"Pastry Cook at Crumb\nLeeds", "Pastry Cook bei Crumb | Leeds", "Pastry Cook\nat Crumb\nLeeds", "Crumb | Pastry Cook | Leeds",
	} {
		got := Pasted(heading+"\n\nYou will bake our bread and cakes every morning.", job.Record{}, lines)
		if got.Title != "Pastry Cook" || got.Company != "Crumb" || !slices.Equal(got.Locations, []string{"Leeds"}) {
			t.Errorf("%q gives %q, %q, %q", heading, got.Title, got.Company, got.Locations)
		}
	}
}

func TestFileFeedInALegacyEncoding(t *testing.T) {
	got := readFileText("<?xml version='1.0' encoding='ISO-8859-1'?>\n<rss><channel><item><title>Caf\xe9 \x80</title><link>https://example.com/1</link></item></channel></rss>", Options{})
	if got.Format != "xml" || got.titles() != "Café €" {
		t.Errorf("got %+v", got)
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestFileStreams(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for name, parts := range map[string][2]string{
		"a table":     {"title,description\n", "A," + long + "\n"},
		"JSON Lines":  {"{\"title\":\"A\"}\n", `{"title":"A","description":"` + long + "\"}\n"},
		"an envelope": {`{"meta": {"n": 1}, "found": [`, `{"title":"A","description":"` + long + `"},`},
	} {
		t.Run(name, func(t *testing.T) {
			enough, records := errors.New("enough"), 0
			_, err := Read(t.Context(), io.MultiReader(strings.NewReader(parts[0]), &endless{text: parts[1]}), Options{}, Sink{Record: func(job.Record) error {
				if records++; records == 3 {
					return enough
				}
				return nil
			}})
			if !errors.Is(err, enough) {
				t.Errorf("after %d records of a file without end: %v", records, err)
			}
		})
	}
}

func TestFileJSONLayoutsAgree(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		titles := rapid.SliceOfN(rapid.StringMatching(`Z[\]\[{}",:\\\né ]{0,6}z`), 1, 5).Draw(t, "titles")
		var objects []string
		for _, title := range titles {
			encoded, _ := json.Marshal(map[string]string{"title": title})
			objects = append(objects, string(encoded))
		}
		array := "[" + strings.Join(objects, ",\n") + "]"
		for _, text := range []string{strings.Join(objects, "\n"), strings.Join(objects, ""), array, `{"jobs":` + array + `}`, `{"jobs":` + array} {
			if got := readFileText(text, Options{}); got.titles() != strings.Join(titles, " ") {
				t.Fatalf("%s: got %+v", text, got)
			}
		}
	})
}

func FuzzFile(f *testing.F) {
	for _, seed := range []string{`{"jobs":[{"title":"A","salary":{"min":1}},{"title"`, "{\"title\":\"A\"}\n{", "title;date;salary\nA;1/2/25;1,5", "```\n[{}]", "<rss>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := readFileText(text, Options{})
		if got.err != nil && job.AsError(got.err).Code == job.Internal {
			t.Fatalf("an error without a code: %v", got.err)
		}
		for _, r := range got.records {
			if _, err := json.Marshal(r); err != nil || r.Title == "" {
				t.Fatalf("%+v cannot be stored: %v", r, err)
			}
		}
		if r := Pasted(text, job.Record{}, Lines{IsPlace: spreadsheet.Missing, IsTitle: spreadsheet.Total}); r.Description != text {
			t.Fatalf("pasting changed the text to %q", r.Description)
		}
	})
}

func BenchmarkFileJSONLines(b *testing.B) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, `{"id":"%d","title":"Backend Engineer","company":"Employer %[1]d","location":"Berlin","posted_at":"2025-03-24","description":"%s"}`+"\n", i, strings.Repeat("Build services. ", 40))
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := Read(b.Context(), strings.NewReader(text.String()), Options{}, Sink{Record: func(job.Record) error { return nil }}); err != nil {
			b.Fatal(err)
		}
	}
}
