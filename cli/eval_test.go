package cli

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"jobsift/eval/recall"
	"jobsift/internal/app"
)

func printedBy(t *testing.T, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := Main(t.Context(), args, strings.NewReader(""), &stdout, &stderr); status != 0 {
		t.Fatalf("jobsift %v: exit %d: %s", args, status, &stderr)
	}
	return stdout.Bytes()
}

func TestFiguresAreThoseOfTrecEval(t *testing.T) {
	program, err := exec.LookPath("trec_eval")
	if err != nil {
		t.Skip("trec_eval is not installed")
	}
	qrels, run := filepath.Join(t.TempDir(), "qrels"), filepath.Join(t.TempDir(), "run")
	require(t, os.WriteFile(qrels, printedBy(t, "--sample", "label", "export"), 0o600))
	for _, least := range []string{"1", "2"} {
		var ours app.RecallOutput
		printed := printedBy(t, "--sample", "--json", "eval", "recall", "--relevant", least, "--top", "10", "--run-file", run, "--force")
		require(t, json.Unmarshal(printed, &ours))
		for measure, figure := range map[string]recall.Figure{
			"recall.10": "recall", "P.10": "precision_at_10", "ndcg_cut.10": "ndcg_cut_10", "map": "map", "recip_rank": "mrr",
		} {
			line, err := exec.CommandContext(t.Context(), program, "-l", least, "-m", measure, qrels, run).Output()
			require(t, err)
			theirs, err := strconv.ParseFloat(strings.Fields(string(line))[2], 64)
			require(t, err)
			if got := *ours.Mean.Value(figure); theirs == 0 || math.Abs(got-theirs) > 0.00006 {
				t.Errorf("from grade %s, %s is %v, and trec_eval's %s is %v", least, figure, got, measure, theirs)
			}
		}
	}
}

func TestAPastRunIsMeasuredLikeTheRankingThatItWas(t *testing.T) {
	store := "--db=" + filepath.Join(t.TempDir(), "store.db")
	set := filepath.Join("..", "labels")
	printedBy(t, store, "import", filepath.Join(set, "postings.jsonl"))
	printedBy(t, store, "profile", "set", filepath.Join(set, "profiles", "graded.json"), "--name", "graded")
	var ranking struct {
		RunID string `json:"run_id"`
	}
	require(t, json.Unmarshal(printedBy(t, store, "--json", "rank", "-p", "graded", "--top", "12"), &ranking))
	var out app.RecallOutput
	require(t, json.Unmarshal(printedBy(t, store, "--json", "eval", "recall", "--set", set, "--against-run", ranking.RunID), &out))
	if len(out.Comparison) != len(recall.Figures) {
		t.Fatalf("got %+v", out.Comparison)
	}
	for _, change := range out.Comparison {
		if change.Before == 0 || change.Difference() != 0 {
			t.Errorf("%s: %+v", change.Figure, change.Pair)
		}
	}
}
