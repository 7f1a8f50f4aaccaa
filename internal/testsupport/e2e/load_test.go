package e2e_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const loadClients = 50

// load is what the clients saw while an import ran.
type load struct {
	took      time.Duration
	latencies map[string][]time.Duration
}

// underLoad has every client search and rank by turns, without a pause, for as long as another process imports.
// Any failed request, and any word of a locked database in either process, fails the test.
func underLoad(t testing.TB, stored, imported int) load {
	h := newHome(t)
	h.run("import", h.postings("stored.jsonl", 0, stored))
	h.run("profile", "set", h.write("me.json", engineer))
	url, stop := h.serve()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}
	defer client.CloseIdleConnections()

	var output bytes.Buffer
	importer := h.command("import", h.postings("more.jsonl", stored, stored+imported))
	importer.Stdout, importer.Stderr = &output, &output
	if err := importer.Start(); err != nil {
		t.Fatal(err)
	}
	began, done := time.Now(), make(chan struct{})
	seen := load{latencies: map[string][]time.Duration{}}
	var mu sync.Mutex
	var clients sync.WaitGroup
	queries := []string{"engineer", "python", "senior+data", "nurse", "manager&remote=true"}
	for n := range loadClients {
		clients.Go(func() {
			for turn := n; ; turn++ {
				kind, method, path := "search", http.MethodGet, "/jobs?query="+queries[turn%len(queries)]
				if turn%2 == 1 {
					kind, method, path = "rank", http.MethodPost, "/rank"
				}
				sent := time.Now()
				if err := request(client, method, url+path, ""); err != nil {
					t.Error(err)
					return
				}
				mu.Lock()
				seen.latencies[kind] = append(seen.latencies[kind], time.Since(sent))
				mu.Unlock()
				select {
				case <-done:
					return
				default:
				}
			}
		})
	}
	err := importer.Wait()
	close(done)
	clients.Wait()
	if seen.took = time.Since(began); err != nil {
		t.Fatalf("the import: %v\n%s", err, &output)
	}
	for line := range strings.Lines(stop() + output.String()) {
		if strings.Contains(line, "SQLITE_BUSY") || strings.Contains(line, "locked") || strings.Contains(line, "level=ERROR") {
			t.Error(line)
		}
	}
	if got := h.query("SELECT count(*) FROM postings"); got != fmt.Sprint(stored+imported) {
		t.Errorf("the store holds %s postings", got)
	}
	t.Logf("%d searches and %d rankings, of which %s are in the view runs",
		len(seen.latencies["search"]), len(seen.latencies["rank"]), h.query("SELECT count(*) FROM runs WHERE kind = 'rank'"))
	return seen
}

func TestFiftyClientsSearchAndRankDuringAnImport(t *testing.T) { underLoad(t, 300, 1500) }

// BenchmarkLoad is the same at a real size: go test ./internal/testsupport/e2e -run '^$' -bench Load -benchtime 1x
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		seen, requests := underLoad(b, 10_000, 20_000), 0
		for kind, latencies := range seen.latencies {
			slices.Sort(latencies)
			requests += len(latencies)
			for _, percentile := range []int{50, 99} {
				b.ReportMetric(latencies[len(latencies)*percentile/100].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", kind, percentile))
			}
		}
		b.ReportMetric(float64(requests)/seen.took.Seconds(), "requests/s")
		b.ReportMetric(seen.took.Seconds(), "seconds")
	}
}
