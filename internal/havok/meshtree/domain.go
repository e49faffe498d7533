package meshtree

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Domain is a box as files store it.
type Domain struct{ Min, Max [3]float32 }

var (
	infinity    = float32(math.Inf(1))
	emptyDomain = Domain{Min: [3]float32{infinity, infinity, infinity}, Max: [3]float32{-infinity, -infinity, -infinity}}
)

// Box returns d in double precision.
func (d Domain) Box() geom.Box { return geom.Box{Min: geom.Widen(d.Min), Max: geom.Widen(d.Max)} }

// DomainOf returns the smallest domain that holds b.
func DomainOf(b geom.Box) Domain {
	d := Domain{Min: geom.Narrow(b.Min), Max: geom.Narrow(b.Max)}
	low, high := geom.Array(b.Min), geom.Array(b.Max)
	for k := range 3 {
		if float64(d.Min[k]) > low[k] {
			d.Min[k] = math.Nextafter32(d.Min[k], -infinity)
		}
		if float64(d.Max[k]) < high[k] {
			d.Max[k] = math.Nextafter32(d.Max[k], infinity)
		}
	}
	return d
}

// Slack returns how far geometry within b may stick out of a box that should hold it.
func Slack(b geom.Box) float64 {
	const (
		least     = 1e-4
		ofFloat32 = 1e-6 // times the largest coordinate
	)
	return least + ofFloat32*b.Reach()
}

// fitCorners makes d the box around a primitive's corners.
func (d *Domain) fitCorners(a, b, c, last *[3]float32) {
	for k := range 3 {
		d.Min[k] = min(a[k], b[k], c[k], last[k])
		d.Max[k] = max(a[k], b[k], c[k], last[k])
	}
}

func (d *Domain) include(other *Domain) {
	for k := range 3 {
		d.Min[k] = min(d.Min[k], other.Min[k])
		d.Max[k] = max(d.Max[k], other.Max[k])
	}
}

// holds reports whether inner lies wholly within d. A box that is not a number holds nothing.
func (d *Domain) holds(inner *Domain) bool {
	return d.Min[0] <= inner.Min[0] && d.Min[1] <= inner.Min[1] && d.Min[2] <= inner.Min[2] &&
		d.Max[0] >= inner.Max[0] && d.Max[1] >= inner.Max[1] && d.Max[2] >= inner.Max[2]
}

// finite reports whether d's corners and edge lengths are all numbers.
func (d Domain) finite() bool {
	return finite([3]float32{d.Max[0] - d.Min[0], d.Max[1] - d.Min[1], d.Max[2] - d.Min[2]})
}

// finite relies on zero times an infinity not being a number.
func finite(p [3]float32) bool { return p[0]*0+p[1]*0+p[2]*0 == 0 }
