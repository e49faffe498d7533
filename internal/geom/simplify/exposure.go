package simplify

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// Samples are spread by area, so many for each face and at most so many in all. Each patch gets one more.
	samplesPerFace = 4
	mostSamples    = 20000
	// Foliage has a patch for each leaf. Of patches with one sample, only so many are measured.
	mostLoneSamples = 30000
	// A part's surroundings count as much as one of its own samples. Among leaves, where it is chance how far one ray gets,
	// they count as much as leafDoubt. A leaf is an open part of at most leafSlacks.
	leafDoubt  = 24
	leafSlacks = 4
	// cellsAcross is the number of cells along the model's diagonal.
	cellsAcross = 24
	// leastExposure keeps faces that nothing sees from moving out into the open at no cost.
	leastExposure = 0.02
)

// sample is a line through a point on a face, and how much free room there is along it.
type sample struct {
	line    ray
	face    int32
	area    float64    // that it stands for
	lights  [2]float64 // the free length ahead of the point, and behind it
	skipped bool       // it takes the weight of its surroundings, and its lights only say that both sides count
}

func (s *sample) light() float64 { return s.lights[0] + s.lights[1] }

// exposure says how often each face is hit. Rays start anywhere, so that is in proportion to the free room before it.
type exposure struct {
	weights []float64 // for each face, about 1 on average
	samples []sample
}

// patch is the faces of one part that lie in one cell and look the same way. They share a weight.
type patch struct {
	part      int32
	cell      [3]int8
	direction int8
}

// mean gathers an average that is weighted by area.
type mean struct{ sum, area, count float64 }

func (m *mean) add(s *sample) {
	if s.skipped {
		return
	}
	m.sum += s.area * s.light()
	m.area += s.area
	m.count++
}

func (m mean) value() float64 {
	if m.area == 0 {
		return 0
	}
	return m.sum / m.area
}

// tempered draws the average toward that of its surroundings, the more the fewer samples it has.
func (m mean) tempered(surroundings, doubt float64) float64 {
	trust := m.count / (m.count + doubt)
	return math.Pow(m.value(), trust) * math.Pow(surroundings, 1-trust)
}

func (s *source) exposure() exposure {
	patches, facesOf := s.patches()
	samples, firstOf := s.spreadSamples(facesOf)
	skipLoneSamples(samples, firstOf)
	s.measureLight(samples)

	var whole mean
	ofPatch := make([]mean, len(patches))
	ofPiece := map[patch]*mean{}
	ofCell := map[[3]int8]*mean{}
	for number, p := range patches {
		piece := entry(ofPiece, patch{part: p.part, cell: p.cell})
		cell := entry(ofCell, p.cell)
		for i := firstOf[number]; i < firstOf[number+1]; i++ {
			for _, m := range [...]*mean{&whole, cell, piece, &ofPatch[number]} {
				m.add(&samples[i])
			}
		}
	}
	weights := make([]float64, len(s.areas))
	for number, p := range patches {
		cell := ofCell[p.cell]
		if cell.count == 0 {
			cell = &whole
		}
		doubt := 1.0
		if part := &s.parts[p.part]; part.open && part.box.Diagonal() <= leafSlacks*s.slack() {
			doubt = leafDoubt
		}
		piece := ofPiece[patch{part: p.part, cell: p.cell}].tempered(cell.value(), doubt)
		weight := 1.0
		if whole.value() > 0 {
			weight = leastExposure + ofPatch[number].tempered(piece, doubt)/whole.value()
		}
		for _, face := range facesOf.of(number) {
			weights[face] = weight
		}
	}
	return exposure{weights: weights, samples: samples}
}

func entry[K comparable](means map[K]*mean, key K) *mean {
	if means[key] == nil {
		means[key] = &mean{}
	}
	return means[key]
}

func (s *source) patches() (patches []patch, facesOf buckets) {
	numbers := map[patch]int32{}
	patchOf := make([]int32, len(s.areas))
	cellSize := s.box.Diagonal() / cellsAcross
	for face := range patchOf {
		center := s.parts[s.partOf[face]].box.Center()
		if s.parts[s.partOf[face]].box.Diagonal() > cellSize {
			corners := s.triangle(int32(face))
			center = corners.center()
		}
		cell := r3.Scale(1/cellSize, r3.Sub(center, s.box.Min))
		p := patch{part: s.partOf[face], cell: [3]int8{int8(cell.X), int8(cell.Y), int8(cell.Z)}, direction: directionOf(s.normals[face])}
		number, known := numbers[p]
		if !known {
			number = int32(len(patches))
			numbers[p] = number
			patches = append(patches, p)
		}
		patchOf[face] = number
	}
	return patches, bucketed(len(patches), len(patchOf), func(face int) int32 { return patchOf[face] })
}

// directionOf returns which of the six directions along the axes is nearest to a normal.
func directionOf(normal geom.Vec) int8 {
	for axis, value := range geom.Array(normal) {
		switch geom.Largest(normal) {
		case value:
			return int8(2 * axis)
		case -value:
			return int8(2*axis + 1)
		}
	}
	return 0
}

// spreadSamples returns the samples of all patches, and where each patch's begin.
func (s *source) spreadSamples(facesOf buckets) (samples []sample, firstOf []int) {
	random := rand.New(rand.NewPCG(2, 2))
	density := float64(min(samplesPerFace*len(s.areas), mostSamples)) / s.area
	for _, faces := range facesOf.all() {
		firstOf = append(firstOf, len(samples))
		area := 0.0
		for _, face := range faces {
			area += s.areas[face]
		}
		if area == 0 || s.parts[s.partOf[faces[0]]].buried {
			continue
		}
		share := area / math.Ceil(area*density)
		owed := random.Float64()
		for _, face := range faces {
			for owed += s.areas[face] / share; owed >= 1; owed-- {
				samples = append(samples, sample{line: s.randomLine(face, random), face: face, area: share})
			}
		}
	}
	return samples, append(firstOf, len(samples))
}

// skipLoneSamples marks some of the samples that are alone in their patches, if there are too many.
func skipLoneSamples(samples []sample, firstOf []int) {
	var lone []int
	for number, first := range firstOf[:len(firstOf)-1] {
		if firstOf[number+1] == first+1 {
			lone = append(lone, first)
		}
	}
	// Taking every so-manyth could fall into step with a model's copies of one thing.
	random := rand.New(rand.NewPCG(5, 5))
	for _, i := range lone {
		if random.IntN(len(lone)) >= mostLoneSamples {
			samples[i].skipped = true
			samples[i].lights = [2]float64{1, 1}
		}
	}
}

// randomLine returns a line through a face, drawn as the rays that hit it are: by the cosine to its normal.
func (s *source) randomLine(face int32, random *rand.Rand) ray {
	t := s.triangle(face)
	point := t.randomPoint(random)
	anyWay := unit(geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()))
	return ray{from: point, along: unit(r3.Add(s.normals[face], r3.Scale(0.999, anyWay)))}
}

func (s *source) measureLight(samples []sample) {
	room := s.box.Grow(s.slack())
	// A face that lies flat against the sample's own must stop the ray, whichever way rounding has put it.
	backOff := 1e-7 * s.box.Diagonal()
	blocks := func(face int32) bool { return !s.parts[s.partOf[face]].buried }
	parallel.Ranges(len(samples), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			sample := &samples[i]
			if sample.skipped {
				continue
			}
			for side, r := range [2]ray{sample.line, sample.line.reversed()} {
				r.from = r.at(backOff * float64(2*side-1))
				slabs := r.slabs()
				_, reach := slabs.span(&room)
				_, sample.lights[side] = s.index.castFrom(sample.face, r, reach, blocks)
			}
		}
	})
}
