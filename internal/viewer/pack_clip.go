package viewer

import (
	"fmt"
	"math"
	"net/http"
	"strconv"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// maxPositions bounds a clip's packet, at 12 bytes for each bone of each frame.
const maxPositions = 2_000_000

type clipHeader struct {
	Duration    float64          `json:"duration"`
	Frames      int              `json:"frames"`
	Parents     []int            `json:"parents"`
	Positions   span             `json:"positions"` // every bone of the first frame, then of the second
	Box         *corners         `json:"box"`
	Travels     bool             `json:"travels"` // it has root motion
	Annotations []annotationInfo `json:"annotations"`
	Warnings    []string         `json:"warnings"`
}

type annotationInfo struct {
	Time float64 `json:"time"`
	Text string  `json:"text"`
}

// clipInfo is what the scene says of a clip, before it is decoded.
type clipInfo struct {
	Name        string           `json:"name"`
	Class       string           `json:"class"`
	Codec       string           `json:"codec"`
	Duration    string           `json:"duration"`
	Frames      int              `json:"frames"`
	Tracks      int              `json:"tracks"`
	Skeleton    string           `json:"skeleton"`
	Blend       string           `json:"blend"`
	Annotations []annotationInfo `json:"annotations"`
}

func describeClip(clip *hkxkit.Clip) clipInfo {
	return clipInfo{
		Name:        fmt.Sprintf("Animation %d", clip.Number),
		Class:       clip.Class,
		Codec:       clip.Codec,
		Duration:    fmt.Sprintf("%.2f", clip.Duration),
		Frames:      clip.Frames,
		Tracks:      clip.Tracks,
		Skeleton:    words.Printable(clip.SkeletonName),
		Blend:       clip.Blend,
		Annotations: describeAnnotations(clip.Annotations),
	}
}

func (s *Server) serveClip(w http.ResponseWriter, r *http.Request, p place) {
	query := r.URL.Query()
	s.answer(w, p, func(file *hkxkit.File) (*packet, error) {
		clips := file.Clips()
		number, err := strconv.Atoi(query.Get("clip"))
		if err != nil || number < 0 || number >= len(clips) {
			return nil, fmt.Errorf("%s has %s, and none is numbered %q", file.Path(), words.Count(len(clips), "animation"), query.Get("clip"))
		}
		skeleton, err := s.skeleton()
		if err != nil {
			return nil, err
		}
		return clipPacket(clips[number], hkxkit.PlayOptions{Skeleton: skeleton, NoRootMotion: query.Get("travel") != "true"})
	})
}

// skeleton returns the file that hkx was given for the bones of clips, or nil.
func (s *Server) skeleton() (skeleton *hkxkit.File, err error) {
	if s.config.Skeleton != "" {
		skeleton, err = s.reader.Load().opener.Open(s.config.Skeleton)
	}
	return skeleton, err
}

func clipPacket(clip *hkxkit.Clip, options hkxkit.PlayOptions) (*packet, error) {
	player, err := clip.Play(options)
	if err != nil {
		return nil, err
	}
	bones := player.Skeleton.Bones
	header := clipHeader{
		Duration:    clip.Duration,
		Frames:      max(min(clip.Frames, maxPositions/max(len(bones), 1)), 1),
		Parents:     each(bones, func(bone hkxkit.Bone) int { return bone.Parent }),
		Travels:     clip.RootMotion != nil,
		Annotations: describeAnnotations(clip.Annotations),
		Warnings:    each(player.Warnings, withFlags),
	}
	if header.Frames < clip.Frames {
		header.Warnings = append(header.Warnings, fmt.Sprintf("it is so long that only %d of its %d frames are shown", header.Frames, clip.Frames))
	}
	var positions [][3]float64
	for frame := range header.Frames {
		seconds := clip.Duration * float64(frame) / float64(max(header.Frames-1, 1))
		for _, bone := range player.Pose(seconds).World {
			positions = append(positions, bone.Origin)
		}
	}
	header.Box = cornersOf(boxAround(positions, geom.Identity()))
	if header.Box == nil {
		return nil, fmt.Errorf("animation %d has no bones that can be drawn; hkx info shows what it holds", clip.Number)
	}
	p := &packet{}
	header.Positions = p.addPoints(positions, geom.Vec{})
	p.header = header
	return p, nil
}

func describeAnnotations(annotations []hkxkit.Annotation) []annotationInfo {
	infos := []annotationInfo{}
	for _, annotation := range annotations {
		if math.Abs(annotation.Time) <= math.MaxFloat64 { // JSON has no NaN or infinity
			infos = append(infos, annotationInfo{Time: annotation.Time, Text: words.Printable(annotation.Text)})
		}
	}
	return infos
}
