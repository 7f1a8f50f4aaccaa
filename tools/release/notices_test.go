package main

import (
	"bytes"
	"testing"
)

func TestTheNoticesCoverModulesAndFonts(t *testing.T) {
	t.Chdir("../..")
	all, err := notices("linux")
	for _, want := range []string{"==== modernc.org/sqlite: LICENSE", "SIL Open Font License"} {
		if !bytes.Contains(all, []byte(want)) {
			t.Errorf("%q is missing: %v", want, err)
		}
	}
}
