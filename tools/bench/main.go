// Command bench measures the jobsift binary on generated postings, each figure beside a baseline from the same run.
// Run it from the repository's root:
//
//	go run ./tools/bench -sizes 10000,100000,1000000 [-profiles DIR] [-dir SCRATCH]
//
// A million postings need about 32 GB of scratch space.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// bench is one run: the two programs, and the folder that they work in.
type bench struct {
	dir, jobsift, bare string
	profiles           []string
}

func main() {
	sizes := flag.String("sizes", "10000,100000", "numbers of postings, separated by commas")
	profiles := flag.String("profiles", filepath.Join("tools", "bench", "profiles"), "a folder of profiles in JSON")
	dir := flag.String("dir", "", "keep the stores in this folder, and reuse those that it holds")
	flag.Parse()
	if err := run(strings.Split(*sizes, ","), *profiles, *dir); err != nil {
		log.Fatal(err)
	}
}

func run(sizes []string, profiles, dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "jobsift-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	b := bench{dir: dir, jobsift: filepath.Join(dir, "jobsift.exe"), bare: filepath.Join(dir, "bare.exe")}
	b.profiles, _ = filepath.Glob(filepath.Join(profiles, "*.json"))
	if len(b.profiles) == 0 {
		return fmt.Errorf("%s holds no profile", profiles)
	}
	for target, source := range map[string]string{b.jobsift: "jobsift", b.bare: "jobsift/tools/bench/bare"} {
		if out, err := exec.Command("go", "build", "-o", target, source).CombinedOutput(); err != nil {
			return fmt.Errorf("building %s: %w: %s", source, err, out)
		}
	}
	fmt.Printf("%s/%s, %d cores; whole processes, warm cache, the median of %d runs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), repeats)
	// The programs that are measured keep their settings and their cache in the scratch folder.
	if err := errors.Join(os.Setenv("XDG_CACHE_HOME", b.cache()), os.Setenv("XDG_CONFIG_HOME", dir), b.firstPDF()); err != nil {
		return err
	}
	for _, size := range sizes {
		n, err := strconv.Atoi(size)
		if err != nil {
			return err
		}
		fmt.Printf("\n%d postings\n", n)
		s := &store{bench: b, postings: n, ours: filepath.Join(dir, size+".db"), plain: filepath.Join(dir, size+".plain.db")}
		for _, measure := range []func() error{s.load, s.rank, s.served, s.lookups, s.start, s.busy} {
			if err := measure(); err != nil {
				return err
			}
		}
	}
	return nil
}
