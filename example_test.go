package hkxkit_test

import (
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
