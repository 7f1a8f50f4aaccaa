package source

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

const (
	usualInterval = 10 * time.Minute
	usualGap      = 250 * time.Millisecond
)

// Ref is one source: a kind, and the board or address within it.
type Ref struct {
	Kind  *Kind
	Board string
}

// Name is KIND:BOARD or KIND. An address loses its query, which may hold a secret.
func (r Ref) Name() string {
	if r.Board == "" {
		return r.Kind.Name
	}
	u, err := url.Parse(r.Board)
	if r.Kind.Class != ClassAddress || err != nil {
		return r.Kind.Name + ":" + strings.ToLower(r.Board)
	}
	address := strings.ToLower(u.Host + strings.TrimRight(u.Path, "/"))
	name := r.Kind.Name + ":" + words.Clip(address, 150)
	if u.RawQuery != "" || len(address) > 150 {
		name += fmt.Sprintf("#%06x", xxhash.Sum64String(address+u.RawQuery)>>40)
	}
	return name
}

// PostingSource is the source that its postings bear. A feed's parts share one, since a posting can be in several.
func (r Ref) PostingSource() string {
	if r.Kind.Class == ClassFeed || r.Kind.Class == ClassKeyed {
		return r.Kind.Name
	}
	return r.Name()
}

// Interval is the least time between two syncs.
func (r Ref) Interval() time.Duration { return cmp.Or(r.Kind.Interval, usualInterval) }

// Server names the server that the source shares with others.
func (r Ref) Server() string {
	if u, err := url.Parse(r.Board); err == nil && r.Kind.Class == ClassAddress {
		return strings.ToLower(u.Host)
	}
	return r.Kind.Name
}

// BuiltIn reports whether the source's host is a vendor's, and not one that whoever names the source can choose.
func (r Ref) BuiltIn() bool {
	host, _, _ := strings.Cut(strings.ToLower(r.Board), "/")
	return r.Kind.Class != ClassAddress && strings.HasSuffix(host, r.Kind.vendorDomain)
}

// Request asks for one page of the source's list.
func (r Ref) Request(call Call) (fetch.Request, error) {
	if err := r.Kind.CheckKeys(call.Keys); err != nil {
		return fetch.Request{}, err
	}
	if country := call.Query.Country; country != "" && len(r.Kind.Countries) > 0 && !slices.Contains(r.Kind.Countries, country) {
		return fetch.Request{}, ErrNotServed
	}
	call.Board = r.Board
	request, err := r.Kind.request(call)
	request.Server = r.Server()
	request.Gap = cmp.Or(r.Kind.Gap, usualGap)
	request.Robots = r.Kind.Robots
	return request, err
}

// SignIn asks for the token that the source's other requests need, if they need one.
func (r Ref) SignIn(keys Keys) (request fetch.Request, needed bool, err error) {
	if r.Kind.signIn == nil {
		return request, false, nil
	}
	return r.Kind.signIn(keys), true, r.Kind.CheckKeys(keys)
}

// ParseToken reads the answer to SignIn.
func (r Ref) ParseToken(body []byte) (string, error) {
	var reply struct {
		Token string `json:"access_token"`
	}
	if err := decodeLoosely(body, &reply); err != nil || reply.Token == "" {
		return "", r.malformed(errNoList)
	}
	return reply.Token, nil
}

// DetailURL is where the whole of a listed posting is, for a kind that NeedsDetails.
func (r Ref) DetailURL(listed job.Record) string { return r.Kind.detailURL(r.Board, listed) }

// Parse reads one page of the source's list.
func (r Ref) Parse(body []byte) (Listing, error) {
	listing, err := r.Kind.parse(body, r.Board)
	if err == nil && len(listing.Records) > 0 && !slices.ContainsFunc(listing.Records, Readable) {
		err = errNoList
	}
	if err != nil {
		return Listing{}, r.malformed(err)
	}
	r.sign(listing.Records)
	return listing, nil
}

// ParseDetail reads the whole of a listed posting.
func (r Ref) ParseDetail(body []byte, listed job.Record) (job.Record, error) {
	record, err := r.Kind.parseDetail(body, r.Board)
	if text := record.Description; r.Kind.detailIsText && text != "" {
		record = listed
		record.Description = text
	}
	if err == nil && record.Title == "" {
		err = errNoList
	}
	if err != nil {
		return listed, r.malformed(err)
	}
	record.ExternalID = listed.ExternalID
	fillFromRow(&record, listed)
	records := []job.Record{record}
	r.sign(records)
	return records[0], nil
}

// fillFromRow keeps what a posting's row in the list said, and its own page does not.
func fillFromRow(record *job.Record, row job.Record) {
	if len(record.Locations) > 0 {
		row.Addresses = nil // they go with the row's locations, index for index
	}
	whole := reflect.ValueOf(record).Elem()
	listed := reflect.ValueOf(row)
	for i := range whole.NumField() {
		if whole.Field(i).IsZero() {
			whole.Field(i).Set(listed.Field(i))
		}
	}
}

// Readable reports whether a row of a list gave enough for a posting.
func Readable(record job.Record) bool { return record.Title != "" && record.ExternalID != "" }

func (r Ref) sign(records []job.Record) {
	name := r.PostingSource()
	for i := range records {
		record := &records[i]
		record.Source = name
		record.Direct = r.Kind.Class == ClassEmployer
		record.Via = r.Kind.Via
		record.Title = strings.TrimSpace(record.Title)
		record.Company = strings.TrimSpace(record.Company)
		if len(r.Kind.Countries) == 1 {
			record.Nearby = []job.Place{{Country: r.Kind.Countries[0]}}
		}
	}
}

// malformed passes on a parser's own coded error. Other causes stay out of the message, as they may quote the reply.
func (r Ref) malformed(err error) error {
	if coded := job.AsError(err); coded.Code != job.Internal {
		return coded
	}
	return job.Errorf(job.SourceUnavailable, "the reply is cut short, or is not the job list that was expected").
		WithHint("Try again later; if it lasts, %s may have changed its format.", r.Name()).WithRetry()
}
