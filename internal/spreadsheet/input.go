// Package spreadsheet reads files as people and spreadsheets save them: compressed or not,
// with any separator, and with dates and numbers in local spellings. It knows nothing of jobs.
package spreadsheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/plaintext"
)

const (
	// MaxRow is the most bytes of one row or record.
	MaxRow = 16 << 20
	// headBytes is how much of a file decides its layout.
	headBytes = 256 << 10
	// Past inflationGrace bytes, a compressed file may hold at most maxInflation times its own size.
	maxInflation   = 500
	inflationGrace = 64 << 20
	maxLayers      = 2
)

// Input is a file with its compression and encoding undone.
type Input struct {
	// Reader gives UTF-8 with \n line ends, or the bytes of a Workbook.
	*bufio.Reader
	Workbook bool
	text     *plaintext.Reader
}

// foreign lists, by their first bytes, the formats that people bring and Open does not read.
var foreign = []struct {
	magic, name string
	hint        message.Message
}{
	{"%PDF-", "a PDF", message.New("For one posting, use %s; for a resume, %s.", message.Do("add_posting"), message.Do("save_profile"))},
	{"\xd0\xcf\x11\xe0", "an old or password-protected Office file", message.New("Save it as .xlsx or CSV, without a password.")},
	{"PAR1", "a Parquet file", message.New("Convert it to CSV or JSON Lines.")},
	{"SQLite format 3\x00", "a SQLite database", message.New("Export its table as CSV. Open a jobsift store with %s.", message.Setting("db", ""))},
	{"\x28\xb5\x2f\xfd", "compressed with zstd", message.New("Unpack it first; only gzip is read as it is.")},
	{"\xfd7zXZ\x00", "compressed with xz", message.New("Unpack it first; only gzip is read as it is.")},
}

// Open recognises compression and encoding by content. Its errors, and those of reading, do not name the file.
func Open(r io.Reader) (*Input, error) {
	packed := &Meter{Reader: r}
	in := &Input{Reader: bufio.NewReaderSize(packed, headBytes)}
	head, err := in.Head()
	for layer := 0; err == nil && layer < maxLayers && bytes.HasPrefix(head, []byte("\x1f\x8b")); layer++ {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(in.Reader); err != nil {
			return nil, damaged(err)
		}
		in.Reader = bufio.NewReaderSize(&inflated{Meter: Meter{Reader: unpacked}, packed: packed}, headBytes)
		head, err = in.Head()
	}
	if err != nil {
		return nil, err
	}
	in.Workbook = bytes.HasPrefix(head, []byte("PK\x03\x04"))
	if in.Workbook {
		return in, nil
	}
	for _, format := range foreign {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return nil, job.Errorf(job.UnsupportedFormat, "it is %s", format.name).WithHint("%s", format.hint)
		}
	}
	in.text = plaintext.NewReader(in.Reader)
	in.Reader = bufio.NewReaderSize(in.text, headBytes)
	head, _ = in.Head()
	if plaintext.IsBinary(string(head[:min(len(head), 4096)])) {
		return nil, job.Errorf(job.UnsupportedFormat, "it is neither text nor an XLSX workbook").WithHint("Save the data as XLSX, or as CSV or JSON in UTF-8.")
	}
	_, _ = in.Discard(len(head) - len(bytes.TrimLeft(head, "\ufeff")))
	return in, nil
}

// Encoding names the encoding of what has been read so far; it is empty for a workbook.
func (in *Input) Encoding() string {
	if in.text == nil {
		return ""
	}
	return in.text.Encoding()
}

// Head gives the start of what is left to read. A failure after some bytes is left for the read that meets it.
func (in *Input) Head() ([]byte, error) {
	head, err := in.Peek(headBytes)
	if len(head) > 0 || errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// Meter counts the bytes that are read. It repeats its reader's first error, so that a look ahead cannot swallow it.
type Meter struct {
	io.Reader
	Bytes int64
	err   error
}

func (m *Meter) Read(p []byte) (n int, err error) {
	if m.err == nil {
		n, m.err = m.Reader.Read(p)
		m.Bytes += int64(n)
	}
	return n, m.err
}

// inflated stops a decompression bomb.
type inflated struct {
	Meter
	packed *Meter
}

func (f *inflated) Read(p []byte) (int, error) {
	if f.Bytes > inflationGrace && f.Bytes > maxInflation*f.packed.Bytes {
		return 0, job.Errorf(job.TooLarge, "it unpacks to more than %d times its size", maxInflation).WithHint("If it is real data, unpack it first.")
	}
	n, err := f.Meter.Read(p)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, f.packed.err) && !job.HasCode(err, job.TooLarge) {
		err = damaged(err)
	}
	return n, err
}

func damaged(cause error) error {
	return job.Errorf(job.InvalidArgument, "its compressed data is damaged or cut short (%s)", cause.Error()).WithHint("Download or copy the file again.")
}
