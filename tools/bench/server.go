package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/app"
)

const (
	// token is the one that the benchmark's own server takes.
	token = "benchmark-benchmark-benchmark-token"
	// clients is how many ask at once during an import, each after a pause of pause.
	clients = 50
	pause   = time.Second
)

// server is a running jobsift serve.
type server struct {
	url  string
	stop func()
}

var listening = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

func (s *store) serve() (*server, error) {
	cmd := exec.Command(s.jobsift, "--db", s.ours, "serve", "--addr", "127.0.0.1:0", "--toolsets", "jobs,track")
	cmd.Env = append(os.Environ(), "JOBSIFT_TOKEN="+token)
	said, err := cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout = cmd.Stderr
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	stop := func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	for lines := bufio.NewScanner(said); lines.Scan(); {
		if url := listening.FindString(lines.Text()); url != "" {
			go func() { _, _ = io.Copy(io.Discard, said) }()
			return &server{url, stop}, nil
		}
	}
	stop()
	return nil, errors.New("the server named no address")
}

// ask times one request.
func (s *server) ask(method, path, body string) (cost, error) {
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return cost{}, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	started := time.Now()
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return cost{}, err
	}
	defer func() { _ = reply.Body.Close() }()
	output, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s", method, path, output)
	}
	return cost{wall: time.Since(started), output: output}, err
}

// served times rankings in a running server, against the plain query in a program that has its file open.
func (s *store) served() error {
	running, err := s.serve()
	if err != nil {
		return err
	}
	defer running.stop()
	var repeated, fresh []float64
	for _, path := range s.profiles {
		profile, err := readProfile(path)
		if err != nil {
			return err
		}
		plain, err := secondsPrinted(once(s.bare, s.plainRanking("rank-warm", profile)...))
		if err != nil {
			return err
		}
		rank := func() (cost, error) {
			body, _ := json.Marshal(app.RankInput{ProfileRef: app.ProfileRef{Profile: &profile}, Page: app.Page{Limit: 25}})
			return running.ask(http.MethodPost, "/rank", string(body))
		}
		again, err := median(rank)
		if err != nil {
			return err
		}
		changed, err := median(func() (cost, error) {
			profile.ExcludeCompanies = []string{app.NewID()}
			return rank()
		})
		if err != nil {
			return err
		}
		repeated = append(repeated, plain/again.wall.Seconds())
		fresh = append(fresh, plain/changed.wall.Seconds())
		fmt.Printf("served rank %s: again %v; a changed profile %v; plain %.1fms\n", filepath.Base(path), again.wall, changed.wall, 1000*plain)
	}
	fmt.Printf("served rank, times faster: again %.1f, least %.1f; a changed profile %.1f, least %.1f\n",
		middle(repeated), slices.Min(repeated), middle(fresh), slices.Min(fresh))
	return nil
}

// waits holds the seconds that requests took.
type waits struct {
	mu            sync.Mutex
	reads, labels []float64
}

// load has the clients search and rank by turns, and one of them label a job, for as long as some work takes.
func (s *server) load(jobID string, work func() error) (*waits, error) {
	var w waits
	ctx, done := context.WithCancel(context.Background())
	var group errgroup.Group
	for client := range clients {
		group.Go(func() error {
			time.Sleep(pause * time.Duration(client) / clients)
			for turn := client; ctx.Err() == nil; turn++ {
				into := &w.reads
				request := [3]string{http.MethodPost, "/rank", ""}
				switch {
				case client == 0:
					into = &w.labels
					request = [3]string{http.MethodPost, "/tools/label_job", fmt.Sprintf(`{"job_id":%q,"grade":"maybe"}`, jobID)}
				case turn%2 == 0:
					request = [3]string{http.MethodGet, "/jobs?query=" + []string{"engineer", "python", "nurse"}[turn%3], ""}
				}
				took, err := s.ask(request[0], request[1], request[2])
				if err != nil {
					return err
				}
				w.mu.Lock()
				*into = append(*into, took.wall.Seconds())
				w.mu.Unlock()
				time.Sleep(pause)
			}
			return nil
		})
	}
	err := work()
	done()
	return &w, errors.Join(err, group.Wait())
}

// busy compares the clients' waits while another process imports with those while none does.
func (s *store) busy() error {
	const arrivals = 10_000
	path := filepath.Join(s.dir, "busy.jsonl")
	defer func() { _ = os.Remove(path) }()
	from := 2*s.postings + int(time.Now().Unix()%1000)*arrivals
	if _, err := generate(path, from, from+arrivals); err != nil {
		return err
	}
	if _, err := once(s.jobsift, s.args("profile", "set", s.profiles[0])...); err != nil {
		return err
	}
	jobID, err := s.firstFound("engineer")
	if err != nil {
		return err
	}
	running, err := s.serve()
	if err != nil {
		return err
	}
	defer running.stop()
	idle, err := running.load(jobID, func() error { time.Sleep(6 * pause); return nil })
	if err != nil {
		return err
	}
	var imported cost
	busy, err := running.load(jobID, func() (err error) {
		imported, err = once(s.jobsift, s.args("import", path)...)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Printf("%d clients: median wait %.1fms idle, %.1fms during an import of %v; ratio %.1f; a label's worst wait %.2fs\n",
		clients, 1000*middle(idle.reads), 1000*middle(busy.reads), imported.wall.Round(time.Second),
		middle(busy.reads)/middle(idle.reads), slices.Max(busy.labels))
	return nil
}
