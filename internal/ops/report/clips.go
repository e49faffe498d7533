package report

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Clip is an animation. Times are in seconds, and lengths in the file's own units.
type Clip struct {
	Number       int          `json:"number"`
	Class        string       `json:"class"`
	Codec        string       `json:"codec"`
	Duration     float64      `json:"duration"`
	Frames       int          `json:"frames"` // 0 when it is not known
	FrameRate    float64      `json:"frameRate"`
	Tracks       int          `json:"tracks"`
	FloatTracks  int          `json:"floatTracks"`
	BoundTracks  int          `json:"boundTracks"` // how many its binding lists; with none, track i drives bone i
	SkeletonName string       `json:"skeletonName"`
	Blend        string       `json:"blend"`
	RootMotion   *RootMotion  `json:"rootMotion,omitempty"`
	Annotations  []Annotation `json:"annotations"`
	Error        string       `json:"error,omitempty"` // why its keys can't be decoded
}

// RootMotion says where a clip's root motion ends.
type RootMotion struct {
	Samples int        `json:"samples"`
	Up      [3]float64 `json:"up"`
	Forward [3]float64 `json:"forward"`
	Offset  [3]float64 `json:"offset"`
	Angle   float64    `json:"angle"` // about Up, in radians
}

// Annotation is a text at a time of a clip.
type Annotation struct {
	Track int     `json:"track"`
	Time  float64 `json:"time"`
	Text  string  `json:"text"`
}

func clipsOf(s *scene.Scene) []Clip {
	clips := make([]Clip, len(s.Clips))
	for i, source := range s.Clips {
		clips[i] = clipOf(source)
	}
	return clips
}

func clipOf(source *scene.Clip) Clip {
	const rateDigits = 7
	clip := Clip{
		Number:       source.Number,
		Class:        source.Class,
		Codec:        string(source.Codec),
		Duration:     words.Shortest(source.Duration),
		Frames:       source.Frames,
		FrameRate:    words.Rounded(source.FrameRate(), rateDigits),
		Tracks:       source.Tracks,
		FloatTracks:  source.FloatTracks,
		BoundTracks:  len(source.Binding.Bones),
		SkeletonName: source.Binding.SkeletonName,
		Blend:        string(source.Binding.Blend),
		Annotations:  []Annotation{},
	}
	for _, a := range source.Annotations {
		clip.Annotations = append(clip.Annotations, Annotation{Track: a.Track, Time: words.Shortest(a.Time), Text: a.Text})
	}
	if motion := source.RootMotion; motion != nil {
		last := motion.Samples[len(motion.Samples)-1]
		clip.RootMotion = &RootMotion{
			Samples: len(motion.Samples),
			Up:      point(geom.Widen(motion.Up)),
			Forward: point(geom.Widen(motion.Forward)),
			Offset:  point(geom.Widen([3]float32(last[:3]))),
			Angle:   words.Shortest(float64(last[3])),
		}
	}
	if _, err := source.Decode(); err != nil {
		clip.Error = err.Error()
	}
	return clip
}

func (p *page) clip(c Clip) {
	frames := some(c.Frames, "frame")
	if c.FrameRate > 0 {
		frames += " at " + decimal(c.FrameRate) + " a second"
	}
	p.line("Clip %d", c.Number)
	p.row("Codec", c.Codec+" ("+c.Class+")")
	p.row("Length", join(decimal(c.Duration)+" s", frames))
	p.row("Tracks", join(words.Count(c.Tracks, "track"), some(c.FloatTracks, "float track")))
	p.row("Skeleton", cmp.Or(c.SkeletonName, "not named"))
	p.row("Blend", c.Blend)
	p.row("Root motion", c.RootMotion.text())
	p.row("Keys", c.Error)
	for _, a := range c.Annotations {
		track := ""
		if a.Track != 0 {
			track = "on track " + strconv.Itoa(a.Track)
		}
		p.row("Annotation", decimal(a.Time)+" s  "+join(a.Text, track))
	}
}

func (m *RootMotion) text() string {
	if m == nil {
		return "none"
	}
	return fmt.Sprintf("moves by %s, turns %s degrees about %s, %s", triple(m.Offset), decimal(m.Angle*180/math.Pi), triple(m.Up), words.Count(m.Samples, "sample"))
}
