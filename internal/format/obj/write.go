// Package obj writes scenes as Wavefront OBJ and MTL, and reads OBJ as modelling programs save it.
package obj

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Write writes one object, in world space, for each shape that has triangles. The model is Y-up unless rawAxes is set.
// It names mtlName as its material file, unless that is empty.
func Write(w io.Writer, s *scene.Scene, mtlName string, rawAxes bool) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# Collision exported by hkxkit")
	if mtlName != "" {
		fmt.Fprintln(out, "mtllib", words.Printable(mtlName))
	}
	shapes := writer{out: out, axes: scene.ModelAxes(rawAxes), materials: s.Materials, firstVertex: 1}
	for _, shape := range s.Decoded() {
		if err := shapes.shape(shape); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A bufio.Writer keeps its first error for Flush, so single writes go unchecked.
type writer struct {
	out         *bufio.Writer
	axes        geom.Affine
	materials   scene.Materials
	separator   geom.Separator
	firstVertex uint64
}

func (w *writer) shape(shape *scene.Shape) error {
	mesh := shape.Geometry.Transformed(w.axes.Mul(shape.World))
	sources, triangles := w.separator.Separate(mesh)
	if len(triangles) == 0 {
		return nil
	}
	name := words.Printable(shape.Name)
	fmt.Fprintln(w.out, "o", name)
	for _, source := range sources {
		v := mesh.Vertices[source]
		if !geom.Finite(v) {
			return fmt.Errorf("%s has a position that is not a number; the file is damaged", name)
		}
		line := append(w.out.AvailableBuffer(), 'v')
		for _, x := range geom.Array(v) {
			line = appendCoordinate(append(line, ' '), x)
		}
		_, _ = w.out.Write(append(line, '\n'))
	}
	var current scene.Surface
	for i, t := range triangles {
		surface := shape.Surfaces[shape.Geometry.SurfaceIndex(i)]
		if i == 0 || surface != current {
			fmt.Fprintln(w.out, "usemtl", w.materials.Name(surface))
			current = surface
		}
		line := append(w.out.AvailableBuffer(), 'f')
		for _, v := range t {
			line = strconv.AppendUint(append(line, ' '), w.firstVertex+uint64(v), 10)
		}
		_, _ = w.out.Write(append(line, '\n'))
	}
	w.firstVertex += uint64(len(sources))
	return nil
}

// appendCoordinate keeps every bit of a float32, and a micrometre where a float32 is coarser than that.
func appendCoordinate(line []byte, x float64) []byte {
	size := math.Abs(x)
	switch {
	case size < 1e-12: // what a rotation leaves of zero
		return append(line, '0')
	case size < 16:
		return strconv.AppendFloat(line, float64(float32(x)), 'f', -1, 32)
	default:
		return strconv.AppendFloat(line, math.Round(x*1e6)/1e6, 'f', -1, 64)
	}
}

// WriteMaterials writes the MTL file for Write's model: one colour for each surface that a triangle has.
func WriteMaterials(w io.Writer, s *scene.Scene) error {
	used := map[scene.Surface]bool{}
	for _, shape := range s.Decoded() {
		for i := range shape.Geometry.Triangles {
			used[shape.Surfaces[shape.Geometry.SurfaceIndex(i)]] = true
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# Surfaces exported by hkxkit")
	for _, surface := range slices.SortedFunc(maps.Keys(used), scene.Surface.Compare) {
		c := surface.Color()
		fmt.Fprintf(out, "\nnewmtl %s\nKd %.4f %.4f %.4f\nKs 0 0 0\nillum 1\n", s.Materials.Name(surface), c[0], c[1], c[2])
	}
	return out.Flush()
}
