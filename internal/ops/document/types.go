package document

import (
	"fmt"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Where a file's class descriptions came from.
const (
	OwnTypes        = "own"
	BuiltInTypes    = "built-in"
	CompendiumTypes = "compendium"
	InferredTypes   = "inferred"
)

// Types says where a file's class descriptions came from.
type Types struct {
	Source       string
	Compendium   input.File // set for CompendiumTypes
	Unrecognised int        // objects whose class inference could not tell
	Unplaced     int        // shapes that those objects may place
	Loans        []Loan     // what the edit that made the file borrowed
	Warnings     []string
}

func (d *Document) findTypes(f *tagfile.File, w wrapper.Wrapper) (tagfile.Types, error) {
	found, rejected := d.finder.Find(d.Source, w.CompendiumID(), f.Signature)
	if found != nil {
		d.Types = Types{Source: CompendiumTypes, Compendium: found.File}
		return found.Types, nil
	}
	inferred, err := infer.Types(f)
	if err != nil && len(rejected) > 0 {
		return nil, fmt.Errorf("%w (%s)", compendium.Missing(w.CompendiumID()), strings.Join(rejected, "; "))
	}
	if err != nil {
		return nil, compendium.Missing(w.CompendiumID())
	}
	d.Types = Types{Source: InferredTypes, Unrecognised: inferred.Unrecognised, Unplaced: inferred.Unplaced, Warnings: rejected}
	d.Types.warn("its compendium was not found, so its classes were inferred from its structure (%s not recognised); to be sure, pass the option Types",
		words.Count(inferred.Unrecognised, "object"))
	if inferred.Unplaced > 0 {
		d.Types.warn("the placement of %s is unknown, because what holds them was not recognised; they are shown at the origin", words.Count(inferred.Unplaced, "shape"))
	}
	return inferred.Types, nil
}

func (t *Types) warn(format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf(format, args...))
}
