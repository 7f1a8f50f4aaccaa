package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app/recruiter"
	"jobsift/labels"
)

func TestTheReviewLoop(t *testing.T) {
	for name, c := range map[string]struct {
		typed string
		want  []string
		logs  int
	}{
		"a mistake does not end it, and done does": {
			"\nhelp\nadvnce 1\nwe need more rust\nadvance\nexplain 99\n+rust\n1\nadvance 1 knows ledgers\nhold 2 3\nlist 2\ndone\nreject 1\n",
			[]string{"compare WHO", `Did you mean "advance"?`, "Put refine before", "Write: advance WHO", "no rank 99", "must-have: Rust", "FACTOR", "knows ledgers", "1 advanced, 2 held, 0 rejected.\nThe decision log is"}, 1,
		},
		"the end of input leaves it open": {"reject 1", []string{"1 rejected", "The review is kept"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("XDG_CONFIG_HOME", dir)
			if err := os.CopyFS(dir, labels.FS); err != nil {
				t.Fatal(err)
			}
			var printed bytes.Buffer
			s := newSession(strings.NewReader(c.typed), &printed, &printed)
			s.dbPath = filepath.Join(dir, "store.db")
			defer func() { _ = s.close() }()
			t.Setenv("JOBSIFT_ROOT", filepath.Join(dir, "resumes"))
			out, err := call(t.Context(), s, recruiter.ScreenResumes, recruiter.ScreenInput{Job: "backend engineer"})
			if err == nil {
				err = (&reviewer{session: s, ref: recruiter.ReviewRef{ReviewID: out.ReviewID}}).loop(t.Context())
			}
			if logs, _ := filepath.Glob(filepath.Join(dir, "resumes", "review-log-*")); err != nil || len(logs) != c.logs {
				t.Errorf("got %v and the logs %v", err, logs)
			}
			for _, want := range c.want {
				if !strings.Contains(printed.String(), want) {
					t.Errorf("%q is not in:\n%s", want, &printed)
				}
			}
		})
	}
}
