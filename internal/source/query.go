package source

import (
	"errors"
	"math"
	"net/url"
	"strconv"

	"jobsift/internal/job"
)

const kmPerMile = 1.609344

// Query is one search.
type Query struct {
	// What is a title. Where is a place, with its region and ISO country code where they are known.
	What, Where, Region, Country string
	// RadiusKm is how far around Where to look; 0 leaves that to the source.
	RadiusKm float64
	// Filter names one of the board's own PlaceFilters, and Options are the chosen ids, joined by commas.
	Filter, Options string
}

// Keys are the user's own credentials, by the name of their setting under [sources].
type Keys map[string]string

// Call asks for one page of a list.
type Call struct {
	Board string
	Query Query
	// Page counts from 0, Offset is the rows on the pages before, and Cursor is the last page's.
	Page, Offset int
	Cursor       string
	Keys         Keys
	// Token is what signing in gave.
	Token string
}

// Listing is one page of a list.
type Listing struct {
	// Records has an entry for every row. One that could not be read lacks its title or its id.
	Records []job.Record
	// Stubs counts the rows that stand for no job, but count toward the offset and the total.
	Stubs int
	// Total is the length of the whole list, where the reply states it; More says that a page follows, where it does not.
	Total int
	More  bool
	// Cursor is to be sent back for the next page.
	Cursor string
	// Follow is a URL whose reply continues this one.
	Follow string
	// Filters are the ways in which the board offers to narrow its list by place.
	Filters []PlaceFilter
	// board is the board that the reply names.
	board string
}

// PlaceFilter is a board's own list of sites, regions or countries.
type PlaceFilter struct {
	Name    string
	Options []FilterOption
}

// FilterOption is one place of a PlaceFilter.
type FilterOption struct{ ID, Name string }

// ErrNotServed is the answer to a query about a country that the source does not cover.
var ErrNotServed = errors.New("the source does not cover that country")

func setFilled(query url.Values, key, value string) {
	if value != "" {
		query.Set(key, value)
	}
}

func setRadius(query url.Values, key string, radius float64) {
	if radius > 0 {
		query.Set(key, strconv.Itoa(int(math.Ceil(radius))))
	}
}
