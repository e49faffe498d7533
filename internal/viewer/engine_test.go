package viewer_test

import (
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// run is a file in Play's engine, without the page. Its time passes only when a test says so, and nothing is drawn.
type run struct {
	*tab
	frame
	motions map[int]geom.Affine
}

// frame is what web/js/physics/protocol.js calls so.
type frame struct {
	Time  float64
	Moved []pose
	Toys  []pose
	Shots []*struct {
		Shape int
		Point [3]float64
	}
	Walker *struct {
		Feet             [3]float64
		Ground, Obstacle *struct{ Shape int }
	}
	Notes []string
}

type pose struct {
	Body     int
	Position [3]float64
	Rotation [4]float64
}

type action map[string]any

func vec(p [3]float64) geom.Vec { return geom.V(p[0], p[1], p[2]) }

func ray(from, direction geom.Vec) map[string][3]float64 {
	return map[string][3]float64{"from": geom.Array(from), "direction": geom.Array(direction)}
}

var down = geom.V(0, 0, -1)

// A turn takes fewer steps on a busy machine, so pass asks until the time is up, and merges the frames.
const startRun = `(async () => {
	const [{Engine}, {planOf}, {ask}, {Vector3}] = await Promise.all(
		['/js/play/engine.js', '/js/play/plan.js', '/js/packets.js', '/three.js'].map(name => import(name)));
	const sure = answer => { if (answer instanceof Error) throw answer; return answer };
	const [first] = sure(await ask('start', {})).files;
	const {plan, notes} = planOf(sure(await ask('scene', first)), new Vector3(0, 0, 1), new Set());
	globalThis.engine = new Engine();
	globalThis.pass = async (seconds, steering, actions) => {
		const all = sure(await engine.play({seconds: 0, actions}));
		const moved = new Map(all.moved.map(pose => [pose.body, pose]));
		for (const end = all.time + seconds; end - all.time > 0.01;) {
			const frame = sure(await engine.play({seconds: end - all.time, actions: [], steering}));
			for (const pose of frame.moved) moved.set(pose.body, pose);
			Object.assign(all, {time: frame.time, walker: frame.walker, toys: frame.toys ?? all.toys, moved: [...moved.values()]});
		}
		return all;
	};
	return {notes: [...notes, ...sure(await engine.start(plan)).notes]};
})()`

// play starts the engine on a file.
func play(tb testing.TB, content []byte) *run {
	tb.Helper()
	server := serveWith(tb, content, map[string]http.HandlerFunc{"/bare": func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="icon.svg">`)
	}})
	t := openTab(tb, server+"/bare")
	return &run{tab: t, frame: evaluate[frame](t, startRun), motions: map[int]geom.Affine{}}
}

// pass does some things, and then lets time pass.
func (r *run) pass(seconds float64, actions ...action) {
	r.Helper()
	r.steer(seconds, nil, actions...)
}

func (r *run) steer(seconds float64, steering map[string]any, actions ...action) {
	r.Helper()
	arguments, err := json.Marshal([]any{seconds, steering, append([]action{}, actions...)})
	must(r, err)
	r.frame = evaluate[frame](r.tab, "pass(...%s)", arguments)
	for _, moved := range r.Moved {
		r.motions[moved.Body] = geom.Compose(vec(moved.Position), moved.Rotation, geom.Splat(1))
	}
}

// motion takes a body from where the file has it to where it is.
func (r *run) motion(body int) geom.Affine {
	if moved, found := r.motions[body]; found {
		return moved
	}
	return geom.Identity()
}

func (r *run) standUnder(from geom.Vec) {
	r.Helper()
	r.pass(0.2, action{"kind": "stand", "ray": ray(from, down)})
}

// walk returns where the feet end up.
func (r *run) walk(heading geom.Vec, seconds float64) geom.Vec {
	r.Helper()
	r.steer(seconds, map[string]any{"heading": geom.Array(heading)})
	return vec(r.Walker.Feet)
}
