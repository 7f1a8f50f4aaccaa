package resume

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

var (
	firstNames = strings.Fields("Emma Maria Dean Hunter Mason Ruby Will Grace Chase Carter Taylor Page Earl Art Austin Georgia Dakota Amy Cliff Sky")
	lastNames  = strings.Fields(`Walker Delgado Baker Cook Turner Foster Carpenter Porter Butler Gardener Fisher Farmer Barber Painter Driver
		Singer Shepherd Judge Nurse Koch Schneider Herrero Boulanger Bakker Kowal`)
)

func TestANameIsNeverATitleAndCostsNothing(t *testing.T) {
	const work = "\nExperience\nStaff Accountant, Gulf Supply | 2021 - 2025\n- Wrote the billing reports in Ruby for the Austin office"
	want := readAt("Zelda Quillon\nHouston, TX"+work, today).WithoutIdentity()
	want.Language = ""
	for i, first := range firstNames {
		for j, last := range lastNames {
			name := first + " " + last
			tops := []string{name + "\nHouston, TX", strings.ToUpper(name) + " | a@example.com", first + "\n" + last, "Curriculum Vitae\n" + name}
			career := readAt(tops[(i+j)%len(tops)]+work, today)
			got := career.WithoutIdentity()
			got.Language = ""
			if !strings.EqualFold(career.Identity.Name, name) || !reflect.DeepEqual(got, want) {
				t.Errorf("%q: got the name %q and %+v", tops[(i+j)%len(tops)], career.Identity.Name, got)
			}
		}
	}
}

func TestLooksLikeName(t *testing.T) {
	for _, name := range []string{"Emma Walker", "Maria Delgado", "Dean Foster", "AMY TURNER", "Mason Cook", "Sabine Koch", "Luis Herrero Gómez"} {
		if !LooksLikeName(name) {
			t.Errorf("%s passes for a title", name)
		}
	}
	for _, title := range []string{
		"Dog Walker", "Line Cook", "Baker", "Staff Nurse", "Truck Driver", "Zumba Instructor", "Scrum Master", "Data Science", "Sous Chef",
		"Pediatric Nurse", "ICU Nurse", "Auxiliar de Cozinha", "Kauffrau für Büromanagement", "Customer Success", "OTR Driver",
	} {
		if LooksLikeName(title) {
			t.Errorf("%s passes for a name", title)
		}
	}
}

func TestWhoAPersonIsStaysInTheIdentity(t *testing.T) {
	const work = "\nSummary\nMs. Quillon builds payment systems. Reach Zelda Quillon at +31 20 555 0100 or zq@example.com. " +
		"Born 1979, married, returning after cancer treatment.\nExperience\nDeveloper | 2019 - 2021\nInterests\nChurch choir"
	for name, top := range map[string]string{
		"name first":           "Zelda Quillon\n7 Larch Lane, Leeds | Female | 47 years old | British citizen",
		"title first":          "Software Developer\nZelda Quillon\nDate of birth: 3 May 1979 | Nationality: British",
		"labelled":             "Curriculum Vitae\nPersonal details\nName | Zelda Quillon\nGender | Female\nBorn 1979\nAddress: 7 Larch Lane, Leeds",
		"after a sidebar":      "Contact\nzelda.q@example.com\n7 Larch Lane\nSkills\nPython\nProjects\nZelda Quillon",
		"details at the end":   "ZELDA | QUILLON\nSkills\nPython\nNationality: British\nAge: 47",
		"beside her own title": "Zelda Quillon - Software Developer",
	} {
		t.Run(name, func(t *testing.T) {
			career := readAt(top+work, today)
			encoded, err := json.Marshal(career.WithoutIdentity())
			if err != nil {
				t.Fatal(err)
			}
			shown := strings.ToLower(string(encoded))
			for _, secret := range []string{"zelda", "quillon", `"ms`, "larch", "female", "47", "1979", "british", "555", "@", "choir", "cancer"} {
				if strings.Contains(shown, secret) {
					t.Errorf("%q is in %s", secret, shown)
				}
			}
			if !strings.EqualFold(career.Identity.Name, "Zelda Quillon") || !strings.Contains(shown, "builds payment systems") {
				t.Errorf("got the name %q and %s", career.Identity.Name, shown)
			}
		})
	}
}

func TestAModelGetsWorkAndNoFreeText(t *testing.T) {
	lines := strings.Join(WorkLines(readAt(`Zelda Quillon
Summary
A devout and chronically ill nurse of the night shift.
Experience
Maternity leave | 2023 - 2024
Staff Nurse, Mercy Hospital | 2019 - 2023
- Cared for cancer patients
Volunteering
Warden, St Mary's Church | 2015 - 2020
Education
BSc Nursing, Lakeside University, 1999
Languages
Yoruba (native)
Awards
Deaf Woman of the Year`, today)), "\n")
	want := "Staff Nurse | Mercy Hospital | 2019 - 2023\n- Cared for cancer patients\nEducation: bachelor, Nursing"
	if !strings.HasPrefix(lines, want) || strings.Contains(lines, "native") || strings.Contains(lines, "Deaf") {
		t.Errorf("got %s", lines)
	}
}

func TestNamesTrait(t *testing.T) {
	for text, want := range map[string]bool{"female": true, "under 30": true, "date of birth": true, "casada": true, "5 years of Go": false} {
		if NamesTrait(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
