// Package duplicate decides whether two postings are one vacancy. It works on fingerprints, and knows no store.
package duplicate

import (
	"encoding/binary"
	"strings"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Fingerprint is a posting's fingerprint: hashes, of which 0 means unknown. The store keeps it, so a
// change to its fields or to how they are made needs a new normalize.Version.
type Fingerprint struct {
	// Block is equal for postings of one title whose employers' names start alike.
	Block uint32
	// Source and Host together tell the board. Direct marks the employer's own.
	Source, Host uint32
	Direct       bool
	Links        [2]link

	// Employers holds the employer's name, then that name less its last word, and so on.
	Employers [4]uint32
	// Brand is the name's first word. Branch says that the name ends in a number or a letter, as "Crumb 12" does.
	Brand  uint32
	Branch bool

	// Title is the role; Level and TitleWords are parts of it; TitlePlace is the place that was taken out of it.
	Title, Level, TitlePlace uint32
	TitleWords               [12]uint16
	// LongTitle says that TitleWords could not hold them all.
	LongTitle bool
	// Occupation is the likeliest line of work, and Noun the last word before the title's first comma, dash or bracket.
	Occupation, Noun, Department uint16
	// Specialty holds the title's skills, and its words after the first comma, dash or bracket.
	Specialty wordSet

	// Location is the location's text, and Town its first part; Bare says that there is no more.
	Location, Town uint32
	Bare           bool
	// UnknownTown says that the first part is in no gazetteer; OnlyCountry, that the text names a country and nothing else.
	UnknownTown, OnlyCountry bool
	Sites                    [8]site

	// Terms are the workplace, employment type and pay, which tell two postings of one board apart.
	Terms     [3]uint16
	PostedDay int32
	Text      Text
	Marks     Marks
}

type link struct {
	Hash     uint64
	Numbered bool
}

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
	f := &Fingerprint{Source: hash(record.Source), Direct: record.Direct, Department: short(words.Key(record.Department))}
	f.readLinks(record, p)
	employer := employerWords(p.Company)
	f.readEmployer(employer)
	role := f.readTitle(p)
	name := joined(employer)
	f.Block = hash(name[:min(len(name), blockLetters)] + "|" + role)
	f.locate(p)
	f.Terms = [3]uint16{short(p.Facts.Workplace), short(p.Facts.EmploymentType)}
	if p.Facts.Pay != nil {
		f.Terms[2] = short(p.Facts.Pay.String())
	}
	if !p.PostedAt.IsZero() {
		f.PostedDay = int32(p.PostedAt.Unix() / (24 * 60 * 60))
	}
	f.Text.Language = short(p.Language)
	f.readText(p.Text, employer)
	f.Marks.readFacts(&p.Facts)
	return f
}

func (f *Fingerprint) readLinks(record *job.Record, p *job.Posting) {
	for i, text := range []string{p.ApplyURL, p.URL} {
		a := readAddress(text)
		if a.text == "" {
			continue
		}
		f.Host = hash(a.host)
		if !a.listing {
			f.Links[i] = link{xxhash.Sum64String(a.text), a.numbered}
		}
	}
	if id := strings.ToLower(record.ExternalID); record.Direct && isUUID(id) {
		f.Links[0] = link{xxhash.Sum64String(id), true}
	}
}

func (f *Fingerprint) readEmployer(name []string) {
	if len(name) > 0 {
		f.Brand = hash(strings.TrimRight(name[0], "0123456789"))
	}
	for i := 0; i < len(f.Employers) && i < len(name); i++ {
		f.Employers[i] = hash(joined(name[:len(name)-i]))
		// A number or a letter tells branches apart: "Studio 54" is not "Studio".
		if last := name[len(name)-1-i]; len(last) == 1 || strings.ContainsAny(last, "0123456789") {
			f.Branch = true
			break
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
