package viewer

import (
	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
)

type findingsHeader struct {
	Findings  []findingInfo `json:"findings"`
	Unchecked []string      `json:"unchecked"`
}

type findingInfo struct {
	Rule    string      `json:"rule"`
	Subject string      `json:"subject"`
	Message string      `json:"message"`
	Shapes  []int       `json:"shapes"`
	Places  int         `json:"places"`
	Box     *corners    `json:"box"`    // around the first place
	Bounds  *corners    `json:"bounds"` // around them all
	Faces   []facesInfo `json:"faces"`
}

type facesInfo struct {
	Shape     int  `json:"shape"`
	Triangles span `json:"triangles"`
}

func findingsPacket(file *hkxkit.File) *packet {
	faults, unchecked := file.Faults()
	p := &packet{}
	p.header = findingsHeader{Findings: each(faults, p.addFault), Unchecked: orEmpty(unchecked)}
	return p
}

func (p *packet) addFault(fault hkxkit.Fault) findingInfo {
	info := findingInfo{
		Rule:    fault.Finding.Rule,
		Subject: fault.Finding.Shape,
		Message: fault.Finding.Message,
		Shapes:  orEmpty(fault.Shapes),
		Places:  len(fault.Places),
		Faces:   []facesInfo{},
	}
	all := geom.EmptyBox()
	for i, place := range fault.Places {
		all = all.Extend(vecOf(place.Min)).Extend(vecOf(place.Max))
		if i == 0 {
			info.Box = cornersOf(all)
		}
	}
	info.Bounds = cornersOf(all)
	if len(fault.Triangles) > 0 {
		triangles := p.add(len(fault.Triangles), func(i int) uint32 { return uint32(fault.Triangles[i]) })
		info.Faces = append(info.Faces, facesInfo{Shape: fault.Shapes[0], Triangles: triangles})
	}
	return info
}

type treesHeader struct {
	Trees []treeInfo `json:"trees"`
}

type treeInfo struct {
	World   *matrix `json:"world"`
	Corners span    `json:"corners"`
	Depths  span    `json:"depths"`
}

func treesPacket(file *hkxkit.File) *packet {
	p := &packet{}
	trees := []treeInfo{}
	sent := map[*hkxkit.SearchBox]treeInfo{} // the placements of one mesh share its boxes
	for _, tree := range file.SearchTrees() {
		root := &tree.Boxes[0]
		info, known := sent[root]
		if !known {
			info = p.addBoxes(tree.Boxes)
			sent[root] = info
		}
		info.World = matrixOf(affineOf(tree.World))
		if info.World != nil {
			trees = append(trees, info)
		}
	}
	p.header = treesHeader{Trees: trees}
	return p
}

func (p *packet) addBoxes(boxes []hkxkit.SearchBox) treeInfo {
	points := make([][3]float64, 0, 2*len(boxes))
	for _, box := range boxes {
		points = append(points, box.Bounds.Min, box.Bounds.Max)
	}
	return treeInfo{
		Corners: p.addPoints(points, geom.Vec{}),
		Depths:  p.add(len(boxes), func(i int) uint32 { return uint32(boxes[i].Depth) }),
	}
}
