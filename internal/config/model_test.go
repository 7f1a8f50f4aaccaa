package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAKeyGoesOnlyToItsOwnEndpoint(t *testing.T) {
	const local, other = "http://localhost:8080/v1", "https://models.example/v1"
	for name, c := range map[string]struct{ file, envURL, envKey, want string }{
		"the environment's key goes to OpenAI":                     {"", "", "env", "env"},
		"the environment's key goes to its endpoint":               {"", other, "env", "env"},
		"the environment's key does not go to the file's endpoint": {`base_url = "` + local + `"`, "", "env", ""},
		"the file's endpoint gets the file's key":                  {`base_url = "` + local + `"` + "\napi_key = 'file'", "", "env", "file"},
		"the file's key stays with OpenAI":                         {"api_key = 'file'", other, "", "file"},
		"the file's key beats the environment's":                   {"api_key = 'file'", "", "env", "file"},
		"another program's key does not go to the file's endpoint": {`base_url = "` + local + `"`, other, "env", ""},
		"OpenAI is the same endpoint when it is spelt out":         {`base_url = "` + OpenAI + `/"`, "", "env", "env"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("XDG_CONFIG_HOME", t.TempDir())
			t.Setenv("OPENAI_BASE_URL", c.envURL)
			t.Setenv("OPENAI_API_KEY", c.envKey)
			if err := os.MkdirAll(filepath.Dir(Path()), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(Path(), []byte("[model]\n"+c.file), 0o600); err != nil {
				t.Fatal(err)
			}
			if got, err := Load(); err != nil || got.Model.APIKey != c.want {
				t.Errorf("got %q, %v; want %q", got.Model.APIKey, err, c.want)
			}
		})
	}
}

func TestOurOwnEndpointBeatsAnotherPrograms(t *testing.T) {
	const theirs = "https://models.example/v1"
	t.Setenv("OPENAI_BASE_URL", theirs)
	for file, want := range map[string]string{
		"base_url = 'http://localhost:11434/v1'": "http://localhost:11434/v1", "api_key = 'for-openai'": "", "name = 'any'": theirs,
	} {
		if got, err := loadFile(t, "[model]\n"+file); err != nil || got.Model.BaseURL != want {
			t.Errorf("%s: got %q, %v; want %q", file, got.Model.BaseURL, err, want)
		}
	}
}
