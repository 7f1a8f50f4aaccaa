package savefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"jobsift/internal/job"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", filepath.Base(path), got, err, want)
	}
}

func hasFiles(t *testing.T, dir string, want int) {
	t.Helper()
	if files, _ := os.ReadDir(dir); len(files) != want {
		t.Errorf("the folder holds %v; want %d files", files, want)
	}
}

func TestAFileIsReplacedOnlyWhenTold(t *testing.T) {
	path := filepath.Join(t.TempDir(), "resume.txt")
	must(t, os.WriteFile(path, []byte("old"), 0o644))
	if err := Write(path, []byte("new"), Options{}); !errors.Is(err, ErrExists) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	must(t, Write(path, []byte("new"), Options{Replace: true}))
	holds(t, path, "new")
	hasFiles(t, filepath.Dir(path), 1)
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != private {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestAFileThatAppearsDuringTheWriteIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	err := Stream(path, Options{}, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, ErrExists) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "theirs")
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, []byte("old"), Options{}))
	broken := errors.New("broken")
	err := Stream(path, Options{Replace: true}, func(w io.Writer) error {
		must(t, From([]byte("half"))(w))
		if runtime.GOOS == "linux" {
			hasFiles(t, filepath.Dir(path), 1) // this is what a kill would leave
		}
		return broken
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	hasFiles(t, filepath.Dir(path), 1)
}

func TestAProtectedFileIsNeverReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("store.db", []byte("store"), 0o600))
	must(t, os.Symlink("store.db", "link"))
	for _, path := range []string{"store.db", "./store.db", "link", "store.db-wal"} {
		err := Write(path, nil, Options{Replace: true, Protected: []string{"store.db"}})
		if !job.HasCode(err, job.InvalidArgument) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	holds(t, "store.db", "store")
	hasFiles(t, ".", 2)
}

func TestOtherTargets(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", nil, 0o600))
	must(t, os.Symlink("real", "link"))
	must(t, Write("link", []byte("through"), Options{Replace: true}))
	holds(t, "real", "through")
	must(t, Write(os.DevNull, []byte("gone"), Options{}))
	for _, path := range []string{".", "absent/out", "real/out"} {
		if err := Write(path, nil, Options{Replace: true}); !job.HasCode(err, job.InvalidArgument) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestOnlyAbandonedDraftsAreCleared(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{draftPrefix + "old", draftPrefix + "new", "other"} {
		must(t, os.WriteFile(name, []byte("x"), 0o600))
		if name != draftPrefix+"new" {
			must(t, os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
		}
	}
	folder, err := os.OpenRoot(".")
	must(t, err)
	removeAbandonedDrafts(folder)
	must(t, folder.Close())
	hasFiles(t, ".", 2)
	holds(t, draftPrefix+"new", "x")
}
