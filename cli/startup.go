package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/inconshreveable/mousetrap"
)

// startup is how the program was started.
type startup struct {
	system, program, folder string
	getenv                  func(string) string
	byExplorer              bool
	// terminal says that output goes to one, and piped that input comes from a program or a file.
	terminal, piped bool
}

func thisStartup(stdin io.Reader, stdout io.Writer) startup {
	l := startup{system: runtime.GOOS, program: os.Args[0], getenv: os.Getenv, terminal: isTerminal(stdout), piped: true}
	l.byExplorer = mousetrap.StartedByExplorer()
	l.folder, _ = os.Getwd() // An unknown folder is not the home folder.
	if file, ok := stdin.(*os.File); ok {
		info, err := file.Stat()
		l.piped = err != nil || info.Mode()&fs.ModeCharDevice == 0
	}
	return l
}

// byDoubleClick reports whether a file manager started the program, rather than a person at a shell or a script.
func (l startup) byDoubleClick() bool {
	switch l.system {
	case "windows":
		return l.byExplorer
	case "darwin":
		// Finder opens a Terminal window in the home folder, and types the program's whole path into it.
		return l.terminal && l.getenv("TERM_PROGRAM") == "Apple_Terminal" && filepath.IsAbs(l.program) && l.folder == l.getenv("HOME")
	}
	onDesktop := l.getenv("DISPLAY") != "" || l.getenv("WAYLAND_DISPLAY") != ""
	// A desktop that was itself started from a console passes that console's TERM on.
	fromShell := l.getenv("TERM") != "" && l.getenv("TERM") != "linux" && l.getenv("TERM") != "dumb"
	return onDesktop && !fromShell && !l.terminal && !l.piped
}
