package ingest

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// provenance is what the store keeps beside a record without hashing it, so it never makes a posting count as changed.
// Its JSON names are part of the file format.
type provenance struct {
	// AsOf is when the file was last modified, or when the source was read. It is zero if unknown.
	AsOf time.Time `json:"as_of,omitzero"`
	// Path is the hash of the file's full path; 0 for anything else.
	Path uint64 `json:"path,omitempty"`
	// Earlier holds the hashes of the last few records that this one has replaced.
	Earlier []int64 `json:"earlier,omitempty"`
	// Nearby is the record's own field, which depends on the other rows of the file.
	Nearby []job.Place `json:"nearby,omitempty"`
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

// pack compresses a record's JSON, with its provenance on a second line.
func pack(record []byte, from provenance) ([]byte, error) {
	encoded, err := json.Marshal(from)
	return packer().EncodeAll(append(append(record, '\n'), encoded...), nil), err
}

// unpack reverses pack. A record from a store of format 10 has no second line.
func unpack(packed []byte) (record job.Record, from provenance, err error) {
	encoded, err := unpacker().DecodeAll(packed, nil)
	if err != nil {
		return record, from, err
	}
	first, second, _ := bytes.Cut(encoded, []byte("\n"))
	if err := json.Unmarshal(first, &record); err != nil || len(second) == 0 {
		return record, from, err
	}
	err = json.Unmarshal(second, &from)
	record.Nearby = from.Nearby
	return record, from, err
}

func keptRecord(ctx context.Context, st *store.Reader, postingN int64) (job.Record, provenance, error) {
	packed, err := st.PackedRecord(ctx, postingN)
	if err != nil {
		return job.Record{}, provenance{}, err
	}
	return unpack(packed)
}
