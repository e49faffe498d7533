package playback

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Options says how clips are exported.
type Options struct {
	FPS          float64 // 0 for each clip's own frames
	NoRootMotion bool
}

// Check returns an error for options that make no sense.
func (o Options) Check() error {
	const mostFPS = 10_000
	if o.FPS < 0 || o.FPS > mostFPS || math.IsNaN(o.FPS) {
		return fault.Errorf(fault.ErrBadOption, "the option FPS must be above 0 and at most %d, not %g", mostFPS, o.FPS)
	}
	return nil
}

// Plan is the clips of a file, ready to be exported.
type Plan struct {
	Takes     []scene.Take
	Skeletons []input.File // the other files that their skeletons come from
	Warnings  []string
}

// Plan binds every clip. One that can't be played is left out with a warning if the file has something else to show.
// Otherwise, or if the skeleton that was given doesn't fit, that is the error. It doesn't name the file.
func (s Sources) Plan(options Options) (Plan, error) {
	p := planner{sources: s, options: options, standIns: map[string]*scene.Skeleton{}}
	contents := s.File.Scene
	var firstFailure error
	for _, clip := range contents.Clips {
		err := p.add(clip)
		if p.numbers > limit.ClipNumbers {
			return Plan{}, fault.Errorf(fault.ErrTooLarge, "its clips would take more than %d numbers, which is the limit; give the option FPS a low value", limit.ClipNumbers)
		}
		if err == nil {
			continue
		}
		_, undecodable := clip.Decode()
		if s.Given != nil && undecodable == nil {
			return Plan{}, err
		}
		if firstFailure == nil {
			firstFailure = err
		}
		p.warn("left out " + err.Error())
	}
	wantsOnlyClips := s.Given != nil || len(contents.Shapes)+len(contents.Skeletons) == 0
	if firstFailure != nil && len(p.plan.Takes) == 0 && wantsOnlyClips {
		return Plan{}, firstFailure
	}
	return p.plan, nil
}

type planner struct {
	sources  Sources
	options  Options
	plan     Plan
	standIns map[string]*scene.Skeleton // by their bones' names
	numbers  float64                    // that the takes so far would write
}

func (p *planner) warn(warning string) {
	const maxWarnings = 100
	if len(p.plan.Warnings) < maxWarnings {
		p.plan.Warnings = append(p.plan.Warnings, warning)
	}
}

func (p *planner) add(clip *scene.Clip) error {
	const numbersInKey = 10
	// Clips that fail are work too.
	p.numbers += numbersInKey * float64(clip.Tracks)
	binding, err := p.sources.Bind(clip)
	if err != nil {
		return fmt.Errorf("clip %d: %w", clip.Number, err)
	}
	for _, warning := range binding.Warnings {
		p.warn(fmt.Sprintf("clip %d: %s", clip.Number, warning))
	}
	player := binding.Player
	if !binding.HasSkeleton {
		player.Skeleton = p.sharedStandIn(player.Skeleton)
	}
	samePath := func(file input.File) bool { return file.Path == binding.From.Path }
	if binding.HasSkeleton && !samePath(p.sources.File.Source) && !slices.ContainsFunc(p.plan.Skeletons, samePath) {
		p.plan.Skeletons = append(p.plan.Skeletons, binding.From)
	}
	take := scene.Take{Name: p.nameOf(clip), Player: player, FPS: p.options.FPS}
	if clip.RootMotion != nil && !p.options.NoRootMotion {
		take.RootMotion = clip.RootMotion
		p.numbers += numbersInKey * float64(len(clip.RootMotion.Samples))
	}
	p.numbers += take.Keys() * float64(numbersInKey*(1+max(clip.Tracks, len(player.Skeleton.Bones)))+clip.FloatTracks)
	p.numbers += numbersInKey * float64(len(clip.Annotations))
	p.plan.Takes = append(p.plan.Takes, take)
	return nil
}

// sharedStandIn lets clips with the same tracks play on the same nodes.
func (p *planner) sharedStandIn(skeleton *scene.Skeleton) *scene.Skeleton {
	var names strings.Builder
	for _, bone := range skeleton.Bones {
		names.WriteString(bone.Name + "\x00")
	}
	if p.standIns[names.String()] == nil {
		p.standIns[names.String()] = skeleton
	}
	return p.standIns[names.String()]
}

// nameOf names a clip after its file, since Havok gives it no name.
func (p *planner) nameOf(clip *scene.Clip) string {
	file := p.sources.File
	name := strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path))
	if len(file.Scene.Clips) > 1 {
		name += "_" + strconv.Itoa(clip.Number)
	}
	return name
}
