package viewer_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// patience is long, for busy machines. A test that passes never waits it out.
const patience = 45 * time.Second

// The tests share one browser, which takes longer to start than most take to run.
var (
	stopBrowser  = func() {}
	startBrowser = sync.OnceValues(func() (context.Context, error) {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium()),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it refuses to start as root otherwise
			chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
			// An emulated GPU is slow at putting the page together, so it draws only the 3D view.
			chromedp.Flag("disable-gpu-compositing", true), chromedp.Flag("disable-gpu-rasterization", true),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		browser, _ := chromedp.NewContext(allocator)
		stopBrowser = func() {
			_ = chromedp.Cancel(browser)
			stop()
		}
		return browser, chromedp.Do(browser)
	})
)

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// tab is a page in Chromium. Any error in its console fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func openTab(tb testing.TB, url string) *tab {
	tb.Helper()
	if findChromium() == "" {
		samples.Missing(tb, "chromium")
	}
	browser, err := startBrowser()
	must(tb, err)
	ctx, closeTab := chromedp.NewContext(browser)
	messages := chromedp.Console(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil || message.Type != "error" && !message.IsException() {
				continue
			}
			// The browser logs each request to a server that a test has stopped.
			if !strings.Contains(fmt.Sprint(message), "net::ERR_") {
				tb.Errorf("console: %s", message)
			}
		}
	})
	tb.Cleanup(func() {
		closeTab()
		watcher.Wait()
	})
	t := &tab{TB: tb, ctx: ctx}
	t.do(chromedp.EmulateViewport(1100, 640), chromedp.Navigate(url))
	return t
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	must(t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](t *tab, format string, args ...any) T {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	must(t, err)
	return value
}

func (t *tab) until(what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) || t.Failed() {
			t.Fatalf("never saw %s; the page says:\n%s", what, evaluate[string](t, "document.body.innerText"))
		}
	}
}

// see waits until a visible element contains the text.
func (t *tab) see(selector, text string) {
	t.Helper()
	t.until(fmt.Sprintf("%q in %s", text, selector), func() bool {
		return evaluate[bool](t, "[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
	})
}

// holds waits until an expression is true in the page.
func (t *tab) holds(expression string) {
	t.Helper()
	t.until(expression, func() bool { return evaluate[bool](t, "Boolean(%s)", expression) })
}

// has waits until so many elements match.
func (t *tab) has(selector string, count int) {
	t.Helper()
	t.until(fmt.Sprintf("%d of %s", count, selector), func() bool { return t.count(selector) == count })
}

// lists waits until the rows in sight of a list have these titles, from the top down.
func (t *tab) lists(selector string, titles ...string) {
	t.Helper()
	t.until(fmt.Sprintf("%q in %s", titles, selector), func() bool {
		return slices.Equal(titles, evaluate[[]string](t, "[...document.querySelectorAll(%q)].map(row => row.title)", selector))
	})
}

// ctrlKey is the bit of Ctrl among a key event's modifiers.
const ctrlKey = 2

// press sends one key, named as KeyboardEvent.code names it.
func (t *tab) press(code string, modifiers ...int64) {
	t.Helper()
	t.key("keyDown", code, modifiers...)
	t.key("keyUp", code, modifiers...)
}

func (t *tab) key(kind input.DispatchKeyEventType, code string, modifiers ...int64) {
	t.Helper()
	key := input.DispatchKeyEventParams{Type: kind, Code: code, Key: strings.TrimPrefix(code, "Key")}
	for _, modifier := range modifiers {
		key.Modifiers |= modifier
	}
	_, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, key)
	must(t, err)
}

// search replaces the text of the search box.
func (t *tab) search(text string) {
	t.Helper()
	evaluate[bool](t, "document.querySelector('#search').focus(), true")
	t.set("#search", text)
}

// drag moves the mouse with a button held down.
func (t *tab) drag(button input.MouseButton, from, to image.Point) {
	t.Helper()
	t.mouse("mousePressed", button, from)
	t.mouse("mouseMoved", button, from.Add(to).Div(2))
	t.mouse("mouseMoved", button, to)
	t.mouse("mouseReleased", button, to)
}

func (t *tab) mouse(kind input.DispatchMouseEventType, button input.MouseButton, at image.Point) {
	t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: float64(at.X), Y: float64(at.Y), Button: button, ClickCount: 1}
	_, err := chromedp.Call(t.ctx, input.DispatchMouseEvent, event)
	must(t, err)
}

func (t *tab) clickAt(p image.Point) {
	t.Helper()
	t.do(chromedp.MouseClickXY(float64(p.X), float64(p.Y)))
}

func (t *tab) count(selector string) int {
	return evaluate[int](t, "document.querySelectorAll(%q).length", selector)
}

func (t *tab) click(selector string) {
	t.Helper()
	// Rows are made afresh as things change, so the element is found and clicked by its place, in one step each.
	var at image.Point
	t.until(selector+" to click", func() bool {
		at = evaluate[image.Point](t, `{ const e = document.querySelector(%q), box = e?.getBoundingClientRect();
			const X = Math.round(box?.x + box?.width / 2), Y = Math.round(box?.y + box?.height / 2);
			e?.contains(document.elementFromPoint(X, Y)) ? {X, Y} : {} }`, selector)
		return at != image.Point{}
	})
	t.clickAt(at)
}

// set gives a select or a slider a value, with the events that a user's choice sends.
func (t *tab) set(selector, value string) {
	t.Helper()
	evaluate[bool](t, `{ const e = document.querySelector(%q); e.value = %q;
		['input', 'change'].every(name => e.dispatchEvent(new Event(name))) }`, selector, value)
}

func (t *tab) drop(path string) {
	t.Helper()
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		_, err := chromedp.Call(t.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 400, Y: 300, Data: data})
		must(t, err)
	}
}

// look returns the 3D view as it is on screen, with whatever floats over it made invisible.
func (t *tab) look() picture {
	t.Helper()
	const floating = `document.querySelectorAll('main > :not(#canvas)').forEach(e => e.style.visibility = %q);`
	edges := evaluate[[4]int](t, floating+`new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => {
		const {left, top, right, bottom} = document.querySelector('#canvas').getBoundingClientRect();
		return [left + 1, top + 1, right - 1, bottom - 1].map(Math.round) })`, "hidden")
	shot, err := chromedp.Call(t.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
	must(t, err)
	evaluate[bool](t, floating+"true", "")
	decoded, err := png.Decode(bytes.NewReader(shot.Data))
	must(t, err)
	screen := image.NewRGBA(decoded.Bounds())
	draw.Draw(screen, screen.Bounds(), decoded, image.Point{}, draw.Src)
	return picture{screen: screen, area: image.Rect(edges[0], edges[1], edges[2], edges[3])}
}

const (
	stray  = 60 // pixels on edges that take a colour by chance
	plenty = 1 << 30
)

// expect checks how many pixels of a picture have a paint.
func (t *tab) expect(p picture, what string, matches paint, least, most int) {
	t.Helper()
	if got := p.count(matches); got < least || got > most {
		t.Errorf("%s: %d pixels, want %d to %d", what, got, least, most)
	}
}
