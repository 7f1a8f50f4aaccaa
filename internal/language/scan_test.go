package language

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func bookOf(file string) (*Book, error) {
	files := fstest.MapFS{
		"data/en/a.txt":      {Data: []byte(file)},
		"data/en/common.txt": {Data: []byte("@pet = cat|guinea-pig\nnumber 2: two\nabbreviation: min")},
	}
	return compile(files, []Code{English}, []string{"a"})
}

func scan(t testing.TB, patterns, text string) []Sentence {
	t.Helper()
	b, err := bookOf("# A comment.\nk v: " + patterns)
	if err != nil {
		t.Fatal(err)
	}
	return b.Scan(text, nil)
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ name, patterns, text, want string }{
		{"case and accents do not count", "cafe", "Café, CAFE, cafes", "Café|CAFE"},
		{"capitals match only capitals", "RN", "rn Rn RN", "RN"},
		{"an initial matches only an initial", "Polish", "polish Polish POLISH", "Polish|POLISH"},
		{"a named choice", "my @pet", "my guinea pig, my cat, my dog", "my guinea pig|my cat"},
		{"the longest spelling", "on|on-site", "on site", "on site"},
		{"an optional part", "big? cat nap?", "cat", "cat"},
		{"numbers in figures and words", "# cats", "two cats, 1,200 cats, no cats", "two cats|1,200 cats"},
		{"a short gap", "a .. z", "a b c d z. A b c d e z", "a b c d z"},
		{"a stem", "nursing~", "nurses, nursery, Nursed", "nurses|Nursed"},
		{"the start of a word", "zdaln*", "zdalna, zdalnie, zdal", "zdalna|zdalnie"},
		{"the end of a word", "*erfahrung", "Berufserfahrung, Erfahrungen", "Berufserfahrung"},
		{"signs and digits", "c#, 401k", "C, C#, 401(k), 402k", "C#|401(k"},
		{"words without spaces", "在宅勤務, 재택", "週2日在宅勤務可 재택근무", "在宅勤務|재택"},
		{"a list that goes on", "cat,\n  dog\n  # mice", "dog, 3 mice", "dog|3 mice"},
		{"anchors", "^ cat $$", "Cat. A cat. Cat nap.", "Cat"},
		{"an ignored phrase hides what it overlaps", "cat\nk ignore: cat nap", "cat nap, cat", "cat"},
		{"no phrase spans sentences", "cat nap", "cat\nnap", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, s := range scan(t, c.patterns, c.text) {
				for h := range s.All("k") {
					got = append(got, s.Text(h.From, h.To))
				}
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("found %q, want %q", got, c.want)
			}
		})
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, file := range []string{"\ncat", "\n cat", "k:\n @dog", "k:\n .. cat", "k:\n cat?", "\n@dog", "@a = @a\nk: @a"} {
		if _, err := bookOf(file); err == nil || !strings.HasPrefix(err.Error(), "data/en/a.txt:2:") {
			t.Errorf("%q gave %v", file, err)
		}
	}
}

func TestNumbers(t *testing.T) {
	var got []float64
	for _, token := range scan(t, "", "1,234.50 x 1.234,50 x 1'234 x 45 000 x 3,5 x 0.125 x 6,00,000 x 12 34")[0].Tokens {
		if token.Figures {
			got = append(got, token.Value)
		}
	}
	if want := []float64{1234.5, 1234.5, 1234, 45000, 3.5, 0.125, 600000, 12, 34}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSentences(t *testing.T) {
	all := scan(t, "cat", "- Min. 3 in the U.S. Army (a cat). Next; last:\nA cat and a cat sat on the mat")
	var got []string
	for _, s := range all {
		got = append(got, fmt.Sprintf("%s[%s]%s", s.Gap(0), s.Quote(0, 1, 100), s.Gap(len(s.Tokens))))
	}
	if len(got) != 4 || got[0] != "-[Min. 3 in the U.S. Army (a cat)])." || !all[3].OpensLine || all[2].OpensLine {
		t.Fatalf("sentences = %q", got)
	}
	s := all[3]
	first, _ := s.First("k", 0, 9)
	last, _ := s.Last("k", 0, 9)
	if first.From != 1 || last.From != 4 || !s.Has("k") || s.Within("k", 5, 9) || s.Quote(4, 5, 10) != "…a cat sat…" {
		t.Errorf("first %v, last %v, quote %q", first, last, s.Quote(4, 5, 10))
	}
}

func FuzzScan(f *testing.F) {
	f.Add("two cats, 1 000,5 € (é\xff). - cat")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range scan(t, "# .. @pet?, cat", text) {
			for h := range s.All("k") {
				if quote := strings.Trim(s.Quote(h.From, h.To, 40), "…)"); h.From >= h.To || h.To > len(s.Tokens) || !strings.Contains(text, quote) {
					t.Errorf("hit %v quotes %q", h, quote)
				}
			}
		}
	})
}
