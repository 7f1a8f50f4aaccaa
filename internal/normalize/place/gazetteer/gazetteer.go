// Package gazetteer is the format of the table of cities: it is searched in place, so opening it costs nothing.
//
// A table is a count, that many 8-byte index entries in order, and the cities. An entry is 40 bits of a name's hash,
// one bit that marks another name than the city's own, and 23 bits of offset. A city is its latitude and
// longitude (2 bytes each), its size (1), its kind (1), its country (2), and then "ADMIN\tDISTRICT\tNAME\n".
package gazetteer

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/cespare/xxhash/v2"
)

const (
	offsetBits = 23
	hashShift  = offsetBits + 1
	// perDegree places a city within about 300 metres.
	perDegree = 180
	perSize   = 8
)

// Kind tells a populated place from a division of a country.
type Kind byte

// The kinds. A District is a part of a Region: a county, a council, a province, a département.
const (
	Town Kind = iota
	Capital
	Region
	District
)

// City is one populated place, or one division of a country.
type City struct {
	Name, Country string
	// Admin and District are GeoNames' codes for the region and the district that it lies in, or is.
	Admin, District string
	Kind            Kind
	Lat, Lon        float64
	// Size is the base-2 logarithm of the population.
	Size float64
	// Other marks a city that was found by another name than its own.
	Other bool
}

// Entry is a city with the keys that find it. The first key is its own name's.
type Entry struct {
	City
	Keys []string
}

// Table is an encoded set of cities.
type Table string

// Build encodes cities.
func Build(entries []Entry) (Table, error) {
	var index []uint64
	var cities []byte
	for _, e := range entries {
		if len(cities) >= 1<<offsetBits {
			return "", errors.New("too many cities for the table's offsets")
		}
		for i, key := range e.Keys {
			index = append(index, hash(key)<<hashShift|uint64(min(i, 1))<<offsetBits|uint64(len(cities)))
		}
		cities = binary.BigEndian.AppendUint16(cities, uint16(math.Round((e.Lat+180)*perDegree)))
		cities = binary.BigEndian.AppendUint16(cities, uint16(math.Round((e.Lon+180)*perDegree)))
		cities = append(cities, byte(math.Round(e.Size*perSize)), byte(e.Kind))
		cities = append(cities, e.Country+e.Admin+"\t"+e.District+"\t"+e.Name+"\n"...)
	}
	slices.Sort(index)
	table := binary.BigEndian.AppendUint64(nil, uint64(len(index)))
	for _, entry := range index {
		table = binary.BigEndian.AppendUint64(table, entry)
	}
	return Table(append(table, cities...)), nil
}

// Find gives the cities that a key names.
func (t Table) Find(key string) []City {
	count := int(t.word(0))
	want := hash(key)
	var found []City
	for i := sort.Search(count, func(i int) bool { return t.word(i+1)>>hashShift >= want }); i < count; i++ {
		entry := t.word(i + 1)
		if entry>>hashShift != want {
			break
		}
		row := string(t[8*(count+1)+int(entry&(1<<offsetBits-1)):])
		text, _, _ := strings.Cut(row[8:], "\n")
		admin, text, _ := strings.Cut(text, "\t")
		district, name, _ := strings.Cut(text, "\t")
		found = append(found, City{
			Name: name, Country: row[6:8], Admin: admin, District: district, Kind: Kind(row[5]),
			Lat: degrees(row), Lon: degrees(row[2:]),
			Size: float64(row[4]) / perSize, Other: entry>>offsetBits&1 == 1,
		})
	}
	return found
}

// RegionKey is the key that finds a region by its code. No name has it.
func RegionKey(country, admin string) string { return country + "/" + admin }

// DistrictKey is the same for a French département.
func DistrictKey(country, district string) string { return country + "//" + district }

func (t Table) word(i int) uint64 { return binary.BigEndian.Uint64([]byte(t[8*i : 8*i+8])) }

func degrees(row string) float64 {
	return math.Round((float64(int(row[0])<<8|int(row[1]))/perDegree-180)*1000) / 1000
}

func hash(key string) uint64 { return xxhash.Sum64String(key) >> hashShift }
