package resume

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/document"
	"jobsift/internal/job"
)

var today = time.Date(2026, 6, 15, 0, 0, 0, 0, time.UTC)

func readFile(t *testing.T, name string) job.Career {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return readData(t, name, data)
}

func readData(t *testing.T, name string, data []byte) job.Career {
	t.Helper()
	d, err := document.Read(t.Context(), name, data)
	if err != nil {
		t.Fatal(err)
	}
	career := FromDocument(d, today)
	if err := Check(name, d, career); err != nil {
		t.Fatal(err)
	}
	return career
}

// roles gives "title @ employer start..end kind" for each role.
func roles(c job.Career) []string {
	var all []string
	for _, role := range c.Roles {
		all = append(all, fmt.Sprintf("%s @ %s %s..%s %s", role.Title, role.Employer, role.Dates.Start, role.Dates.End, role.Kind))
	}
	return all
}

var samples = []struct {
	file, name, place, titles string
	roles                     []string
}{
	{"de-career-change.txt", "Sabine Koch", "Köln", "Sachbearbeiterin im Personalwesen", []string{
		"Filialleiterin @ Modehaus Berger GmbH & Co. KG 2022-09.. main", "Elternzeit @  2019-03..2022-08 break",
		"Verkäuferin @ Galeria 2008-08..2019-02 main", "Kellnerin @ Café Central 2015..2017 side",
	}},
	{"pt-labelled.txt", "JOÃO CARLOS DA SILVA FERREIRA", "Campinas, SP", "Técnico de Enfermagem; Cuidador de Idosos", []string{
		"Técnico de Enfermagem @ Hospital Vera Cruz 2019-03.. main", "Operador de Caixa @ Supermercados Pague Menos 2012-01..2018-12 main",
	}},
	{"fr-care-assistant.txt", "Camille BOULANGER", "Lyon", "Aide-soignante diplômée d'État", []string{
		"Aide-soignante @ EHPAD Les Tilleuls 2021-03.. main", "Agent de service hospitalier @ CHU de Lyon 2019-09..2021-02 main",
		"Serveuse @ Brasserie Georges 2016..2017 side",
	}},
	{"es-electrician.txt", "Luis Herrero Gómez", "Madrid", "encargado de mantenimiento", []string{
		"Oficial de primera electricista @ Elecnor S.A. 2018-01.. main", "Ayudante de electricista @ Instalaciones Pérez 2014-09..2017-12 main",
	}},
	{"it-europass.txt", "Giulia Fabbri", "Bologna, Italia", "IMPIEGATA AMMINISTRATIVA", []string{
		"IMPIEGATA AMMINISTRATIVA @ Marchesini Group S.p.A. 2019-03.. main", "Commessa @ Zara 2017-01..2019-02 main",
	}},
	{"nl-table.txt", "Daan Bakker", "Utrecht", "Magazijnmedewerker", []string{
		"Magazijnmedewerker @ Albert Heijn Distributie 2021.. main", "Vakkenvuller @ Jumbo 2014..2018 student",
	}},
	{"sv-care.txt", "Elin Lindqvist", "Göteborg", "Undersköterska", []string{
		"Undersköterska @ Göteborgs Stad 2020-08.. main", "Föräldraledig @  2019..2020 break", "Vårdbiträde @ Attendo 2016..2019 main",
	}},
	{"us-driver.txt", "Hunter Baker", "Tulsa, OK", "OTR Truck Driver", []string{
		"OTR Truck Driver @ J.B. HUNT TRANSPORT 2019-06.. main", "Regional Driver @ SCHNEIDER NATIONAL 2014-02..2019-05 main",
		"Delivery Driver @ PIZZA HUT 2020..2022 side",
	}},
	{"uk-nurse.txt", "Emma Walker", "Leeds", "Practice Nurse", []string{
		"Junior Sister @ Leeds Teaching Hospitals NHS Trust .. main", "Staff Nurse @ Bradford Royal Infirmary 2016-09..2020-08 main",
		"Lifeguard @ Ilkley Lido 2014-06..2014-06 student",
	}},
	{"in-sentences.txt", "PRIYA SHARMA", "Pune, Maharashtra", "Senior Accounts Executive", []string{
		"Senior Accounts Executive @ Infosys Ltd 2021-06.. main", "Accountant @ Shah & Associates 2017-04..2021-05 main",
	}},
	{"linkedin.txt", "Tamsin Oyelaran", "Manchester, England, United Kingdom", "Supply Chain Manager", []string{
		"Supply Chain Manager @ Fernhill Freight 2024-01.. main", "Demand Planner @ Fernhill Freight 2021-04..2023-12 main",
		"Logistics Coordinator @ Oakmere Foods 2019-03..2021-03 main", "Career Break @ Caregiving 2018-01..2019-02 break",
		"Teacher @ Marsh Academy 2012..2017 main",
	}},
	{"moderncv.tex", "Renée Müller", "Zürich, Switzerland", "Process Engineer", []string{
		"Process Engineer @ Lonza AG 2019..2026 main", "Intern @ BASF 2018..2018 student",
	}},
	{"rendercv.yaml", "Mina Okoro", "Toronto, Canada", "Actuary", []string{"Actuary @ Baker Cook 2020-03.. main"}},
	{"reactive.json", "Ola Berg", "Bergen, Norway", "Welder", []string{"Welder @ Fjord Yard 2019-05.. main"}},
	{"europass.xml", "Ines Pastor", "Porto, Portugal", "Laboratory Technician", []string{"Laboratory Technician @ Douro Pharma 2018-06.. main"}},
	{"skillspassport.xml", "Nikos Dimas", "Athens, Greece", "Head Chef", []string{"Sous Chef @ Hotel Aigli 2016-04..2024-03 main"}},
}

func TestResumesOfManyTradesCountriesAndFormats(t *testing.T) {
	for _, c := range samples {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			career := readFile(t, c.file)
			if career.Identity.Name != c.name || career.Identity.Place != c.place {
				t.Errorf("got %q in %q", career.Identity.Name, career.Identity.Place)
			}
			if got := roles(career); !slices.Equal(got, c.roles) {
				t.Errorf("got the roles %q", got)
			}
			if titles := Profile(career, today).TargetTitles; !strings.HasPrefix(strings.Join(titles, "; "), c.titles) {
				t.Errorf("got the titles %q", titles)
			}
		})
	}
}

func TestACareerSurvivesAnEditThatChangesNothing(t *testing.T) {
	for _, c := range samples {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			career := readFile(t, c.file)
			edited, err := Correct(Editable(career), today)
			if err != nil || !reflect.DeepEqual(edited.Roles, career.Roles) {
				t.Errorf("after an edit: %+v, %v", edited.Roles, err)
			}
		})
	}
}

func TestEducationLicencesAndLanguages(t *testing.T) {
	c := readAt(`Dana Reyes, BSN, RN
Austin, TX
Education
Harbor College | Boston, MA
Bachelor of Science in Nursing | 2016 - 2020
Coursework: Anatomy, Pharmacology
MSN, Lakeside University, expected 2028
Licenses
Registered Nurse, Texas Board of Nursing, #12345
BLS, expired 2020; ACLS
Languages
Native Spanish and basic French, German (B1)`, today)
	var got []string
	for _, e := range c.Education {
		got = append(got, fmt.Sprintf("%s %q %s %v", e.Degree, e.Subject, e.School, e.Unfinished))
	}
	for _, licence := range c.Licences {
		got = append(got, fmt.Sprintf("%v %q %v", licence.Names, licence.Region, licence.NotHeld))
	}
	for _, spoken := range c.Languages {
		got = append(got, spoken.Name+" "+string(spoken.Level))
	}
	want := []string{
		`bachelor "Nursing" Harbor College false`, `master "" Lakeside University true`,
		`[RN] "Texas" false`, `[BLS] "" true`, `[ACLS] "" false`, "Spanish native", "French basic", "German intermediate",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	p := Profile(c, today)
	if got := fmt.Sprint(p.Credentials, p.LicensedIn, p.Languages); got != "[RN ACLS] [Texas] [Spanish German English]" {
		t.Errorf("got %s", got)
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"Sept. 2018 – May 2023": "2018-09 2023-05", "May, 2023 - Present": "2023-05 now", "2019-2021": "2019 2021",
		"03.2019 bis heute": "2019-03 now", "15/03/2019 - 01/02/2020": "2019-03 2020-02", "03/01/2019 - 06/30/2020": "2019-03 2020-06",
		"mars 2020 à aujourd'hui": "2020-03 now", "Enero 2018 - Actualidad": "2018-01 now", "Summer 2022": "2022-06 2022-06",
		"2013-12 – 2014-12": "2013-12 2014-12", "gen 2020 - oggi": "2020-01 now", "Jan 2019 - Mar 21": "2019-01 2021-03",
		"Mar’19 – Mar’23": "2019-03 2023-03", "03/19 - 11/21": "2019-03 2021-11", "Jun - Nov 2020": "2020-06 2020-11",
		"2016–19": "2016 2019", "From 4th March 2019 to 3rd March 2023": "2019-03 2023-03", "2019年3月～2023年3月": "2019-03 2023-03",
		"March 4, 2019 - June 1, 2020": "2019-03 2020-06", "seit 01/2020": "2020-01 now", "2021 –": "2021 now", "Apr-17 to May-21": "2017-04 2021-05",
		"marzec 2019 – obecnie": "2019-03 now", "janeiro de 2023 até o momento": "2023-01 now", "1998-99": "1998 1999",
		"grew 2019% in May 21 stores": " ",
	} {
		dates := newReader("", today).datesIn("Cook | " + text).dates
		if dates.Current {
			dates.End = "now"
		}
		if got := dates.Start + " " + dates.End; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestOtherFilesAreRefusedByName(t *testing.T) {
	for name, text := range map[string]string{
		"jobs.csv":    "title\nNurse",
		"jobs.txt":    "title,company,location\nNurse,Mercy,Leeds\nCook,Crumb,York",
		"job.md":      "# Cook\nCrumb, York\n## Requirements\n- Five years at a grill",
		"feed.xml":    "<rss><channel><item><title>Nurse</title></item></channel></rss>",
		"posting.txt": "Staff Nurse\nResponsibilities\n- Care for patients\nRequirements\n- RN licence\nBenefits\n- Pension",
	} {
		d, err := document.Read(t.Context(), name, []byte(text))
		if err == nil {
			err = Check(name, d, FromDocument(d, today))
		}
		if !job.HasCode(err, job.UnsupportedFormat) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("A B\n1 Road, X, Y | a@b.cc\nExperience | Cook (2019-03 - now)\nSkills: a/b, (c)\nseit 2019 2020")
	f.Add("Contact\nObjective\nSeeking a\nEducation\n, BSc in\nLicenses\nRN (\nLanguages\n:")
	f.Fuzz(func(t *testing.T, text string) {
		career := readAt(text, today)
		p := Profile(career, today)
		Doubts(career, p, today)
		WorkLines(career)
		if _, err := json.Marshal(career); err != nil || len(p.TargetTitles) > maxTitles || len(p.Skills) > maxSkills {
			t.Errorf("got %v, %v", p, err)
		}
	})
}
