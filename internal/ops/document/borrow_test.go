package document_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// among opens a file that lies beside a folder of lenders, which the finder is given.
func among(t *testing.T, borrower []byte, lenders ...[]byte) *document.Document {
	t.Helper()
	files := fstest.MapFS{"borrower.hkx": {Data: borrower}, "lenders/cut.hkx": {Data: borrower[:100]}}
	for i, data := range lenders {
		files["lenders/"+strings.Repeat("x", i+1)+".hkx"] = &fstest.MapFile{Data: data}
	}
	d, err := document.Open(input.In(files, "borrower.hkx"), compendium.NewFinder(input.In(files, "lenders")))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var errCannot = errors.New("the file can't take this")

func editShapes(d *document.Document, change func(*shape.Editor) error) (*document.Document, error) {
	result, _, err := d.Edit(func(draft *document.Document) (bool, error) {
		e := draft.World.Edit(draft.File.Version, 0.001)
		if err := change(e.Shapes); err != nil {
			return false, err
		}
		_, err := e.Finish()
		return true, err
	})
	return result, err
}

func putSphere(e *shape.Editor) error {
	written, err := e.PutConvex(e.Leaves[0], shape.Convex{Kind: scene.Sphere, Sphere: primitive.Sphere{Radius: 2}})
	if err == nil && !written {
		return errCannot
	}
	return err
}

func putMesh(e *shape.Editor) error {
	ell := solids.Ell()
	_, err := e.PutMesh(e.Leaves[0], shape.Triangles{Mesh: ell, Surfaces: make([]scene.Surface, len(ell.Triangles))}, 0)
	return err
}

func addPart(e *shape.Editor) error {
	if !e.CanAdd(e.Leaves[0]) {
		return errCannot
	}
	_, err := e.Add(e.Leaves[0], "twin")
	return err
}

func loneHull(b *fixture.Builder) []byte { return b.Static(b.Hull(1, fixture.UnitCube.Corners()...)) }

func loneSphere(b *fixture.Builder) []byte { return b.Static(b.Sphere(geom.Vec{}, 1)) }

// checkBorrows checks that an edit is impossible alone, and that with a lender it gives an object of the class.
func checkBorrows(t *testing.T, borrower, lender []byte, change func(*shape.Editor) error, class string) *document.Document {
	t.Helper()
	if _, err := editShapes(among(t, borrower), change); !errors.Is(err, errCannot) && !errors.Is(err, object.ErrNoClass) {
		t.Fatalf("alone, the edit gives the error %v", err)
	}
	result, err := editShapes(among(t, borrower, lender), change)
	if err != nil {
		t.Fatal(err)
	}
	if loans := result.Types.Loans; len(loans) != 1 || loans[0].Class != class || loans[0].Lender.Path != "lenders/x.hkx" {
		t.Errorf("got the loans %v", loans)
	}
	// The result must stand alone.
	alone := documenttest.Parse(t, result.Data)
	documenttest.Verified(t, alone)
	if got := alone.World.Shapes.Roots[0].Scene.Class; got != class {
		t.Errorf("got a %s", got)
	}
	return alone
}

func TestAPackfileBorrowsASignature(t *testing.T) {
	const class = "hkpSphereShape"
	lender := loneSphere(fixture.New(fixture.WatchDogs))
	at := bytes.Index(lender, []byte(class)) - 5
	copy(lender[at:], []byte{1, 2, 3, 4})
	result := checkBorrows(t, loneHull(fixture.New(fixture.WatchDogs)), lender, putSphere, class)
	if got := result.File.Packfile.Signature(class); got != 0x04030201 {
		t.Errorf("got the signature %#x", got)
	}
}

func TestALenderMustBeOfTheSameVersionAndLayout(t *testing.T) {
	disagreeing := loneSphere(fixture.New(fixture.WatchDogs))
	disagreeing[bytes.Index(disagreeing, []byte("nomadStatic"))-5]++
	later := fixture.New(fixture.WatchDogs)
	laterSphere := bytes.Replace(loneSphere(later), []byte(fixture.WatchDogs), []byte("hk_2013.1.0-r1"), 1)
	narrow := loneSphere(fixture.NewFor(fixture.WatchDogs, layout.Rules{PointerSize: 4}, false))
	d := among(t, loneHull(fixture.New(fixture.WatchDogs)), disagreeing, laterSphere, narrow)
	if _, err := editShapes(d, putSphere); !errors.Is(err, errCannot) {
		t.Errorf("a packfile gives the error %v", err)
	}

	b := fixture.NewFor(fixture.WatchDogs2, layout.Rules{PointerSize: 4}, false)
	d = among(t, loneHull(fixture.New(fixture.WatchDogs2)), b.Static(b.Mesh(solids.Ell())), fixture.Bench(fixture.Legion))
	if _, err := editShapes(d, putMesh); !errors.Is(err, object.ErrNoClass) || !strings.Contains(err.Error(), "can also be borrowed") {
		t.Errorf("a tagfile gives the error %v", err)
	}
}

func TestATagfileBorrowsDescriptionsAndATemplate(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	mesh := b.Mesh(solids.Torus(1, 0.3, 8, 6))
	mesh.Get("type").SetInt(77)
	mesh.Get("shapeTagCodecInfo").SetInt(5)
	result := checkBorrows(t, loneHull(fixture.New(fixture.WatchDogs2)), b.Static(mesh), putMesh, "hknpCompressedMeshShape")
	written := result.World.Shapes.Leaves[0].Records()[0]
	if written.Get("type").Int() != 77 || written.Get("shapeTagCodecInfo").Uint() != 0xFFFFFFFF {
		t.Errorf("the mesh has the type %d and the codec %#x", written.Get("type").Int(), written.Get("shapeTagCodecInfo").Uint())
	}
	if apart := documenttest.Apart(documenttest.Whole(result), solids.Ell()); apart > 0.001 {
		t.Errorf("the mesh lies %g m from its model", apart)
	}
}

func TestWhatIsBorrowedAndNotUsedLeavesNoTrace(t *testing.T) {
	d := among(t, loneHull(fixture.New(fixture.WatchDogs2)), fixture.Bench(fixture.WatchDogs2))
	result, err := editShapes(d, func(e *shape.Editor) error {
		if !e.Holds(e.Leaves[0], scene.Mesh) {
			return errCannot
		}
		return nil
	})
	if err != nil || !bytes.Equal(result.Data, d.Data) || len(result.Types.Loans) > 0 {
		t.Errorf("got other bytes, a loan, or the error %v", err)
	}
}

func TestAFileBorrowsFromTheUnpackedGameAroundIt(t *testing.T) {
	files := fstest.MapFS{
		"game/Graphics/props/crate.hkx": {Data: loneHull(fixture.New(fixture.WatchDogs))},
		"game/Graphics/toys/ball.hkx":   {Data: loneSphere(fixture.New(fixture.WatchDogs))},
		"game/crate.hkx":                {Data: loneHull(fixture.New(fixture.WatchDogs))},
	}
	for name, want := range map[string]error{"game/Graphics/props/crate.hkx": nil, "game/crate.hkx": errCannot} {
		d, err := document.Open(input.In(files, name), compendium.NewFinder())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := editShapes(d, putSphere); !errors.Is(err, want) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}

func TestRealTagfilesLendToEachOther(t *testing.T) {
	borrower := samples.Read(t, "real/fallout76/floater_fo76_2.hkx")
	lender := samples.Read(t, "real/fallout76/deathclaw_fo76.hkx")
	before := documenttest.Parse(t, bytes.Clone(borrower)).File.Tagfile
	result := checkBorrows(t, borrower, lender, addPart, "hknpCompoundShape")
	after := result.File.Tagfile
	for number, old := range before.Types[1:] {
		if kept := after.Types[number+1]; kept.String() != old.String() || old.Size > 0 && !kept.SameLayout(old) {
			t.Errorf("type %d was %s, and is %s", number+1, old, kept)
		}
	}
	var spellings []string
	for _, class := range after.Types[1:] {
		spellings = append(spellings, class.String())
	}
	if slices.Index(spellings, "hkVector4") < 0 || slices.Contains(spellings[len(before.Types)-1:], "hkVector4") {
		t.Error("a type that both files have is missing, or was added again")
	}
	if room := after.Chunks.Child("TYPE").Child("TPTR").Data; len(room) != 8*len(after.Types) {
		t.Errorf("there are %d bytes for pointers to %d types", len(room), len(after.Types))
	}

	// This lender has no hull, but describes the class as the parent of its capsules.
	hull := func(e *shape.Editor) error {
		solid, _, err := shape.HullOf(fixture.UnitCube.Corners())
		if err != nil {
			return err
		}
		if written, err := e.PutConvex(e.Leaves[0], shape.Convex{Kind: scene.Hull, Hull: solid}); err != nil || written {
			return err
		}
		return errCannot
	}
	checkBorrows(t, samples.Read(t, "real/eldenring/aeg257_035_l.hkx"), samples.Read(t, "real/eldenring/c0000.hkx"), hull, "hknpConvexPolytopeShape")
}
