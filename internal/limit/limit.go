// Package limit states how large an input may be. Every limit is far above any real file.
package limit

const (
	// FileBytes is the size of the largest collision file that is read.
	FileBytes = 256 << 20
	// ModelBytes is the size of the largest model file, or glTF buffer, that is read.
	ModelBytes = 1 << 30
	// Items is how many objects, arrays and strings a collision file may hold.
	Items = 500_000
	// Links is how many pointers, arrays and strings of a collision file may be filled.
	Links = 1_000_000
	// Depth is how deeply shapes, class descriptions and model nodes may nest.
	Depth = 64
	// PlacedShapes is how many bodies, compounds and shapes one file or model may place.
	PlacedShapes = 200_000
	// Triangles is how many triangles one file or model may place, counting every placement.
	Triangles = 20_000_000
)
