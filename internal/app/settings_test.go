package app

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/config"
	"jobsift/internal/job"
)

func appWithSettings(t *testing.T, file string) *App {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, setting := range new(config.Config).Settings() {
		if setting.Env != "" {
			t.Setenv(setting.Env, "")
		}
	}
	if file != "" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(config.Path()), 0o700), os.WriteFile(config.Path(), []byte(file), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	settings, err := config.Load()
	if err != nil {
		t.Fatal(err)
	}
	settings.DB = filepath.Join(t.TempDir(), "store.db")
	a, err := Open(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func TestSavingSettingsKeepsTheRestOfTheFile(t *testing.T) {
	const keyed = "[model]\napi_key = 'for-a'\nbase_url = 'https://a.example/v1'\n"
	for name, c := range map[string]struct {
		before string
		values map[string]string
		after  string
		fails  bool
	}{
		"a missing file is made": {"", map[string]string{"model.name": "m", "sources.usajobs_key": ""}, "[model]\nname = 'm'\n", false},
		"comments and other keys stay": {
			"# mine\n[model]\nmax_steps = 3 # few\nname = \"old\"\n[sources]\nmax_details = 5", map[string]string{"model.name": "new", "sources.adzuna_app_id": "7"},
			"# mine\n# few\n[model]\nmax_steps = 3\nname = 'new'\n\n[sources]\nadzuna_app_id = '7'\nmax_details = 5\n", false,
		},
		"a new endpoint loses the key":    {keyed, map[string]string{endpointKey: "https://b.example/v1"}, "[model]\nbase_url = 'https://b.example/v1'\n", false},
		"the same endpoint keeps the key": {keyed, map[string]string{endpointKey: "https://a.example/v1"}, keyed, false},
		"a dotted key is changed too":     {"model.name = 'old'\n", map[string]string{"model.name": "new"}, "[model]\nname = 'new'\n", false},
		"the token cannot be set":         {keyed, map[string]string{"token": "x"}, keyed, true},
		"a value is one line":             {keyed, map[string]string{"model.name": "a\nb"}, keyed, true},
		"an endpoint is an address":       {keyed, map[string]string{endpointKey: "nonsense"}, keyed, true},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := SaveSettings.Call(t.Context(), appWithSettings(t, c.before), Caller{Surface: "web", Owner: true}, SettingsInput{c.values})
			if after, _ := os.ReadFile(config.Path()); string(after) != c.after || job.HasCode(err, job.InvalidArgument) != c.fails {
				t.Errorf("got %q and %v", after, err)
			}
		})
	}
}

func TestSavedSettingsApplyAtOnceAndKeysAreNeverShown(t *testing.T) {
	a := appWithSettings(t, "")
	t.Setenv("JOBSIFT_MODEL", "from-env")
	in := SettingsInput{map[string]string{"model.name": "from-file", "sources.adzuna_app_key": "hush"}}
	if _, err := SaveSettings.Call(t.Context(), a, Caller{Surface: "rest", Toolsets: Toolsets}, in); !job.HasCode(err, job.PermissionDenied) {
		t.Fatalf("an agent got %v", err)
	}
	out, err := SaveSettings.Call(t.Context(), a, Caller{Surface: "web", Owner: true}, in)
	if err != nil || a.sourceKeys()["adzuna_app_key"] != "hush" {
		t.Fatalf("the key is %q: %v", a.sourceKeys()["adzuna_app_key"], err)
	}
	for _, s := range out.Settings {
		if strings.Contains(s.Value, "hush") || s.Key == "sources.adzuna_app_key" && !s.Set || s.Key == "model.name" && (s.Value != "from-env" || s.Env != "JOBSIFT_MODEL") {
			t.Errorf("got %+v", s)
		}
	}
}
