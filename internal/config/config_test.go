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
		"[model]\nmax_tokens = 's3cret'": "model.max_tokens must be a whole number", "token = 5": "token must be text",
		"[sources]\nreed_key = 5": "sources.reed_key must be text", "[sources]\nreed_key = 's3cret'\nread_key = 's3cret'": `Did you mean "sources.reed_key"`,
		"[model]\nreed_key = 's3cret'": `unknown setting "model.reed_key"`, "reed_key = 's3cret'": `unknown setting "reed_key"`,
		"\x00\x01\x02\x03s3cret": "not text",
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

func TestASourcesKeyIsASettingLikeAnyOther(t *testing.T) {
	t.Setenv("ADZUNA_APP_ID", "from-env")
	t.Setenv("REED_API_KEY", "")
	for _, file := range []string{
		"[sources]\nreed_key = 'r'\nadzuna_app_id = 'from-file'\nmax_details = 7",
		"[Sources]\nREED_KEY = 'r'\nmax_details = 7",
		"sources.reed_key = 'r'\nsources.max_details = 7",
		"sources = { reed_key = 'r', max_details = 7 }",
	} {
		got, err := loadFile(t, file)
		if err != nil || got.Sources.Keys["reed_key"] != "r" || got.Sources.Keys["adzuna_app_id"] != "from-env" || got.Sources.MaxDetails != 7 {
			t.Errorf("%q: %+v, %v", file, got.Sources, err)
		}
	}
}
