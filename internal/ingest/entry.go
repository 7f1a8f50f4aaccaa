package ingest

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/place"
	"jobsift/internal/sanitize"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// entry is a record on its way into the store. All but the write itself is done outside the transaction.
type entry struct {
	record  job.Record
	id      string
	encoded []byte
	hash    int64
	// byLink and byContent say that the record has no id of its own, and what stands in for one.
	byLink, byContent bool
	// sourceName is the source as it is shown.
	sourceName string
	from       provenance
	neighbours *place.Neighbours

	// These are set by read, which an unchanged record never needs.
	packed, encodedFingerprint []byte
	posting                    job.Posting
	fingerprint                *duplicate.Fingerprint
	keys                       []duplicate.Key
	shownID                    string
	job                        *job.Job
	content                    *store.Content
}

// The most bytes of a source's name and of its id for a posting.
const (
	longestSource = 200
	longestID     = 500
)

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// PostingID is the id of a source's posting, the same in every store: 60 bits of a hash.
func PostingID(source, externalID string) string {
	sum := sha256.Sum256([]byte(source + "\x00" + externalID))
	return idEncoding.EncodeToString(sum[:8])[:12]
}

// identify settles the record's external id, its id and the hash of its content.
func (e *entry) identify() error {
	r := &e.record
	e.sourceName = sourceName(r.Source)
	// Ids are made from this form, in which a file's name is a hash, so it can never change.
	r.Source = words.Clip(shown(r.Source), longestSource)
	e.byLink = r.ExternalID == "" && r.URL != ""
	e.byContent = r.ExternalID == "" && r.URL == ""
	if e.byLink {
		r.ExternalID = r.URL
	}
	if err := e.encode(); err != nil {
		return err
	}
	if e.byContent {
		r.ExternalID = fmt.Sprintf("%016x", uint64(e.hash))
	}
	e.id = PostingID(r.Source, r.ExternalID)
	if e.byLink && duplicate.ListsMany(r.URL) {
		e.shareLink()
	}
	return nil
}

func sourceName(name string) string {
	if file, ok := strings.CutPrefix(name, source.FilePrefix); ok && !strings.HasPrefix(file, "/") {
		return words.Clip(source.FilePrefix+shown(file), longestSource)
	}
	return words.Clip(shown(name), longestSource)
}

// shareLink gives the entry an id of its own among the postings that have only one link between them.
func (e *entry) shareLink() {
	e.id = PostingID(e.record.Source, e.record.ExternalID+"\x00"+e.heading())
}

func (e *entry) heading() string {
	return words.Key(e.record.Title + " " + strings.Join(e.record.Locations, " "))
}

func (e *entry) encode() (err error) {
	r := &e.record
	// JSON can hold neither of these, and one such record must not cost its batch.
	for _, date := range []*time.Time{&r.PostedAt, &r.ClosesAt} {
		if date.Year() < 0 || date.Year() > 9999 {
			*date = time.Time{}
		}
	}
	if r.Pay != nil && (math.IsNaN(r.Pay.Min+r.Pay.Max) || math.IsInf(r.Pay.Min+r.Pay.Max, 0)) {
		r.Pay = nil
	}
	published := *r
	published.Nearby = nil
	if e.byContent {
		published.ExternalID = ""
	}
	e.encoded, err = json.Marshal(&published)
	e.hash = int64(xxhash.Sum64(e.encoded))
	e.content = nil
	if err == nil && r.Via != "" && hasSignedLink(r) {
		published.URL, _, _ = strings.Cut(r.URL, "?")
		var unsigned []byte
		unsigned, err = json.Marshal(&published)
		e.hash = int64(xxhash.Sum64(unsigned))
	}
	return err
}

func hasSignedLink(r *job.Record) bool {
	kind := source.KindNamed(r.Source)
	return kind != nil && kind.SignedLinks
}

// shown gives a name that a source chose, or a hash of it where it would show an unsafe link or hostile text.
func shown(name string) string {
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" && len(name) <= len("00000000-0000-0000-0000-000000000000") {
		return name
	}
	if link := sanitize.Link(name); link != "" {
		return link
	}
	_, findings := sanitize.Line("id", name, longestID)
	if sanitize.Hostile(findings) || len(name) > longestID || sanitize.Printable(name) != name || strings.ContainsAny(name, "\n<") || isUnsafeLink(name) {
		return fmt.Sprintf("%016x", xxhash.Sum64String(name))
	}
	return name
}

// isUnsafeLink reports whether a name is a link that may not be shown. A source's "page:" before a link is none.
func isUnsafeLink(name string) bool {
	scheme, rest, _ := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ":")
	return strings.HasPrefix(rest, "/") || slices.Contains([]string{"javascript", "data", "vbscript", "mailto", "file"}, scheme)
}

// read normalises the record and prepares it as a job of its own, which most postings are.
func (e *entry) read() (err error) {
	if e.content != nil {
		return nil
	}
	if e.encoded != nil {
		e.from.Nearby = e.record.Nearby
		if e.packed, err = pack(e.encoded, e.from); err != nil {
			return err
		}
		e.encoded = nil
	}
	e.posting = normalised(&e.record)
	e.shownID = shown(e.record.ExternalID)
	if e.byLink && e.posting.URL == "" {
		e.shownID = e.id
	}
	e.fingerprint = duplicate.Of(&e.record, &e.posting)
	e.encodedFingerprint = e.fingerprint.Bytes()
	e.keys = e.fingerprint.Keys()
	e.job, e.content, _, err = compose([]part{e.part()}, true)
	return err
}

// normalised reads a record without a rating in its employer's name, and adds the closing date, which only a source declares.
func normalised(record *job.Record) job.Posting {
	unrated := *record
	unrated.Company = duplicate.WithoutRating(record.Company)
	posting := normalize.Posting(&unrated)
	posting.Facts.ClosesAt = job.Stamp(record.ClosesAt)
	return posting
}

func (e *entry) part() part { return part{e.posting, e.record.Via} }
