package scene

import (
	"fmt"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Player is a decoded clip on a skeleton. Any number of goroutines may use it.
type Player struct {
	Clip     *Clip
	Skeleton *Skeleton

	sampler   Sampler
	reference []Transform
	boneOf    []int // by track; negative for one that drives no bone
}

// NewPlayer decodes a clip and puts it on a skeleton. Its errors and its warnings, which say what doesn't fit, don't name the clip.
func NewPlayer(clip *Clip, skeleton *Skeleton) (*Player, []string, error) {
	sampler, err := clip.Decode()
	if err != nil {
		return nil, nil, err
	}
	if err := clip.Fits(skeleton); err != nil {
		return nil, nil, err
	}
	p := &Player{Clip: clip, Skeleton: skeleton, sampler: sampler, boneOf: make([]int, clip.Tracks)}
	for _, bone := range skeleton.Bones {
		p.reference = append(p.reference, bone.Reference())
	}
	for track := range p.boneOf {
		p.boneOf[track] = clip.Binding.BoneOf(track)
		if p.boneOf[track] >= len(skeleton.Bones) {
			p.boneOf[track] = -1
		}
	}
	return p, clip.Doubts(skeleton), nil
}

// Fits returns an error if the clip drives more bones than the skeleton has.
func (c *Clip) Fits(skeleton *Skeleton) error {
	driving := 0
	for track := range c.Tracks {
		if c.Binding.BoneOf(track) >= 0 {
			driving++
		}
	}
	if driving <= len(skeleton.Bones) {
		return nil
	}
	return fault.Errorf(fault.ErrRefused, "its %s don't fit the skeleton %q, which has %s",
		words.Count(driving, "track"), skeleton.Name, words.Count(len(skeleton.Bones), "bone"))
}

// Doubts lists the signs that the clip was made for another skeleton.
func (c *Clip) Doubts(skeleton *Skeleton) []string {
	var doubts []string
	if name := c.Binding.SkeletonName; name != "" && name != skeleton.Name {
		doubts = append(doubts, fmt.Sprintf("it was made for the skeleton %q, not for %q", name, skeleton.Name))
	}
	beyond := 0
	misnamed := 0
	for track := range c.Tracks {
		switch bone := c.Binding.BoneOf(track); {
		case bone >= len(skeleton.Bones):
			beyond++
		case bone >= 0 && c.TrackName(track) != "" && c.TrackName(track) != skeleton.Bones[bone].Name:
			misnamed++
		}
	}
	if beyond > 0 {
		doubts = append(doubts, fmt.Sprintf("the skeleton lacks the bones of %s, so those are left out", words.Count(beyond, "track")))
	}
	if misnamed > 0 {
		doubts = append(doubts, fmt.Sprintf("the skeleton has other names for the bones of %s, so it may be the wrong one", words.Count(misnamed, "track")))
	}
	return doubts
}

// Driven reports for each bone whether a track drives it.
func (p *Player) Driven() []bool {
	driven := make([]bool, len(p.Skeleton.Bones))
	for _, bone := range p.boneOf {
		if bone >= 0 {
			driven[bone] = true
		}
	}
	return driven
}

// Pose fills in a transform for each bone and a value for each float track, at a frame that may have a fraction.
// A bone without a track is in the reference pose, and an additive clip is laid over that pose.
func (p *Player) Pose(frame float64, bones []Transform, floats []float32) {
	tracks := make([]Transform, p.Clip.Tracks)
	p.sampler.Sample(frame, tracks, floats)
	copy(bones, p.reference)
	for track, bone := range p.boneOf {
		switch blend := p.Clip.Binding.Blend; {
		case bone < 0:
		case blend == AddInParent:
			bones[bone] = tracks[track].Mul(p.reference[bone])
		case blend == AddInBoneSpace:
			bones[bone] = p.reference[bone].Mul(tracks[track])
		default:
			bones[bone] = tracks[track]
		}
	}
}

// FloatName returns the name of the skeleton's slot that a float track drives, or else float_ and the track's number.
func (p *Player) FloatName(track int) string {
	slot := p.Clip.Binding.SlotOf(track)
	if slot < 0 || slot >= len(p.Skeleton.FloatSlots) || p.Skeleton.FloatSlots[slot] == "" {
		return "float_" + strconv.Itoa(track)
	}
	return p.Skeleton.FloatSlots[slot]
}

// OnOwnTracks returns a stand-in for a clip's missing skeleton, with one bone for each track and no hierarchy,
// and the clip as it is bound to that.
func (c *Clip) OnOwnTracks() (*Clip, *Skeleton) {
	skeleton := &Skeleton{Name: "tracks", Bones: make([]Bone, c.Tracks)}
	for track := range skeleton.Bones {
		name := c.TrackName(track)
		if name == "" {
			name = "track_" + strconv.Itoa(track)
		}
		skeleton.Bones[track] = Bone{Name: name, Parent: -1, Rotation: Unmoved.Quat(), Scale: geom.Splat(1), World: geom.Identity()}
	}
	unbound := *c
	unbound.Binding = Binding{Blend: c.Binding.Blend}
	return &unbound, skeleton
}

// InWorld returns where each bone of a pose is, given where the skeleton's roots hang.
func (s *Skeleton) InWorld(pose []Transform, base geom.Affine) []geom.Affine {
	world := make([]geom.Affine, len(s.Bones))
	placed := make([]bool, len(s.Bones))
	var place func(bone int) geom.Affine
	place = func(bone int) geom.Affine {
		if bone < 0 {
			return base
		}
		if !placed[bone] {
			world[bone] = place(s.Bones[bone].Parent).Mul(pose[bone].Affine())
			placed[bone] = true
		}
		return world[bone]
	}
	for bone := range world {
		place(bone)
	}
	return world
}
