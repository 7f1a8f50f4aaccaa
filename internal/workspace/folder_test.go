package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"jobsift/internal/job"
)

func TestFolderIsConfined(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "root")
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(os.MkdirAll(at("sub"), 0o700), os.Mkdir(at(".secret"), 0o700))
	for name, body := range map[string]string{"../outside.txt": "out", "sub/a.txt": "a", ".env": "key", "store.db": "", "backup": "SQLite format 3\x00"} {
		err = errors.Join(err, os.WriteFile(at(name), []byte(body), 0o600))
	}
	for link, target := range map[string]string{"in": "sub/a.txt", "out": "../outside.txt", "up": "..", "alias": "store.db", "keys": ".env", "shown": ".secret"} {
		if os.Symlink(target, at(link)) != nil {
			t.Skip("symbolic links are not available")
		}
	}
	f, openErr := Open(dir, at("store.db"), at("settings/config.toml"))
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	codeOf := func(err error) job.Code {
		if err == nil {
			return ""
		}
		return job.AsError(err).Code
	}
	entries, err := f.List(t.Context(), ".")
	listed := ""
	for _, entry := range entries {
		if listed += " " + entry.Path; entry.Problem != "" {
			listed += "!"
		}
	}
	if want := " backup in keys! out! shown! sub/a.txt up!"; listed != want || err != nil {
		t.Errorf("listed%s (%v), want%s", listed, err, want)
	}
	const denied = job.PermissionDenied
	for _, c := range []struct {
		path        string
		read, write job.Code
	}{
		{"sub/a.txt", "", ""}, {at("sub/a.txt"), "", ""}, {"in", "", ""}, {"new/deep/b.txt", job.NotFound, ""},
		{"sub", job.InvalidArgument, job.InvalidArgument}, {"sub/a.txt/b", job.NotFound, job.InvalidArgument}, {"a\x00", job.InvalidArgument, job.InvalidArgument},
		{"../outside.txt", denied, denied}, {at("../outside.txt"), denied, denied}, {"out", denied, denied}, {"up/outside.txt", denied, denied},
		{".env", denied, denied}, {"store.db", denied, denied}, {"alias", denied, denied}, {"store.db-wal", denied, denied}, {"backup", denied, denied},
		{"keys", denied, denied}, {"shown/new.txt", job.NotFound, denied}, {"store.db-wal/x", job.NotFound, denied}, {"settings/config.toml", job.NotFound, denied},
	} {
		_, readErr := f.Read(t.Context(), c.path)
		if writeErr := f.Write(t.Context(), c.path, []byte("new")); codeOf(readErr) != c.read || codeOf(writeErr) != c.write {
			t.Errorf("%q: read %v, write %v; want %q, %q", c.path, readErr, writeErr, c.read, c.write)
		}
	}
	if body, _ := os.ReadFile(at("../outside.txt")); string(body) != "out" {
		t.Errorf("the file outside now holds %q", body)
	}
	if err := f.Write(t.Context(), "big", make([]byte, MaxWrite+1)); codeOf(err) != job.TooLarge {
		t.Errorf("an oversized write: %v", err)
	}
	if _, err := Open(at("nowhere")); codeOf(err) != job.NotFound {
		t.Errorf("a missing folder: %v", err)
	}
}
