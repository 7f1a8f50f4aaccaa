// Package browsertest drives headless Chromium against a test's own server. Selectors are CSS, and each step waits for its element.
package browsertest

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience bounds one step, so that a page that never gets there fails with its text.
var patience = flag.Duration("patience", time.Minute, "how long a browser test waits for one step")

// Browser is one tab. A step that fails ends the test, and an uncaught exception or a breach of the CSP fails it.
type Browser struct {
	t   testing.TB
	ctx context.Context
	// URL is the server's.
	URL string
}

// New serves the handler on loopback and starts a browser that can resolve no other host. It skips the test where there is no Chromium.
func New(t testing.TB, handler http.Handler) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	server := httptest.NewServer(handler)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	messages := chromedp.Console(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the browser's console says: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-watched
		server.Close()
	})
	b := &Browser{t, ctx, server.URL}
	b.Resize(1280, 900)
	return b
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("this test needs a browser: install Chromium, or set CHROMIUM to its path")
	return ""
}

func run[T any](b *Browser, step string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.fail(step, err)
	}
	return value
}

func (b *Browser) fail(step string, err error) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	page, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText.slice(0, 3000)`))
	b.t.Fatalf("%s: %v\n%s", step, err, page)
}

// Eval gives the value of a JavaScript expression.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, expression, chromedp.Evaluate[T](expression))
}

// Until waits for a JavaScript expression to be true in a page that has loaded, through any number of navigations.
func (b *Browser) Until(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`)); holds {
			return
		}
	}
	b.fail("waiting for "+expression, ctx.Err())
}

// element waits for the selector, and gives an expression for its first match.
func (b *Browser) element(selector string) string {
	b.t.Helper()
	expression := "document.querySelector(" + strconv.Quote(selector) + ")"
	b.Until(expression)
	return expression
}

// Open goes to a path of the server.
func (b *Browser) Open(path string) {
	b.t.Helper()
	run(b, "open "+path, chromedp.Navigate(b.URL+path))
}

// Wait waits for an element.
func (b *Browser) Wait(selector string) {
	b.t.Helper()
	b.element(selector)
}

// See waits for the page to show a text.
func (b *Browser) See(text string) {
	b.t.Helper()
	b.Until("document.body.innerText.includes(" + strconv.Quote(text) + ")")
}

// Text is what an element shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return strings.TrimSpace(Eval[string](b, b.element(selector)+".innerText"))
}

// Click clicks the middle of an element with the mouse. Follow it with See or Wait where it loads a page.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	x, y := b.middle(selector)
	run(b, "click "+selector, chromedp.MouseClickXY(x, y))
}

func (b *Browser) middle(selector string) (x, y float64) {
	b.t.Helper()
	at := Eval[[2]float64](b, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "center"});
		const r = e.getClientRects()[0];
		return [r.x + r.width / 2, r.y + r.height / 2];
	})(%s)`, b.element(selector)))
	return at[0], at[1]
}

// Submit is Click that waits for the page that it loads.
func (b *Browser) Submit(selector string) {
	b.t.Helper()
	b.Wait(selector)
	Eval[bool](b, "window.left = true")
	b.Click(selector)
	b.Until("!window.left")
}

// DoubleClick clicks twice at one point. The second click comes once the page shows a text, as on a quick machine.
func (b *Browser) DoubleClick(selector, between string) {
	b.t.Helper()
	x, y := b.middle(selector)
	run(b, "click "+selector, chromedp.MouseClickXY(x, y))
	b.See(between)
	run(b, "click again", chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// RefuseDownloads keeps the browser from saving files. The server still answers for them.
func (b *Browser) RefuseDownloads() {
	b.t.Helper()
	refusal := browser.SetDownloadBehaviorParams{Behavior: "deny"}
	if _, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, refusal); err != nil {
		b.fail("refuse downloads", err)
	}
}

// Back presses the browser's Back button, and waits for the page.
func (b *Browser) Back() {
	b.t.Helper()
	Eval[bool](b, "(window.left = location.href, history.back(), true)")
	b.Until("window.left !== location.href")
}

// Fill sets the value of an input, a textarea or a select.
func (b *Browser) Fill(selector, value string) {
	b.t.Helper()
	Eval[chromedp.Void](b, fmt.Sprintf(
		`(e => { e.value = %q; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true})) })(%s)`, value, b.element(selector)))
}

// Upload chooses files for an input.
func (b *Browser) Upload(selector string, paths ...string) {
	b.t.Helper()
	b.Wait(selector)
	run(b, "upload to "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Press types keys wherever the focus is.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	run(b, "press "+keys, chromedp.KeyEvent(keys))
}

// Resize sets the size of the window's content.
func (b *Browser) Resize(width, height int64) {
	b.t.Helper()
	run(b, "resize", chromedp.EmulateViewport(width, height))
}

// Scheme sets the preferred colour scheme: light or dark.
func (b *Browser) Scheme(name string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.fail("set the colour scheme", err)
	}
}

// Screenshot saves what the window shows as NAME.png in the folder that SCREENSHOTS names. Without that it does nothing.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".png"), run(b, "screenshot", chromedp.CaptureScreenshot()), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}
