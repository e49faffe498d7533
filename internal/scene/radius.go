package scene

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

// RadiusWarnings returns a warning for a convex radius so large beside the scene that it was likely meant in centimetres.
func (s *Scene) RadiusWarnings(radius float64) []string {
	const leastSuspect, radiiAcross = 0.5, 10
	size := s.Bounds().Diagonal()
	if radius < max(leastSuspect, size/radiiAcross) {
		return nil
	}
	return []string{fmt.Sprintf("a convex radius of %s is a very thick skin on collision that measures %s across; it is in metres, so 1 cm is 0.01",
		words.Length(radius), words.Length(size))}
}

// HasMargin reports whether a kind's convex radius is a margin that can be chosen, and not its size.
func (k Kind) HasMargin() bool { return k != Sphere && k != Capsule }
