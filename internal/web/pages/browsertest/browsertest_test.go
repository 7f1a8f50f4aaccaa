package browsertest

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStepsReachTheServer(t *testing.T) {
	b := New(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("file"); err == nil {
			content, _ := io.ReadAll(file)
			_, _ = fmt.Fprintf(w, "<p>got %s, %s and %s</p>", r.FormValue("typed"), r.FormValue("filled"), content)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><form method=post enctype=multipart/form-data><input name=typed><input name=filled><input type=file name=file><button>Send</button></form>`)
	}))
	folder := t.TempDir()
	t.Setenv("SCREENSHOTS", folder)
	if err := os.WriteFile(filepath.Join(folder, "a.txt"), []byte("three"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.Open("/")
	b.Click("[name=typed]")
	b.Press("one")
	b.Fill("[name=filled]", "two")
	b.Upload("[name=file]", filepath.Join(folder, "a.txt"))
	b.Click("button")
	b.See("got")
	if got := b.Text("p"); got != "got one, two and three" {
		t.Errorf("the page says %q", got)
	}
	b.Scheme("dark")
	b.Until(`matchMedia("(prefers-color-scheme: dark)").matches`)
	b.Screenshot("page")
	if _, err := os.Stat(filepath.Join(folder, "page.png")); err != nil {
		t.Error(err)
	}
}

// witness keeps the failures that would end a test.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Fatalf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestAFailedStepShowsThePage(t *testing.T) {
	w := &witness{TB: t}
	b := New(w, http.NotFoundHandler())
	b.Open("/")
	Eval[int](b, "missing()")
	if len(w.failures) != 1 || !strings.Contains(w.failures[0], "missing()") || !strings.Contains(w.failures[0], "404 page not found") {
		t.Errorf("got %q", w.failures)
	}
}
