package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"
)

const repeats = 5

// cost is what one process took.
type cost struct {
	wall time.Duration
	// peakMB is 0 where the system has no /proc.
	peakMB int
	output []byte
}

func (c cost) String() string {
	return fmt.Sprintf("%v, %d MB", c.wall.Round(100*time.Microsecond), c.peakMB)
}

func once(program string, args ...string) (cost, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	stop := make(chan struct{})
	peak := make(chan int)
	go func() { peak <- watchMemory(cmd.Process.Pid, stop) }()
	err := cmd.Wait()
	c := cost{wall: time.Since(started), output: stdout.Bytes()}
	close(stop)
	c.peakMB = <-peak
	if err != nil {
		return c, fmt.Errorf("%s: %w: %s", cmd, err, &stderr)
	}
	return c, nil
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// watchMemory polls the process's own high-water mark; the one in its exit status starts from this process's.
func watchMemory(pid int, stop chan struct{}) (mb int) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if found := highWater.FindSubmatch(status); found != nil {
			kb, _ := strconv.Atoi(string(found[1]))
			mb = kb / 1024
		}
		select {
		case <-stop:
			return mb
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// median runs something once to warm the cache, and gives the middle of the next runs, with the highest memory.
func median(measure func() (cost, error)) (cost, error) {
	var costs []cost
	peak := 0
	for range repeats + 1 {
		c, err := measure()
		if err != nil {
			return c, err
		}
		costs = append(costs, c)
		peak = max(peak, c.peakMB)
	}
	slices.SortFunc(costs[1:], func(a, b cost) int { return int(a.wall - b.wall) })
	middle := costs[1+repeats/2]
	middle.peakMB = peak
	return middle, nil
}

func timed(program string, args ...string) (cost, error) {
	return median(func() (cost, error) { return once(program, args...) })
}

// listTools is the time from starting an MCP server to having its tools.
func listTools(program string, args ...string) (cost, error) {
	cmd := exec.Command(program, args...)
	requests, err := cmd.StdinPipe()
	if err != nil {
		return cost{}, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return cost{}, err
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	defer func() { _, _ = requests.Close(), cmd.Wait() }()
	replies := bufio.NewReader(stdout)
	reply := []byte(nil)
	for _, request := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`,
	} {
		if _, err := io.WriteString(requests, request+"\n"); err != nil {
			return cost{}, err
		}
		if reply, err = replies.ReadBytes('\n'); err != nil {
			return cost{}, err
		}
	}
	if !bytes.Contains(reply, []byte("rank_jobs")) {
		return cost{}, fmt.Errorf("tools/list answered %.200s", reply)
	}
	return cost{wall: time.Since(started)}, nil
}
