package hull

import "github.com/hkxkit/hkxkit/internal/geom"

// The tests are outside the package, because the shapes that they use depend on it.
var (
	ErrNotFinite = errNotFinite
	Pick         = pick[geom.Vec]
)

func (h *Hull) Tolerance() float64 { return h.tolerance }
