// Package limit states how large an input may be. Every limit is far above any real file.
package limit

const (
	// FileBytes is the size of the largest collision file that is read.
	FileBytes = 256 << 20
	// ModelBytes is the size of the largest model file, or glTF buffer, that is read.
	ModelBytes = 1 << 30
	// Items is how many objects, arrays and strings a collision file may hold.
	Items = 250_000
	// Links is how many pointers, arrays and strings of a collision file may be filled.
	Links = 500_000
	// SharedBytes is how much of a collision file may be used again, as when two objects have the same array. Placing a
	// shape again doesn't count.
	SharedBytes = 16 << 20
	// Fields is how many fields a class may have, with those that it inherits.
	Fields = 1024
	// NameBytes is the length of the longest name of a class or a field.
	NameBytes = 1024
	// Depth is how deeply shapes, class descriptions and model nodes may nest.
	Depth = 64
	// PlacedShapes is how many bodies, compounds and shapes one file or model may place.
	PlacedShapes = 200_000
	// Triangles is how many triangles one file or model may place, counting every placement.
	Triangles = 20_000_000
	// Tracks is how many tracks a clip may have. Havok numbers bones in 16 bits.
	Tracks = 32_768
	// ClipNumbers is how many numbers a clip may take when it is decoded, and all the clips of a file when they are exported.
	ClipNumbers = 64_000_000
)
