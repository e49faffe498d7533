package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Census sums up a folder. It is diagnostic: it holds class layouts and counts, and no geometry.
type Census struct {
	Files        int                `json:"files"`
	Unreadable   int                `json:"unreadable"`
	PassedOver   int                `json:"passedOver"`
	Counts       Counts             `json:"counts"`
	Versions     Tally              `json:"versions"`
	TypeSources  Tally              `json:"typeSources"`
	RootClasses  Tally              `json:"rootClasses"`
	ShapeClasses Tally              `json:"shapeClasses"`
	Undecoded    Tally              `json:"undecoded"`
	FailedRules  Tally              `json:"failedRules"`
	Errors       []string           `json:"errors"`
	Layouts      map[string][]Class `json:"layouts"` // by Havok version

	// These are for a game or an archive, and count its entries of every kind.
	Game           string   `json:"game,omitzero"`
	Archives       []string `json:"archives,omitzero"` // the one that wins first
	Schemes        Tally    `json:"schemes,omitzero"`
	UnpackFailures Tally    `json:"unpackFailures,omitzero"` // by scheme
}

// CensusTaker counts files into a census. Add may be called from many goroutines.
type CensusTaker struct {
	census  Census
	mutex   sync.Mutex
	layouts map[layoutKey]seenLayout
}

// Tally counts occurrences by name.
type Tally map[string]*Occurrence

// Occurrence is how often something was met, and the first file, by name, that had it.
type Occurrence struct {
	Count   int    `json:"count"`
	Example string `json:"example"`
}

// These keep the report small whatever the folder holds.
const (
	maxRows    = 500
	maxLayouts = 2000
	maxErrors  = 50
	maxLinks   = 32
)

func (t Tally) add(name, file string) {
	if t[name] == nil && len(t) >= maxRows {
		name = "(others)"
	}
	if t[name] == nil {
		t[name] = &Occurrence{Example: file}
	}
	t[name].Count++
	t[name].Example = min(t[name].Example, file)
}

// NewCensusTaker returns one that has counted nothing.
func NewCensusTaker() *CensusTaker {
	empty := Census{
		Versions: Tally{}, TypeSources: Tally{}, RootClasses: Tally{}, ShapeClasses: Tally{}, Undecoded: Tally{}, FailedRules: Tally{},
		Errors: []string{}, Layouts: map[string][]Class{},
	}
	return &CensusTaker{census: empty, layouts: map[layoutKey]seenLayout{}}
}

// Add counts a file, under its name within the folder.
func (taker *CensusTaker) Add(name string, d *document.Document) {
	findings, _ := d.Verify()
	counts := Count(d.Scene)
	taker.mutex.Lock()
	defer taker.mutex.Unlock()
	c := &taker.census
	c.Files++
	c.Counts.add(counts)
	c.Versions.add(d.Summary(), name)
	c.TypeSources.add(d.Types.Source, name)
	c.RootClasses.add(d.File.Graph.Root.Type.Name, name)
	for _, f := range findings {
		c.FailedRules.add(f.Rule, name)
	}
	for _, root := range d.World.Shapes.Roots {
		for n := range root.Each {
			c.ShapeClasses.add(n.Scene.Class, name)
			if n.Scene.Shape != nil && n.Scene.Shape.Geometry == nil {
				c.Undecoded.add(n.Scene.Class, name)
			} else if d.World.Shapes.MeshCounts(n).ConvexPieces > 0 {
				c.Undecoded.add("convex pieces in "+n.Scene.Class, name)
			}
		}
	}
	for _, it := range d.File.Graph.Items {
		taker.addLayout(name, d, it, it.Type)
	}
}

// Close completes the census with what the run over the folder found.
func (taker *CensusTaker) Close(passedOver int, failures []string) *Census {
	c := &taker.census
	c.PassedOver = passedOver
	c.Unreadable = len(failures)
	c.Errors = append(c.Errors, failures[:min(len(failures), maxErrors)]...)
	for key, seen := range taker.layouts {
		c.Layouts[key.version] = append(c.Layouts[key.version], seen.class)
	}
	for _, classes := range c.Layouts {
		slices.SortFunc(classes, func(a, b Class) int { return strings.Compare(a.Name, b.Name) })
	}
	return c
}

// Text returns the census for people, without the layouts.
func (c *Census) Text() string {
	var p page
	if c.Game != "" {
		p.line("%s, in %s: %s", c.Game, words.Count(len(c.Archives), "archive"), words.List(c.Archives))
	}
	p.line("%s", join(words.Count(c.Files, "Havok file"), some(c.Unreadable, "unreadable file"), some(c.PassedOver, "other file")))
	p.line("%s", c.Counts)
	for _, section := range []struct {
		title string
		tally Tally
	}{
		{"Versions", c.Versions}, {"Class descriptions", c.TypeSources}, {"Root classes", c.RootClasses},
		{"Shape classes", c.ShapeClasses}, {"Not decoded", c.Undecoded}, {"Failed rules", c.FailedRules},
		{"Schemes", c.Schemes}, {"Failed to unpack", c.UnpackFailures},
	} {
		t := section.tally
		if t == nil {
			continue
		}
		if len(t) == 0 {
			p.line("%s: none", section.title)
			continue
		}
		p.line("%s", section.title)
		for _, name := range slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b].Count-t[a].Count, strings.Compare(a, b)) }) {
			p.line("  %7d  %s  (as in %s)", t[name].Count, name, t[name].Example)
		}
	}
	return p.String()
}
