package hkxkit_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/hkxkit/hkxkit"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Export a file, and put the model back. Here nobody edits it in between, so it is enlarged on the way in.
func Example() {
	dir := must(os.MkdirTemp("", "hkxkit"))
	defer os.RemoveAll(dir)

	bench := must(hkxkit.Open("examples/legion-bench.hkx", hkxkit.OpenOptions{}))
	model := filepath.Join(dir, "bench.glb")
	check(bench.Export(model, hkxkit.ExportOptions{}))

	larger, report, err := bench.Inject(model, hkxkit.InjectOptions{ModelOptions: hkxkit.ModelOptions{Scale: 1.5}})
	check(err)
	check(larger.Save(filepath.Join(dir, "bench.hkx"), hkxkit.SaveOptions{}))

	findings, _ := larger.Verify()
	fmt.Println(report.Changes[0].Action, report.Changes[0].Shape, "with", len(findings), "faults")
	// Output: reshaped mesh_0 with 0 faults
}

func ExampleFile_Scene() {
	scene := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{})).Scene()
	for _, shape := range scene.Shapes[8:] {
		fmt.Printf("%s: %d triangles of surface %d, %g kg\n", shape.Name, len(shape.Triangles), shape.Surfaces[0], scene.Bodies[shape.Body].Mass)
	}
	// Output:
	// hull_8_door_left: 12 triangles of surface 2, 25 kg
	// hull_9_door_right: 12 triangles of surface 2, 25 kg
}

func ExampleBuild() {
	donor := must(hkxkit.Open("examples/wd2-bench.hkx", hkxkit.OpenOptions{}))
	arch, report, err := hkxkit.Build("examples/arch.obj", donor, hkxkit.BuildOptions{As: "mesh"})
	check(err)
	fmt.Println(arch.Scene().Shapes[0].Kind, "within a millimetre:", report.LargestDistance < 0.001)
	// Output: mesh within a millimetre: true
}

// Move eight vertices, with no file in between.
func ExampleFile_InjectModel() {
	car := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{}))
	model := car.Model()
	door := model.Objects[8]
	for i := range door.Vertices {
		door.Vertices[i][2] += 0.05
	}
	_, report, err := car.InjectModel(context.Background(), model, hkxkit.InjectOptions{})
	check(err)
	fmt.Println(report.Changes[0].Action, report.Changes[0].Shape, "and left", report.Unchanged)
	// Output: reshaped hull_8_door_left and left 9
}

func ExampleFile_Set() {
	car := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{}))
	heavier, report, err := car.Set("body:door_left.mass=40")
	check(err)
	fmt.Println(report.Changes[0].Detail, "in", len(car.Diff(heavier)), "place")
	// Output: 25 -> 40 in 1 place
}

func ExampleFolder_Walk() {
	folder := must(hkxkit.OpenFolder("examples", hkxkit.OpenOptions{}))
	_, err := folder.Walk(context.Background(), func(name string, f *hkxkit.File) error {
		if name == "wd1-car.hkx" {
			fmt.Println(len(f.Scene().Joints), "joints")
		}
		return nil
	})
	check(err)
	// Output: 2 joints
}

// Read a car from an installed game, enlarge it, and pack it as a mod.
func ExampleFolder_Pack() {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "hkxkit"))
	defer os.RemoveAll(dir)
	files := filepath.Join(dir, "big-cars")

	const path = "graphics/vehicles/car.hkx"
	car := must(hkxkit.Open("examples/game/"+path, hkxkit.OpenOptions{}))
	larger, _, err := car.Transform(hkxkit.TransformOptions{Scale: 1.5})
	check(err)
	check(larger.Save(filepath.Join(files, path), hkxkit.SaveOptions{}))

	mod := must(hkxkit.OpenFolder(files, hkxkit.OpenOptions{}))
	report := must(mod.Pack(ctx, filepath.Join(dir, "big-cars.zip"), hkxkit.PackOptions{}))
	fmt.Println(report.Form, report.Files)
	// Output: nexustools [graphics/vehicles/car.ci graphics/vehicles/car.hkx]
}
