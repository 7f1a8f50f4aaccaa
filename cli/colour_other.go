//go:build !windows

package cli

func enableColour(uintptr) bool { return true }
