// Package playback finds the skeleton that a clip plays on, and prepares a file's clips for an export.
package playback

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Sources says where the skeletons of one file's clips can come from.
type Sources struct {
	File       *document.Document
	Given      *document.Document // nil unless the user chose a file, which is then the only source
	Neighbours *Neighbours
}

// Binding is a clip on its skeleton.
type Binding struct {
	Player      *scene.Player
	From        input.File // the file that holds the skeleton, if HasSkeleton
	HasSkeleton bool       // otherwise each track is a bone of its own
	Warnings    []string
}

// candidate is a skeleton, and its place.
type candidate struct {
	skeleton *scene.Skeleton
	file     input.File
	number   int
}

func candidatesIn(d *document.Document) []candidate {
	var candidates []candidate
	for number, skeleton := range d.Scene.Skeletons {
		candidates = append(candidates, candidate{skeleton: skeleton, file: d.Source, number: number})
	}
	return candidates
}

// Bind decodes a clip and puts it on its skeleton. Its errors and warnings don't name the clip or its file.
func (s Sources) Bind(clip *scene.Clip) (Binding, error) {
	// There is no use in searching for a clip that can't be played.
	if _, err := clip.Decode(); err != nil {
		return Binding{}, err
	}
	candidates := s.candidates(clip)
	if len(candidates) == 0 && s.Given != nil {
		return Binding{}, fault.Errorf(fault.ErrRefused, "%s holds no skeleton; give the option Skeleton a file that does, which is often called skeleton.hkx", s.Given.Path)
	}
	if len(candidates) == 0 {
		player, _, err := scene.NewPlayer(clip.OnOwnTracks())
		return Binding{Player: player, Warnings: []string{s.noSkeleton(clip)}}, err
	}
	chosen := best(clip, candidates)
	if err := clip.Fits(chosen.skeleton); err != nil {
		return Binding{}, fmt.Errorf("%w (in %s); give the option Skeleton the file of the skeleton that it was made for", err, chosen.file.Path)
	}
	player, warnings, err := scene.NewPlayer(clip, chosen.skeleton)
	return Binding{Player: player, From: chosen.file, HasSkeleton: true, Warnings: warnings}, err
}

func (s Sources) candidates(clip *scene.Clip) []candidate {
	if s.Given != nil {
		return candidatesIn(s.Given)
	}
	own := candidatesIn(s.File)
	name := clip.Binding.SkeletonName
	if name == "" || len(named(own, name)) > 0 {
		return own
	}
	beside := named(s.Neighbours.skeletons(s.File, likelyFiles), name)
	if !slices.ContainsFunc(beside, func(c candidate) bool { return clip.Fits(c.skeleton) == nil }) {
		beside = append(beside, named(s.Neighbours.skeletons(s.File, otherFiles), name)...)
	}
	if len(beside) > 0 {
		return beside
	}
	return own
}

func named(candidates []candidate, name string) []candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.skeleton.Name != name })
}

// best returns the skeleton that suits a clip most. A file often holds a second, smaller one for its ragdoll, under the same name.
func best(clip *scene.Clip, candidates []candidate) candidate {
	// Judging a skeleton takes a pass over the tracks, and no real file or folder comes near this many.
	const mostJudged = 64
	penalty := func(applies bool) int {
		if applies {
			return 1
		}
		return 0
	}
	penalties := func(c candidate) []int {
		spareBones := len(c.skeleton.Bones) - clip.Tracks
		return []int{penalty(clip.Fits(c.skeleton) != nil), len(clip.Doubts(c.skeleton)), max(spareBones, -spareBones), penalty(c.number != clip.Number)}
	}
	return slices.MinFunc(candidates[:min(len(candidates), mostJudged)], func(a, b candidate) int { return slices.Compare(penalties(a), penalties(b)) })
}

// noSkeleton words the warning for a clip without one. A skeleton that merely fits is pointed out, and never taken.
func (s Sources) noSkeleton(clip *scene.Clip) string {
	cause := "it names no skeleton"
	if name := clip.Binding.SkeletonName; name != "" {
		cause = fmt.Sprintf("no file beside it holds its skeleton %q", name)
	}
	hint := ""
	if beside := s.Neighbours.skeletons(s.File, likelyFiles); len(beside) > 0 {
		nearest := best(clip, beside)
		if clip.Fits(nearest.skeleton) == nil {
			hint = fmt.Sprintf("%s, which has %s", nearest.file.Path, words.Count(len(nearest.skeleton.Bones), "bone"))
			hint = "the skeleton's file, perhaps " + hint
		}
	}
	return fmt.Sprintf("%s, so each of its tracks is a node of its own, without a parent; give the option Skeleton %s", cause, cmp.Or(hint, "the skeleton's file"))
}
