package edit

import (
	"bytes"
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// InjectOptions say what an inject does with what the model lacks.
type InjectOptions struct {
	Options
	Prune       bool // remove the shapes that the model lacks
	PruneBodies bool // remove the bodies that the model lacks, with their joints
}

// injection is one inject in progress.
type injection struct {
	result   *Result
	options  InjectOptions
	document *document.Document

	// What the model says.
	model    Model
	surfaces surfaceMap
	rig      *rig
	claims   [][]claim            // by shape number
	faceless map[int]bool         // the numbers of shapes that it names and gives no geometry
	pruned   map[*scene.Body]bool // the document's bodies that are to be removed

	// The copy that is being edited. Bodies and joints are by the numbers that they had.
	world  *physics.Editor
	editor *shape.Editor
	writer writer
	bodies []*physics.Body
	joints []*physics.Joint

	changed, ignoredSomething bool
}

// Inject gives a file what a model shows. Objects take the place of the shapes whose numbers they bear, and joints go where their nodes are.
func Inject(ctx context.Context, d *document.Document, model Model, o InjectOptions) (*Result, error) {
	in := &injection{result: &Result{}, options: o, document: d, model: model}
	if err := in.readModel(); err != nil {
		return nil, err
	}
	err := editCopy(ctx, d, o.vertexTolerance(), in.result, func(world *physics.Editor) (bool, error) {
		in.world = world
		in.editor = world.Shapes
		in.writer = writer{editor: world.Shapes, precision: precisionAt(reachOf(d.Scene))}
		in.bodies = slices.Clone(world.World.Bodies)
		in.joints = slices.Clone(world.World.Joints)
		err := in.apply(ctx)
		return in.changed, err
	})
	if err != nil {
		return nil, err
	}
	if in.result.Renumbered {
		in.result.Warnings = append(in.result.Warnings, d.CoverWarnings()...)
	}
	in.result.warnOfRadius(o.Options)
	outputEqualsInput := bytes.Equal(in.result.Document.Data, d.Data)
	in.nameRenamed(outputEqualsInput)
	if outputEqualsInput {
		in.warnOfNoChange()
	}
	in.result.Notes = append(in.result.Notes, d.BatchNotes(in.result.Document)...)
	return in.result, nil
}

// readModel matches the model's objects and nodes with the file's shapes, bodies and joints.
func (in *injection) readModel() (err error) {
	in.surfaces, err = newSurfaceMap(in.options.Surfaces)
	if err != nil {
		return err
	}
	chosen := newSelection(in.result, in.options.Options)
	objects, err := chosen.objectsOf(in.model)
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		return refuseNoObjects(in.model.Path)
	}
	if in.model.GameAxes {
		objects = in.result.nameAfterShapes(objects, in.document.Scene)
	}
	if err := in.match(objects, chosen); err != nil {
		return inFile(in.model.Path, err)
	}
	chosen.warnOfUnusedPatterns(in.model.Path)
	return nil
}

func (in *injection) match(objects []*scene.Object, chosen *selection) (err error) {
	s := in.document.Scene
	in.rig, err = readRig(in.model.Model, s, chosen)
	if err != nil {
		return err
	}
	objects, err = in.rig.shareOut(objects, s)
	if err != nil {
		return err
	}
	in.claims, err = claimsOf(objects, s)
	if err != nil {
		return err
	}
	in.findFaceless(chosen)
	if in.options.PruneBodies {
		in.pruned, err = in.lackedBodies()
	}
	return err
}

// reachOf returns the largest coordinate that Blender meets on the way to any vertex.
func reachOf(s *scene.Scene) float64 {
	reach := s.Bounds().Reach()
	for _, shape := range s.Decoded() {
		reach = max(reach, geom.Largest(shape.World.T))
	}
	return reach
}

func (in *injection) apply(ctx context.Context) error {
	plans, err := in.planShapes(ctx)
	if err != nil {
		return err
	}
	newBodies, err := in.planNewBodies()
	if err != nil {
		return err
	}
	all := slices.Clone(plans)
	for _, body := range newBodies {
		all = append(all, body.shapes)
	}
	in.surfaces.warnOfUnusedRules(in.result, in.model.Path)
	in.warnOfAccidents(all)
	in.nameWhatIsIgnored(all)
	if err := in.decompose(ctx, all); err != nil {
		return err
	}
	if err := in.simplifyPlans(ctx, all); err != nil {
		return err
	}
	if err := in.fitPlans(plans); err != nil {
		return err
	}
	// New bodies copy a shape of the file, so they come before any is changed.
	if err := in.addBodiesAndJoints(newBodies); err != nil {
		return err
	}
	ofNewBodies := in.result.Changes
	in.result.Changes = nil
	if err := in.changeShapes(ctx, plans); err != nil {
		return err
	}
	if err := in.moveJoints(plans); err != nil {
		return err
	}
	in.result.Changes = append(in.result.Changes, ofNewBodies...)
	if err := in.removeBodies(); err != nil {
		return err
	}
	return finish(in.world, in.result)
}

func (in *injection) warnOfAccidents(plans []*plan) {
	r := review{file: in.document.Scene, rig: in.rig, options: in.options.Options, precision: in.writer.precision}
	for _, p := range plans {
		if c := p.own; c != nil {
			r.replacements = append(r.replacements, replacement{old: p.node.Scene.Shape, object: c.object, kind: c.piece.kind, shared: c.shared})
		}
		for _, c := range p.beside {
			r.newParts = append(r.newParts, c.object)
		}
	}
	for _, warning := range r.accidents() {
		in.result.warnOfSource(in.model.Path, "%s", warning)
	}
}
