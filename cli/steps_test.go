package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jobsift/internal/message"
	"jobsift/internal/wording"
)

// sourceBelowSurfaces gives the Go files that every surface shares, by path.
func sourceBelowSurfaces(t *testing.T) map[string]string {
	skipped := regexp.MustCompile(`_test\.go$|internal/(web|wording|config|message|testsupport)/`)
	files := map[string]string{}
	for _, top := range []string{"internal", "eval", "db"} {
		require(t, filepath.WalkDir(filepath.Join("..", top), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || skipped.MatchString(filepath.ToSlash(path)) {
				return err
			}
			source, err := os.ReadFile(path)
			files[path] = regexp.MustCompile(`(?m)^\s*//.*$`).ReplaceAllString(string(source), "")
			return err
		}))
	}
	return files
}

func TestEveryStepIsARealCommand(t *testing.T) {
	call := regexp.MustCompile(`message\.Do\("(\w+)"\)((?:\.With\("\w+", [^)]*\))*)`)
	argument := regexp.MustCompile(`With\("(\w+)"`)
	for path, source := range sourceBelowSurfaces(t) {
		for _, found := range call.FindAllStringSubmatch(source, -1) {
			step := message.Do(found[1])
			for _, name := range argument.FindAllStringSubmatch(found[2], -1) {
				step = step.With(name[1], "")
			}
			line := strings.Fields(strings.Trim(wording.CommandLine.Step(step), "`"))
			cmd, rest, err := rootCommand().Find(line[1:])
			if err != nil || !cmd.HasParent() {
				// A tool that only agents have is worded by its name.
				if !isOnlyATool(found[1]) {
					t.Errorf("%s: %s has no command in internal/wording", path, found[1])
				}
				continue
			}
			for _, word := range rest {
				if name, isFlag := strings.CutPrefix(word, "--"); isFlag && cmd.Flag(name) == nil {
					t.Errorf("%s: %s has no flag %s", path, cmd.CommandPath(), word)
				}
			}
		}
	}
}

func isOnlyATool(name string) bool {
	return name == "get_run" || name == "read_file" || name == "watch_directory"
}

func TestNoMessageBelowTheSurfacesNamesACommandOrAFlag(t *testing.T) {
	named := regexp.MustCompile("(?m)^.*(Errorf|WithHint|message\\.New)\\(.*(`jobsift | --[a-z]|JOBSIFT_|OPENAI_).*$")
	for path, source := range sourceBelowSurfaces(t) {
		for _, line := range named.FindAllString(source, -1) {
			t.Errorf("%s: use a message.Step in %s", path, strings.TrimSpace(line))
		}
	}
}
