// Command places writes the tables of cities and countries that package place embeds.
//
//	go run ./tools/places cities500.txt internal/normalize/place/data
//
// The input is GeoNames' cities500 dump (CC BY 4.0). Countries come from the Unicode CLDR, through x/text.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"jobsift/internal/normalize/place/gazetteer"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: places CITIES500.TXT FOLDER")
		os.Exit(2)
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "places:", err)
		os.Exit(1)
	}
}

func generate(dump, folder string) error {
	text, err := os.ReadFile(dump)
	if err != nil {
		return err
	}
	cities, err := readCities(string(text))
	if err != nil {
		return err
	}
	table, err := gazetteer.Build(cities)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "cities.bin"), []byte(table), 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "countries.tsv"), []byte(countries(cities)), 0o644)
}
