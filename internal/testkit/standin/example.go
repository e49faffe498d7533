package standin

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

//go:generate go run ./generate ../../../examples

// Example returns the bundled stand-in for an installed Watch Dogs, and a list that names all but one of its files.
// The names are those within the folder of examples.
func Example() map[string][]byte {
	packed := func(data []byte) Packed { return Compressed(fat.WatchDogs, data) }
	model, levels := modelOf(fixture.Car()).Files()
	b := fixture.New(fixture.WatchDogs)
	world := Archive{
		"graphics/props/bench.hkx":          packed(fixture.Bench(fixture.WatchDogs)),
		"graphics/props/cone.hkx":           packed(fixture.Cone(fixture.WatchDogs)),
		"graphics/vehicles/car.hkx":         packed(fixture.Car()),
		"graphics/vehicles/car.ci":          Stored([]byte("A stand-in for a file whose layout is not known.")),
		"graphics/vehicles/car.xbg":         packed(model),
		"graphics/vehicles/car.high.xbgmip": packed(levels),
	}
	list := "; The paths in the stand-in game, all but one\n" + strings.Join(slices.Sorted(maps.Keys(world)), "\n") + "\n"
	world["worlds/windy_city/generated/park_phys.cbatch"] = packed(b.Batch(b.BenchShape()))
	game := Game{
		"patch":                              {"graphics/props/cone.hkx": world["graphics/props/cone.hkx"]},
		"worlds/windy_city/windy_city_cache": world,
	}
	files := map[string][]byte{"game.filelist": []byte(strings.ReplaceAll(list, "/", `\`))}
	for name, data := range game.Files(fat.WatchDogs) {
		files["game/"+name] = data
	}
	return files
}

// modelOf returns a render model that looks like a file's collision, with a bone for each body.
func modelOf(collision []byte) Model {
	d, err := document.Parse(input.Alone("collision"), collision, compendium.NewFinder())
	if err != nil {
		panic(err)
	}
	parts := make([]Part, len(d.Scene.Bodies))
	for _, shape := range d.Scene.Shapes {
		part := &parts[shape.Body.Number]
		part.Name = shape.Body.Name
		part.Mesh.Append(shape.WorldMesh())
	}
	return Model{Levels: [][]Part{parts, parts}, Streamed: 1, Bones: true}
}
