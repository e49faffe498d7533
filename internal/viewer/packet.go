package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// packet is one answer to the page: the length of a JSON header, the header, and arrays of 4-byte numbers, all little-endian.
// web/js/packets.js reads it, and describes each header.
type packet struct {
	header any
	arrays []byte
}

// span is where one array lies among a packet's arrays: its first number, and how many it has.
type span [2]int

func (p *packet) add(count int, number func(i int) uint32) span {
	first := len(p.arrays) / 4
	for i := range count {
		p.arrays = binary.LittleEndian.AppendUint32(p.arrays, number(i))
	}
	return span{first, count}
}

func (p *packet) addFloats(count int, value func(i int) float64) span {
	return p.add(count, func(i int) uint32 { return math.Float32bits(float32(value(i))) })
}

// addPoints measures the points from origin, which should be near them: that keeps their precision as float32.
func (p *packet) addPoints(points []geom.Vec, origin geom.Vec) span {
	return p.addFloats(3*len(points), func(i int) float64 { return geom.Array(r3.Sub(points[i/3], origin))[i%3] })
}

func (p *packet) addTriangles(triangles [][3]uint32) span {
	return p.add(3*len(triangles), func(i int) uint32 { return triangles[i/3][i%3] })
}

func send(w http.ResponseWriter, p *packet) {
	header, err := json.Marshal(p.header)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	for len(header)%4 != 0 { // typed arrays must be aligned
		header = append(header, ' ')
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	for _, part := range [][]byte{binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header, p.arrays} {
		_, _ = w.Write(part) // it fails only when the page has gone
	}
}

// sendFailure reports a file that can't be used. The request itself was sound, so the status is 200.
func sendFailure(w http.ResponseWriter, err error) {
	send(w, &packet{header: map[string]string{"error": err.Error()}})
}

// matrix is a transform as three.js stores it: 4 by 4, column after column.
type matrix [16]float64

func matrixOf(a geom.Affine) matrix {
	return matrix{a.X.X, a.X.Y, a.X.Z, 0, a.Y.X, a.Y.Y, a.Y.Z, 0, a.Z.X, a.Z.Y, a.Z.Z, 0, a.T.X, a.T.Y, a.T.Z, 1}
}

// corners is the least and the greatest corner of a box.
type corners [2][3]float64

// cornersOf returns nil for a box that can't be drawn.
func cornersOf(b geom.Box) *corners {
	if b.Empty() || !geom.Finite(b.Min) || !geom.Finite(b.Max) {
		return nil
	}
	return &corners{geom.Array(b.Min), geom.Array(b.Max)}
}
