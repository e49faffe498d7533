package scene

import "math"

// Take is a clip as it is exported.
type Take struct {
	Name       string
	Player     *Player
	FPS        float64     // keys in a second; 0 for the clip's own frames
	RootMotion *RootMotion // nil to leave it out
}

// Keys returns how many keys the take has. It is a float, since a false duration can give more than an int holds.
func (t Take) Keys() float64 {
	clip := t.Player.Clip
	switch {
	case clip.Duration <= 0:
		return 1
	case t.FPS == 0:
		return float64(clip.Frames)
	}
	// A clip that overshoots its last key by a hair gets that key moved, and no other beside it.
	const hair = 0.05
	return max(math.Ceil(clip.Duration*t.FPS-hair), 1) + 1
}

// Times returns the time of each key. The last is at the clip's end.
func (t Take) Times() []float64 {
	times := spread(int(t.Keys()), t.Player.Clip.Duration)
	if t.FPS > 0 {
		for i := range len(times) - 1 {
			times[i] = float64(i) / t.FPS
		}
	}
	return times
}

// MotionTimes returns the times of the root motion's keys. A turn between two sparse samples can be too wide for two
// quaternions to describe, so those are the clip's own times unless the motion has more.
func (t Take) MotionTimes() []float64 {
	motion := t.RootMotion
	if t.FPS == 0 && motion.Duration > 0 && float64(len(motion.Samples)) > t.Keys() {
		return spread(len(motion.Samples), motion.Duration)
	}
	return t.Times()
}

func spread(count int, duration float64) []float64 {
	times := make([]float64, count)
	for i := 1; i < count; i++ {
		times[i] = float64(i) * duration / float64(count-1)
	}
	return times
}
