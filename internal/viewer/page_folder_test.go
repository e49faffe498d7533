package viewer_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestPageFollowsTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "props")
	must(t, os.Mkdir(dir, 0o755))
	server := start(t, showing(dir))
	p := openTab(t, server.URL)
	p.see("#notice", "No collision files")

	wall := write(t, dir, "wall_10.hkx", cube(1))
	p.see("#size", "1 × 1 × 1 m")
	write(t, dir, "Wall_2.hkx", rings(true))
	write(t, dir, "wall.hkx", []byte("rubbish"))
	write(t, dir, "wall_3.hkx", cube(3))
	p.lists("#files .row", "wall.hkx", "Wall_2.hkx", "wall_3.hkx", "wall_10.hkx")
	p.has("#files img", 3)
	p.lists("#files .row:has(.faults)", "Wall_2.hkx")
	p.lists("#files .row:has(.failed)", "wall.hkx")

	const picture = `document.querySelector("[title='Wall_2.hkx'] img")`
	before := evaluate[string](p, picture+".src")
	write(t, dir, "Wall_2.hkx", fixture.Car())
	must(t, os.Rename(filepath.Join(dir, "wall_3.hkx"), filepath.Join(dir, "fence.hkx")))
	must(t, os.Remove(filepath.Join(dir, "wall.hkx")))
	p.lists("#files .row", "fence.hkx", "Wall_2.hkx", "wall_10.hkx")
	p.holds(fmt.Sprintf("(%s?.src ?? %q) !== %[2]q", picture, before))
	p.has("#files .faults", 0)

	must(t, os.Remove(wall))
	p.see("#notice", "wall_10.hkx has been renamed, moved or deleted")
	ask(t, server.URL+"/api/start") // as a second tab does
	write(t, dir, "wall_10.hkx", cube(5))
	p.see("#size", "5 × 5 × 5 m")

	must(t, os.Remove(wall))
	p.has("#files .row", 2)
	p.click("#retry")
	p.see("#notice", "wall_10.hkx is not among the collision files of props")
	p.has("#files .chosen", 0)
	write(t, dir, "wall_10.hkx", cube(6))
	p.see("#size", "6 × 6 × 6 m")

	must(t, os.Rename(dir, dir+"2"))
	p.see("#notice", "the folder "+dir+" has been renamed")
	p.see("#folder-note", "has been renamed")
	must(t, os.Rename(dir+"2", dir))
	p.see("#size", "6 × 6 × 6 m")

	p.search("zebra")
	p.see("#folder-note", "No file matches zebra")
	server.Close()
	p.see("#offline", "hkx has stopped")
	p.search("wall")
	p.lists("#files .row", "Wall_2.hkx", "wall_10.hkx")
	p.see("#folder-note", "hkx has stopped")
	p.see("#size", "6 × 6 × 6 m")
	p.click("#files [title='Wall_2.hkx']")
	p.see("#notice", "hkx has stopped")
	p.has("#files .failed", 0)
}

func TestPageFindsItsWayInAHugeFolder(t *testing.T) {
	p := openTab(t, serve(t, showing(manyFiles(t, 23_000, cube(1)))))
	p.see("#folder-count", "23,000 files")
	p.see("#name", "prop_00000.hkx")

	p.press("ArrowDown")
	p.see("#name", "prop_00001.hkx")
	p.clickAt(image.Pt(500, 300))
	p.press("ArrowDown")
	p.see("#files:focus .chosen", "prop_00002.hkx")
	p.holds("getComputedStyle(document.querySelector('#files .chosen')).outlineStyle === 'solid'")
	evaluate[bool](p, "history.back(), true")
	p.see("#name", "prop_00001.hkx")
	p.see("#files .chosen", "prop_00001.hkx")

	p.search("SET 2299")
	p.see("#folder-count", "13 of 23,000")
	for range 3 {
		p.press("ArrowDown")
	}
	p.press("Enter")
	p.see("#files:focus .chosen", "prop_22299.hkx")
	p.see("#name", "prop_22299.hkx")

	p.do(chromedp.Reload())
	p.see("#folder-count", "13 of 23,000")
	p.see("#files .chosen", "prop_22299.hkx")
	p.search("")
	p.see("#files .chosen", "prop_22299.hkx")
	p.has("#files .chosen img", 1)
	glances := evaluate[int](p, "performance.getEntriesByType('resource').filter(({name}) => name.includes('/glance')).length")
	if rows := p.count("#files .row"); rows > 20 || glances > 40 {
		t.Errorf("%d rows exist, and %d files were opened", rows, glances)
	}
}

// whole is true when no part of the elements that a selector matches is cut off, by their own edges or the window's.
const whole = `[...document.querySelectorAll(%q)].every(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1 &&
	e.getBoundingClientRect().right <= innerWidth) && document.querySelector(%[1]q)`

// wordsBroken counts the words of the details that run over two lines.
const wordsBroken = `{ let broken = 0;
	const texts = document.createTreeWalker(document.querySelector('#details'), NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[a-z]+/g)) {
		const range = new Range();
		range.setStart(texts.currentNode, word.index);
		range.setEnd(texts.currentNode, word.index + word[0].length);
		broken += range.getClientRects().length > 1;
	}
	broken }`

func TestPageFitsSmallWindows(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "maps/m30/h30_00_00_00_000300.hkx", fixture.Car())
	b := fixture.New(fixture.WatchDogs)
	long := fixture.Body{Name: "reinforced_concrete_barrier_destructible_segment_northwest", Shape: b.Box(0, geom.Identity(), geom.Splat(1)), Mass: 1}
	write(t, dir, "maps/m30/h30_00_00_00_900300.hkx", b.Container(b.System([]fixture.Body{long}, nil)))
	p := openTab(t, serve(t, showing(dir)))

	p.do(chromedp.EmulateViewport(1366, 640))
	p.click("#outline [title=hull_0_chassis]")
	p.see("#details", "Mass1200 kg")
	p.holds(fmt.Sprintf(whole, "#details"))

	p.do(chromedp.EmulateViewport(900, 640))
	p.holds(fmt.Sprintf(whole, "#files .halves > span, #name .halves > span"))
	p.click("#files [title$='900300.hkx']")
	p.click("#outline [title^=box_0]")
	p.see("#details", "segment_northwest")
	if broken := evaluate[int](p, wordsBroken); broken > 0 {
		t.Errorf("%d words are broken", broken)
	}

	width := evaluate[int](p, "document.querySelector('#folder').offsetWidth")
	p.drag(input.MouseButtonLeft, image.Pt(width+1, 400), image.Pt(width+101, 400))
	p.holds(fmt.Sprintf("document.querySelector('#folder').offsetWidth === %d", width+100))
}
