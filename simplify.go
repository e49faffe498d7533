package hkxkit

import "github.com/hkxkit/hkxkit/internal/ops/edit"

// Simplification says what MaxTriangles and MaxError of [ModelOptions] made of the meshes.
type Simplification struct {
	TrianglesBefore int `json:"trianglesBefore"`
	TrianglesAfter  int `json:"trianglesAfter"` // above MaxTriangles, with a warning, when the budget can't be met

	// StrayRays is the share, from 0 to 1, of random rays that end on the collision more than a 300th of the model's diagonal
	// from where they hit the model, or that hit only one of the two. It is over the rays that hit the model.
	StrayRays float64 `json:"strayRays"`

	BuriedParts  int `json:"buriedParts"`  // dropped because they lie inside a solid
	ClutterParts int `json:"clutterParts"` // dropped because they matter too little
}

func simplificationOf(s *edit.Simplification) *Simplification {
	if s == nil {
		return nil
	}
	return &Simplification{TrianglesBefore: s.Before, TrianglesAfter: s.After, StrayRays: s.Strays, BuriedParts: s.Buried, ClutterParts: s.Clutter}
}
