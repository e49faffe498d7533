package codec

import (
	"encoding/binary"
	"math"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// rotationFormat is one of the ways in which a spline packs a quaternion.
type rotationFormat struct {
	size   int
	align  int
	unpack func(packed []byte, q *[4]float32)
	raw    bool // its bytes can hold what is no number
}

// rotationFormats is indexed by Havok's number of the format.
var rotationFormats = [...]rotationFormat{
	{size: 4, align: 4, unpack: unpackPolar32},
	{size: 5, align: 1, unpack: unpackThreeComp40},
	{size: 6, align: 2, unpack: unpackThreeComp48},
	{size: 3, align: 1, unpack: unpackThreeComp24},
	{size: 2, align: 2, unpack: unpackStraight16},
	{size: 16, align: 4, unpack: unpackUncompressed, raw: true},
}

// restOfUnit returns the fourth part of a unit quaternion, without its sign.
func restOfUnit(a, b, c float32) float32 {
	square := 1 - a*a - b*b - c*c
	if square <= 0 {
		return 0
	}
	return float32(math.Sqrt(float64(square)))
}

// keptLanes lists, for each lane that a quaternion can leave out, the three that it stores.
var keptLanes = [4][3]uint8{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}

// setThreeParts completes a quaternion whose largest part was left out.
func setThreeParts(q *[4]float32, a, b, c float32, omitted uint8, negative bool) {
	rest := restOfUnit(a, b, c)
	if negative {
		rest = -rest
	}
	kept := &keptLanes[omitted]
	q[kept[0]] = a
	q[kept[1]] = b
	q[kept[2]] = c
	q[omitted] = rest
}

// part returns one of the three smaller parts of a quaternion, from the low bits of a number.
func part(packed uint64, width uint) float32 {
	middle := int32(1)<<(width-1) - 1
	code := int32(packed & (1<<width - 1))
	return float32(code-middle) * (math.Sqrt2 / 2 / float32(middle))
}

func unpackThreeComp40(packed []byte, q *[4]float32) {
	const width = 12
	n := uint64(binary.LittleEndian.Uint32(packed)) | uint64(packed[4])<<32
	rest := uint8(n >> (3 * width))
	setThreeParts(q, part(n, width), part(n>>width, width), part(n>>(2*width), width), rest&3, rest&4 != 0)
}

func unpackThreeComp48(packed []byte, q *[4]float32) {
	order := binary.LittleEndian
	unpackThreeWords(q, uint64(order.Uint16(packed)), uint64(order.Uint16(packed[2:])), uint64(order.Uint16(packed[4:])), 15)
}

func unpackThreeComp24(packed []byte, q *[4]float32) {
	unpackThreeWords(q, uint64(packed[0]), uint64(packed[1]), uint64(packed[2]), 7)
}

// unpackThreeWords reads words that have one bit above their code: the first two name the omitted lane, and the last its sign.
func unpackThreeWords(q *[4]float32, a, b, c uint64, width uint) {
	setThreeParts(q, part(a, width), part(b, width), part(c, width), uint8(a>>width+2*(b>>width)), c>>width != 0)
}

func unpackPolar32(packed []byte, q *[4]float32) {
	const (
		axisBits  = 18
		angleBits = 10
		lastRing  = 511
	)
	n := binary.LittleEndian.Uint32(packed)
	root := float64(n>>axisBits&(1<<angleBits-1)) / (1<<angleBits - 1)
	w := 1 - root*root

	// The axis is a cell on an eighth of a sphere, counted ring by ring from the pole.
	cell := float64(n & (1<<axisBits - 1))
	ring := math.Floor(math.Sqrt(cell))
	sinPolar, cosPolar := math.Sincos(ring / lastRing * math.Pi / 2)
	sinAround, cosAround := math.Sincos((cell - ring*ring) / max(ring, 1) * math.Pi / 4)
	length := math.Sqrt(1 - w*w)
	for i, x := range [4]float64{length * sinPolar * cosAround, length * sinPolar * sinAround, length * cosPolar, w} {
		if n>>(axisBits+angleBits+i)&1 != 0 {
			x = -x
		}
		q[i] = float32(x)
	}
}

func unpackStraight16(packed []byte, q *[4]float32) {
	const middle = 7
	n := binary.LittleEndian.Uint16(packed)
	for i := range q {
		q[i] = float32(n>>(4*i)&0xF) - middle
	}
	*q = scene.Normalized(*q)
}

func unpackUncompressed(packed []byte, q *[4]float32) {
	for i := range q {
		q[i] = math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:]))
	}
}
