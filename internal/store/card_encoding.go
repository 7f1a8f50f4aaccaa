package store

import (
	"encoding/binary"
	"math"
	mathbits "math/bits"
	"time"

	"jobsift/internal/job"
)

func bits(flags ...bool) (b byte) {
	for i, set := range flags {
		b |= byte(flag(set)) << i
	}
	return b
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, text string) []byte { return append(appendCount(b, len(text)), text...) }

// appendFloat is exact, and short for round numbers, whose low bytes are zero.
func appendFloat(b []byte, value float64) []byte {
	return binary.AppendUvarint(b, mathbits.ReverseBytes64(math.Float64bits(value)))
}

func appendTime(b []byte, t time.Time) []byte {
	if t.IsZero() {
		return append(b, 0)
	}
	return binary.AppendUvarint(b, uint64(t.Unix()))
}

// cardReader reads zeros past the end, so a damaged card cannot make it panic.
type cardReader string

func (r *cardReader) byte() byte {
	if len(*r) == 0 {
		return 0
	}
	b := (*r)[0]
	*r = (*r)[1:]
	return b
}

func (r *cardReader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

func (r *cardReader) count() int {
	n := r.number()
	return int(min(n, uint64(len(*r))))
}

func (r *cardReader) text() string {
	n := r.count()
	text := (*r)[:n]
	*r = (*r)[n:]
	return string(text)
}

func (r *cardReader) places(into []job.Place) []job.Place {
	for range r.count() {
		into = append(into, r.place())
	}
	return into
}

func (r *cardReader) float() float64 {
	return math.Float64frombits(mathbits.ReverseBytes64(r.number()))
}

func (r *cardReader) time() time.Time {
	if seconds := r.number(); seconds != 0 {
		return time.Unix(int64(seconds), 0).UTC()
	}
	return time.Time{}
}

func (r *cardReader) texts(into []string) []string {
	for range r.count() {
		into = append(into, r.text())
	}
	return into
}

func appendTexts(b []byte, texts []string) []byte {
	b = appendCount(b, len(texts))
	for _, text := range texts {
		b = appendText(b, text)
	}
	return b
}

func appendPlaces(b []byte, places []job.Place) []byte {
	b = appendCount(b, len(places))
	for _, p := range places {
		b = appendPlace(b, p)
	}
	return b
}

func appendPlace(b []byte, p job.Place) []byte {
	for _, text := range []string{p.City, p.Region, p.Country, p.Area} {
		b = appendText(b, text)
	}
	b = appendFloat(b, p.Lat)
	b = appendFloat(b, p.Lon)
	return append(b, bits(p.Remote))
}

func (r *cardReader) place() job.Place {
	return job.Place{City: r.text(), Region: r.text(), Country: r.text(), Area: r.text(), Lat: r.float(), Lon: r.float(), Remote: r.byte() != 0}
}

func appendPay(b []byte, pay job.Pay) []byte {
	b = appendFloat(b, pay.Min)
	b = appendFloat(b, pay.Max)
	b = appendText(b, pay.Currency)
	return appendText(b, string(pay.Period))
}

func (r *cardReader) pay() job.Pay {
	return job.Pay{Min: r.float(), Max: r.float(), Currency: r.text(), Period: job.Period(r.text())}
}
