package e2e_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"jobsift/internal/llm/llmtest"
	"jobsift/internal/source/sourcetest"
	"jobsift/migrations"
)

var killsEach = flag.Int("kills", 2, "how often each kind of work is killed; the release check asks for 25")

// survives kills a command at seeded moments. Each time the file must be whole, and running the
// command again must end where an undisturbed run does.
func survives(t *testing.T, start *home, args ...string) {
	undisturbed := start.copyOf(t)
	began := time.Now()
	undisturbed.run(args...)
	span, want := time.Since(began), undisturbed.state()
	if want == "" {
		t.Fatal("the undisturbed run stored nothing")
	}
	random := rand.New(rand.NewPCG(9, 9))
	for kills := *killsEach; kills > 0; {
		h := start.copyOf(t)
		cmd := h.command(args...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		moment := time.Duration(random.Int64N(int64(span)))
		time.Sleep(moment)
		_ = cmd.Process.Kill()
		if cmd.Wait() == nil {
			span = span * 9 / 10 // it had finished: that was no kill
			continue
		}
		kills--
		h.run("doctor") // fails unless the tables and the FTS indexes are whole
		if h.run(args...); h.state() != want {
			t.Fatalf("killed after %v: the second run ends in another state than an undisturbed one", moment)
		}
	}
}

func TestAKilledImportLosesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	survives(t, h, "import", h.postings("jobs.jsonl", 0, 2400))
}

func TestAKilledSyncLosesNothing(t *testing.T) {
	t.Parallel()
	boards := sourcetest.New(t, sourcetest.Jobs(40)...)
	h := newHome(t, "JOBSIFT_SOURCES_ENDPOINT="+boards.URL)
	h.run("source", "add", "lever:one", "lever:two", "lever:three")
	h.run("sync")
	boards.List(sourcetest.Jobs(60)[10:]...)
	survives(t, h, "sync", "--force")
}

func TestAKilledMigrationLosesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.run("import", h.postings("jobs.jsonl", 0, 200))
	handle := h.open()
	provider, err := goose.NewProvider(goose.DialectSQLite3, handle, migrations.FS)
	if err == nil {
		_, err = provider.DownTo(t.Context(), 3)
	}
	if _ = handle.Close(); err != nil {
		t.Fatal(err)
	}
	survives(t, h, "runs")
}

func TestAKilledModelRunLosesNothing(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		time.Sleep(10 * time.Millisecond)
		return llmtest.Ranker(r)
	}).Settings()
	h := newHome(t, "OPENAI_BASE_URL="+model.BaseURL, "JOBSIFT_MODEL="+model.Name)
	h.run("import", h.postings("jobs.jsonl", 0, 200))
	h.run("profile", "set", h.write("me.json", `{"target_titles": ["Software Engineer"]}`))
	survives(t, h, "rank", "--mode", "staged")
}
