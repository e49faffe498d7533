package fields

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// degree is one degree in radians.
const degree = math.Pi / 180

// cutDegrees takes the unit off an angle such as 70deg, which must be in lower case.
func cutDegrees(text string) (number string, found bool) {
	for _, unit := range []string{"degrees", "deg", "°"} {
		if number, found := strings.CutSuffix(text, unit); found {
			return strings.TrimSpace(number), true
		}
	}
	return text, false
}

var (
	angleField = regexp.MustCompile(`(?i)angle$`)
	limitField = regexp.MustCompile(`Limit\.m(in|ax)Angle$`)
)

// looksLikeDegrees reports whether an angle was given a bare number that is likelier in degrees than in radians.
func looksLikeDegrees(change Change, value string) bool {
	const noLowerLimit = -100 // as files have it for a cone
	x, err := strconv.ParseFloat(unquote(value), 64)
	if err != nil || !change.changesAnything() || !angleField.MatchString(change.Path) || strings.HasSuffix(change.Path, "minHalfAngle") {
		return false
	}
	size := math.Abs(x)
	if limitField.MatchString(change.Path) && size > 2*math.Pi {
		return false // verifying the result warns of a joint's limit beyond a turn
	}
	return x != noLowerLimit && size <= 360 && (size > 2*math.Pi || size > math.Pi && x == math.Trunc(x))
}
