package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// defaultTimeLimit is for one request. A hull with wrong links or reversed faces hangs the engine.
const defaultTimeLimit = 2 * time.Minute

var errHung = errors.New("the engine gave no answer within the time limit")

// engine is a running copy of Havok Physics.
type engine struct {
	tb        testing.TB
	timeLimit time.Duration
	command   *exec.Cmd
	requests  *json.Encoder
	answers   *json.Decoder
	messages  bytes.Buffer
}

// start runs the engine until the test ends.
func start(tb testing.TB) *engine {
	tb.Helper()
	node, err := exec.LookPath("node")
	if _, absent := os.Stat("runner/node_modules/@babylonjs/havok"); err != nil || absent != nil {
		samples.Missing(tb, "node, and npm ci in test/engine/runner")
	}
	e := &engine{tb: tb, timeLimit: defaultTimeLimit, command: exec.CommandContext(tb.Context(), node, "runner/main.js")}
	e.command.Stderr = &e.messages
	input, err := e.command.StdinPipe()
	check(tb, err)
	output, err := e.command.StdoutPipe()
	check(tb, err)
	e.requests = json.NewEncoder(input)
	e.answers = json.NewDecoder(output)
	check(tb, e.command.Start())
	// The end of the test's context kills it, which is all that Wait can report.
	tb.Cleanup(func() { _ = e.command.Wait() })
	return e
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// try runs one of the operations in runner/main.js. After an error the engine is gone.
func (e *engine) try(operation string, request, answer any) error {
	limit := time.AfterFunc(e.timeLimit, func() { _ = e.command.Process.Kill() })
	err := e.requests.Encode(fields{"operation": operation, "request": request})
	if err == nil {
		err = e.answers.Decode(answer)
	}
	inTime := limit.Stop()
	if !inTime {
		return errHung
	}
	if err != nil {
		_ = e.command.Process.Kill()
		_ = e.command.Wait() // so that its messages are complete
		return fmt.Errorf("%s: %w\n%s", operation, err, &e.messages)
	}
	return nil
}

func ask[Answer any](e *engine, operation string, request any) (answer Answer) {
	e.tb.Helper()
	check(e.tb, e.try(operation, request, &answer))
	return answer
}

type fields map[string]any

// shapeID is the engine's number for a shape that it has loaded.
type shapeID int

// xyz is a vector as the runner takes it.
type xyz [3]float64

// toXYZ rounds as the engine will, so that both sides ask the same question.
func toXYZ(v geom.Vec) xyz { return geom.Array(geom.Widen(geom.Narrow(v))) }

func (p xyz) vec() geom.Vec { return geom.V(p[0], p[1], p[2]) }

func allToXYZ(points []geom.Vec) []xyz {
	converted := make([]xyz, len(points))
	for i, p := range points {
		converted[i] = toXYZ(p)
	}
	return converted
}

func plainMesh(m geom.Mesh) fields {
	return fields{"vertices": allToXYZ(m.Vertices), "triangles": m.Triangles}
}

// ownMesh, ownHull and ball make shapes with the engine's own builders.
func (e *engine) ownMesh(m geom.Mesh) shapeID {
	return ask[shapeID](e, "load", fields{"triangles": plainMesh(m)})
}

func (e *engine) ownHull(points []geom.Vec) shapeID {
	return ask[shapeID](e, "load", fields{"points": allToXYZ(points)})
}

func (e *engine) ball(radius float64) shapeID {
	return ask[shapeID](e, "load", fields{"ballRadius": radius})
}

// ground is a wide slab whose top is at the given height.
func (e *engine) ground(height float64) shapeID {
	return e.ownHull(geom.BoxOf(geom.V(-100, -100, height-10), geom.V(100, 100, height)).Corners())
}

type segment struct {
	From xyz `json:"from"`
	To   xyz `json:"to"`
}

func between(from, to geom.Vec) segment { return segment{From: toXYZ(from), To: toXYZ(to)} }

func (s segment) at(fraction float64) geom.Vec { return geom.Lerp(s.From.vec(), s.To.vec(), fraction) }

type hit struct {
	Fraction float64
	Normal   xyz
}

// castRays returns nil for a ray that hits nothing.
func (e *engine) castRays(shape shapeID, rays []segment) []*hit {
	return ask[[]*hit](e, "castRays", fields{"shape": shape, "segments": rays})
}

var gravity = xyz{0, 0, -9.81}

type simulation struct {
	Ground      shapeID `json:"ground"`
	Gravity     xyz     `json:"gravity"`
	Bodies      []body  `json:"bodies"`
	Joints      []joint `json:"joints"`
	SettleSteps int     `json:"settleSteps"`
	Steps       int     `json:"steps"` // of a sixtieth of a second
}

type body struct {
	Shape          shapeID   `json:"shape"`
	Position       xyz       `json:"position"`
	Rotation       geom.Quat `json:"rotation"`
	Static         bool      `json:"static"`
	Mass           float64   `json:"mass"`
	AngularDamping float64   `json:"angularDamping"`
	Velocity       xyz       `json:"velocity"`
}

func bodyAt(shape shapeID, place geom.Affine) body {
	position, rotation, _ := place.Decompose()
	return body{Shape: shape, Position: toXYZ(position), Rotation: rotation}
}

type pose struct {
	Position xyz
	Rotation geom.Quat
}

func (p pose) affine() geom.Affine { return geom.Compose(p.Position.vec(), p.Rotation, geom.Splat(1)) }

// simulate returns each body's pose at the start, and after each step.
func (e *engine) simulate(s simulation) [][]pose { return ask[[][]pose](e, "simulate", s) }
