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
	dump := filepath.Join(folder, "cities.txt")
	write := func(rows string) {
		if err := os.WriteFile(dump, []byte(strings.ReplaceAll(rows, "|", "\t")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("1|Müllstadt am See||MUS,Rubbishton,muru|50|8|P|PPL|DE||05||||30000\n2|Kleindorf|||51|9|P|PPL|DE||05||||600\n")
	if err := generate(dump, folder); err != nil {
		t.Fatal(err)
	}
	table, _ := os.ReadFile(filepath.Join(folder, "cities.bin"))
	for key, want := range map[string]int{"mullstadt am see": 1, "muellstadt am see": 1, "mullstadt": 1, "rubbishton": 1, "mus": 0, "muru": 0, "kleindorf": 0} {
		if got := gazetteer.Table(table).Find(key); len(got) != want {
			t.Errorf("%q finds %v, want %d", key, got, want)
		}
	}
	countries, _ := os.ReadFile(filepath.Join(folder, "countries.tsv"))
	if !strings.Contains(string(countries), "DE\tDEU\tEUR\twestern-europe\tGermany\talemanha|") {
		t.Errorf("countries.tsv:\n%s", countries)
	}
	write("not a dump")
	if err := generate(dump, folder); err == nil || !strings.Contains(err.Error(), "line 1") {
		t.Errorf("a bad dump gave %v", err)
	}
}
