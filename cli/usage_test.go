package cli_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/cli"
	"jobsift/internal/job"
)

func TestExitStatusTellsWrongUsageFromFailure(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("JOBSIFT_DB", filepath.Join(t.TempDir(), "store.db"))
	for line, want := range map[string]int{
		"": 0, "--version": 0, "completion bash": 0, "eval": 0, "search nothing": 0,
		"show nope": 1, "rank --profile absent.json": 1, "runs nope": 1,
		"rnak": 2, "eval recal": 2, "show": 2, "rank --nope": 2, "rank --top 0": 2, "rank --top 10001": 2, "search --level boss": 2,
		"eval recall --min-recall 90": 2, "--sample --db x.db stats": 2, "--sample db path": 2,
	} {
		var stdout, stderr bytes.Buffer
		status := cli.Main(t.Context(), append(strings.Fields(line), "--json"), strings.NewReader(""), &stdout, &stderr)
		var printed struct{ Error job.Error }
		if status != want || want > 0 && (json.Unmarshal(stdout.Bytes(), &printed) != nil || printed.Error.Code == job.Internal || printed.Error.Hint.IsZero() || stderr.Len() == 0) {
			t.Errorf("%q: status %d, want %d\n%s%s", line, status, want, &stdout, &stderr)
		}
	}
}
