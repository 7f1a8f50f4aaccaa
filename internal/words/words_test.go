package words

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplitFoldsAndKeepsTheSignsThatEndAWord(t *testing.T) {
	for text, want := range map[string]string{
		"São Paulo, STRAßE Łódź": "sao paulo strasse lodz",
		"C++, C# and .NET":       "c++ c# and net",
		"Python+Django C++17":    "python django c++ 17",
		"#hiring o’reilly":       "hiring o reilly",
		"ﬁnance ＡＢ":              "finance ab",
		"エンジニア मैनेजर":           "エンジニア मैनेजर",
		" - ":                    "",
	} {
		if got := Key(text); got != want {
			t.Errorf("Key(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAPhraseMatchesWholeWordsInOrder(t *testing.T) {
	text := Split("Internal Audit Manager")
	for phrase, want := range map[string]bool{"audit manager": true, "intern": false, "manager audit": false, "": false} {
		if HasPhrase(text, Split(phrase)) != want {
			t.Errorf("%q: want %v", phrase, want)
		}
	}
}

func TestClipNeverSplitsACharacterOrExceedsItsLimit(t *testing.T) {
	text := strings.Repeat("aé営", 5)
	for limit := 3; limit <= len(text); limit++ {
		if got := Clip(text, limit); len(got) > limit || !utf8.ValidString(got) || (got == text) != (limit == len(text)) {
			t.Errorf("Clip to %d gives %q", limit, got)
		}
	}
}

func TestNearestForgivesTyposAndPartialNames(t *testing.T) {
	keys := []string{"target_titles", "skills", "locations", "minimum_salary", "summary"}
	for typed, want := range map[string]string{"skils": "skills", "title": "target_titles", "salary": "minimum_salary", "loactions": "locations"} {
		if got := Nearest(typed, keys); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
