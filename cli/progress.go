package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// progress shows a running operation on stderr: a bar on a terminal, and steps and warnings anywhere.
type progress struct {
	out   io.Writer
	style style
	mu    sync.Mutex
	drawn time.Time
	// shown is the width of the bar's line; 0 when none is on the screen.
	shown int
}

func (p *progress) report(event job.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	message := strings.ReplaceAll(sanitize.Printable(event.Message), "\n", " ")
	switch {
	case event.Kind == "step" || event.Kind == "warning":
		p.erase()
		_, _ = fmt.Fprintln(p.out, p.style.paint(faint, event.Kind+": ")+message)
	case event.Kind == "progress" && p.style.terminal && time.Since(p.drawn) > 100*time.Millisecond:
		if event.Total > 0 {
			share := float64(event.Done) / float64(event.Total)
			message = fmt.Sprintf("%s %3.0f%%  %s", bar(share, 24), 100*min(share, 1), message)
		}
		message = ansi.Truncate(message, max(p.style.width-1, 20), "…")
		_, _ = fmt.Fprint(p.out, "\r"+pad(message, p.shown))
		p.drawn, p.shown = time.Now(), max(p.shown, ansi.StringWidth(message))
	}
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progress) erase() {
	if p.shown > 0 {
		_, _ = fmt.Fprint(p.out, "\r"+pad("", p.shown)+"\r")
		p.shown = 0
	}
}
