package config

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/savefile"
)

// Secret names a setting for which jobsift makes a value when the owner has set none.
type Secret string

// The secrets.
const (
	// Token admits a client to the toolsets that a server offers.
	Token Secret = "token"
	// Password admits the owner to the web app.
	Password Secret = "password"
)

// File is where the made value is kept, beside the settings.
func (s Secret) File() string { return filepath.Join(filepath.Dir(Path()), string(s)) }

// Stored is the made value, or "" if there is none yet.
func (s Secret) Stored() string {
	body, _ := os.ReadFile(s.File())
	return strings.TrimSpace(string(body))
}

// Ensure gives the made value, and makes it first if need be.
func (s Secret) Ensure() (string, error) {
	if value := s.Stored(); value != "" {
		return value, nil
	}
	value, err := s.make(savefile.Options{})
	// Another server may have started at the same moment.
	if errors.Is(err, savefile.ErrExists) && s.Stored() != "" {
		return s.Stored(), nil
	} else if errors.Is(err, savefile.ErrExists) {
		return s.Renew()
	}
	return value, err
}

// Renew replaces the made value.
func (s Secret) Renew() (string, error) { return s.make(savefile.Options{Replace: true}) }

func (s Secret) make(options savefile.Options) (string, error) {
	value := strings.ToLower(rand.Text())
	err := os.MkdirAll(filepath.Dir(s.File()), 0o700)
	if err == nil {
		err = savefile.Write(s.File(), []byte(value+"\n"), options)
	}
	if err != nil {
		return "", job.Errorf(job.PermissionDenied, "cannot keep the server's %s: %w", s, err).
			WithHint("Make that folder writable, or set %s to a long random secret.", message.Setting(string(s), ""))
	}
	return value, nil
}

// PrivateFiles lists the files that hold settings and secrets. No tool reads them, and no command writes over them.
func PrivateFiles() []string { return []string{Path(), Token.File(), Password.File()} }
