package infer

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// No file was to be had of the mesh shape of either game, or of any of Legion's shapes. Where one differs from the built-in
// layout, these readings take the offsets that matter from the objects themselves.
var (
	measuredMesh     = reading{class: "hknpCompressedMeshShape", holds: isMesh, measure: measureMesh}
	measuredPolytope = reading{class: "hknpConvexPolytopeShape", holds: isMeasuredPolytope, measure: measurePolytope}
	measuredCompound = reading{class: "hknpCompoundShape", holds: isCompound, measure: measureCompound}
)

// No shape's own bytes come near this.
const maxShapeSize = 1024

func unknownShape(g *group, shape *object.Type) *object.Type {
	name := fmt.Sprintf("unknownShape_%d", g.number)
	return &object.Type{Name: name, Parent: shape, Kind: object.Record, Size: shape.Size, Align: shape.Align, Partial: true}
}

// linkOffsets returns where any of a group's shapes has a link after its header, in ascending order.
func linkOffsets(set *layout.Set, g *group) (pointers, arrays []int) {
	header := set.Class("hknpShape").Size
	roles := map[int]object.Role{}
	for _, it := range g.items {
		for _, link := range it.Links {
			if link.At >= header {
				roles[link.At] = link.To.Role
			}
		}
	}
	for _, at := range slices.Sorted(maps.Keys(roles)) {
		if roles[at] == object.Object {
			pointers = append(pointers, at)
		} else {
			arrays = append(arrays, at)
		}
	}
	return pointers, arrays
}

// moved returns a partial class with some fields of a built-in one at other offsets, or nil if they overlap or don't fit.
func moved(g *group, class, parent *object.Type, names []string, offsets []int) *object.Type {
	t := &object.Type{Name: class.Name, Parent: parent, Kind: object.Record, Size: len(g.items[0].Data), Align: class.Align, Partial: true}
	end := parent.Size
	for i, offset := range offsets {
		field := *class.Field(names[i])
		if offset < end || offset%field.Type.Align != 0 {
			return nil
		}
		field.Offset = offset
		end = offset + field.Type.Size
		t.Fields = append(t.Fields, field)
	}
	if end > t.Size || t.Size > maxShapeSize || slices.ContainsFunc(g.items, func(it *item) bool { return len(it.Data) != t.Size }) {
		return nil
	}
	return t
}

func measureMesh(set *layout.Set, g *group) *object.Type {
	pointers, _ := linkOffsets(set, g)
	if len(pointers) == 0 {
		return nil
	}
	// A table of materials can come before the data.
	return moved(g, set.Class("hknpCompressedMeshShape"), set.Class("hknpShape"), []string{"data"}, pointers[len(pointers)-1:])
}

func measurePolytope(set *layout.Set, g *group) *object.Type {
	pointers, arrays := linkOffsets(set, g)
	// Three arrays side by side show that they are the short, relative kind.
	relative := set.Class("hknpConvexShape").Field("vertices").Type.Size
	if len(pointers) > 1 || len(arrays) != 4 || arrays[3]-arrays[1] != 2*relative {
		return nil
	}
	convex := moved(g, set.Class("hknpConvexShape"), set.Class("hknpShape"), []string{"vertices"}, arrays[:1])
	if convex == nil {
		return nil
	}
	convex.Size = arrays[0] + relative
	fields := []string{"planes", "faces", "indices", "connectivity"}
	return moved(g, set.Class("hknpConvexPolytopeShape"), convex, fields, append(arrays[1:], pointers...))
}

// isMeasuredPolytope tells the vertices from the planes by the number that each carries in its w.
func isMeasuredPolytope(m *matcher, v object.Value) bool {
	const carriesNumber = 0x3F000000
	if edges := v.Find("connectivity"); edges.Deref().Valid() && !m.leadsTo(edges, connectivity) {
		return false
	}
	return isPolytope(m, v) && all(v.Get("vertices"), func(vertex object.Value) bool { return vertex.Word(hkmath.WLane)&^math.MaxUint8 == carriesNumber })
}

func measureCompound(set *layout.Set, g *group) *object.Type {
	pointers, arrays := linkOffsets(set, g)
	if len(arrays) != 1 {
		return nil
	}
	// A table of materials can come before the instances.
	pointers = slices.DeleteFunc(pointers, func(at int) bool { return at < arrays[0] })
	var boxes []int
	for _, it := range g.items {
		boxes = boxOffsets(set, &it.Item)
		if len(boxes) > 0 {
			break
		}
	}
	if len(pointers) > 1 || len(boxes) != 1 {
		return nil
	}
	fields := []string{"instances", "aabb", "boundingVolumeData"}
	return moved(g, set.Class("hknpCompoundShape"), set.Class("hknpShape"), fields, slices.Concat(arrays, boxes, pointers))
}

// isCompoundWithEvidentBox is for a layout in doubt: no slot shows where the box is, so nothing else may look like one.
func isCompoundWithEvidentBox(m *matcher, v object.Value) bool {
	return isCompound(m, v) && (v.Get("instances.elements").Len() == 0 || slices.Equal(boxOffsets(m.set, v.Item), []int{v.Get("aabb").Offset}))
}

// boxOffsets returns the places after a shape's header whose bytes can only be meant as a box.
func boxOffsets(set *layout.Set, it *object.Item) (offsets []int) {
	aabb := set.Class("hkAabb")
	for at := set.Class("hknpShape").Size; at+aabb.Size <= min(len(it.Data), maxShapeSize); at += aabb.Align {
		box := object.Value{Item: it, Offset: at, Type: aabb}
		low := hkmath.RawVec(box.Get("min"), 0)
		high := hkmath.RawVec(box.Get("max"), 0)
		if isBox(box) && isCorner(low) && isCorner(high) && low != high {
			offsets = append(offsets, at)
		}
	}
	// Zeros beside a real corner can pass for a box, so one that starts or ends at the origin counts only when it is alone.
	if len(offsets) > 1 {
		offsets = slices.DeleteFunc(offsets, func(at int) bool {
			box := object.Value{Item: it, Offset: at, Type: aabb}
			return hkmath.RawVec(box.Get("min"), 0) == r3.Vec{} || hkmath.RawVec(box.Get("max"), 0) == r3.Vec{}
		})
	}
	return offsets
}

func isCorner(p r3.Vec) bool {
	return isAmount(math.Abs(p.X)) && isAmount(math.Abs(p.Y)) && isAmount(math.Abs(p.Z))
}
