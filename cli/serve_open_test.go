package cli

import (
	"strings"
	"testing"
)

func TestEachSystemHasItsWayToOpenABrowser(t *testing.T) {
	for system, want := range map[string]string{"linux": "xdg-open", "freebsd": "xdg-open", "darwin": "open", "windows": "rundll32 url.dll,FileProtocolHandler"} {
		if got := strings.Join(browserCommand(system, ""), " "); got != want {
			t.Errorf("%s: %s", system, got)
		}
	}
}
