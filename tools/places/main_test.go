package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/normalize/place/gazetteer"
)

func TestGenerate(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.ReplaceAll(text, "|", "\t")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("cities.txt", "1|Müllstadt am See||MUS,Rubbishton,muru|50|8|P|PPL|DE||05||||30000\n2|Kleindorf|||51|9|P|PPL|DE||05||||600\n"+
		"3|Oldname||Newname|52|9|P|PPL|DE||05||||5000\n")
	write("cities.json", `[{"name": "Newname", "lat": "52", "lng": "9", "country": "DE", "admin1": "05"},
		{"name": "Borgonuovo", "lat": "45", "lng": "9", "country": "IT", "admin1": "09", "admin2": "XY"}]`)
	write("admin1.json", `[{"code": "IT.09", "name": "Pianura Region"}]`)
	write("admin2.json", `[{"code": "IT.09.XY", "name": "Provincia di Laghi"}]`)
	dump := filepath.Join(folder, "cities.txt")
	if err := generate(dump, folder, folder); err != nil {
		t.Fatal(err)
	}
	table, _ := os.ReadFile(filepath.Join(folder, "cities.bin"))
	for key, want := range map[string]string{
		"mullstadt am see": "Müllstadt am See", "muellstadt am see": "Müllstadt am See", "mullstadt": "Müllstadt am See",
		"rubbishton": "Müllstadt am See", "mus": "", "muru": "", "kleindorf": "", "oldname": "Newname", "newname": "Newname",
		"borgonuovo": "Borgonuovo", "IT/09": "Pianura", "laghi": "Laghi", "xy": "Laghi",
	} {
		got := ""
		for _, city := range gazetteer.Table(table).Find(key) {
			got += city.Name
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", key, got, want)
		}
	}
	countries, _ := os.ReadFile(filepath.Join(folder, "countries.tsv"))
	if !strings.Contains(string(countries), "DE\tDEU\tEUR\twestern-europe\tGermany\talemanha|") {
		t.Errorf("countries.tsv:\n%s", countries)
	}
	write("cities.txt", "not a dump")
	if err := generate(dump, folder, folder); err == nil || !strings.Contains(err.Error(), "line 1") {
		t.Errorf("a bad dump gave %v", err)
	}
}
