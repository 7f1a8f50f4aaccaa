package app

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jobsift/internal/config"
	"jobsift/internal/job"
)

// writeSettings changes only the lines of the given keys, so that the owner's comments and other settings stay.
func writeSettings(path string, values map[string]string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	body, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return unwritable(path, err)
	}
	text := strings.TrimPrefix(string(body), "\ufeff")
	var wanted, written config.Config
	if err := toml.Unmarshal([]byte(text), &wanted); err != nil {
		return unwritable(path, err)
	}
	changes, fields := map[string]string{}, changeable(&wanted)
	if endpoint, given := values[endpointKey]; given && endpoint != wanted.Model.BaseURL {
		changes[modelSecretKey] = ""
	}
	maps.Copy(changes, values)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		*fields[key], text = changes[key], withSetting(text, key, changes[key])
	}
	// TOML has other ways to write a key than a line under its section; reading the result back catches them all.
	if toml.Unmarshal([]byte(text), &written) != nil || written.Model != wanted.Model || written.Sources != wanted.Sources {
		return unwritable(path, errors.New("its keys are not each on a line under their section"))
	}
	if err := replaceFile(path, text); err != nil {
		return unwritable(path, err)
	}
	return nil
}

func unwritable(path string, err error) error {
	return job.Errorf(job.InvalidArgument, "cannot change %s: %w", path, err).WithHint("Edit that file yourself, and start jobsift again.")
}

// withSetting sets, or for an empty value removes, a key such as model.name.
func withSetting(text, key, value string) string {
	section, name, _ := strings.Cut(key, ".")
	var line []string
	if value != "" {
		encoded, _ := toml.Marshal(map[string]string{name: value})
		line = []string{string(encoded)}
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	lines := slices.Collect(strings.Lines(text))
	header := slices.IndexFunc(lines, regexp.MustCompile(`^\s*\[\s*`+section+`\s*]`).MatchString)
	switch {
	case header < 0 && value == "":
		return text
	case header < 0:
		return strings.TrimLeft(text+"\n", "\n") + "[" + section + "]\n" + line[0]
	}
	from, to := header+1, header+1
	ours := regexp.MustCompile(`^\s*` + name + `\s*=`)
	for i := from; i < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[i]), "["); i++ {
		if ours.MatchString(lines[i]) {
			from, to = i, i+1
		}
	}
	return strings.Join(slices.Replace(lines, from, to, line...), "")
}

// replaceFile leaves the old content or the new, readable by its owner alone.
func replaceFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "config-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
