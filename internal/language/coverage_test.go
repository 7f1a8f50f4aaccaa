package language

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var update = flag.Bool("update", false, "rewrite the table in docs/languages.md")

// patternTopics are the topics that TestEveryPatternCompiles and TestEveryFullLanguageHasEveryKind hold to their rules.
// Other topics are compiled or indexed, and tested, by the package that reads them.
var patternTopics = []string{common, "facts", "headings", "cv-headings", "months", "languages", "licences"}

// optional are the kinds that hold names and signs which every language shares, or that mend a quirk of English.
var optional = []string{
	"abroad", "anywhere", "code", "country", "currency", "employer", "field-mode", "grade", "job", "less-than", "question", "skill",
	"slash", "sponsoring", "not-zone", "time-zone", "zone-range",
}

func entriesOf(t *testing.T, code Code, names ...string) []Entry {
	t.Helper()
	c, err := load(data, code, names...)
	if err != nil {
		t.Fatal(err)
	}
	return c.entries
}

// topicsOf gives the names of the files and folders of a language, such as "months" and "facts".
func topicsOf(code Code) []string {
	entries, _ := fs.ReadDir(data, path.Join("data", string(code)))
	var names []string
	for _, entry := range entries {
		name, _, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".txt"), "_")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// lacks gives the kinds of a topic that English has and a language has not.
func lacks(t *testing.T, code Code, topic string) []string {
	missing := map[string]bool{}
	for _, entry := range entriesOf(t, English, topic) {
		if entry.Value != ignore && !slices.Contains(optional, entry.Kind) {
			missing[entry.Kind] = true
		}
	}
	for _, entry := range entriesOf(t, code, topic) {
		delete(missing, entry.Kind)
	}
	return slices.Sorted(maps.Keys(missing))
}

func TestEveryFileIsWellFormed(t *testing.T) {
	for _, code := range folders() {
		if code.Name() == "" {
			t.Errorf("the folder %q is no ISO 639-1 code that the detector knows", code)
		}
		if len(entriesOf(t, code, topicsOf(code)...)) == 0 {
			t.Errorf("the folder %q has no phrase", code)
		}
	}
}

func TestEveryPatternCompiles(t *testing.T) {
	for _, topic := range patternTopics {
		if _, err := compile(data, folders(), []string{topic}); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryFullLanguageHasEveryKind(t *testing.T) {
	for _, code := range Codes()[1:] {
		for _, topic := range patternTopics {
			if missing := lacks(t, code, topic); len(missing) > 0 {
				t.Errorf("%s/%s lacks %s", code, topic, strings.Join(missing, ", "))
			}
		}
	}
}

// Run it with -v to see the kinds that each language lacks. Many are English only by design, such as the tree of occupations.
func TestEveryFullLanguageHasEveryTopic(t *testing.T) {
	for _, code := range Codes()[1:] {
		for _, topic := range topicsOf(English) {
			if len(entriesOf(t, code, topic)) == 0 {
				t.Errorf("%s has no %s", code, topic)
			} else if missing := lacks(t, code, topic); len(missing) > 0 && testing.Verbose() {
				t.Logf("%s/%s lacks %s", code, topic, strings.Join(missing, ", "))
			}
		}
	}
}

func TestTheManualShowsWhatEachLanguageHas(t *testing.T) {
	const page, start, end = "../../docs/languages.md", "<!-- coverage -->\n", "<!-- end of coverage -->"
	columns := [][2]string{
		{"Pay", "facts/pay"}, {"Workplace", "facts/workplace"}, {"Years", "facts/years"}, {"Level", "facts/level"},
		{"Contract", "facts/employment"}, {"Visa", "facts/sponsorship"}, {"Headings", "headings"}, {"Titles", "titles"},
		{"Skills", "skills"}, {"Requirements", "requirements"}, {"Resumes", "resume"}, {"Columns", "columns"}, {"Attacks", "injection"},
	}
	table := "| Language |"
	for _, column := range columns {
		table += " " + column[0] + " |"
	}
	table += "\n|---|" + strings.Repeat("---|", len(columns)) + "\n"
	partial := slices.DeleteFunc(slices.Clone(folders()), Code.Supported)
	for _, code := range slices.Concat(Codes(), partial) {
		table += fmt.Sprintf("| %s |", code.Name())
		for _, column := range columns {
			if len(entriesOf(t, code, column[1])) > 0 {
				table += " ✓"
			}
			table += " |"
		}
		table += "\n"
	}
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(text), start)
	shown, after, _ := strings.Cut(rest, end)
	if *update {
		err = os.WriteFile(page, []byte(before+start+table+end+after), 0o600)
	} else if shown != table {
		t.Error("docs/languages.md is out of date: run go test ./internal/language -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPhraseComesBackAsWritten(t *testing.T) {
	topic := Topic{names: []string{"a"}, files: fstest.MapFS{
		"data/en/a.txt": {Data: []byte("greeting: \"Hello, world\"\nheading work: Work Experience, jobs")},
		"data/pt/a.txt": {Data: []byte("heading work: Experiência")},
	}}
	got := topic.Phrase("pt", "greeting", "") + "|" + topic.Phrase("pt", "heading", "work") + "|" + topic.Phrase("de", "heading", "work")
	if want := "Hello, world|Experiência|Work Experience"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
