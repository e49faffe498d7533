package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// packet is one answer to the page: the length of a JSON header, the header, and arrays of 4-byte numbers, all little-endian.
// web/js/packets.js reads it, and describes each header.
type packet struct {
	header any
	arrays []byte
}

const numberBytes = 4

// span is where one array lies among a packet's arrays: its first number, and how many it has.
type span [2]int

func (p *packet) add(count int, number func(i int) uint32) span {
	first := len(p.arrays) / numberBytes
	for i := range count {
		p.arrays = binary.LittleEndian.AppendUint32(p.arrays, number(i))
	}
	return span{first, count}
}

func (p *packet) addFloats(count int, value func(i int) float64) span {
	return p.add(count, func(i int) uint32 { return math.Float32bits(float32(value(i))) })
}

// addPoints measures the points from origin, which should be near them: that keeps their precision as float32.
func (p *packet) addPoints(points [][3]float64, origin geom.Vec) span {
	from := geom.Array(origin)
	return p.addFloats(3*len(points), func(i int) float64 { return points[i/3][i%3] - from[i%3] })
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
	for len(header)%numberBytes != 0 { // typed arrays must be aligned
		header = append(header, ' ')
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(header)))
	w.Header().Set("Content-Type", "application/octet-stream")
	for _, part := range [][]byte{length, header, p.arrays} {
		_, _ = w.Write(part) // it fails only when the page has gone
	}
}

type failure struct {
	Error string `json:"error"`
}

// sendFailure reports a file that can't be used. The request itself was sound, so the status is 200.
func sendFailure(w http.ResponseWriter, err error) {
	send(w, &packet{header: failure{Error: withFlags(err.Error())}})
}

// withFlags turns the library's "the option Types" into the "--types" that the page's user would give to hkx.
func withFlags(message string) string {
	return words.RenameOptions(message, func(option, _ string) string { return "--" + words.LowerCase(option, "-") })
}

// each maps a list. The result is never nil, which JSON would write as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// orEmpty keeps JSON from writing null for a list.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
