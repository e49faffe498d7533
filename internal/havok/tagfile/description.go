package tagfile

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// description is a TYPE chunk cut into its records, in a form that can be renumbered and copied into another file.
// Types loses too much for that: versions, flags, interfaces and hashes.
type description struct {
	typeNames, fieldNames nameTable
	names, bodies         []record // by type number; a type can lack a body
	bodyOrder             []int
	hashes                map[int][]byte
	hashOrder             []int
}

// record is the varints that name a type, or that give its body.
type record []token

// token is one varint.
type token struct {
	means meaning
	value int    // of a number that is an index
	raw   []byte // of one that isn't
}

type meaning uint8

const (
	plainNumber meaning = iota
	typeNumber
	typeName
	fieldName
)

// recorder reads varints into a record.
type recorder struct {
	in     varints
	record record
}

func (r *recorder) plain() uint64 {
	start := r.in.at
	n := r.in.uint()
	r.record = append(r.record, token{raw: r.in.data[start:r.in.at]})
	return n
}

func (r *recorder) index(means meaning, end int) int {
	n := r.in.below(end)
	r.record = append(r.record, token{means: means, value: n})
	return n
}

func (r *recorder) take() record {
	taken := r.record
	r.record = nil
	return taken
}

// cutDescription cuts up a TYPE chunk, which readTypes must have accepted.
func cutDescription(chunk *Chunk) *description {
	d := &description{
		typeNames:  namesIn(chunk.Child("TSTR", "TST1")),
		fieldNames: namesIn(chunk.Child("FSTR", "FST1")),
		hashes:     map[int][]byte{},
	}
	d.cutNames(chunk.Child("TNAM", "TNA1").payload())
	d.cutBodies(chunk.Child("TBOD", "TBDY").payload())
	d.cutHashes(chunk.Child("THSH").payload())
	return d
}

// namesIn returns the names of a string table, without its padding.
func namesIn(chunk *Chunk) nameTable {
	return splitNames(bytes.TrimRight(chunk.payload(), "\x00\xFF"))
}

func (d *description) cutNames(data []byte) {
	r := recorder{in: varints{data: data}}
	count := r.in.below(maxTypes)
	d.names = make([]record, count)
	d.bodies = make([]record, count)
	for number := 1; number < count; number++ {
		r.index(typeName, len(d.typeNames))
		for range r.plain() {
			parameter := d.typeNames[r.index(typeName, len(d.typeNames))]
			if strings.HasPrefix(parameter, "t") {
				r.index(typeNumber, count)
			} else {
				r.plain()
			}
		}
		d.names[number] = r.take()
	}
}

func (d *description) cutBodies(data []byte) {
	r := recorder{in: varints{data: data}}
	count := len(d.names)
	for r.in.left() > 0 {
		number := r.in.below(count)
		if number == 0 {
			continue
		}
		r.index(typeNumber, count) // its parent
		mask := r.plain()
		if mask&hasFormat != 0 {
			r.plain()
		}
		if mask&hasElem != 0 {
			r.index(typeNumber, count)
		}
		for _, bit := range []uint64{hasVersion, hasSize, hasSize, hasFlags} { // a size comes with an alignment
			if mask&bit != 0 {
				r.plain()
			}
		}
		if mask&hasFields != 0 {
			d.cutFields(&r)
		}
		if mask&hasInterfaces != 0 {
			for range r.plain() {
				r.index(typeNumber, count)
				r.plain() // its offset
			}
		}
		if mask&hasAttribute != 0 {
			r.plain()
		}
		d.bodies[number] = r.take()
		d.bodyOrder = append(d.bodyOrder, number)
	}
}

func (d *description) cutFields(r *recorder) {
	for range r.plain() & fieldCountMask {
		r.index(fieldName, len(d.fieldNames))
		if flags := r.plain(); flags&fieldHasExtra != 0 {
			r.plain()
		}
		r.plain() // its offset
		r.index(typeNumber, len(d.names))
	}
}

func (d *description) cutHashes(data []byte) {
	in := varints{data: data}
	size := binary.Size(uint32(0))
	for range in.below(maxTypes) {
		number := in.below(len(d.names))
		if in.left() < size {
			return
		}
		d.hashes[number] = data[in.at : in.at+size]
		d.hashOrder = append(d.hashOrder, number)
		in.at += size
	}
}

func (r record) appendTo(out []byte) []byte {
	for _, t := range r {
		if t.means == plainNumber {
			out = append(out, t.raw...)
		} else {
			out = appendVarints(out, t.value)
		}
	}
	return out
}

// chunk returns the description as a TYPE chunk with the same parts as the one that it was cut from, which had count types.
func (d *description) chunk(old *Chunk, count int) Chunk {
	names := appendVarints(nil, len(d.names))
	for _, name := range d.names {
		names = name.appendTo(names)
	}
	var bodies []byte
	for _, number := range d.bodyOrder {
		bodies = d.bodies[number].appendTo(appendVarints(bodies, number))
	}
	hashes := appendVarints(nil, len(d.hashOrder))
	for _, number := range d.hashOrder {
		hashes = append(appendVarints(hashes, number), d.hashes[number]...)
	}
	fresh := Chunk{Name: old.Name, Flags: old.Flags}
	for _, part := range old.Children {
		switch part.Name {
		case "TPTR": // room for the engine's pointer to each type
			part.Data = make([]byte, len(part.Data)/count*len(d.names))
		case "TSTR":
			part.Data = padded(d.typeNames.bytes(), 0)
		case "TST1":
			part.Data = padded(d.typeNames.bytes(), laterFiller)
		case "FSTR":
			part.Data = padded(d.fieldNames.bytes(), 0)
		case "FST1":
			part.Data = padded(d.fieldNames.bytes(), laterFiller)
		case "TNAM", "TNA1":
			part.Data = padded(names, 0)
		case "TBOD", "TBDY":
			part.Data = padded(bodies, 0)
		case "THSH":
			part.Data = padded(hashes, 0)
		}
		fresh.Children = append(fresh.Children, part)
	}
	return fresh
}

// From 2019, the tables of names are padded with this, and not with zeros.
const laterFiller = 0xFF

// padded fills a chunk's bytes up to a multiple of four.
func padded(data []byte, filler byte) []byte {
	return append(data, bytes.Repeat([]byte{filler}, -len(data)&3)...)
}
