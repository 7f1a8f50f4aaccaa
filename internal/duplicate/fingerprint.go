// Package duplicate decides whether two postings are one vacancy. It works on fingerprints, and knows no store.
package duplicate

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// Fingerprint is a posting's fingerprint: hashes, of which 0 means unknown. The store keeps it, so a
// change to its fields or to how they are made needs a new normalize.Version.
type Fingerprint struct {
	// Block is equal for all postings that can match without sharing a link.
	Block uint32
	// Source and Host together tell the board.
	Source, Host uint32
	Links        [2]link

	// Employers holds the employer's name, then that name less its last word, and so on.
	Employers [4]uint32
	// Title is the role; Level and TitleWords are parts of it; TitlePlace is the place that was taken out of it.
	Title, Level, TitlePlace uint32
	TitleWords               [12]uint16

	// Location is the location's text, and Town its first part; Bare says that there is no more.
	Location, Town uint32
	Bare           bool
	Sites          [8]site

	// Terms are the workplace, employment type and pay, which part two postings of one board.
	Terms     [3]uint16
	PostedDay int32
	Words     int32
	MinHash   minHash
}

type link struct {
	Hash     uint64
	Numbered bool
}

// site is a place. One with no Country is an area, or unknown.
type site struct{ Country, Region, City uint16 }

func hash[S ~string](text S) uint32 {
	if text == "" {
		return 0
	}
	return uint32(xxhash.Sum64String(string(text))) | 1
}

func short[S ~string](text S) uint16 { return uint16(hash(text)) }

// blockLetters is how much of an employer's name its other spellings are taken to share.
const blockLetters = 3

// Of makes the fingerprint of a record and its reading.
func Of(record *job.Record, p *job.Posting) *Fingerprint {
	f := &Fingerprint{Source: hash(record.Source)}
	for i, text := range []string{p.ApplyURL, p.URL} {
		if a := readAddress(text); a.text != "" {
			if f.Host = hash(a.host); !a.listing {
				f.Links[i] = link{xxhash.Sum64String(a.text), a.numbered}
			}
		}
	}
	if id := strings.ToLower(record.ExternalID); record.Direct && isUUID(id) {
		f.Links[0] = link{xxhash.Sum64String(id), true}
	}
	employer := employerWords(p.Company)
	for i := 0; i < len(f.Employers) && i < len(employer); i++ {
		f.Employers[i] = hash(strings.Join(employer[:len(employer)-i], ""))
		// A number or a letter tells branches apart: "Studio 54" is not "Studio".
		if last := employer[len(employer)-1-i]; len(last) == 1 || strings.ContainsAny(last, "0123456789") {
			break
		}
	}
	role, where := titleWords(p)
	title, name := strings.Join(role, ""), strings.Join(employer, "")
	f.Block, f.Title, f.TitlePlace = hash(name[:min(len(name), blockLetters)]+"|"+title), hash(title), hash(strings.Join(where, ""))
	for i, word := range role {
		if listed("level", word) {
			f.Level += hash(word)
		}
		if i < len(f.TitleWords) {
			f.TitleWords[i] = short(word)
		}
	}
	f.locate(p)
	f.Terms = [3]uint16{short(p.Facts.Workplace), short(p.Facts.EmploymentType)}
	if p.Facts.Pay != nil {
		f.Terms[2] = short(p.Facts.Pay.String())
	}
	if !p.PostedAt.IsZero() {
		f.PostedDay = int32(p.PostedAt.Unix() / (24 * 60 * 60))
	}
	f.Words = f.MinHash.fill(p.Text)
	return f
}

func (f *Fingerprint) locate(p *job.Posting) {
	town, _, more := strings.Cut(p.Location, ",")
	f.Location, f.Town, f.Bare = hash(words.Key(p.Location)), hash(words.Key(town)), !more
	for i, at := range p.Facts.Places[:min(len(p.Facts.Places), len(f.Sites))] {
		switch f.Sites[i] = (site{short(at.Country), short(at.Region), short(words.Key(at.City))}); {
		case listed("citystate", at.Country):
			f.Sites[i] = site{Country: short(at.Country), City: short(at.Country)}
		case at.Country == "":
			f.Sites[i].Region = short(at.Area)
		case at.City == "" && more && len(p.Facts.Places) == 1 && p.Facts.Workplace != job.Remote && len(place.Parse(town)) == 0:
			// A town too small for the gazetteer is still not the next town.
			f.Sites[i].City = short(words.Key(town))
		}
	}
}

// Bytes encodes the fingerprint for the store.
func (f *Fingerprint) Bytes() []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, f) // Every field has a fixed size.
	return encoded
}

// Read reverses Bytes. A fingerprint of another release's size gives one that matches nothing.
func Read(encoded []byte) *Fingerprint {
	f := new(Fingerprint)
	if n, err := binary.Decode(encoded, binary.LittleEndian, f); err != nil || n != len(encoded) {
		return new(Fingerprint)
	}
	return f
}

// Key files a posting where its duplicates will look. From the top, its bits hold the block, the employer,
// a city and the text, so that a crowded range is narrowed by keeping more of them. A link's key is its hash.
type Key int64

// Widths are the numbers of low bits that a search ignores, widest search first.
var Widths = [...]int{32, 20, 8, 0}

// Range gives the keys that equal k but for so many low bits.
func (k Key) Range(width int) (low, high int64) {
	mask := int64(1)<<width - 1
	return int64(k) &^ mask, int64(k) | mask
}

// Keys gives the keys that the posting is filed under.
func (f *Fingerprint) Keys() []Key {
	var keys []Key
	text := xxhash.Sum64(f.MinHash[:]) & 0xff
	for i, s := range f.Sites {
		if i == 0 || s.City != 0 {
			where := uint64(cmp.Or(s.City, s.Region, s.Country, uint16(f.Town)) >> 4)
			keys = append(keys, Key(uint64(f.Block)<<32|uint64(f.Employers[0]>>20)<<20|where<<8|text))
		}
	}
	for _, l := range f.Links {
		if l.Numbered {
			keys = append(keys, Key(l.Hash))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// minHash is a MinHash of a text's runs of three words, with one permutation and a byte a bin; 0 is an empty bin.
type minHash [128]byte

var tokenBuffers = sync.Pool{New: func() any { return new([]words.Token) }}

// fill hashes text, and counts its words.
func (s *minHash) fill(text string) int32 {
	buffer := tokenBuffers.Get().(*[]words.Token)
	defer tokenBuffers.Put(buffer)
	*buffer = words.Tokens((*buffer)[:0], text)
	var least [len(s)]uint64
	var second, third uint64
	for _, token := range *buffer {
		run := words.Chain(words.Chain(third, second), token.Hash)
		run = (run ^ run>>32) * 0x9e3779b97f4a7c15
		third, second = second, token.Hash
		if bin := run >> 57; least[bin] == 0 || run < least[bin] {
			least[bin], s[bin] = run, byte(run>>16%math.MaxUint8)+1
		}
	}
	return int32(len(*buffer))
}

// overlap estimates the share of the two texts' runs that both hold.
func (s *minHash) overlap(other *minHash) float64 {
	same, used := 0, 0
	for i := range s {
		if s[i]|other[i] != 0 {
			if used++; s[i] == other[i] {
				same++
			}
		}
	}
	return float64(same) / float64(max(used, 1))
}
