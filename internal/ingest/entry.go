package ingest

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"

	"jobsift/internal/guard"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// entry is a record on its way into the store. All but the write itself is done outside the transaction.
type entry struct {
	record  job.Record
	id      string
	encoded []byte
	hash    int64

	// These are set by read, which an unchanged record never needs.
	packed  []byte
	posting job.Posting
	job     *job.Job
	content *store.Content
}

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// PostingID is the id of a source's posting, the same in every store: 60 bits of a hash.
func PostingID(source, externalID string) string {
	sum := sha256.Sum256([]byte(source + "\x00" + externalID))
	return idEncoding.EncodeToString(sum[:8])[:12]
}

// identify settles the record's external id, its id and the hash of its content.
func (e *entry) identify() error {
	r := &e.record
	if r.ExternalID == "" {
		r.ExternalID = r.URL
	}
	var err error
	if e.encoded, err = json.Marshal(r); err != nil {
		return err
	}
	sum := xxhash.Sum64(e.encoded)
	if r.ExternalID == "" {
		r.ExternalID = fmt.Sprintf("%016x", sum)
	}
	r.Source, r.ExternalID = words.Clip(guard.Printable(r.Source), 200), words.Clip(guard.Printable(r.ExternalID), 500)
	e.id, e.hash = PostingID(r.Source, r.ExternalID), int64(sum)
	return nil
}

// read normalises the record and prepares it as a job of its own, which most postings are.
func (e *entry) read() error {
	if e.content != nil {
		return nil
	}
	e.packed, e.posting = packer().EncodeAll(e.encoded, nil), normalize.Posting(&e.record)
	var err error
	e.job, e.content, err = compose([]part{{e.posting, e.record.Via}}, true)
	return err
}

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
