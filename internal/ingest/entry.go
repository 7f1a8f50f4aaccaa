package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/sanitize"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// entry is a record on its way into the store. All but the write itself is done outside the transaction.
type entry struct {
	record  job.Record
	id      string
	encoded []byte
	hash    int64
	// byLink says that the record has no id of its own, and its link stands in.
	byLink bool

	// These are set by read, which an unchanged record never needs.
	packed, printed []byte
	posting         job.Posting
	print           *duplicate.Print
	keys            []duplicate.Key
	shownID         string
	job             *job.Job
	content         *store.Content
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
	r.Source = words.Clip(shown(r.Source), longestSource)
	if e.byLink = r.ExternalID == "" && r.URL != ""; e.byLink {
		r.ExternalID = r.URL
	}
	if err := e.encode(); err != nil {
		return err
	}
	if r.ExternalID == "" {
		r.ExternalID = fmt.Sprintf("%016x", uint64(e.hash))
	}
	if e.id = PostingID(r.Source, r.ExternalID); e.byLink && duplicate.ListsMany(r.URL) {
		e.shareLink()
	}
	return nil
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
	if year := r.PostedAt.Year(); year < 0 || year > 9999 {
		r.PostedAt = time.Time{}
	}
	if r.Pay != nil && (math.IsNaN(r.Pay.Min+r.Pay.Max) || math.IsInf(r.Pay.Min+r.Pay.Max, 0)) {
		r.Pay = nil
	}
	e.encoded, err = json.Marshal(r)
	e.hash, e.content = int64(xxhash.Sum64(e.encoded)), nil
	return err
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
func (e *entry) read() error {
	if e.content != nil {
		return nil
	}
	if e.encoded != nil {
		e.packed, e.encoded = packer().EncodeAll(e.encoded, nil), nil
	}
	e.posting, e.shownID = normalize.Posting(&e.record), shown(e.record.ExternalID)
	if e.byLink && e.posting.URL == "" {
		e.shownID = e.id
	}
	e.print = duplicate.Of(&e.record, &e.posting)
	e.printed, e.keys = e.print.Bytes(), e.print.Keys()
	var err error
	e.job, e.content, _, err = compose([]part{e.part()}, true)
	return err
}

func (e *entry) part() part { return part{e.posting, e.record.Via} }

// These options are valid, so neither constructor fails.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<17))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

func unpack(packed []byte) (job.Record, error) {
	var record job.Record
	encoded, err := unpacker().DecodeAll(packed, nil)
	if err == nil {
		err = json.Unmarshal(encoded, &record)
	}
	return record, err
}

func keptRecord(ctx context.Context, st *store.Reader, postingN int64) (job.Record, error) {
	packed, err := st.PackedRecord(ctx, postingN)
	if err != nil {
		return job.Record{}, err
	}
	return unpack(packed)
}
