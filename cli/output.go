package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/config"
	"jobsift/internal/savefile"
)

// outputFile is the file that a command's flag names. Every command writes through one.
type outputFile struct {
	// path is empty when the flag was not given.
	path  string
	force bool
	s     *session
	cmd   *cobra.Command
}

// outputFlag adds -o and --force to a command.
func (s *session) outputFlag(cmd *cobra.Command) *outputFile {
	return s.fileFlag(cmd, "output", "o", "write to this `FILE` instead of standard output")
}

// fileFlag is outputFlag under another name, such as --log.
func (s *session) fileFlag(cmd *cobra.Command, name, shorthand, usage string) *outputFile {
	file := &outputFile{s: s, cmd: cmd}
	cmd.Flags().StringVarP(&file.path, name, shorthand, "", usage)
	cmd.Flags().BoolVar(&file.force, "force", false, "replace the file if it exists")
	return file
}

// check refuses a file that cannot be written, and asks before an existing one is replaced. Call it before work
// that is slow, costs tokens or is recorded; write calls it in any case.
func (f *outputFile) check() error {
	if f.path == "" {
		return nil
	}
	err := savefile.Check(f.path, f.options())
	if !errors.Is(err, savefile.ErrExists) || !f.s.interactive() {
		return err
	}
	answer := f.s.prompt(bufio.NewReader(f.s.stdin), fmt.Sprintf("%s exists. Replace it? [y/N]", f.path))
	f.force = strings.HasPrefix(strings.ToLower(answer), "y")
	return savefile.Check(f.path, f.options())
}

func (f *outputFile) write(data []byte) error {
	if err := f.check(); err != nil {
		return err
	}
	return savefile.Write(f.path, data, f.options())
}

// options protect the store, the settings and every file that the command was given to read.
func (f *outputFile) options() savefile.Options {
	settings, _ := f.s.settings() // a command with broken settings fails before it writes
	protected := slices.Concat(config.PrivateFiles(), []string{settings.DB}, f.cmd.Flags().Args())
	if profile := f.cmd.Flags().Lookup("profile"); profile != nil {
		protected = append(protected, profile.Value.String())
	}
	return savefile.Options{Replace: f.force, Protected: protected}
}
