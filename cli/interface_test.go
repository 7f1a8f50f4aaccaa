package cli

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jobsift/db"
	"jobsift/internal/sqlsandbox"
)

var update = flag.Bool("update", false, "take additions into testdata/interface.snapshot, and write the generated pages in docs/")

const (
	updateCommand = "go test ./cli -run TestInterface -update"
	snapshotHead  = "# What jobsift promises, one subject a line; a field that ends in ? may be absent.\n# Add to it with: " + updateCommand + "\n"
)

// TestInterface fails for good if something promised is gone, and until -update if something was added.
func TestInterface(t *testing.T) {
	store := filepath.Join(t.TempDir(), "store.db")
	handle, err := db.Open(t.Context(), store)
	require(t, err)
	require(t, handle.Close())
	views, err := sqlsandbox.Views(t.Context(), store, true)
	require(t, err)

	t.Run("snapshot", func(t *testing.T) {
		path, now := filepath.Join("testdata", "interface.snapshot"), currentPromises(views)
		if broken := readPromises(readText(path)).brokenBy(now); len(broken) > 0 {
			t.Fatalf("these changes break the interface. Undo them, or if they were never released delete their lines from cli/%s:\n%s", path, strings.Join(broken, "\n"))
		}
		checkGenerated(t, path, snapshotHead+now.String())
	})
	t.Run("schema", func(t *testing.T) {
		checkGenerated(t, filepath.Join("..", "docs", "schema.md"), sqlsandbox.Page(views))
	})
	t.Run("reference", func(t *testing.T) { checkGenerated(t, filepath.Join("..", "docs", "reference.md"), referencePage(t)) })
}

func require(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readText gives "" for a missing file, and forgives a checkout with Windows line ends.
func readText(path string) string {
	body, _ := os.ReadFile(path)
	return strings.ReplaceAll(string(body), "\r", "")
}

func checkGenerated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		require(t, os.WriteFile(path, []byte(want), 0o644))
	}
	if got := readText(path); got != want {
		old := strings.Split(got, "\n")
		fresh := slices.DeleteFunc(strings.Split(want, "\n"), func(line string) bool { return slices.Contains(old, line) })
		t.Errorf("%s is out of date; run: %s\n%.1500s", path, updateCommand, strings.Join(fresh, "\n"))
	}
}

// promises holds the words that are promised of each subject: a command's flags, an object's fields, a view's columns.
type promises map[string][]string

func (p promises) add(subject string, words ...string) {
	p[subject] = slices.Compact(slices.Sorted(slices.Values(append(p[subject], words...))))
}

func (p promises) String() string {
	var text strings.Builder
	for _, subject := range slices.Sorted(maps.Keys(p)) {
		text.WriteString(strings.Join(append([]string{subject, "="}, p[subject]...), " ") + "\n")
	}
	return text.String()
}

func readPromises(text string) promises {
	p := promises{}
	for line := range strings.Lines(text) {
		if subject, words, found := strings.Cut(line, " ="); found && !strings.HasPrefix(line, "#") {
			p.add(subject, strings.Fields(words)...)
		}
	}
	return p
}

// brokenBy lists what would stop a program that relies on p from working with now.
func (p promises) brokenBy(now promises) (broken []string) {
	for _, subject := range slices.Sorted(maps.Keys(p)) {
		words, kept := now[subject]
		if !kept {
			broken = append(broken, subject+" is gone")
			continue
		}
		input := strings.HasPrefix(subject, "input ")
		for _, word := range p[subject] {
			// An input may become optional, and an output certain.
			stronger := strings.TrimSuffix(word, "?")
			if input {
				stronger += "?"
			}
			if !slices.Contains(words, word) && !slices.Contains(words, stronger) {
				broken = append(broken, subject+" has lost or changed "+word)
			}
		}
		for _, word := range words {
			if input && !strings.HasSuffix(word, "?") && !slices.Contains(p[subject], word) {
				broken = append(broken, subject+" now requires "+word)
			}
		}
	}
	return broken
}

func TestOnlyAdditionsKeepAPromise(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		breaks              bool
	}{
		{"a new flag", "command a = --x", "command a = --x --y", false},
		{"a new tool with a required input", "", "input a = x:string", false},
		{"a new optional input", "input a =", "input a = x:string?", false},
		{"an input becomes optional", "input a = x:string", "input a = x:string?", false},
		{"an output becomes certain", "output a = x:string?", "output a = x:string y:string", false},
		{"a command goes", "command a =", "command b =", true},
		{"a column goes", "view a = x y", "view a = x", true},
		{"a type changes", "output a = x:string", "output a = x:number", true},
		{"an output becomes optional", "output a = x:string", "output a = x:string?", true},
		{"an input becomes required", "input a = x:string?", "input a = x:string", true},
		{"a new required input", "input a =", "input a = x:string", true},
	} {
		if broken := readPromises(c.before).brokenBy(readPromises(c.after)); len(broken) > 0 != c.breaks {
			t.Errorf("%s: %v", c.name, broken)
		}
	}
}
