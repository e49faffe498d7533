package obj

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// numbers reads coordinates with a decimal point or a decimal comma.
type numbers struct {
	hasPoints bool
	doubtful  string // the first number whose comma may also mark thousands
}

var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// cutPlain reads the next number if it is plain, and parse would have nothing to say of it.
func (n *numbers) cutPlain(text []byte) (x float64, rest []byte, ok bool) {
	if n.doubtful != "" {
		return 0, nil, false
	}
	x, rest, ok = cutPlainDecimal(text)
	n.hasPoints = n.hasPoints || ok
	return x, rest, ok
}

func (n *numbers) parse(field []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(field), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		field = bytes.TrimSuffix(field, []byte{','})
		x, err = strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
		if n.doubtful == "" && len(field) <= len("-123,456") && thousands.Match(field) {
			n.doubtful = string(field)
		}
	}
	n.hasPoints = n.hasPoints || bytes.IndexByte(field, '.') >= 0
	switch {
	case err != nil || !(math.Abs(x) <= math.MaxFloat32):
		return 0, fmt.Errorf("%s is not a usable number; write it like -1234.5, or export the model again", quote(field))
	case n.hasPoints && n.doubtful != "":
		return 0, fmt.Errorf("the file has decimal points, so the comma in %s may mark decimals or thousands; use points only", n.doubtful)
	}
	return x, nil
}

// vertexIndex reads a corner such as 7, -1, 7/2 or 7//3, after count vertices, and returns its index from 0.
func vertexIndex(field []byte, count int) (uint32, error) {
	number, _, _ := bytes.Cut(field, []byte{'/'})
	i, err := strconv.Atoi(string(number))
	switch {
	case err != nil || i > math.MaxInt32:
		return 0, fmt.Errorf("%s is not a vertex number; export the model again", quote(field))
	case i == 0:
		return 0, errors.New("there is no vertex 0, since OBJ counts from 1; export the model again")
	case i < -count:
		return 0, fmt.Errorf("vertex %d lies before the first of the %d so far; export the model again", i, count)
	case i < 0:
		return uint32(count + i), nil
	}
	return uint32(i - 1), nil
}
