package hkxkit

import (
	"github.com/hkxkit/hkxkit/internal/ops/playback"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// PlayOptions tune [Clip.Play]. The zero value is the default.
type PlayOptions struct {
	// Skeleton is the file that holds the clip's skeleton. Without it, that is looked for in the clip's own file,
	// and then, by the name that the clip gives, in the files beside it.
	Skeleton     *File
	NoRootMotion bool // play on the spot
}

// Player is a clip on its skeleton. It is safe for concurrent use.
type Player struct {
	// Skeleton is what a [Pose] is of. When none was found, it has one bone for each track and no hierarchy, and a warning says so.
	Skeleton     Skeleton
	SkeletonFile string   // the path of the file that holds it, or "" when none was found
	FloatNames   []string // one for each float track
	Warnings     []string

	player *scene.Player
	motion *scene.RootMotion
}

// Pose is a skeleton at one time.
type Pose struct {
	Bones  []Key   // each relative to its parent; one without a track is in the reference pose
	Root   Key     // the root motion, which is the parent of the bones that have none
	World  []Frame // where each bone is, with the root motion
	Floats []float32
}

// Play decodes the clip and puts it on its skeleton. It fails as [Clip.Sample] does, and with [ErrRefused] if the clip has more
// tracks than the skeleton has bones.
func (c *Clip) Play(options PlayOptions) (*Player, error) {
	binding, err := c.file.skeletonSources(options.Skeleton).Bind(c.source)
	if err != nil {
		return nil, c.named(err)
	}
	p := &Player{Skeleton: publicSkeleton(binding.Player.Skeleton), SkeletonFile: binding.From.Path, Warnings: binding.Warnings, player: binding.Player}
	for track := range c.source.FloatTracks {
		p.FloatNames = append(p.FloatNames, binding.Player.FloatName(track))
	}
	if !options.NoRootMotion {
		p.motion = c.source.RootMotion
	}
	return p, nil
}

func (f *File) skeletonSources(given *File) playback.Sources {
	sources := playback.Sources{File: f.doc, Neighbours: &f.opener.neighbours}
	if given != nil {
		sources.Given = given.doc
	}
	return sources
}

// Pose returns the pose at a time in seconds. Before the start it is the first frame's, and after the end the last's.
func (p *Player) Pose(seconds float64) Pose {
	clip := p.player.Clip
	bones := make([]scene.Transform, len(p.player.Skeleton.Bones))
	floats := make([]float32, clip.FloatTracks)
	p.player.Pose(clip.FrameAt(seconds), bones, floats)
	root := scene.Unmoved
	if p.motion != nil {
		root = p.motion.TransformAt(seconds)
	}
	pose := Pose{Bones: publicKeys(nil, bones), Root: Key(root), World: make([]Frame, len(bones)), Floats: floats}
	for i, world := range p.player.Skeleton.InWorld(bones, root.Affine()) {
		pose.World[i] = publicFrame(world)
	}
	return pose
}
