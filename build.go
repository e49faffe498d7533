package hkxkit

import (
	"cmp"
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// AsHulls is the value of [BuildOptions].As that covers each object with several hulls.
const AsHulls = "hulls"

// BuildOptions tune [Build]. The zero value is the default.
type BuildOptions struct {
	ModelOptions
	As       string  // KindMesh, KindHull, AsHulls or KindBox; "" follows each object's name, and then the donor
	MaxHulls int     // for all decomposed objects together; 0 means 16
	Mass     float64 // of a moving body, in kilograms; 0 keeps the donor's density

	// Surfaces maps a surface's number, a material's name or a pattern with * and ?, in any letter case, to a surface's number.
	// A name wins over a pattern, and of two patterns the one with more letters.
	Surfaces map[string]string
}

// Build makes collision from a model or from another collision file. The donor, a file with one body from the target game,
// gives everything but the geometry. A collision file's compendium is looked for as the donor's was.
func Build(sourcePath string, donor *File, options BuildOptions) (*File, Report, error) {
	source, err := donor.opener.OpenSource(sourcePath)
	if err != nil {
		return nil, Report{}, err
	}
	built, report, err := BuildFrom(context.Background(), donor, options, source)
	if file, isFile := source.(*File); isFile && err == nil {
		// The caller never held that file, and so has not seen its warnings.
		report.Warnings = slices.Concat(report.Warnings, file.Warnings())
	}
	return built, report, err
}

// BuildFrom is [Build] for sources in memory, which it merges.
func BuildFrom(ctx context.Context, donor *File, options BuildOptions, sources ...Source) (*File, Report, error) {
	o := edit.BuildOptions{Options: options.internal(), As: scene.Kind(options.As)}
	o.MaxHulls = cmp.Or(options.MaxHulls, DefaultMaxHulls)
	o.Surfaces = options.Surfaces
	if options.Mass != 0 {
		o.Mass = &options.Mass
	}
	if err := o.Check(); err != nil {
		return nil, Report{}, badOption(err)
	}
	if len(sources) == 0 {
		return nil, Report{}, fault.Errorf(ErrBadOption, "there is nothing to build from; give a model or a collision file")
	}
	converted := make([]edit.Source, len(sources))
	for i, source := range sources {
		one, err := source.source(o.RawAxes)
		if err != nil {
			return nil, Report{}, err
		}
		converted[i] = one
	}
	result, err := edit.Build(ctx, converted, donor.doc, o)
	withoutCover := *donor
	withoutCover.keepsCover = false
	return withoutCover.edited(result, err, sources...)
}
