package animtest

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// SkeletonName is what generated skeletons are called, and what generated bindings ask for.
const SkeletonName = "arm"

// Builder assembles a packfile. Its signatures are made up, and its methods panic on a mistake.
type Builder struct {
	Container object.Value // the hkaAnimationContainer
	version   string
	rules     layout.Rules
	classes   *layout.Set
	graph     *object.Graph
}

// New starts a 64-bit, little-endian file of Havok 2010, which has every codec but the lossless one in games.
func New() *Builder { return NewFor("hk_2010.2.0-r1", layout.Rules{PointerSize: 8}, false) }

// NewFor starts a file for any version and platform.
func NewFor(version string, rules layout.Rules, bigEndian bool) *Builder {
	b := &Builder{version: version, rules: rules, classes: layout.Shared(version, rules), graph: &object.Graph{BigEndian: bigEndian}}
	root := b.Object("hkRootLevelContainer")
	b.graph.Root = root.Item
	b.Container = b.Object("hkaAnimationContainer")
	variant := root.Get("namedVariants").Append()
	variant.Get("name").SetText("Merged Animation Container")
	variant.Get("className").SetText("hkaAnimationContainer")
	variant.Get("variant").Link(b.Container.Item)
	return b
}

// Object returns a zeroed object of the first of the classes that the version has.
func (b *Builder) Object(classes ...string) object.Value {
	known := slices.IndexFunc(classes, func(name string) bool { return b.classes.Class(name) != nil })
	return b.graph.New(b.classes.Class(classes[known]))
}

// Bytes returns the file.
func (b *Builder) Bytes() []byte {
	var classes []packfile.Class
	for _, it := range b.graph.Objects() {
		class := packfile.Class{Name: it.Type.Name, Signature: crc32.ChecksumIEEE([]byte(it.Type.Name))}
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	data, err := packfile.Create(b.version, b.rules, classes, b.graph).Bytes()
	if err != nil {
		panic(err)
	}
	return data
}

// appendStruct adds an element to an array of structs, which holds pointers to them before Havok 7.
func (b *Builder) appendStruct(array object.Value) object.Value {
	element := array.Append()
	if element.Type.Kind != object.Pointer {
		return element
	}
	target := b.graph.New(element.Type.Elem)
	element.Link(target.Item)
	return target
}

// Reference is the pose of every bone of a generated skeleton.
var Reference = scene.Transform{Translation: [3]float32{0.5, 0, 0}, Rotation: turn(0, 0, 1, 0.5), Scale: scene.Unmoved.Scale}

// AddSkeleton adds a skeleton with the first of BoneNames.
func (b *Builder) AddSkeleton(name string, bones int) object.Value {
	skeleton := b.appendStruct(b.Container.Get("skeletons"))
	skeleton.Get("name").SetText(name)
	for i, boneName := range BoneNames[:bones] {
		b.appendStruct(skeleton.Get("bones")).Get("name").SetText(boneName)
		skeleton.Get("parentIndices").Append().SetInt(i - 1)
		pose := skeleton.Get("referencePose").Append()
		hkmath.SetVecAt(pose, 0, geom.Widen(Reference.Translation))
		hkmath.SetQuatAt(pose, 1, Reference.Quat())
		hkmath.SetVecAt(pose, 2, geom.Widen(Reference.Scale))
	}
	for _, slot := range FloatSlots {
		skeleton.Get("floatSlots").Append().SetText(slot)
	}
	return skeleton
}

// The annotation and the root motion of every generated clip. It walks along Y, and turns about Z.
const (
	AnnotationText = "Wave <hello>"
	AnnotationTime = 0.5
	WalkedDistance = 3
	TurnedAngle    = -3.5
)

// AddClip adds the wave in a codec, and its binding.
func (b *Builder) AddClip(name scene.Codec) (animation, binding object.Value) {
	animation = b.Object(classesOf[name]...)
	size := codec.Size{Frames: Frames, Tracks: Tracks}
	if animation.Has("numberOfFloatTracks") {
		size.FloatTracks = FloatTracks
	}
	setInts(animation, map[string]int{"numberOfTransformTracks": size.Tracks, "numberOfFloatTracks": size.FloatTracks, "numFrames": Frames, "numberOfPoses": Frames})
	animation.Get("duration").SetFloat(Duration)
	setKeys(animation, name, size)
	for range Tracks {
		b.appendStruct(animation.Get("annotationTracks"))
	}
	first := animation.Get("annotationTracks").Index(0)
	if first.Type.Kind == object.Pointer {
		first = first.Deref()
	}
	annotation := first.Get("annotations").Append()
	annotation.Get("time").SetFloat(AnnotationTime)
	annotation.Get("text").SetText(AnnotationText)

	motion := b.Object("hkaDefaultAnimatedReferenceFrame")
	motion.Get("up").SetLane(2, 1)
	motion.Get("forward").SetLane(1, 1)
	motion.Get("duration").SetFloat(Duration)
	setNumbers(motion.Get("referenceFrameSamples"), []float32{0, 0, 0, 0, 0, WalkedDistance, 0, TurnedAngle})
	animation.Get("extractedMotion").Link(motion.Item)

	b.Container.Get("animations").Append().Link(animation.Item)
	binding = b.appendStruct(b.Container.Get("bindings"))
	binding.Get("animation").Link(animation.Item)
	if binding.Has("originalSkeletonName") {
		binding.Get("originalSkeletonName").SetText(SkeletonName)
	}
	return animation, binding
}

// classesOf gives the classes of each codec, with those of Havok 5 first, since no later version has them.
var classesOf = map[scene.Codec][]string{
	scene.Interleaved: {"hkaInterleavedSkeletalAnimation", "hkaInterleavedUncompressedAnimation"},
	scene.Spline:      {"hkaSplineSkeletalAnimation", "hkaSplineCompressedAnimation"},
	scene.Delta:       {"hkaDeltaCompressedSkeletalAnimation", "hkaDeltaCompressedAnimation"},
	scene.Wavelet:     {"hkaWaveletSkeletalAnimation", "hkaWaveletCompressedAnimation"},
	scene.Lossless:    {"hkaLosslessCompressedAnimation"},
	scene.Quantized:   {"hkaQuantizedAnimation"},
	scene.Predictive:  {"hkaPredictiveCompressedAnimation"},
}

func setKeys(v object.Value, name scene.Codec, size codec.Size) {
	switch name {
	case scene.Interleaved:
		clip := Interleaved(size)
		setNumbers(v.Get("transforms"), clip.Transforms)
		setNumbers(v.Find("floats"), clip.Floats)
	case scene.Spline:
		clip := Spline(size, UsualSpline)
		setInts(v, map[string]int{
			"numBlocks": len(clip.BlockOffsets), "maxFramesPerBlock": clip.MaxFramesPerBlock, "maskAndQuantizationSize": clip.MaskAndQuantizationSize,
		})
		setNumbers(v.Get("blockOffsets"), clip.BlockOffsets)
		setNumbers(v.Get("floatBlockOffsets"), clip.FloatBlockOffsets)
		setNumbers(v.Get("data"), clip.Data)
	case scene.Delta:
		clip := Delta(size)
		setChannels(v, clip.Channels)
		setInts(v, map[string]int{"totalBlockSize": clip.TotalBlockSize})
	case scene.Wavelet:
		clip := Wavelet(size, 0)
		setChannels(v, clip.Channels)
		setInts(v, map[string]int{"blockIndexIdx": clip.BlockIndexIdx, "blockIndexSize": clip.BlockIndexSize})
	case scene.Lossless:
		clip := Lossless(size)
		setPools(v, "Translations", "translationTypeAndOffsets", clip.Translations)
		setPools(v, "Rotations", "rotationTypeAndOffsets", clip.Rotations)
		setPools(v, "Scales", "scaleTypeAndOffsets", clip.Scales)
		setNumbers(v.Get("floats"), clip.Floats)
	}
}

func setChannels(v object.Value, c codec.Channels) {
	setInts(v, map[string]int{"blockSize": c.BlockSize, "staticMaskIdx": c.StaticMaskIdx, "staticDOFsIdx": c.StaticDOFsIdx, "quantizedDataIdx": c.QuantizedDataIdx})
	f := c.Format
	setInts(v.Get("qFormat"), map[string]int{
		"maxBitWidth": f.MaxBitWidth, "preserved": f.Preserved, "numD": f.NumD, "offsetIdx": f.OffsetIdx, "scaleIdx": f.ScaleIdx, "bitWidthIdx": f.BitWidthIdx,
	})
	setNumbers(v.Get("dataBuffer"), c.Data)
}

func setPools(v object.Value, suffix, entries string, pools codec.Pools) {
	setNumbers(v.Get("static"+suffix), pools.Static)
	setNumbers(v.Get("dynamic"+suffix), pools.Dynamic)
	setNumbers(v.Get(entries), pools.TypeAndOffsets)
}

// setInts fills in those of the fields that the class has.
func setInts(v object.Value, fields map[string]int) {
	for name, n := range fields {
		v.SetIfPresent(name, n)
	}
}

// setNumbers fills an array, however many of the numbers an element holds.
func setNumbers[N float32 | uint32 | uint16 | byte](array object.Value, numbers []N) {
	if len(numbers) == 0 {
		return
	}
	data, err := binary.Append(nil, array.Item.Order(), numbers)
	if err != nil {
		panic(err)
	}
	array.SetBytes(array.Type.Elem.Size, data)
}

// ClipFile returns a file that holds the wave in a codec, and no skeleton.
func ClipFile(name scene.Codec) []byte {
	b := New()
	b.AddClip(name)
	return b.Bytes()
}

// SkeletonFile returns a file that holds a skeleton alone.
func SkeletonFile(name string, bones int) []byte {
	b := New()
	b.AddSkeleton(name, bones)
	return b.Bytes()
}
