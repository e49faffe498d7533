package codec

import (
	"errors"
	"fmt"
	"slices"
)

const maxDegree = 3

// curve is a B-spline of up to four numbers, over the frames of one block.
type curve struct {
	track  int
	degree int
	knots  []byte
	points [][4]float32
	// Knots are whole frames, so each frame lies in one span. This gives the first point that counts there.
	firstPoint []uint16
}

// readKnots reads a curve's header, and returns the number of its points.
func (c *curve) readKnots(data *cursor) int {
	count := data.uint16() + 1
	c.degree = data.uint8()
	c.knots = data.take(count + c.degree + 1)
	switch {
	case data.err != nil:
	case c.degree > maxDegree || count <= c.degree:
		data.fail(fmt.Errorf("a curve claims the degree %d with %d points", c.degree, count))
	case !slices.IsSorted(c.knots):
		data.fail(errors.New("a curve's knots descend"))
	}
	return count
}

// findSpans fills in firstPoint, up to the curve's last frame.
func (c *curve) findSpans() {
	count := len(c.points)
	c.firstPoint = make([]uint16, int(c.knots[count])+1)
	first := 0
	for frame := range c.firstPoint {
		for first+c.degree+1 < count && int(c.knots[first+c.degree+1]) <= frame {
			first++
		}
		c.firstPoint[frame] = uint16(first)
	}
}

// reciprocals saves a division for each pair of knots. Two equal knots have 0.
var reciprocals = func() (table [256]float32) {
	for i := 1; i < len(table); i++ {
		table[i] = 1 / float32(i)
	}
	return table
}()

// along returns how far a frame lies on the way from one knot to another.
func along(frame float32, from, to byte) float32 {
	return (frame - float32(from)) * reciprocals[to-from]
}

// at evaluates the curve.
func (c *curve) at(frame float32) (x, y, z, w float32) {
	if start := float32(c.knots[c.degree]); frame < start {
		frame = start
	}
	whole := int(frame)
	if whole >= len(c.firstPoint)-1 {
		whole = len(c.firstPoint) - 1
		frame = float32(whole)
	}
	first := int(c.firstPoint[whole])
	knots := c.knots[first+1:]
	points := c.points[first:]
	switch c.degree {
	case 1:
		a := along(frame, knots[0], knots[1])
		p := &points[0]
		q := &points[1]
		return lerp(p[0], q[0], a), lerp(p[1], q[1], a), lerp(p[2], q[2], a), lerp(p[3], q[3], a)
	case 2:
		return quadratic(frame, (*[4]byte)(knots), (*[3][4]float32)(points))
	case 3:
		return cubic(frame, (*[6]byte)(knots), (*[4][4]float32)(points))
	}
	return points[0][0], points[0][1], points[0][2], points[0][3]
}

// quadratic and cubic are de Boor's algorithm run backwards, so that it blends weights and not four lanes of points:
// each step hands a share of every weight on to the next point.
func quadratic(frame float32, knots *[4]byte, p *[3][4]float32) (x, y, z, w float32) {
	a := along(frame, knots[1], knots[2])

	b0 := (1 - a) * along(frame, knots[0], knots[2])
	w2 := a * along(frame, knots[1], knots[3])
	w0 := 1 - a - b0
	w1 := b0 + a - w2

	x = w0*p[0][0] + w1*p[1][0] + w2*p[2][0]
	y = w0*p[0][1] + w1*p[1][1] + w2*p[2][1]
	z = w0*p[0][2] + w1*p[1][2] + w2*p[2][2]
	w = w0*p[0][3] + w1*p[1][3] + w2*p[2][3]
	return x, y, z, w
}

func cubic(frame float32, knots *[6]byte, p *[4][4]float32) (x, y, z, w float32) {
	a := along(frame, knots[2], knots[3])

	b0 := (1 - a) * along(frame, knots[1], knots[3])
	b1 := a * along(frame, knots[2], knots[4])
	q0 := 1 - a - b0
	q1 := b0 + a - b1

	c0 := q0 * along(frame, knots[0], knots[3])
	c1 := q1 * along(frame, knots[1], knots[4])
	w3 := b1 * along(frame, knots[2], knots[5])
	w0 := q0 - c0
	w1 := c0 + q1 - c1
	w2 := c1 + b1 - w3

	x = w0*p[0][0] + w1*p[1][0] + w2*p[2][0] + w3*p[3][0]
	y = w0*p[0][1] + w1*p[1][1] + w2*p[2][1] + w3*p[3][1]
	z = w0*p[0][2] + w1*p[1][2] + w2*p[2][2] + w3*p[3][2]
	w = w0*p[0][3] + w1*p[1][3] + w2*p[2][3] + w3*p[3][3]
	return x, y, z, w
}
