package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func loadFile(t *testing.T, body string) (Config, error) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if err := os.MkdirAll(filepath.Dir(Path()), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(Path(), []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load()
}

func TestTheEnvironmentBeatsTheFileWhichBeatsTheDefault(t *testing.T) {
	data := t.TempDir()
	home, _ := os.UserHomeDir()
	t.Setenv("XDG_DATA_HOME", data)
	for _, c := range []struct{ file, env, want string }{
		{"", "", filepath.Join(data, "jobsift", "jobsift.db")},
		{"\ufeffdb = 'file.db'\r\n", "", "file.db"},
		{"```toml\rdb =\u00a0'file.db'\r```", "", "file.db"},
		{"\xff\xfed\x00b\x00=\x00'\x00\xe9\x00'\x00", "", "é"},
		{"db = '~/file.db'", "", filepath.Join(home, "file.db")},
		{"db = 'file.db'", "env.db", "env.db"},
	} {
		t.Setenv("JOBSIFT_DB", c.env)
		if got, err := loadFile(t, c.file); err != nil || got.DB != c.want {
			t.Errorf("got %q, %v; want %q", got.DB, err, c.want)
		}
	}
}

func TestABadFileNamesItsFaultAndQuotesNoSecret(t *testing.T) {
	for body, want := range map[string]string{
		"[model]\napi_kye = 's3cret'": `Did you mean "model.api_key"`, "\ntoken = s3cret": "line 2", `db = "C:\Users\s3cret"`: "single quotes",
		"[model]\nmax_tokens = 's3cret'": "model.max_tokens must be a whole number", "token = 5": "token must be text", "\x00\x01\x02\x03s3cret": "not text",
	} {
		_, err := loadFile(t, body)
		if !job.HasCode(err, job.InvalidArgument) {
			t.Fatalf("%q: %v", body, err)
		}
		if said := err.Error() + job.AsError(err).Hint.String(); !strings.Contains(said, want) || strings.Contains(said, "s3cret") {
			t.Errorf("%q: %s", body, said)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	for _, setting := range new(Config).Settings() {
		if setting.Doc == "" {
			t.Errorf("%s has no doc tag", setting.Key)
		}
	}
}
