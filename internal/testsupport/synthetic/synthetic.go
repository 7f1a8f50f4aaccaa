// Package synthetic generates lifelike postings from a seed, for benchmarks and for tests that need many.
// Roles, places, employers, skills and words are skewed as on real boards; a text is about 5 KB.
package synthetic

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	//go:embed roles.tsv
	rolesTable string
	//go:embed places.tsv
	placesTable string
	//go:embed words.txt
	commonWords string
)

// Posting is jobsift's own record.
type Posting struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Company     string `json:"company"`
	Location    string `json:"location"`
	Description string `json:"description"`
	URL         string `json:"url"`
	PostedAt    string `json:"posted_at"`
	Salary      string `json:"salary,omitempty"`
}

// vocabularySize is about that of several thousand real descriptions.
const vocabularySize = 60_000

type tables struct {
	// roles and places hold each row as many times as its share.
	roles, places [][]string
	words         []string
}

var load = sync.OnceValue(func() tables {
	t := tables{roles: weighted(rolesTable), places: weighted(placesTable), words: strings.Fields(commonWords)}
	for i := 0; len(t.words) < vocabularySize; i++ {
		t.words = append(t.words, madeUp(i+400))
	}
	return t
})

func weighted(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		share, _ := strconv.Atoi(cells[0])
		for range share {
			rows = append(rows, cells[1:])
		}
	}
	return rows
}

// madeUp spells a number as a pronounceable word.
func madeUp(n int) string {
	const consonants, vowels = "bdfglmnprstv", "aeiou"
	var word []byte
	for ; n > 0; n /= len(consonants) * len(vowels) {
		word = append(word, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(word) + "x"
}

type dice struct{ *rand.Rand }

// skewed picks from 0 to n-1 with the chance of each about inverse to its rank, as Zipf's law has it.
func (d dice) skewed(n int) int { return min(n-1, int(math.Exp(d.Float64()*math.Log(float64(n+1))))-1) }

func (d dice) of(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) sentence(b *strings.Builder, words []string) {
	for i := range 10 + d.IntN(14) {
		word := words[d.skewed(len(words))]
		if i == 0 {
			word = capital(word)
		} else {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	b.WriteString(". ")
}

func (d dice) paragraph(b *strings.Builder, heading string, sentences int, words []string) {
	b.WriteString(heading + "\n")
	for range sentences {
		d.sentence(b, words)
	}
	b.WriteString("\n\n")
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// At gives posting number n of a seed's sequence.
func At(seed uint64, n int) Posting {
	t := load()
	d := dice{rand.New(rand.NewPCG(seed, uint64(n)))}
	role := t.roles[d.IntN(len(t.roles))]
	place := t.places[d.IntN(len(t.places))]
	titles := strings.Split(role[0], "|")
	skills := strings.Split(role[1], "|")
	level := d.of("", "", "", "", "", "", "", "Senior ", "Senior ", "Senior ", "Senior ", "Staff ", "Lead ", "Junior ")
	// The number of employers grows with the store, and a few of them post much of it.
	employer := d.skewed(200+n/5) + d.IntN(20)
	p := Posting{
		ID: strconv.Itoa(n), Title: level + titles[d.skewed(len(titles))], Company: capital(madeUp(employer+4000)) + " Group", Location: place[0],
		URL:      fmt.Sprintf("https://jobs.example.com/%d/%d", employer, n),
		PostedAt: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, d.IntN(180)).Format(time.DateOnly),
	}
	if d.IntN(2) == 0 {
		p.Title += ", " + capital(t.words[200+d.skewed(3000)])
	}
	low := 40 + 5*d.IntN(36)
	if d.IntN(2) == 0 {
		p.Salary = fmt.Sprintf("%s %d,000 - %d,000 a year", place[1], low, low+10+5*d.IntN(10))
	}
	var b strings.Builder
	own := dice{rand.New(rand.NewPCG(seed+1, uint64(employer)))}
	own.paragraph(&b, "About "+p.Company, 9, t.words)
	d.paragraph(&b, "The role", 12, t.words)
	d.paragraph(&b, "What you will do", 14, t.words)
	fmt.Fprintf(&b, "Requirements\n- %d+ years of relevant experience\n", len(level)/2+1+d.IntN(4))
	for i := range 5 + d.IntN(8) {
		if i == 6 {
			b.WriteString("\nNice to have\n")
		}
		b.WriteString("- " + d.of("Experience with ", "Strong knowledge of ", "Hands-on skills in ") + skills[d.skewed(len(skills))] + "\n")
	}
	if !strings.HasPrefix(p.Location, "Remote") {
		b.WriteString("\n" + d.of("This role is hybrid, with three days a week in the office.", "This role is on-site.", ""))
	}
	b.WriteString("\n" + d.of("This is a full-time position.", "This is a full-time position.", "", "We are unable to sponsor visas.") + "\n\n")
	own.paragraph(&b, "Benefits", 10, t.words)
	p.Description = b.String()
	return p
}

// Write writes postings from (inclusive) to (exclusive) as JSON Lines, and gives the bytes of their descriptions.
func Write(w io.Writer, seed uint64, from, to int) (text int64, err error) {
	buffered := bufio.NewWriterSize(w, 1<<20)
	encoder := json.NewEncoder(buffered)
	for n := from; n < to && err == nil; n++ {
		p := At(seed, n)
		text = text + int64(len(p.Description))
		err = encoder.Encode(p)
	}
	if err != nil {
		return text, err
	}
	return text, buffered.Flush()
}
