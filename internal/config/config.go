// Package config reads the owner's settings: the environment over config.toml over defaults. Flags are laid on top by cli.
package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jobsift/internal/job"
)

// Config is every setting. The doc tags are the reference page's text.
type Config struct {
	DB       string   `toml:"db" env:"JOBSIFT_DB" doc:"The store's file."`
	Token    string   `toml:"token" env:"JOBSIFT_TOKEN" doc:"The secret that serve and mcp --http ask of every client; one is made for you unless set."`
	Password string   `toml:"password" env:"JOBSIFT_PASSWORD" doc:"The web app's password; one is made for you unless set."`
	Model    Model    `toml:"model"`
	Sources  Sources  `toml:"sources"`
	Schedule Schedule `toml:"schedule"`
	Files    Files    `toml:"files"`
	Screen   Screen   `toml:"screen"`

	// File is where changed settings are saved. It is no setting itself.
	File string `toml:"-"`
}

// Path is where the settings file is looked for.
func Path() string {
	folder := os.Getenv("XDG_CONFIG_HOME")
	if folder == "" {
		folder, _ = os.UserConfigDir()
	}
	return filepath.Join(folder, "jobsift", "config.toml")
}

// Load reads the settings.
func Load() (Config, error) { return LoadFile(Path()) }

// LoadFile is Load with the file at path, which may be absent.
func LoadFile(path string) (Config, error) {
	c := Config{File: path}
	text, err := readText(path)
	if err == nil {
		err = c.decode(text)
	}
	if err != nil {
		return c, explain(path, err)
	}
	fromFile := c.Model
	for _, setting := range c.Settings() {
		if value := os.Getenv(setting.Env); setting.Env != "" && value != "" {
			setting.setText(value)
		}
	}
	c.Model.preferOwnEndpoint(fromFile)
	c.Files.Root = fromHome(c.Files.Root)
	c.DB = cmp.Or(fromHome(c.DB), filepath.Join(dataFolder(), "jobsift", "jobsift.db"))
	return c, nil
}

// decode reads a settings file's text, and refuses a setting that it does not know.
func (c *Config) decode(text string) error {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(c)
	unknown, onlyUnknown := errors.AsType[*toml.StrictMissingError](err)
	if err != nil && !onlyUnknown {
		return err
	}
	if c.Sources.Keys, err = readKeys(text); err != nil || !onlyUnknown {
		return err
	}
	unknown.Errors = slices.DeleteFunc(unknown.Errors, func(e toml.DecodeError) bool {
		// The decoder gives a key of an inline table without its section.
		_, isKey := c.Sources.Keys[strings.TrimPrefix(strings.ToLower(strings.Join(e.Key(), ".")), "sources.")]
		return isKey
	})
	if len(unknown.Errors) > 0 {
		return unknown
	}
	return nil
}

// fromHome reads a leading ~ as a shell would.
func fromHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	return path
}

func dataFolder() string {
	home, _ := os.UserHomeDir()
	switch {
	case os.Getenv("XDG_DATA_HOME") != "":
		return os.Getenv("XDG_DATA_HOME")
	case runtime.GOOS == "windows":
		return cmp.Or(os.Getenv("LocalAppData"), home)
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support")
	}
	return filepath.Join(home, ".local", "share")
}

// explain names the line but never quotes it: the file holds keys.
func explain(path string, err error) error {
	var unknown *toml.StrictMissingError
	var broken *toml.DecodeError
	switch {
	case errors.As(err, &unknown):
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return job.Errorf(job.InvalidArgument, "%s: unknown setting %q", path, key).WithHint("Did you mean %q?", nearestKey(key))
	case errors.As(err, &broken):
		line, _ := broken.Position()
		if key := strings.Join(broken.Key(), "."); strings.Contains(err.Error(), "cannot decode") && kindOf(key) != "" {
			return job.Errorf(job.InvalidArgument, "%s, line %d: %s must be %s", path, line, key, kindOf(key)).WithHint("Correct that line.")
		}
		return job.Errorf(job.InvalidArgument, "%s, line %d: %w", path, line, err).WithHint("Correct that line. Text needs quotes, and a Windows path 'single quotes'.")
	}
	return job.Errorf(job.InvalidArgument, "cannot read %s: %w", path, err).WithHint("Correct the file, or move it away to use the defaults.")
}
