package savefile

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// descriptors is where a file without a name can be reached, to give it one.
const descriptors = "/proc/self/fd/"

func createUnnamed(folder *os.Root) (*os.File, error) {
	if _, err := os.Stat(descriptors); err != nil {
		return nil, err
	}
	handle, err := folder.Open(".")
	if err != nil {
		return nil, err
	}
	defer func() { _ = handle.Close() }()
	descriptor, err := unix.Openat(int(handle.Fd()), ".", unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, private)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), folder.Name()), nil
}

func giveName(file *os.File, folder *os.Root, name string) error {
	handle, err := folder.Open(".")
	if err != nil {
		return err
	}
	defer func() { _ = handle.Close() }()
	return unix.Linkat(unix.AT_FDCWD, descriptors+strconv.Itoa(int(file.Fd())), int(handle.Fd()), name, unix.AT_SYMLINK_FOLLOW)
}
