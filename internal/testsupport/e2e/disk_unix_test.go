//go:build unix

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAFullDiskGivesAClearErrorAndLeavesTheDataAsItWas(t *testing.T) {
	h := newHome(t)
	h.run("import", h.postings("few.jsonl", 0, 20))
	before, more := h.state(), h.postings("more.jsonl", 20, 1500)
	// A limit on the size of files fails a write as a full disk does.
	cmd := exec.Command("sh", "-c", `ulimit -f 1000; exec "$0" "$@"`, binary, "--json", "import", more)
	cmd.Env = h.env
	if out, err := cmd.Output(); err == nil || !strings.Contains(string(out), `"store_unavailable"`) || !strings.Contains(string(out), "free space") {
		t.Errorf("%v\n%s", err, out)
	}
	if h.run("doctor"); h.state() != before {
		t.Error("the data changed")
	}
	h.run("import", more)
}

func TestAReadOnlyFolderGivesAClearErrorAndLeavesTheDataAsItWas(t *testing.T) {
	h := newHome(t)
	h.run("import", h.postings("few.jsonl", 0, 20))
	before := h.state()
	for _, store := range []string{h.db, filepath.Join(h.dir, "new.db")} {
		cmd := h.command("--json", "--db", store, "import", h.postings("more.jsonl", 20, 40))
		if os.Geteuid() == 0 {
			// Modes do not bind root.
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			_, _ = os.Chown(h.db, nobody, nobody), os.Chmod(filepath.Dir(h.dir), 0o755)
		}
		_ = os.Chmod(h.dir, 0o555)
		out, err := cmd.Output()
		_ = os.Chmod(h.dir, 0o755)
		if err == nil || !strings.Contains(string(out), `"permission_denied"`) || !strings.Contains(string(out), "read-only") {
			t.Errorf("%s: %v\n%s", store, err, out)
		}
	}
	if h.state() != before {
		t.Error("the data changed")
	}
}
