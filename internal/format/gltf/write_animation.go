package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

type outAnimation struct {
	Name     string          `json:"name"`
	Channels []outChannel    `json:"channels"`
	Samplers []outSampler    `json:"samplers"`
	Extras   animationExtras `json:"extras"`
}

type outChannel struct {
	Sampler int       `json:"sampler"`
	Target  outTarget `json:"target"`
}

type outTarget struct {
	Node int    `json:"node"`
	Path string `json:"path"`
}

type outSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation"`
}

type animationExtras struct {
	Codec       scene.Codec     `json:"codec"`
	Duration    float32         `json:"duration"`
	Frames      int             `json:"frames"`
	Blend       scene.Blend     `json:"blend"`
	Annotations []outAnnotation `json:"annotations"`
	FloatTracks []outFloatTrack `json:"floatTracks"`
}

type outAnnotation struct {
	Time  float32 `json:"time"`
	Text  string  `json:"text"`
	Track int     `json:"track"`
}

type outFloatTrack struct {
	Name   string    `json:"name"`
	Times  []float32 `json:"times"`
	Values []float32 `json:"values"`
}

// armature is the nodes of one skeleton.
type armature struct {
	root   int
	bones  []int
	motion int // the parent of root, if a take has root motion
}

// addArmatures adds the scene's skeletons, then the others that the takes play on, and then the takes.
func (e *encoder) addArmatures(skeletons []*scene.Skeleton, takes []scene.Take) error {
	skeletons = slices.Clone(skeletons)
	armatures := map[*scene.Skeleton]*armature{}
	for _, skeleton := range skeletons {
		armatures[skeleton] = &armature{}
	}
	moves := map[*scene.Skeleton]bool{}
	for _, take := range takes {
		skeleton := take.Player.Skeleton
		moves[skeleton] = moves[skeleton] || take.RootMotion != nil
		if armatures[skeleton] == nil {
			armatures[skeleton] = &armature{}
			skeletons = append(skeletons, skeleton)
		}
	}
	for number, skeleton := range skeletons {
		root, bones, err := e.addSkeleton(number, skeleton)
		if err != nil {
			return err
		}
		top := root
		if moves[skeleton] {
			top = e.addNode(outNode{Name: "root_motion", Children: []int{root}}, noPose)
		}
		*armatures[skeleton] = armature{root: root, bones: bones, motion: top}
		e.roots = append(e.roots, top)
	}
	for _, take := range takes {
		e.addTake(take, armatures[take.Player.Skeleton])
	}
	return nil
}

// animationWriter adds the channels of one animation.
type animationWriter struct {
	encoder   *encoder
	animation outAnimation
	inputs    map[*float32]int // the accessors of lists of times, by their first element
	start     []float32        // the one time of a constant channel
}

func (e *encoder) addTake(take scene.Take, nodes *armature) {
	player := take.Player
	w := animationWriter{encoder: e, inputs: map[*float32]int{}, start: []float32{0}}
	w.animation = outAnimation{Name: words.Printable(take.Name), Extras: extrasOf(player.Clip)}

	times := keyTimes(take.Times())
	keys, floats := sampleKeys(player, times)
	for bone, driven := range player.Driven() {
		if driven {
			w.addChannels(nodes.bones[bone], times, keys[bone], true)
		}
	}
	for track, values := range floats {
		floatTrack := outFloatTrack{Name: words.Printable(player.FloatName(track)), Times: times, Values: values}
		if isConstant(values, 1) {
			floatTrack.Times = w.start
			floatTrack.Values = values[:1]
		}
		w.animation.Extras.FloatTracks = append(w.animation.Extras.FloatTracks, floatTrack)
	}
	if take.RootMotion != nil {
		motionTimes := keyTimes(take.MotionTimes())
		places := make([]scene.Transform, len(motionTimes))
		for i, time := range motionTimes {
			places[i] = take.RootMotion.TransformAt(float64(time))
		}
		w.addChannels(nodes.motion, motionTimes, places, false)
	}
	// glTF forbids an animation without a channel, which a clip of float tracks alone would be.
	if len(w.animation.Channels) == 0 {
		w.addChannels(nodes.root, w.start, []scene.Transform{scene.Unmoved}, false)
	}
	e.doc.Animations = append(e.doc.Animations, w.animation)
}

func extrasOf(clip *scene.Clip) animationExtras {
	extras := animationExtras{
		Codec: clip.Codec, Duration: float32(clip.Duration), Frames: clip.Frames, Blend: clip.Binding.Blend,
		Annotations: []outAnnotation{}, FloatTracks: []outFloatTrack{},
	}
	for _, a := range clip.Annotations {
		extras.Annotations = append(extras.Annotations, outAnnotation{Time: float32(a.Time), Text: a.Text, Track: a.Track})
	}
	return extras
}

// keyTimes rounds times as glTF stores them. They must ascend, so those that become equal are dropped.
func keyTimes(times []float64) []float32 {
	rounded := make([]float32, len(times))
	for i, time := range times {
		rounded[i] = float32(time)
	}
	return slices.Compact(rounded)
}

// sampleKeys returns the keys of each bone and of each float track.
func sampleKeys(player *scene.Player, times []float32) (bones [][]scene.Transform, floats [][]float32) {
	pose := make([]scene.Transform, len(player.Skeleton.Bones))
	values := make([]float32, player.Clip.FloatTracks)
	bones = make([][]scene.Transform, len(pose))
	for i := range bones {
		bones[i] = make([]scene.Transform, len(times))
	}
	floats = make([][]float32, len(values))
	for i := range floats {
		floats[i] = make([]float32, len(times))
	}
	for key, time := range times {
		player.Pose(player.Clip.FrameAt(float64(time)), pose, values)
		for i := range pose {
			bones[i][key] = pose[i]
		}
		for i := range values {
			floats[i][key] = values[i]
		}
	}
	return bones, floats
}

func (w *animationWriter) addChannels(node int, times []float32, keys []scene.Transform, scaled bool) {
	translations := make([]float32, 0, 3*len(keys))
	rotations := make([]float32, 0, 4*len(keys))
	scales := make([]float32, 0, 3*len(keys))
	previous := scene.Unmoved.Rotation
	for _, key := range keys {
		key = w.encoder.keyOnModelAxes(key)
		// Some players blend the four numbers as they are, and would go the long way round.
		if scene.Dot(previous, key.Rotation) < 0 {
			for i := range key.Rotation {
				key.Rotation[i] = -key.Rotation[i]
			}
		}
		previous = key.Rotation
		translations = append(translations, key.Translation[:]...)
		rotations = append(rotations, key.Rotation[:]...)
		scales = append(scales, key.Scale[:]...)
	}
	w.addChannel(outTarget{Node: node, Path: "translation"}, times, translations)
	w.addChannel(outTarget{Node: node, Path: "rotation"}, times, rotations)
	if scaled {
		w.addChannel(outTarget{Node: node, Path: "scale"}, times, scales)
	}
}

// keyOnModelAxes is onModelAxes for a key, which keeps its sign and its exact scale.
func (e *encoder) keyOnModelAxes(key scene.Transform) scene.Transform {
	turn := func(v []float32) [3]float32 { return geom.Narrow(e.toModel.Direction(geom.Widen([3]float32(v)))) }
	axis := turn(key.Rotation[:3])
	scale := turn(key.Scale[:])
	// A scale changes its axis, but not its sign.
	for i, sign := range turn(scene.Unmoved.Scale[:]) {
		scale[i] *= sign
	}
	return scene.Transform{Translation: turn(key.Translation[:]), Rotation: [4]float32{axis[0], axis[1], axis[2], key.Rotation[3]}, Scale: scale}
}

func (w *animationWriter) addChannel(target outTarget, times, values []float32) {
	width := len(values) / len(times)
	if isConstant(values, width) {
		times = w.start
		values = values[:width]
	}
	kind := "VEC3"
	if target.Path == "rotation" {
		kind = "VEC4"
	}
	input := w.input(times)
	output := w.encoder.addKeys(values, outAccessor{Type: kind, Count: len(times)})
	w.animation.Channels = append(w.animation.Channels, outChannel{Sampler: len(w.animation.Samplers), Target: target})
	w.animation.Samplers = append(w.animation.Samplers, outSampler{Input: input, Output: output, Interpolation: "LINEAR"})
}

// isConstant reports whether every key is the first, but for the rounding of a float32.
func isConstant(values []float32, width int) bool {
	const rounding = 1e-6
	for i, x := range values {
		first := float64(values[i%width])
		if math.Abs(float64(x)-first) > rounding*max(1, math.Abs(first)) {
			return false
		}
	}
	return true
}

// input returns the accessor of a list of times, which its channels share.
func (w *animationWriter) input(times []float32) int {
	accessor, known := w.inputs[&times[0]]
	if !known {
		accessor = w.encoder.addKeys(times, outAccessor{Type: "SCALAR", Count: len(times), Min: times[:1], Max: times[len(times)-1:]})
		w.inputs[&times[0]] = accessor
	}
	return accessor
}

func (e *encoder) addKeys(numbers []float32, accessor outAccessor) int {
	data := make([]byte, 0, len(numbers)*componentSize(float32Type))
	for _, x := range numbers {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	accessor.ComponentType = float32Type
	return e.addAccessor(&e.keys, data, accessor)
}
