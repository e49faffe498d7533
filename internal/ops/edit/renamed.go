package edit

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// nameRenamed tells of the bodies and joints to which the model gives other names. That is a warning only if nothing else
// changed, since a name may have been changed for the user's own sake.
func (in *injection) nameRenamed(outputEqualsInput bool) {
	var renamed []string
	for _, body := range in.document.Scene.Bodies {
		if n := in.nodeOfBody(body); n != nil && isRenamed(n, bodyName(body)) {
			renamed = append(renamed, n.name)
		}
	}
	for _, j := range in.document.Scene.Joints {
		if nodes := in.rig.joints[j.Number]; len(nodes) > 0 && isRenamed(nodes[0], jointName(j)) {
			renamed = append(renamed, nodes[0].name)
		}
	}
	if renamed == nil {
		return
	}
	const why = "only the number in a name counts; hkx set changes a name field, which hkx dump shows"
	if outputEqualsInput {
		in.warnOfIgnored("%s: the new name is ignored, because %s", words.List(renamed), why)
		return
	}
	in.result.Notes = append(in.result.Notes, "The file keeps its own name for "+words.List(renamed)+", because "+why+".")
}

// isRenamed passes over a name that was only cut short.
func isRenamed(n *rigNode, exported string) bool {
	given := scene.NodeName(string(n.parsed.Role), n.parsed.Number, n.parsed.Label)
	return !strings.HasPrefix(strings.ToLower(exported), strings.ToLower(given))
}
