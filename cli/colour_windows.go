package cli

import "golang.org/x/sys/windows"

// enableColour asks the console to interpret ANSI sequences, which older ones do only on request.
func enableColour(fd uintptr) bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(fd), &mode) == nil &&
		windows.SetConsoleMode(windows.Handle(fd), mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
