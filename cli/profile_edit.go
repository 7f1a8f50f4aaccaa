package cli

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/profile"
)

// changeFlag turns each use of a flag into a change for profile.Edit, keeping the order of the command line.
type changeFlag struct {
	changes *[]string
	prefix  string
}

func (f changeFlag) String() string { return "" }

func (f changeFlag) Type() string { return "string" }

func (f changeFlag) Set(value string) error {
	*f.changes = append(*f.changes, f.prefix+value)
	return nil
}

func profileEditCommand(s *session) *cobra.Command {
	var changes []string
	cmd := &cobra.Command{
		Use: "edit [NAME]", Short: "Correct a profile, or start one: in your editor, or by flags", Args: cobra.MaximumNArgs(1),
		Example: `  jobsift profile edit
  jobsift profile edit --title "Data Engineer" --remove-skill PHP --set remote_required=true
  jobsift profile edit --set minimum_salary=48/hour --set shifts+=night --set radius_miles=25 --set max_age_days=`,
	}
	for _, flag := range [][3]string{
		{"set", "", "a `CHANGE`: KEY=VALUE sets, KEY= clears, KEY+=ENTRY adds to a list, KEY-=ENTRY takes from it"},
		{"title", "target_titles+=", "add a wanted `TITLE`"}, {"remove-title", "target_titles-=", "remove a wanted `TITLE`"},
		{"skill", "skills+=", "add a `SKILL`"}, {"remove-skill", "skills-=", "remove a `SKILL`"},
		{"location", "locations+=", "add a `PLACE`"}, {"remove-location", "locations-=", "remove a `PLACE`"},
	} {
		cmd.Flags().Var(changeFlag{&changes, flag[1]}, flag[0], flag[2])
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		stored, err := call(cmd.Context(), s, app.GetProfile, app.ProfileName{Name: argument(args, 0)})
		if err != nil && !job.HasCode(err, job.NotFound) {
			return err
		}
		var edited job.Profile
		if len(changes) > 0 {
			edited, err = profile.Edit(stored.Profile, changes)
		} else {
			edited, err = edit(cmd.Context(), s, stored.Profile, editable[job.Profile]{
				name: "profile", decode: profile.Decode, store: "profile set --replace",
				note: "Save and close to store the profile. Keys: " + list(profile.Keys()),
			})
		}
		if err != nil {
			return err
		}
		in := app.SaveProfileInput{Name: cmp.Or(stored.Name, argument(args, 0)), Profile: &edited, Replace: true}
		return run(cmd, s, app.SaveProfile, in, renderSavedProfile)
	}
	return cmd
}

// editable says how a profile or a career is edited as a file.
type editable[T any] struct {
	// name is the file's, note its first line, and store the command that stores such a file.
	name, note, store string
	decode            func(name string, data []byte) (T, error)
}

// edit opens a value in the person's editor. A file that cannot be read back is left on disk, so that no typing is lost.
func edit[T job.Profile | job.Career](ctx context.Context, s *session, p T, file editable[T]) (T, error) {
	editor := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if editor == "" && !s.interactive() {
		return p, usagef("there is no terminal to edit in: set EDITOR, or store a file with `jobsift %s FILE`", file.store)
	}
	if editor == "" && runtime.GOOS == "windows" {
		editor = "notepad"
	}
	command := strings.Fields(cmp.Or(editor, "vi"))
	if _, err := os.Stat(editor); err == nil {
		command = []string{editor} // a path with spaces in it
	}
	body, err := profile.YAML(p)
	if err != nil {
		return p, err
	}
	folder, err := os.MkdirTemp("", "jobsift-")
	if err != nil {
		return p, err
	}
	path := filepath.Join(folder, file.name+".yaml")
	if err := os.WriteFile(path, append([]byte("# "+file.note+"\n"), body...), 0o600); err != nil {
		return p, err
	}
	process := exec.CommandContext(ctx, command[0], append(command[1:], path)...)
	process.Stdin = s.stdin
	process.Stdout = s.stderr
	process.Stderr = s.stderr
	if err := process.Run(); err != nil {
		_ = os.RemoveAll(folder)
		return p, job.Errorf(job.InvalidArgument, "the editor %s failed, and nothing was changed: %w", command[0], err).
			WithHint("Set EDITOR to an editor that works.")
	}
	if body, err = os.ReadFile(path); err == nil {
		p, err = file.decode(path, bytes.TrimSpace(body))
	}
	if err != nil {
		failure := job.AsError(err)
		return p, failure.WithHint("%s Your edit is kept: correct it there, and store it with `jobsift %s %s`.", failure.Hint, file.store, path)
	}
	return p, os.RemoveAll(folder)
}
