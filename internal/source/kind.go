package source

import (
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
	&workableSearch,
	&nhs,
	&teachingVacancies,
	&jobTech,
	&jobBank,
	&myCareersFuture,
	&arbeitsagentur,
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
	&franceTravail,
	&reed,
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
	// Countries and Fields are those that it is limited to, if any; a field is a file of the occupations' vocabulary.
	// RemoteWork marks a feed of remote and office jobs.
	Countries, Fields []string
	RemoteWork        bool
	// Unofficial marks one that is added only when the person asks, since its owner offers no API.
	Unofficial bool
	// Keys are the settings under [sources] that it needs, and KeysFrom is the site that gives them out.
	Keys     []Key
	KeysFrom string

	// Interval is the least time between two syncs, Gap between two requests; zero gives the usual ones.
	Interval, Gap time.Duration
	// Alone says that the host wants one request at a time.
	Alone bool
	// Robots says that it is no documented API, so the site's robots.txt decides.
	Robots bool
	// Pages is the usual budget of requests for a list; with 0 the list is one reply.
	Pages int
	// SharedBudget says that Pages is for the user's key, so the sources of this kind share it.
	SharedBudget bool
	// Searches says that it takes titles to look for; ByPlace, places too; ByCountry, countries alone.
	Searches, ByPlace, ByCountry bool
	// Ceiling is the total at which a board stops counting, so that its list can never be whole.
	Ceiling int
	// EmptyIsUnknown says that a board that does not exist answers like an empty one.
	EmptyIsUnknown bool
	// SignedLinks says that a link's query must be kept, but differs with each search.
	SignedLinks bool
	// IDStem gives the part of an id that stays when the posting is edited, where the rest may change.
	IDStem func(id string) string
	// Respell gives the URL to try when the board cannot process a request.
	Respell func(address string) string
	// SupplementURL is a second list, from an offset, that has the workplace which the first lacks.
	SupplementURL func(board string, offset int) string

	// validBoard checks what follows KIND:, which becomes part of a URL. With none, the kind takes no board.
	validBoard func(board string) bool
	// locate finds the board in a URL that a person would paste, given the lower-case host and the path's segments.
	locate  func(host string, path []string, query url.Values) (board string, ok bool)
	request func(Call) (fetch.Request, error)
	// signIn asks for an OAuth token, for a kind that wants one.
	signIn func(Keys) fetch.Request
	// parse reads a list. board is empty for a saved reply, whose records then name it where they can.
	parse func(body []byte, board string) (Listing, error)
	// detailURL and parseDetail are set where the list lacks the text.
	detailURL   func(board string, listed job.Record) string
	parseDetail func(body []byte, board string) (job.Record, error)
	// detailIsText says that a detail only adds the description to its row.
	detailIsText bool

	// A saved JSON reply is of this kind if it has all the key paths of one of replyMarks or detailMarks,
	// or if its rows, bare or under the key envelope, have all of rowMarks.
	envelope, rowMarks      string
	replyMarks, detailMarks []string
	// Saved XML is of this kind if it has this root, or if it is a feed whose opening holds feedMark.
	markupRoot, feedMark string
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

// KindNamed finds a kind, forgiving case, spaces and punctuation, or gives nil.
func KindNamed(name string) *Kind {
	name = strings.Join(words.Split(name), "")
	if i := slices.IndexFunc(Kinds, func(k *Kind) bool { return strings.ReplaceAll(k.Name, "-", "") == name }); i >= 0 {
		return Kinds[i]
	}
	return nil
}

// NeedsDetails reports whether the list lacks the postings' text.
func (k *Kind) NeedsDetails() bool { return k.detailURL != nil }

func getURL(address string) (fetch.Request, error) { return fetch.Request{URL: address}, nil }
