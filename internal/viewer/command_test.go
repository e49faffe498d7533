package viewer_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// runHkx runs the program until the test ends, and returns the address that it prints.
func runHkx(tb testing.TB, args ...string) string {
	tb.Helper()
	return runHkxIn(tb, cli.Console{}, args...)
}

func runHkxIn(tb testing.TB, console cli.Console, args ...string) string {
	tb.Helper()
	ctx, interrupt := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	var complaints strings.Builder
	console.Out = out
	console.Err = &complaints
	status := make(chan int, 1)
	go func() {
		defer out.Close()
		status <- cli.Run(ctx, append(args, "--no-open"), console)
	}()
	tb.Cleanup(func() {
		interrupt()
		if got := <-status; got != 0 {
			tb.Errorf("exit status %d: %s", got, &complaints)
		}
	})
	line, err := bufio.NewReader(printed).ReadString('\n')
	must(tb, err)
	return strings.TrimSpace(line)
}

func TestTheCommandServesAnExample(t *testing.T) {
	examples := filepath.Join(samples.Checkout(t), "examples")
	address := runHkx(t, examples, "--overlay", filepath.Join(examples, "arch.obj"))
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("listens on %s", address)
	}
	query := "?file=" + url.QueryEscape(ask(t, address+"api/start").Files[0])
	if h := ask(t, address+"api/scene"+query); len(h.Geometries) == 0 || !strings.Contains(h.Summary, "Watch Dogs") {
		t.Errorf("got %+v", h)
	}
	if h := ask(t, address+"api/overlay"+query); h.Largest == 0 {
		t.Errorf("got %+v", h)
	}
}

func TestTheCommandRefusesWhatItCannotServe(t *testing.T) {
	dir := t.TempDir()
	taken := strings.Trim(strings.TrimPrefix(runHkx(t, dir), "http:"), "/")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"view", filepath.Join(dir, "gone.hkx")}, 1, "check the path"},
		{[]string{"view", dir, "--overlay", "gone.glb"}, 1, "gone.glb"},
		{[]string{"view"}, 2, "needs a FILE or a DIR"},
		{[]string{"view", dir, "--skeleton", "gone.hkx"}, 1, "gone.hkx"},
		{[]string{"view", dir, "--addr", "8000"}, 2, "HOST:PORT"},
		{[]string{"view", dir, "--addr", taken}, 1, "another --addr"},
	} {
		var out, complaints strings.Builder
		status := cli.Run(t.Context(), append(c.args, "--no-open"), cli.Console{Out: &out, Err: &complaints})
		if status != c.status || out.Len() > 0 || !strings.Contains(complaints.String(), c.want) {
			t.Errorf("%q: exit status %d, printed %q and %q", c.args, status, &out, &complaints)
		}
	}
}

func TestACompendiumIsFoundOnceThePageIsLoadedAgain(t *testing.T) {
	dir := t.TempDir()
	b := fixture.New(fixture.Legion)
	prop, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	address := runHkx(t, write(t, dir, "graphics/prop.hkx", prop))
	complaints := func() string {
		ask(t, address+"api/start")
		h := ask(t, address+"api/scene")
		return h.Error + strings.Join(h.Warnings, "\n")
	}
	if got := complaints(); !strings.Contains(got, "compendium") {
		t.Errorf("without the compendium: %q", got)
	}
	write(t, dir, fmt.Sprintf("generated/physics/%d.hkc", fixture.CompendiumID), compendium)
	if got := complaints(); got != "" {
		t.Errorf("with the compendium: %q", got)
	}
}

func TestSeveralDroppedFilesOpenTogether(t *testing.T) {
	dir := t.TempDir()
	old := write(t, dir, "old/car.hkx", fixture.Car())
	edited := write(t, dir, "new/car.hkx", cube(1))
	write(t, dir, "props/bins/bin.hkx", cube(2))
	write(t, dir, "new/unasked.hkx", cube(3))
	address := runHkx(t, old, edited, filepath.Join(dir, "props"), old)
	start := ask(t, address+"api/start")
	if !slices.Equal(start.Files, []string{"old/car.hkx", "new/car.hkx", "props/bins/bin.hkx"}) || !slices.Equal(start.Groups, []string{"props"}) {
		t.Fatalf("the files are %q, in the groups %q", start.Files, start.Groups)
	}
	for i, shapes := range []int{10, 1, 1} {
		if h := ask(t, address+"api/scene?file="+start.Files[i]); len(h.Shapes) != shapes {
			t.Errorf("%s has %d shapes, and the error %q", start.Files[i], len(h.Shapes), h.Error)
		}
	}
	if status := get(t, address+"api/scene?file=new/unasked.hkx").status; status != 404 {
		t.Errorf("a file beside them: status %d", status)
	}
}
