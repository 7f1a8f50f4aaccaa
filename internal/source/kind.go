package source

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Kinds is the registry of boards and feeds. A new one is a file that defines its Kind, and a line here.
var Kinds = []*Kind{
	&greenhouse,
	&lever,
	&ashby,
	&workable,
	&smartRecruiters,
	&recruitee,
	&personio,
	&teamtailor,
	&bambooHR,
	&workday,
	&oracle,
	&ukg,
	&neogov,
	&jibe,
	&successFactors,
	&adp,
	&phenom,
	&paylocity,
	&pinpoint,
	&breezy,
	&hireology,
	&dvinci,
	&remotive,
	&remoteOK,
	&arbeitnow,
	&himalayas,
	&jobicy,
	&weWorkRemotely,
	&gupy,
	&hackerNews,
	&adzuna,
	&usaJobs,
	&anyFeed,
	&anyPage,
}

// Class says what a source is, and so what its silence about a job means.
type Class string

// The classes. Only an employer's board closes jobs; only the owner may add an address.
const (
	ClassEmployer Class = "employer"
	ClassFeed     Class = "feed"
	ClassKeyed    Class = "feed with key"
	ClassAddress  Class = "address"
)

// Kind is one kind of board or feed: how to name it, ask it and read it.
type Kind struct {
	Name  string
	Class Class
	// Example is a source of this kind as a person would add it; Covers says what it holds.
	Example, Covers string
	// Via is the credit that its terms ask for.
	Via string

	// Interval is the least time between two syncs, Gap between two requests; zero gives the usual ones.
	Interval, Gap time.Duration
	// Alone says that the host wants one request at a time.
	Alone bool
	// Pages is the usual budget of requests for a list; with 0 the list is one reply.
	Pages int
	// Searches says that it takes titles to look for; ByPlace, places too.
	Searches, ByPlace bool
	// Ceiling is the total at which a board stops counting, so that its list can never be whole.
	Ceiling int
	// EmptyIsUnknown says that a board that does not exist answers like an empty one.
	EmptyIsUnknown bool

	// validBoard checks what follows KIND:, which becomes part of a URL. With none, the kind takes no board.
	validBoard func(board string) bool
	// locate finds the board in a URL that a person would paste, given the lower-case host and the path's segments.
	locate  func(host string, path []string, query url.Values) (board string, ok bool)
	request func(Call) (fetch.Request, error)
	// parse reads a list. board is empty for a saved reply, whose records then name it where they can.
	parse func(body []byte, board string) (Listing, error)
	// detailURL and parseDetail are set where the list lacks the text.
	detailURL   func(board string, listed job.Record) string
	parseDetail func(body []byte, board string) (job.Record, error)

	// A saved JSON reply is of this kind if it has all the key paths of one of replyMarks or detailMarks,
	// or if its rows, bare or under the key envelope, have all of rowMarks.
	envelope, rowMarks      string
	replyMarks, detailMarks []string
	// A saved page or feed is a list of this kind if it holds the text pageMark, and one job if it holds detailPageMark.
	pageMark, detailPageMark string

	// vendorDomain is set where a board starts with a host's name. Any host that does not end so is the employer's own,
	// and is known as this kind's by one of siteMarks in its pages. boardAt then gives the board, if that is more than the host.
	vendorDomain string
	siteMarks    []string
	boardAt      func(site *url.URL) string
	// employerIn gives the part of a board that names the employer, where that is not its start.
	employerIn func(board string) string
}

// Query is one search: a title, and for some kinds a place, with its region and ISO country code where they are known.
type Query struct{ What, Where, Region, Country string }

// Keys are the user's own credentials.
type Keys struct{ AdzunaID, AdzunaKey, USAJobsKey, USAJobsEmail string }

// Call asks for one page of a list: Page counts from 0, and Offset is the rows on the pages before.
type Call struct {
	Board        string
	Query        Query
	Page, Offset int
	Keys         Keys
}

// Listing is one page of a list.
type Listing struct {
	// Records has an entry for every row. One that could not be read lacks its title or its id.
	Records []job.Record
	// Total is the length of the whole list, where the reply states it; More says that a page follows, where it does not.
	Total int
	More  bool
	// Follow is a URL whose reply continues this one.
	Follow string
	// board is the board that the reply names.
	board string
}

// ErrNotServed is the answer to a query about a country that the source does not cover.
var ErrNotServed = errors.New("the source does not cover that country")

// KindNamed finds a kind, forgiving case, spaces and punctuation, or gives nil.
func KindNamed(name string) *Kind {
	name = strings.Join(words.Split(name), "")
	if i := slices.IndexFunc(Kinds, func(k *Kind) bool { return k.Name == name }); i >= 0 {
		return Kinds[i]
	}
	return nil
}

// NeedsDetails reports whether the list lacks the postings' text.
func (k *Kind) NeedsDetails() bool { return k.detailURL != nil }

func getURL(address string) (fetch.Request, error) { return fetch.Request{URL: address}, nil }

// isSlug reports whether a name can stand in a host's name or a path without changing their structure.
func isSlug(name string) bool { return isNameOf(name, "-_") }

// isPathName also allows what a path can escape.
func isPathName(name string) bool { return isNameOf(name, "-_. ") && !strings.Contains(name, "..") }

func isHostName(name string) bool { return isNameOf(name, "-.") && strings.Contains(name, ".") }

func isNameOf(name, signs string) bool {
	other := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(signs, r)
	}
	return name != "" && len(name) <= 100 && !strings.ContainsFunc(name, other) && !strings.ContainsRune(signs, rune(name[0]))
}

// tenantOf gives the one label that host has before domain, unless it is the vendor's own.
func tenantOf(host, domain string) (string, bool) {
	label, ok := strings.CutSuffix(host, "."+domain)
	own := slices.Contains([]string{"www", "app", "api", "apply", "jobs", "help", "support", "docs", "cdn", "assets", "scripts", "resources"}, label)
	return label, ok && !own && isSlug(label)
}

// segmentAfter gives the segment that follows a marker in a path.
func segmentAfter(path []string, marker string) (string, bool) {
	if i := slices.Index(path, marker); i >= 0 && i+1 < len(path) {
		return path[i+1], true
	}
	return "", false
}

// onHosts locates a feed that has no boards by its hosts.
func onHosts(hosts ...string) func(string, []string, url.Values) (string, bool) {
	return func(host string, _ []string, _ url.Values) (string, bool) {
		return "", slices.Contains(hosts, strings.TrimPrefix(host, "www."))
	}
}

// boardIn gives the board that a link names, by one kind's locate.
func boardIn(link string, locate func(string, []string, url.Values) (string, bool)) string {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil {
		return ""
	}
	if board, ok := locate(strings.ToLower(u.Hostname()), pathSegments(u), u.Query()); ok {
		return board
	}
	return ""
}

// pathSegments always gives at least one segment, which may be empty.
func pathSegments(u *url.URL) []string { return strings.Split(strings.Trim(u.Path, "/"), "/") }

// boardOfRecords gives the first board that the records' links name.
func boardOfRecords(records []job.Record, locate func(string, []string, url.Values) (string, bool)) string {
	for i := range records {
		if board := boardIn(records[i].URL, locate); board != "" {
			return board
		}
	}
	return ""
}
