package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/testsupport/synthetic"
	"jobsift/internal/words"
)

const seed = 1

// store is the pair of files that hold the same postings: jobsift's and the baseline's.
type store struct {
	bench
	postings    int
	ours, plain string
}

func (s *store) args(args ...string) []string {
	return append([]string{"--db", s.ours, "--json"}, args...)
}

func generate(path string, from, to int) (text int64, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	text, err = synthetic.Write(file, seed, from, to)
	return text, errors.Join(err, file.Close())
}

func (s *store) load() error {
	if _, err := os.Stat(s.ours); err == nil {
		return nil
	}
	path := filepath.Join(s.dir, "postings.jsonl")
	defer func() { _ = os.Remove(path) }()
	text, err := generate(path, 0, s.postings)
	if err != nil {
		return err
	}
	seconds, err := secondsPrinted(once(s.bare, "insert", s.plain, path))
	if err != nil {
		return err
	}
	first, err := once(s.jobsift, s.args("import", path)...)
	if err != nil {
		return err
	}
	fmt.Printf("import: %v; bare insert %.1fs; ratio %.2f\n", first, seconds, first.wall.Seconds()/seconds)
	again, err := once(s.jobsift, s.args("import", path)...)
	if err != nil {
		return err
	}
	fmt.Printf("import again: %v; %.1f times faster\n", again, first.wall.Seconds()/again.wall.Seconds())
	file, err := os.Stat(s.ours)
	if err == nil {
		fmt.Printf("file: %d MB; text %d MB; ratio %.2f\n", file.Size()>>20, text>>20, float64(file.Size())/float64(text))
	}
	return err
}

// secondsPrinted reads what the baseline says that it took.
func secondsPrinted(c cost, err error) (float64, error) {
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(string(c.output)), 64)
}

func readProfile(path string) (profile job.Profile, err error) {
	body, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(body, &profile)
	}
	return profile, err
}

// plainRanking gives the baseline's arguments: any of the profile's words, in its city.
func (s *store) plainRanking(command string, profile job.Profile) []string {
	all := words.Split(strings.Join(slices.Concat(profile.TargetTitles, profile.Skills), " "))
	slices.Sort(all)
	city, _, _ := strings.Cut(strings.Join(profile.Locations, ","), ",")
	return []string{command, s.plain, `"` + strings.Join(slices.Compact(all), `" OR "`) + `"`, city}
}

func (s *store) firstFound(query ...string) (string, error) {
	found, err := once(s.jobsift, s.args(append([]string{"search"}, query...)...)...)
	if err != nil {
		return "", err
	}
	var list app.JobList
	if err := json.Unmarshal(found.output, &list); err != nil || len(list.Results) == 0 {
		return "", errors.Join(errors.New("the search found nothing"), err)
	}
	return list.Results[0].ID, nil
}

func (s *store) rank() error {
	var ratios, seconds []float64
	for _, path := range s.profiles {
		profile, err := readProfile(path)
		if err != nil {
			return err
		}
		plain, err := timed(s.bare, s.plainRanking("rank", profile)...)
		if err != nil {
			return err
		}
		ours, err := timed(s.jobsift, s.args("rank", "--profile", path, "--top", "25")...)
		if err != nil {
			return err
		}
		passed, err := s.agrees(profile, ours.output)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		ratios = append(ratios, plain.wall.Seconds()/ours.wall.Seconds())
		seconds = append(seconds, ours.wall.Seconds())
		fmt.Printf("rank %s: %v; plain %v; %.1f times faster; the same 25 as scoring all %d that pass\n", filepath.Base(path), ours, plain.wall.Round(time.Millisecond), ratios[len(ratios)-1], passed)
	}
	fmt.Printf("rank: median %.0f ms, %.1f times faster; least %.1f times\n", 1000*middle(seconds), middle(ratios), slices.Min(ratios))
	return nil
}

func middle(values []float64) float64 {
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// agrees checks a printed shortlist against that of judging every job, and gives how many passed the gates.
func (s *store) agrees(profile job.Profile, printed []byte) (int, error) {
	var pruned app.RankOutput
	if err := json.Unmarshal(printed, &pruned); err != nil {
		return 0, err
	}
	ctx := context.Background()
	a, err := app.Open(ctx, config.Config{DB: s.ours})
	if err != nil {
		return 0, err
	}
	defer func() { _ = a.Close() }()
	whole, err := a.RankExhaustively(ctx, profile, 25)
	if err != nil {
		return 0, err
	}
	for i, row := range whole.Results {
		if i >= len(pruned.Results) || pruned.Results[i].ID != row.ID {
			return 0, fmt.Errorf("row %d differs from that of scoring every job", i+1)
		}
	}
	return whole.Funnel.Passed, nil
}

// lookups times what should hardly grow with the store, on 200 postings that have just arrived.
func (s *store) lookups() error {
	const arrivals = 200
	profile := s.profiles[0]
	path := filepath.Join(s.dir, "arrivals-"+app.NewID()+".jsonl")
	defer func() { _ = os.Remove(path) }()
	if _, err := once(s.jobsift, s.args("rank", "--profile", profile, "--new")...); err != nil {
		return err
	}
	from := s.postings + int(time.Now().Unix()%1000)*arrivals // other postings on each run, since a store may be reused
	if _, err := generate(path, from, from+arrivals); err != nil {
		return err
	}
	if _, err := once(s.jobsift, s.args("import", path)...); err != nil {
		return err
	}
	wanted := synthetic.At(seed, from)
	id, err := s.firstFound(wanted.Company, wanted.Title)
	if err != nil {
		return err
	}
	for _, lookup := range []struct {
		name string
		args []string
	}{
		{"search for a company and title", []string{"search", wanted.Company, wanted.Title}},
		{"search for a common word", []string{"search", "engineer"}},
		{"search --text", []string{"search", "--text", "experience"}},
		{"show", []string{"show", id}},
		{"rank --new", []string{"rank", "--profile", profile, "--peek"}},
	} {
		took, err := timed(s.jobsift, s.args(lookup.args...)...)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %v\n", lookup.name, took)
	}
	return nil
}

func (s *store) start() error {
	bare, err := timed(s.bare, "open", s.ours)
	if err != nil {
		return err
	}
	ours, err := median(func() (cost, error) { return listTools(s.jobsift, "--db", s.ours, "mcp") })
	fmt.Printf("start to tools/list: %v; bare program %v; ratio %.1f\n", ours.wall.Round(100*time.Microsecond), bare.wall.Round(100*time.Microsecond), ours.wall.Seconds()/bare.wall.Seconds())
	return err
}
