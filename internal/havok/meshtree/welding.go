package meshtree

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// An hkp mesh keeps welding data in the top half of a triangle's value. Each edge has five bits there, the first edge lowest,
// for the angle to its neighbour. From them the engine turns a contact with an edge into one with the surface.
const (
	weldingShift    = 16
	edgeCodeBits    = 5
	edgeCodeMask    = 1<<edgeCodeBits - 1
	flatEdgeCode    = 15 // also that of an open edge
	sharpestRidge   = 30
	degreesEachCode = 12
)

// HasWelding reports whether any triangle has welding data.
func (d *Decoded) HasWelding() bool {
	return slices.ContainsFunc(d.Values, func(value uint32) bool { return value>>weldingShift != 0 })
}

// WeldingAgreement returns the share of the triangles whose stored welding data are what Build would give them.
func (d *Decoded) WeldingAgreement() float64 {
	agreeing := 0
	for i, welding := range d.welding() {
		if welding == d.Values[i]>>weldingShift {
			agreeing++
		}
	}
	return float64(agreeing) / float64(max(len(d.Values), 1))
}

// welding returns each triangle's welding data, for anticlockwise welding.
func (d *Decoded) welding() []uint32 {
	m := d.Welded()
	data := make([]uint32, len(m.Triangles))
	for sides := range edgesOf(m) {
		for _, s := range sides {
			data[s.triangle()] |= edgeCode(m, s, sides) << (edgeCodeBits * s.corner())
		}
	}
	return data
}

// edgeCode returns the code of one of an edge's sides. Of several neighbours, the one that rises most counts.
func edgeCode(m geom.Mesh, own side, sides []side) uint32 {
	lowest := edgeCodeMask
	for _, other := range sides {
		if !own.opposes(other, m.Triangles) {
			continue
		}
		code := sharpestRidge
		if angle := dihedralAt(m, own, other); !angle.foldsBack() {
			code = flatEdgeCode + int(angle.degrees()/degreesEachCode)
		}
		lowest = min(lowest, code)
	}
	if lowest == edgeCodeMask {
		return flatEdgeCode
	}
	return uint32(lowest)
}

// addWelding redoes the runs of a tree without quads, with welding data for its triangles as they are stored.
func (t *Tree) addWelding() error {
	d, err := t.Decode()
	if err != nil {
		return err
	}
	values := d.welding()
	for i := range values {
		values[i] = values[i]<<weldingShift | d.Values[i]
	}
	t.Runs = nil
	for i := range t.Sections {
		s := &t.Sections[i]
		runs := runsOver(values[s.FirstPrimitive:][:s.NumPrimitive])
		s.FirstRun = len(t.Runs)
		s.NumRun = len(runs)
		t.Runs = append(t.Runs, runs...)
	}
	return nil
}
