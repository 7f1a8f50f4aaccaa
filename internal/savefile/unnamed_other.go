//go:build !linux

package savefile

import (
	"errors"
	"os"
)

func createUnnamed(*os.Root) (*os.File, error) { return nil, errors.ErrUnsupported }

func giveName(*os.File, *os.Root, string) error { return errors.ErrUnsupported }
