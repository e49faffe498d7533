package viewer

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

type findingInfo struct {
	Rule    string   `json:"rule"`
	Subject string   `json:"subject"`
	Message string   `json:"message"`
	Shapes  []int    `json:"shapes"`
	Box     *corners `json:"box"`
}

func findingsPacket(doc *opened) *packet {
	doc.busy.Lock()
	defer doc.busy.Unlock()
	found, unchecked := doc.Findings()
	findings := each(found, func(f scene.Finding) findingInfo {
		return findingInfo{f.Rule, f.Subject, f.Message, append([]int{}, f.Shapes...), cornersOf(f.Box)}
	})
	return &packet{header: map[string]any{"findings": findings, "unchecked": append([]string{}, unchecked...)}}
}

type treeInfo struct {
	World   matrix `json:"world"`
	Corners span   `json:"corners"`
	Depths  span   `json:"depths"`
}

func treesPacket(doc *opened) *packet {
	doc.busy.Lock()
	defer doc.busy.Unlock()
	p, trees := &packet{}, []treeInfo{}
	type identity struct {
		first *scene.TreeBox
		count int
	}
	sent := map[identity]treeInfo{} // the placements of one mesh share its boxes
	for _, tree := range doc.Trees() {
		if len(tree.Boxes) == 0 || !tree.World.Finite() {
			continue
		}
		key := identity{&tree.Boxes[0], len(tree.Boxes)}
		info, ok := sent[key]
		if !ok {
			info = p.addBoxes(tree.Boxes)
			sent[key] = info
		}
		info.World = matrixOf(tree.World)
		trees = append(trees, info)
	}
	p.header = map[string]any{"trees": trees}
	return p
}

func (p *packet) addBoxes(boxes []scene.TreeBox) treeInfo {
	points := make([]geom.Vec, 0, 2*len(boxes))
	for _, b := range boxes {
		points = append(points, b.Box.Min, b.Box.Max)
	}
	return treeInfo{
		Corners: p.addPoints(points, geom.Vec{}),
		Depths:  p.add(len(boxes), func(i int) uint32 { return uint32(boxes[i].Depth) }),
	}
}
