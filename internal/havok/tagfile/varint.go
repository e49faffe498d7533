package tagfile

import "errors"

// varints reads big-endian numbers whose first byte gives their length. The first error sticks, and later reads give 0.
type varints struct {
	data []byte
	at   int
	err  error
}

func (r *varints) left() int { return len(r.data) - r.at }

func (r *varints) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.at = len(r.data)
}

func (r *varints) uint() uint64 {
	length := 0
	bits := 0
	if r.left() > 0 {
		length, bits = varintForm(r.data[r.at])
	}
	if length == 0 || length > r.left() {
		r.fail(errors.New("a number in the class descriptions is cut short or malformed"))
		return 0
	}
	var n uint64
	for _, b := range r.data[r.at : r.at+length] {
		n = n<<8 | uint64(b)
	}
	r.at += length
	return n & (1<<bits - 1)
}

// varintForm returns how many bytes a number has, and how many of their bits are its value. A length of 0 is no form.
func varintForm(first byte) (length, bits int) {
	switch {
	case first < 0x80:
		return 1, 7
	case first < 0xC0:
		return 2, 14
	case first < 0xE0:
		return 3, 21
	case first < 0xE8:
		return 4, 27
	case first < 0xF0:
		return 5, 35
	case first < 0xF8:
		return 8, 59
	case first == 0xF8:
		return 6, 40
	case first == 0xF9:
		return 9, 64
	}
	return 0, 0
}

// below reads an index, count or size that must be less than end.
func (r *varints) below(end int) int {
	n := r.uint()
	if n >= uint64(end) {
		r.fail(errors.New("a count or an index in the class descriptions is out of range"))
		return 0
	}
	return int(n)
}

// appendVarints adds numbers of up to 27 bits.
func appendVarints(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		switch {
		case n < 1<<7:
			out = append(out, byte(n))
		case n < 1<<14:
			out = append(out, 0x80|byte(n>>8), byte(n))
		case n < 1<<21:
			out = append(out, 0xC0|byte(n>>16), byte(n>>8), byte(n))
		default:
			out = append(out, 0xE0|byte(n>>24), byte(n>>16), byte(n>>8), byte(n))
		}
	}
	return out
}
